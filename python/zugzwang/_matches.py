"""Matches and tournaments."""

import os
import threading
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from . import _arguments, _native, _policy
from ._bot import Bot
from ._policy import Agent
from ._rules import SEATS, rules_from
from ._types import Json, Path, Temperament

#: An agent, or a pair of one and what would follow its `@`.
Player: TypeAlias = Agent | tuple[Agent, str]


def evaluate(
    players: Sequence[Player],
    games: int = 1_000_000,
    seed: int = 0,
    *,
    fixed_seats: bool = False,
    temperament: Temperament | None = None,
    payoff: str = "commitment",
    hand_size: int = 11,
    switching: bool = True,
    talk: bool = True,
    record: Path | None = None,
    vocabulary: int = 2,
) -> Json:
    """Plays four players, and returns what `zugzwang eval --json` prints.

    A player is written as for `eval`, or is a `Bot`, or a function from observations and masks
    to actions. Pair any of them with an objective or "temperament": `(policy, "duck")`. Functions
    are called in batches, one call at a time, and never for a forced action. Wrap one in `Policy`
    to set the width of its observations.

    >>> evaluate(["bot", "lowest", "lowest", "lowest"], games=1000)["games"]
    1000
    """
    listed = _arguments.items("players", players, "a list of four", length=SEATS)
    lock = threading.Lock()
    return _native.evaluate(
        [_entry(f"players[{index}]", player, lock) for index, player in enumerate(listed)],
        rules_from(switching, talk, hand_size, payoff, vocabulary),
        _arguments.count("games", games),
        _arguments.count("seed", seed),
        _arguments.flag("fixed_seats", fixed_seats),
        _arguments.to_json("temperament", temperament),
        _arguments.optional_path("record", record),
    )


def rank(
    agents: Sequence[Player] | Mapping[str, Player],
    games: int = 1_000_000,
    seed: int = 0,
    *,
    against: Player = "lowest",
    cross_games: int | None = None,
    payoff: str = "commitment",
    hand_size: int = 11,
    vocabulary: int = 2,
    chart: Path | None = None,
) -> Json:
    """Plays each agent against three of `against` on the same deals, and returns what `zugzwang rank --json` prints.

    Agents are written as for `evaluate`, in a list, or in a dict that names them. In a list, a run
    folder stands for its best and its latest checkpoint. Each also plays `cross_games` against
    three of each other: by default `games`, up to 100,000. `chart` names an .svg or .html file.

    >>> [agent["name"] for agent in rank(["random", "lowest"], games=1000)["agents"]]
    ['lowest', 'random']
    """
    named: list[tuple[str | None, Player]]
    if isinstance(agents, Mapping):
        named = list(_arguments.optional_dict("agents", agents).items())
    else:
        named = [(None, agent) for agent in _arguments.items("agents", agents, "a list of agents, or a dict by name")]
    lock = threading.Lock()
    return _native.rank(
        [(name, _entry(f"agents[{index}]", agent, lock)) for index, (name, agent) in enumerate(named)],
        _entry("against", against, lock),
        rules_from(True, True, hand_size, payoff, vocabulary),
        _arguments.count("games", games),
        None if cross_games is None else _arguments.count("cross_games", cross_games),
        _arguments.count("seed", seed),
        _arguments.optional_path("chart", chart),
    )


def _entry(name: str, player: Any, lock: threading.Lock) -> str | tuple[_native.Bot | _native.Policy, str]:
    """The player in the argument called `name`, as the native half takes it.

    A match runs on several threads and few models expect that, so a function is called only while `lock` is held.
    """
    is_pair = isinstance(player, tuple) and len(player) == 2 and isinstance(player[1], str | None)
    agent, part = player if is_pair else (player, None)
    suffix = "" if part is None else f"@{part}"
    if isinstance(agent, Bot):
        return agent._native, suffix
    if callable(agent):
        return _policy.to_native(agent, lock), suffix
    if isinstance(agent, str | os.PathLike):
        return _arguments.path(name, agent) + suffix
    wanted = 'an agent\'s name or path, a Bot, a function, or a pair such as ("bot", "duck")'
    raise _arguments.wrong_type(name, player, wanted)
