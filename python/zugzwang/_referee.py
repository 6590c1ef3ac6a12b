"""What the PettingZoo and the Gymnasium environment share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _native, _options
from ._native import InputError
from ._options import Json, Temperaments

#: A rule's name, or a function of a player's standing and the outcome (a seat, or "duck").
Payoff: TypeAlias = str | Callable[[Json, int | str], float]

RENDER_MODES = ["ansi", "human"]


class Referee:
    """Deals one kind of game, shows it and pays for it."""

    def __init__(
        self,
        switching: bool,
        talk: bool,
        hand_size: int,
        render_mode: str | None,
        objectives: Sequence[str] | None,
        temperaments: Temperaments,
        payoff: Payoff,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise InputError(f"unknown render_mode {render_mode!r}; use one of {RENDER_MODES}")
        self.render_mode, self.payoff = render_mode, payoff
        rule = "commitment" if callable(payoff) else payoff
        self.rules = _options.rules(switching, talk, hand_size, objectives, temperaments, rule)
        self._game: _native.Game | None = None

    @property
    def game(self) -> _native.Game:
        if self._game is None:
            raise InputError("no game has been dealt; call reset() first")
        return self._game

    def deal(self, generator: np.random.Generator, options: Mapping[str, Any] | None) -> None:
        """Takes up `options["record"]`, or else deals a game in which somebody has to act."""
        if (record := (options or {}).get("record")) is not None:
            game = _native.Game(record if isinstance(record, str) else _options.to_json(record))
            if not game.fits(self.rules):
                raise InputError("the record has switching or talk that this environment lacks; turn them on")
            self._game = game
            return
        self._game = None
        while self._game is None or self._game.to_move is None:
            self._game = _native.Game.deal(self.rules, _options.draw_seed(generator))

    def observation_space(self) -> gymnasium.Space[Any]:
        return gymnasium.spaces.Box(0, 1, (self.rules.observation_width,), np.float32)

    def observation(self, seat: int) -> NDArray[np.float32]:
        return self.game.observation(seat, self.rules.observation_width)

    def mask(self, seat: int) -> NDArray[np.int8]:
        return self.game.mask(seat, self.rules.action_count)

    def views(self, first_seat: int, with_history: bool) -> _native.Views:
        """What the seat on turn knows. Player 0 sits at `first_seat`."""
        return self.game.views(self.rules, first_seat, with_history)

    def apply(self, action: Any) -> None:
        if np.ndim(action) != 0 or np.asarray(action).dtype.kind not in "iu":
            raise InputError(f"{action!r} is not an action; give a whole number that the mask allows")
        self.game.apply(int(action))

    def ending(self) -> tuple[list[float], Json]:
        """Each seat's payoff, and the `info` of a finished game."""
        status = self.game.status()
        payoffs, info = status["payoffs"], {"outcome": status["outcome"]}
        if callable(self.payoff):
            payoffs = [self.payoff(standing, status["outcome"]) for standing in self.game.standings()]
        return [float(payoff) for payoff in payoffs], info

    def render(self, seat: int) -> str | None:
        """What `seat` knows, in words."""
        if self.render_mode == "human":
            print(self.game.text(seat))
        return self.game.text(seat) if self.render_mode == "ansi" else None
