"""The PettingZoo environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _native
from ._options import Json, Temperaments
from ._referee import RENDER_MODES, Payoff, Referee


class AecEnv(AECEnv):  # type: ignore[type-arg]
    """Four agents, `player_0` to `player_3`, who take a turn in up to three steps.

    `objectives` are held from the deal. Without `temperaments` every stake is 1 and lies are free.
    An illegal action raises `InputError` and changes nothing.
    """

    metadata = {"name": "zugzwang_v1", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(
        self,
        switching: bool = False,
        talk: bool = False,
        hand_size: int = 11,
        render_mode: str | None = None,
        *,
        objectives: Sequence[str] | None = None,
        temperaments: Temperaments = None,
        payoff: Payoff = "commitment",
    ) -> None:
        super().__init__()
        self._referee = Referee(switching, talk, hand_size, render_mode, objectives, temperaments, payoff)
        self._generator = np.random.default_rng()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(4)]
        actions = self._referee.rules.action_count
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._referee.observation_space(), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(0, 1, (self._referee.rules.state_width,), np.float32)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """Deals a game, or with `options={"record": ...}` goes on from the end of that record."""
        if seed is not None:
            self._generator = np.random.default_rng(seed)
        self._referee.deal(self._generator, options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {agent: {} for agent in self.agents}
        self._pass_turn()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(agent)
        return {"observation": self._referee.observation(seat), "action_mask": self._referee.mask(seat)}

    def step(self, action: Any) -> None:
        if self._referee.game.to_move is None and self.agents:
            self._was_dead_step(action)
            return
        self._referee.apply(action)
        self._pass_turn()
        if self.render_mode == "human":
            self.render()

    def _pass_turn(self) -> None:
        seat = self._referee.game.to_move
        self.agent_selection = self.possible_agents[seat or 0]
        if seat is None:
            payoffs, info = self._referee.ending()
            self.rewards = dict(zip(self.agents, payoffs, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: dict(info) for agent in self.agents}
            self._accumulate_rewards()

    def _views(self, with_history: bool) -> _native.Views | None:
        """For `Bot.act_in`. None once the game is over."""
        if self._referee.game.to_move is None:
            return None
        return self._referee.views(0, with_history)

    def state(self) -> NDArray[np.float32]:
        """Every card and objective, for a critic. Seat 0 comes first."""
        return self._referee.game.state(self._referee.rules.state_width)

    def record(self) -> Json:
        """The game so far, hidden cards included, in the format of `zugzwang replay`."""
        return self._referee.game.record()

    def render(self) -> str | None:
        """What the agent on turn knows."""
        return self._referee.render(self._referee.game.to_move or 0)

    def close(self) -> None:
        """There is nothing to release."""


env = AecEnv
