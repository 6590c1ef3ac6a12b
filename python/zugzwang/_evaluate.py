"""Matches."""

import json
import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import _arguments, _native, _policy
from ._bot import Bot
from ._environment import SEATS
from ._native import InputError
from ._policy import Agent
from ._types import Json, Path, Temperament
from ._warnings import warn_of_each


@dataclass(frozen=True)
class Entry:
    """One player of a match, as the native half takes it."""

    #: None for the agent that `name` stands for.
    agent: _native.Bot | _native.Policy | None
    name: str
    #: What would follow an `@`.
    part: str | None


def evaluate(
    players: Sequence[Agent | tuple[Agent, str]],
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
    vocabulary: int = 1,
) -> Json:
    """Plays four players, and returns what `zugzwang eval --json` prints.

    A player is written as for `eval`, or is a `Bot`, or a function from observations and masks
    to actions. Pair any of them with an objective or "temperament": `(policy, "duck")`. Functions
    are called in batches, one call at a time, and never for a forced action. Wrap one in `Policy`
    to set the width of its observations.

    >>> evaluate(["bot", "lowest", "lowest", "lowest"], games=1000)["games"]
    1000
    """
    listed = _arguments.items("players", players, "a list of four")
    if len(listed) != SEATS:
        raise InputError(f"players has {len(listed)} items; a match has four players")
    # The match runs on several threads, and few models expect that.
    lock = threading.Lock()
    entries = [entry_for(f"players[{index}]", player, lock) for index, player in enumerate(listed)]
    options = {
        "games": _arguments.count("games", games),
        "seed": _arguments.count("seed", seed),
        "fixed_seats": _arguments.flag("fixed_seats", fixed_seats),
        "temperament": _arguments.plain("temperament", temperament),
        "payoff": _arguments.text("payoff", payoff),
        "hand_size": _arguments.plain("hand_size", hand_size),
        "switching": _arguments.flag("switching", switching),
        "talk": _arguments.flag("talk", talk),
        "vocabulary": _arguments.vocabulary(vocabulary),
    }
    record = _arguments.optional_path("record", record)

    match = _native.Match(entries, json.dumps(options))
    warn_of_each(match.warnings)
    return match.play(record)


def entry_for(name: str, player: Any, lock: threading.Lock) -> Entry:
    """The player in the argument called `name`. A function is called only while `lock` is held."""
    agent = player
    part = None
    if isinstance(player, tuple) and len(player) == 2:
        agent, part = player
    if part is not None and not isinstance(part, str):
        raise _arguments.wrong_type(name, player, 'an agent with an objective, such as ("bot", "duck")')

    if isinstance(agent, Bot):
        return Entry(agent._native, agent._native.name, part)
    if callable(agent):
        return Entry(_policy.to_native(agent, lock), _policy.name_of(agent), part)
    if isinstance(agent, str | os.PathLike):
        return Entry(None, _arguments.path(name, agent), part)
    raise _arguments.wrong_type(
        name, player, "an agent's name or path, a Bot, a function, or a pair (agent, objective)"
    )
