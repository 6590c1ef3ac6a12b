"""The batched environment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._bot import Bot, as_array, native_bot
from ._environment import Environment, draw_seed
from ._native import InputError
from ._rules import SEATS, rules_from
from ._types import Json, Path, Temperaments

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
    #: With `states=True`: every card and objective, for a critic. The seat that must act comes first.
    states: NDArray[np.uint8] | None = None
    #: With `records=True`: the record of each game that the step ended, by its row.
    records: dict[int, Json] | None = None


#: What a stored pickle calls one that has states or records.
DetailedBatched = Batched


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
        vocabulary: int = 2,
        opponents: Opponents = None,
        states: bool = False,
        records: bool = False,
    ) -> None:
        if callable(payoff):
            raise InputError("payoff is a function, which a batch cannot call; write a formula, or use env()")
        self._games = _arguments.integer("games", games, lowest=1)
        self._seed = _arguments.integer("seed", seed)
        self._rules = rules_from(switching, talk, hand_size, payoff, vocabulary, objectives, temperaments)
        self._opponents = _load_opponents(opponents)
        self._shows_states = _arguments.flag("states", states)
        self._shows_records = _arguments.flag("records", records)
        self.reset()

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
        states = self._batch.states() if self._shows_states else None
        records = dict(self._batch.records()) if self._shows_records else None
        return Batched(**arrays, states=states, records=records)

    def _ask(self, bot: _native.Bot, generator: np.random.Generator) -> NDArray[Any]:
        return as_array(self._batch.ask(bot, draw_seed(generator)))


def _load_opponents(opponents: Opponents) -> list[_native.Bot | None]:
    wanted = 'an agent or None for each of the four seats, or a dict by seat such as {1: "bot"}'
    by_seat: list[Any] = [None] * SEATS
    if isinstance(opponents, Mapping):
        for seat, agent in opponents.items():
            by_seat[_arguments.integer("a seat in opponents", seat, highest=SEATS - 1)] = agent
    elif opponents is not None:
        by_seat = _arguments.items("opponents", opponents, wanted, length=SEATS)
    if all(agent is not None for agent in by_seat):
        raise InputError("opponents fills every seat; leave at least one as None, or call evaluate()")
    return [None if agent is None else native_bot(f"opponents[{seat}]", agent) for seat, agent in enumerate(by_seat)]
