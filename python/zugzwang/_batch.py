"""The batched environment."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._environment import Environment, make_rules
from ._native import InputError
from ._types import Temperaments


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


class BatchEnv(Environment):
    """Many games that step together, without the GIL. The options are those of `env`.

    A game that ends is replaced in the same step: its row then has the old game's payoffs and
    outcome beside the new game's first observation.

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
        vocabulary: int = 1,
    ) -> None:
        if callable(payoff):
            raise InputError("payoff is a function, which a batch cannot call; name a rule, or use env()")
        self._games = _arguments.integer("games", games, lowest=1)
        self._seed = _arguments.integer("seed", seed)
        self._rules = make_rules(
            switching=switching,
            talk=talk,
            hand_size=hand_size,
            objectives=objectives,
            temperaments=temperaments,
            payoff=payoff,
            vocabulary=vocabulary,
        )
        self.reset()

    def reset(self, seed: int | None = None) -> Batched:
        """Deals every game afresh, from `seed` or else from the one that the batch was made with."""
        seed = self._seed if seed is None else _arguments.integer("seed", seed)
        self._batch = _native.Batch(self._rules, self._games, seed)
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
        return Batched(**arrays)

    def _views(self, with_history: bool) -> _native.Views:
        return self._batch.views(with_history)
