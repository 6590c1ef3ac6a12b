"""What the three environments share."""

import copy
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from . import _arguments, _native
from ._native import InputError
from ._types import Json, Payoff, Temperaments
from ._warnings import warn

SEATS = 4


class Environment:
    """A place where a `Bot` can act."""

    #: Whether its `step` takes an array of actions.
    _has_many_games = False

    def _views(self, with_history: bool) -> _native.Views | None:
        """What the seat on turn knows in each game. None if the environment expects no action."""
        raise NotImplementedError

    def __copy__(self) -> Self:
        # A shallow copy would share the game, and a step in either would move both.
        return copy.deepcopy(self)


def draw_seed(generator: np.random.Generator) -> int:
    """A seed for the native half."""
    return int(generator.integers(2**63))


@dataclass(frozen=True)
class GameOptions:
    """The arguments by which each environment is told what kind of game to deal, as the user gave them."""

    switching: bool
    talk: bool
    hand_size: int
    objectives: Sequence[str] | None
    temperaments: Temperaments
    payoff: Payoff
    vocabulary: int

    def rules(self) -> _native.Rules:
        """That kind of game, once the arguments have been checked."""
        switching = self.switching is not None and _arguments.flag("switching", self.switching)
        # With no temperament the Duck's win pays as much as one's own, and everyone would side with it.
        temperaments = "default" if switching and self.temperaments is None else self.temperaments
        checked = {
            "switching": switching,
            "talk": self.talk is not None and _arguments.flag("talk", self.talk),
            "hand_size": _arguments.plain("hand_size", self.hand_size),
            "objectives": _arguments.plain("objectives", self.objectives),
            "temperaments": _populations(temperaments),
            # A function pays afterwards. Until then the game runs under the default rule.
            "payoff": "commitment" if callable(self.payoff) else _arguments.text("payoff", self.payoff),
            "vocabulary": _arguments.vocabulary(self.vocabulary),
        }
        rules = _native.Rules(json.dumps(checked))
        if rules.vocabulary > 1 and not self.talk:
            warn(f"without talk=True nothing is said in vocabulary {rules.vocabulary}")
        return rules


def _populations(temperaments: Temperaments) -> list[list[Json] | None] | None:
    """For each seat, the tribes that its temperament is drawn from, or None for the default ones."""
    if temperaments is None:
        return None
    wanted = 'a dict such as {"loyalty": 0.3}, or "default", or a list with one of those for each seat'
    if isinstance(temperaments, str | Mapping):
        by_seat = [temperaments] * SEATS
    else:
        by_seat = _arguments.items("temperaments", temperaments, wanted)
    if len(by_seat) != SEATS:
        raise InputError(f"temperaments has {len(by_seat)} items; give {wanted}")

    populations: list[list[Json] | None] = []
    for temperament in by_seat:
        if isinstance(temperament, Mapping):
            populations.append([{"share": 1, **_arguments.plain("temperaments", temperament)}])
        elif isinstance(temperament, str) and temperament == "default":
            populations.append(None)
        else:
            raise _arguments.wrong_type("temperaments", temperaments, wanted)
    return populations
