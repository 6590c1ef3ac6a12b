"""A training run and every file that it names, packed to travel to a worker.

Each file is renamed to the checksum of its content, in the config and inside player files alike.
So two runs have the same config exactly when they would train the same way.
"""

import hashlib
import os
import pathlib
import tomllib
from collections.abc import Callable
from dataclasses import dataclass

from . import _native
from ._native import InputError
from ._train import to_flags
from ._types import Json

#: The players of a line-up that are the run's own.
_OWN_PLAYERS = ("self", "past", "rival")
#: The keys of a player file that may name a checkpoint.
_NETWORK_KEYS = ("cards", "network")


@dataclass(frozen=True)
class PackedRun:
    config: Json
    #: The content of each file that it names, by the name that it has in the config.
    files: dict[str, bytes]


def pack(resolved_config: str) -> PackedRun:
    files: dict[str, bytes] = {}
    config = _with_players(tomllib.loads(resolved_config), lambda player: _pack_player(player, files))
    return PackedRun(config, files)


def read_packed(file: pathlib.Path) -> Json:
    """The config that was packed, from a cell's own. One that states no vocabulary was trained in the first.

    One that states no `ppo.conventions` kept to them by rule, and stands for a cell with today's default.
    """

    def relative(player: str) -> str:
        return f"./{os.path.basename(player)}" if os.path.isabs(player) else player

    settings = [] if "vocabulary" in _native.read_toml(file).get("game", {}) else ["game.vocabulary=1"]
    # Resolving makes its paths absolute.
    return _with_players(tomllib.loads(_native.resolved_config(file, settings)), relative)


def to_toml(table: Json) -> bytes:
    return "\n".join(to_flags(table)).encode()


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _with_players(config: Json, change: Callable[[str], str]) -> Json:
    """`config`, once `change` has been applied to each agent that it names."""
    for key in ("start_from", "rival"):
        if key in config:
            config[key] = change(config[key])
    for lineup in config["lineup"]:
        lineup["players"] = [change(player) for player in lineup["players"]]
    return config


def _pack_player(player: str, files: dict[str, bytes]) -> str:
    """Adds the files of the agent before any `@` to `files`, and returns what to call the player on the worker."""
    agent = player
    while "@" in os.path.basename(agent) and not os.path.exists(agent):
        agent = agent.rpartition("@")[0]
    if agent.strip().lower() in _OWN_PLAYERS or _is_built_in(agent):
        return player
    # This says what is wrong, if the file is missing or is no agent.
    if "command" in _native.Bot(agent).describe():
        raise InputError(f"`{agent}` is a program, which cannot travel to a worker; train against it with `train`")
    path = pathlib.Path(agent)
    is_player_file = path.suffix.lower() == ".toml" and not path.is_dir()
    packed = _pack_player_file(path, files) if is_player_file else _pack_checkpoint(path, files)
    return packed + player.removeprefix(agent)


def _pack_player_file(path: pathlib.Path, files: dict[str, bytes]) -> str:
    table = _native.read_toml(path)
    keys = [key for key in _NETWORK_KEYS if key in table and not _is_built_in(table[key])]
    for key in keys:
        table[key] = _pack_checkpoint(path.parent / table[key], files)
    return _add(to_toml(table) if keys else path.read_bytes(), path.suffix, files)


def _pack_checkpoint(path: pathlib.Path, files: dict[str, bytes]) -> str:
    if path.is_dir():
        best = path / "best.safetensors"
        path = best if best.exists() else path / "latest.safetensors"
    return _add(path.read_bytes(), path.suffix, files)


def _add(content: bytes, suffix: str, files: dict[str, bytes]) -> str:
    name = checksum(content) + suffix
    files[name] = content
    return f"./{name}"


def _is_built_in(agent: str) -> bool:
    return agent.strip().lower() in _native.built_in_names()
