"""The PettingZoo environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from . import _arguments, _native
from ._environment import Environment, draw_seed
from ._native import InputError
from ._referee import DUCK, RENDER_MODES, Referee, record_in, rule_of
from ._rules import SEATS, rules_from
from ._types import Action, Json, Payoff, Temperaments


class AecEnv(Environment, AECEnv):  # type: ignore[type-arg]
    """Four agents, `player_0` to `player_3`, who take a turn in up to three steps.

    `objectives` are held from the deal. Without `temperaments`, players who may switch are drawn from
    the default population. At the end `info["outcome"]` is the winning seat, or `zugzwang.DUCK`.
    An illegal action raises `InputError` and changes nothing.

    With talk, `vocabulary=1` allows fewer remarks, and so narrows the observation and the mask. `step`
    also takes a remark's token, which is the only way to tell a false hand: `step("hand:3,7,K")`.

    >>> table = AecEnv()
    >>> table.reset(seed=0)
    >>> table.step(table.last()[0]["action_mask"].argmax())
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
        vocabulary: int = 2,
    ) -> None:
        super().__init__()
        rules = rules_from(switching, talk, hand_size, rule_of(payoff), vocabulary, objectives, temperaments)
        self._referee = Referee(rules, payoff, render_mode)
        self._generator = np.random.default_rng()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(SEATS)]
        inputs, actions, state = rules.widths
        self.state_space = spaces.Box(0, 1, (state,), np.float32)
        self.action_spaces = {}
        self.observation_spaces = {}
        for agent in self.possible_agents:
            self.action_spaces[agent] = spaces.Discrete(actions)
            self.observation_spaces[agent] = spaces.Dict(
                observation=spaces.Box(0, 1, (inputs,), np.float32), action_mask=spaces.Box(0, 1, (actions,), np.int8)
            )

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        # A stored pickle may have the Duck's win as a word.
        for info in state.get("infos", {}).values():
            if info.get("outcome") == "duck":
                info["outcome"] = DUCK

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        self._seat_of(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        self._seat_of(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """Deals a game, or with `options={"record": ...}` goes on from the end of that record."""
        record = record_in(options)
        if seed is not None:
            self._generator = _arguments.generator("seed", seed)
        if record is None:
            self._referee.deal(self._generator)
        else:
            self._referee.take_up(record)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {agent: {} for agent in self.agents}
        self._pass_turn()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        observation, mask = self._referee.observe(self._seat_of(agent))
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        if self._referee.game.to_move is None:
            self._leave(action)
            return
        self._referee.game.apply(self._referee.action(action))
        self._pass_turn()
        if self.render_mode == "human":
            self.render()

    def state(self) -> NDArray[np.float32]:
        """Every card and objective, for a critic. Seat 0 comes first."""
        return self._referee.game.state(self._referee.rules)

    def record(self) -> Json:
        """The game so far, hidden cards included, in the format of `zugzwang replay`."""
        return self._referee.game.record()

    def render(self) -> str | None:
        """What the agent on turn knows."""
        return self._referee.render(self._referee.game.to_move or 0)

    def close(self) -> None:
        """There is nothing to release."""

    def _seat_of(self, agent: str) -> int:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            raise _arguments.wrong_type("agent", agent, 'one of "player_0" to "player_3"')
        return self.possible_agents.index(agent)

    def _pass_turn(self) -> None:
        """Selects the agent on turn, or pays everyone if the game is over."""
        seat = self._referee.game.to_move
        self.agent_selection = self.possible_agents[seat or 0]
        if seat is None:
            self.rewards = dict(zip(self.agents, self._referee.pay(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: self._referee.final_info() for agent in self.agents}
            self._accumulate_rewards()

    def _leave(self, action: Any) -> None:
        """After the end each agent takes one more step, with no action, as PettingZoo asks."""
        if not self.agents:
            raise InputError("the game is over, and every agent has left; call reset()")
        if action is not None:
            raise InputError(f"action is {action!r}, but the game is over; an agent that is done steps with None")
        self._was_dead_step(action)

    def _ask(self, bot: _native.Bot, generator: np.random.Generator) -> Action | None:
        game = self._referee.game
        return None if game.to_move is None else game.ask(bot, 0, draw_seed(generator))


env = AecEnv
