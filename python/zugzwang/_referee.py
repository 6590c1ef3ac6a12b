"""One game at a time, for the PettingZoo and the Gymnasium environment."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._environment import draw_seed
from ._native import InputError, warn
from ._rules import SEATS
from ._types import Action, Json, Payoff

RENDER_MODES = ["ansi", "human"]
#: The Duck's win in `info["outcome"]`. The seats are 0 to 3.
DUCK = 4
#: What a stored pickle of a finished game calls the type of its winner.
WinningSeat = int


class Referee:
    """Deals one kind of game, shows it and pays for it."""

    def __init__(self, rules: _native.Rules, payoff: Payoff, render_mode: str | None) -> None:
        if render_mode is not None and (not isinstance(render_mode, str) or render_mode not in RENDER_MODES):
            # SB3 asks every environment for "rgb_array", and tries again without after a TypeError.
            raise _arguments.wrong_type("render_mode", render_mode, '"ansi", "human" or None')
        self.rules = rules
        self.payoff = payoff
        self.render_mode = render_mode
        self._game: _native.Game | None = None

    @property
    def game(self) -> _native.Game:
        if self._game is None:
            raise InputError("no game has been dealt; call reset() first")
        return self._game

    def deal(
        self,
        generator: np.random.Generator,
        players: Sequence[_native.Bot | None] = (None,) * SEATS,
        first_seat: int = 0,
    ) -> None:
        """Deals a game in which somebody has to act. `players` sit in order, from `first_seat` on."""
        self._game = None
        while self._game is None or self._game.to_move is None:
            self._game = _native.Game.deal(self.rules, draw_seed(generator), players, first_seat)

    def take_up(self, record: str) -> None:
        """Goes on from the end of a record."""
        with _arguments.blame('options["record"]'):
            game = _native.Game(record)
            game.check_fits(self.rules)
        self._game = game

    def observe(self, seat: int) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        """The observation of `seat`, and its mask."""
        return self.game.observe(seat, self.rules)

    def action(self, value: object) -> Action:
        """The argument of a `step`, if it is an action at this table, legal now or not."""
        action = _arguments.action("action", value)
        _, actions, _ = self.rules.widths
        if isinstance(action, int) and not 0 <= action < actions:
            raise InputError(f"{action} is not an action; pick one that the mask allows")
        return action

    def pay(self) -> list[float]:
        """Each seat's payoff for the finished game."""
        status = self.game.status()
        if not callable(self.payoff):
            return list(status["payoffs"])
        payoffs = [self._ask(self.payoff, standing, status["outcome"]) for standing in self.game.standings()]
        self.game.set_function_payoffs(payoffs)
        return payoffs

    def forfeit(self, seat: int) -> float:
        """What `seat` is paid for an illegal action: 0, or the worst outcome as it stands if that is less."""
        if callable(self.payoff):
            standing = self.game.standings()[seat]
            payoffs = [self._ask(self.payoff, standing, outcome) for outcome in [*range(SEATS), "duck"]]
        else:
            payoffs = self.game.payoffs_as_it_stands(seat)
        return min([0.0, *payoffs])

    @staticmethod
    def _ask(payoff: Callable[[Json, int | str], float], standing: Json, outcome: Any) -> float:
        return _arguments.number("what `payoff` returned", payoff(standing, outcome))

    def final_info(self) -> Json:
        """The `info` of the finished game."""
        outcome = self.game.status()["outcome"]
        return {"outcome": DUCK if outcome == "duck" else outcome}

    def render(self, seat: int) -> str | None:
        """What `seat` knows, in words."""
        if self.render_mode == "ansi":
            return self.game.text(seat)
        if self.render_mode == "human":
            print(self.game.text(seat))
        else:
            warn('render() shows nothing without a render_mode; make the environment with "ansi" or "human"')
        return None


def rule_of(payoff: Payoff) -> str:
    """The rule that a game runs under. A function pays afterwards, and until then it is the default."""
    return "commitment" if callable(payoff) else payoff


def record_in(options: object) -> str | None:
    """The JSON of the record that the `options` of a reset hold, if they hold one."""
    given = _arguments.optional_dict("options", options)
    record = given.pop("record", None)
    for key in given:
        # No error, since PettingZoo's own tests pass a key of theirs.
        warn(f'reset() ignores options["{key}"]; its only option is "record"')
    return None if record is None else _arguments.json_object('options["record"]', record)
