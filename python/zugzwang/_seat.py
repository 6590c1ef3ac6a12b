"""The Gymnasium environment: one learner against three agents."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _options
from ._bot import Bot
from ._native import InputError
from ._options import Json, Path, Temperaments
from ._referee import RENDER_MODES, Payoff, Referee

#: From observations (N × width) and masks (N × actions) to N actions.
Policy: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]
Agent: TypeAlias = Path | Bot | Policy


class SeatEnv(gymnasium.Env[NDArray[np.float32], np.int64]):
    """One seat, which is drawn anew for each game unless it is given.

    `opponents` is one agent for all three, or three in order of play after the learner. The other
    options are those of `env`, by absolute seat. An illegal action ends the episode with nothing
    and `info["illegal"]`, because Gymnasium's tools step without a mask.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    def __init__(
        self,
        opponents: Agent | Sequence[Agent] = "lowest",
        seat: int | None = None,
        *,
        switching: bool = False,
        talk: bool = False,
        hand_size: int = 11,
        render_mode: str | None = None,
        objectives: Sequence[str] | None = None,
        temperaments: Temperaments = None,
        payoff: Payoff = "commitment",
    ) -> None:
        agents = opponents if isinstance(opponents, Sequence) and not isinstance(opponents, str) else [opponents] * 3
        if len(agents) != 3 or seat not in (None, 0, 1, 2, 3):
            raise InputError(
                f"there are {len(agents)} opponents and seat is {seat}; give three, and a seat from 0 to 3"
            )
        self._opponents = [agent if isinstance(agent, Bot) or callable(agent) else Bot.load(agent) for agent in agents]
        self._referee = Referee(switching, talk, hand_size, render_mode, objectives, temperaments, payoff)
        self._fixed_seat, self.seat, self.render_mode = seat, seat or 0, render_mode
        self.observation_space = self._referee.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._referee.rules.action_count)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[NDArray[np.float32], Json]:
        """Deals until the learner has something to do, or goes on from `options["record"]`."""
        super().reset(seed=seed)
        while True:
            self.seat = int(self.np_random.integers(4)) if self._fixed_seat is None else self._fixed_seat
            self._referee.deal(self.np_random, options)
            if self._let_opponents_play():
                return self._referee.observation(self.seat), {"seat": self.seat}
            if options and options.get("record") is not None:
                raise InputError(f"the record's game ends before seat {self.seat} acts; cut it shorter")

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, Json]:
        if self.action_space.contains(action) and not self.action_masks()[action]:
            return self._referee.observation(self.seat), 0.0, True, False, {"illegal": True}
        self._referee.apply(action)
        goes_on = self._let_opponents_play()
        payoffs, info = ([0.0] * 4, {}) if goes_on else self._referee.ending()
        if self.render_mode == "human":
            self.render()
        return self._referee.observation(self.seat), payoffs[self.seat], not goes_on, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        return self._referee.mask(self.seat).astype(np.bool_)

    def render(self) -> Any:
        return self._referee.render(self.seat)

    def _views(self, with_history: bool) -> _native.Views:
        """What the seat on turn knows. The learner is player 0."""
        return self._referee.views(self.seat, with_history)

    def _let_opponents_play(self) -> bool:
        """Whether the learner is then on turn."""
        referee = self._referee
        while (seat := referee.game.to_move) is not None and seat != self.seat:
            agent = self._opponents[(seat - self.seat) % 4 - 1]
            if isinstance(agent, Bot):
                views = self._views(agent._native.wants_history)
                referee.apply(agent._native.act(views, _options.draw_seed(self.np_random))[0])
            else:
                referee.apply(
                    _options.actions(agent(referee.observation(seat)[None], referee.mask(seat)[None] != 0))[0]
                )
        return seat is not None
