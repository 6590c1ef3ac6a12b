"""The Gymnasium environment: one learner against three agents."""

import contextlib
import os
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native, _policy
from ._bot import Bot
from ._environment import Environment, draw_seed
from ._native import InputError, warn
from ._policy import Agent, PolicyFunction
from ._referee import RENDER_MODES, Referee, record_in, rule_of
from ._rules import SEATS, rules_from
from ._types import Action, Json, Payoff, Temperaments

_OPPONENTS = SEATS - 1


class SeatEnv(Environment, gymnasium.Env[NDArray[np.float32], np.int64]):
    """One seat, which is drawn anew for each game unless it is given.

    `opponents` is one agent for all three, or three in order of play after the learner. As in a
    match, they bring the objectives and temperaments of their files, and the learner is player 0.
    The other options are those of `env`, by absolute seat.

    `info["action_mask"]` has the legal actions. Gymnasium's tools step without a mask, so an illegal
    one ends the episode with `info["illegal"]`, and pays 0 or the worst outcome, whichever is less.
    A remark that is given by its token and cannot be made raises `InputError`.

    >>> table = SeatEnv("bot")
    >>> observation, info = table.reset(seed=0)
    >>> observation, reward, done, _, info = table.step(table.action_space.sample(info["action_mask"]))
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}

    #: Whether an illegal action has ended the episode, though the game itself is not over.
    _forfeited = False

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
        vocabulary: int = 2,
    ) -> None:
        self._opponents = _load_opponents(opponents)
        self._fixed_seat = None if seat is None else _arguments.integer("seat", seat, highest=SEATS - 1)
        rules = rules_from(switching, talk, hand_size, rule_of(payoff), vocabulary, objectives, temperaments)
        self._referee = Referee(rules, payoff, render_mode)
        self.seat = self._fixed_seat or 0
        self.render_mode = render_mode
        inputs, actions, _ = rules.widths
        self.observation_space = gymnasium.spaces.Box(0, 1, (inputs,), np.float32)
        self.action_space = gymnasium.spaces.Discrete(actions)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[NDArray[np.float32], Json]:
        """Deals until the learner has something to do, or goes on from `options["record"]`."""
        record = record_in(options)
        super().reset(seed=None if seed is None else _arguments.integer("seed", seed, highest=2**128))
        bots = [agent._native if isinstance(agent, Bot) else None for agent in self._opponents]
        while True:
            seat = int(self.np_random.integers(SEATS)) if self._fixed_seat is None else self._fixed_seat
            if record is None:
                self._referee.deal(self.np_random, [None, *bots], first_seat=seat)
            else:
                self._referee.take_up(record)
            self.seat = seat
            self._forfeited = False
            self._let_opponents_play()
            if not self._is_over():
                return self._look({"seat": self.seat})
            if record is not None:
                raise InputError(f'options["record"]: its game ends before seat {self.seat} acts; cut it shorter')

    def step(self, action: Any) -> tuple[NDArray[np.float32], float, bool, bool, Json]:
        chosen = self._referee.action(action)
        if self._is_over():
            warn("the episode has ended, so step() does nothing; call reset()")
            return self._forfeit(0.0)
        if isinstance(chosen, int) and not self.action_masks()[chosen]:
            return self._forfeit(self._referee.forfeit(self.seat))

        self._referee.game.apply(chosen)
        self._let_opponents_play()
        if self.render_mode == "human":
            self.render()
        if not self._is_over():
            return self._result(0.0, {})
        return self._result(self._referee.pay()[self.seat], self._referee.final_info())

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions. There are none once the episode has ended."""
        return np.asarray(self._look({})[1]["action_mask"], np.bool_)

    def render(self) -> Any:
        return self._referee.render(self.seat)

    def _is_over(self) -> bool:
        return self._forfeited or self._referee.game.to_move is None

    def _look(self, news: Json) -> tuple[NDArray[np.float32], Json]:
        """The observation and the `info`. The mask has the type that `action_space.sample` takes."""
        observation, mask = self._referee.observe(self.seat)
        return observation, {**news, "action_mask": np.zeros_like(mask) if self._forfeited else mask}

    def _result(self, reward: float, news: Json) -> tuple[NDArray[np.float32], float, bool, bool, Json]:
        observation, info = self._look(news)
        return observation, reward, self._is_over(), False, info

    def _forfeit(self, reward: float) -> tuple[NDArray[np.float32], float, bool, bool, Json]:
        self._forfeited = True
        return self._result(reward, {"illegal": True})

    def _let_opponents_play(self) -> None:
        """Plays on until the learner is on turn, or the game is over."""
        game = self._referee.game
        while (seat := game.to_move) is not None and seat != self.seat:
            index = (seat - self.seat) % SEATS - 1
            opponent = self._opponents[index]
            if isinstance(opponent, Bot):
                # It draws from the environment's generator, so that a reset's seed fixes the whole episode.
                action = self._ask(opponent._native, self.np_random)
            else:
                policy = _policy.to_native(opponent, contextlib.nullcontext())
                action = game.ask_policy(policy, seat, self._referee.rules)
            with _arguments.blame(f"opponents[{index}]"):
                game.apply(action)

    def _ask(self, bot: _native.Bot, generator: np.random.Generator) -> Action:
        if self._is_over():
            raise InputError("the episode has ended, so nobody is on turn; call reset()")
        return self._referee.game.ask(bot, self.seat, draw_seed(generator))


def _load_opponents(opponents: Agent | Sequence[Agent]) -> list[Bot | PolicyFunction]:
    wanted = "an agent's name or path, a Bot or a function, or a list of three"
    if isinstance(opponents, str | os.PathLike | Bot) or (callable(opponents) and not isinstance(opponents, Sequence)):
        return [_load_opponent("opponents", opponents)] * _OPPONENTS
    agents = _arguments.items("opponents", opponents, wanted, length=_OPPONENTS)
    return [_load_opponent(f"opponents[{index}]", agent) for index, agent in enumerate(agents)]


def _load_opponent(name: str, agent: Any) -> Bot | PolicyFunction:
    with _arguments.blame(name):
        return agent if callable(agent) else Bot(agent)
