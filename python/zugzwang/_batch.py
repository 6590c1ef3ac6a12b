"""The batched environment."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._bot import Bot, load_agent
from ._environment import SEATS, Environment, GameOptions
from ._native import InputError
from ._types import Json, Path, Temperaments
from ._warnings import warn_of_each

#: An agent for each seat, with None where the caller plays, or a dict of agents by seat.
Opponents: TypeAlias = Sequence[Path | Bot | None] | Mapping[int, Path | Bot] | None


@dataclass(frozen=True)
class Batched:
    """One row for each game. The arrays are yours to keep."""

    #: Of the seat that must act, as zeros and ones.
    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    seats: NDArray[np.uint8]
    #: Each seat's payoff where the step ended a game, and zeros elsewhere.
    payoffs: NDArray[np.float32]
    #: The winning seat, 4 for the Duck, or -1 where the game goes on.
    outcomes: NDArray[np.int8]

    # These two are fields only where they were asked for, so that all fields of a plain batch are arrays.
    #: With `states=True`: every card and objective, for a critic. The seat that must act comes first.
    states = cast("NDArray[np.uint8] | None", None)
    #: With `records=True`: the record of each game that the step ended, by its row.
    records = cast("dict[int, Json] | None", None)


@dataclass(frozen=True)
class DetailedBatched(Batched):
    """What a batch shows that was asked for states or records."""

    states: NDArray[np.uint8] | None = None
    records: dict[int, Json] | None = None


class BatchEnv(Environment):
    """Many games that step together, without the GIL. The options are those of `env`.

    A game that ends is replaced in the same step: its row then has the old game's payoffs and
    outcome beside the new game's first observation.

    `opponents` play their seats by themselves, so each step runs on until one of the other seats
    must act: `[None, "bot", "lowest", "lowest"]`, or `{1: "bot"}`. `states` and `records` fill in
    those fields of each `Batched`.

    >>> batch = BatchEnv(1024)
    >>> state = batch.step(batch.reset().masks.argmax(axis=1))
    """

    _has_many_games = True

    def __init__(
        self,
        games: int,
        *,
        switching: bool = False,
        talk: bool = False,
        hand_size: int = 11,
        objectives: Sequence[str] | None = None,
        temperaments: Temperaments = None,
        payoff: str = "commitment",
        seed: int = 0,
        vocabulary: int = 1,
        opponents: Opponents = None,
        states: bool = False,
        records: bool = False,
    ) -> None:
        if callable(payoff):
            raise InputError(
                "payoff is a function, which a batch cannot call; name a rule, write a formula, or use env()"
            )
        self._games = _arguments.integer("games", games, lowest=1)
        self._seed = _arguments.integer("seed", seed)
        self._rules = GameOptions(switching, talk, hand_size, objectives, temperaments, payoff, vocabulary).rules()
        self._opponents = _load_opponents(opponents)
        self._shows_states = _arguments.flag("states", states)
        self._shows_records = _arguments.flag("records", records)
        self.reset()
        warn_of_each(self._batch.warnings())

    def reset(self, seed: int | None = None) -> Batched:
        """Deals every game afresh, from `seed` or else from the one that the batch was made with."""
        seed = self._seed if seed is None else _arguments.integer("seed", seed)
        self._batch = _native.Batch(self._rules, self._games, seed, self._opponents, self._shows_records)
        return self._look()

    def step(self, actions: ArrayLike) -> Batched:
        """Takes one action in each game. If any is illegal it raises `InputError`, and no game changes.

        A list may have a remark's token in the place of an index.
        """
        self._batch.step(_arguments.actions("actions", actions))
        return self._look()

    def _look(self) -> Batched:
        arrays = self._batch.arrays()
        arrays["masks"] = arrays["masks"].view(np.bool_)
        if not self._shows_states and not self._shows_records:
            return Batched(**arrays)
        states = self._batch.states() if self._shows_states else None
        records = dict(self._batch.records()) if self._shows_records else None
        return DetailedBatched(**arrays, states=states, records=records)

    def _views(self, with_history: bool) -> _native.Views:
        return self._batch.views(with_history)


def _load_opponents(opponents: Opponents) -> list[_native.Bot | None]:
    wanted = 'an agent or None for each of the four seats, or a dict by seat such as {1: "bot"}'
    by_seat: list[Any] = [None] * SEATS
    if isinstance(opponents, Mapping):
        for seat, agent in opponents.items():
            by_seat[_arguments.integer("a seat in opponents", seat, highest=SEATS - 1)] = agent
    elif opponents is not None:
        by_seat = _arguments.items("opponents", opponents, wanted)
    if len(by_seat) != SEATS:
        raise InputError(f"opponents has {len(by_seat)} items; give {wanted}")
    if all(agent is not None for agent in by_seat):
        raise InputError("opponents fills every seat; leave at least one as None, or call evaluate()")
    return [_load_opponent(f"opponents[{seat}]", agent) for seat, agent in enumerate(by_seat)]


def _load_opponent(name: str, agent: object) -> _native.Bot | None:
    if agent is None:
        return None
    if isinstance(agent, Bot):
        return agent._native
    if not isinstance(agent, str | os.PathLike):
        raise _arguments.wrong_type(name, agent, "an agent's name or path, a Bot, or None to play the seat yourself")
    return load_agent(name, agent)
