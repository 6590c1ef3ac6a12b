"""Matches."""

import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._bot import Bot
from ._native import InputError
from ._options import Json, Path, Temperament
from ._seat import Agent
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
) -> Json:
    """Plays four players, and returns what `zugzwang eval --json` prints.

    A player is written as for `eval`, or is a `Bot`, or a function from observations and masks
    to actions. Pair any of them with an objective or "temperament": `(policy, "duck")`. Functions
    are called in batches, one call at a time, and never for a forced action.
    """
    if isinstance(players, str) or len(players) != 4:
        raise InputError("a match has four players; give them as a list")
    options: Json = {
        "games": _native.count(str(games)),
        "seed": _native.count(str(seed)),
        "fixed_seats": fixed_seats,
        "temperament": temperament,
    }
    options |= {"payoff": payoff, "hand_size": hand_size, "switching": switching, "talk": talk}
    lock, pairs = threading.Lock(), [player if isinstance(player, tuple) else (player, None) for player in players]
    seated = [_seat(agent, part, lock) for agent, part in pairs]
    match = _native.Match(seated, _options.to_json(options))
    warn_of_each(match.warnings)
    return match.play(record)


def _seat(agent: Agent, part: str | None, lock: threading.Lock) -> Entry:
    if isinstance(agent, Bot):
        return Entry(agent._native, agent._native.name, part)
    if callable(agent):

        def policy(observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
            # The match runs on several threads, and few models expect that.
            with lock:
                return _options.actions(agent(observations, masks))

        return Entry(_native.Policy(policy, None), getattr(agent, "__name__", type(agent).__name__), part)
    return Entry(None, os.fspath(agent), part)
