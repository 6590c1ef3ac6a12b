"""Built-in and trained players."""

import copy
import os
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._environment import Environment, Unshared, draw_seed
from ._native import InputError
from ._types import Action, Json, Path


class Bot(Unshared):
    """A player. Its cards are greedy; its objectives and remarks are drawn, from `seed`.

    A copy or a pickle holds the whole player, weights included.

    >>> from zugzwang import BatchEnv
    >>> batch = BatchEnv(1024)
    >>> state = batch.step(Bot.load("bot").act_in(batch))
    """

    #: The seed of its temperament in `advise`. A stored pickle may lack it.
    _character = 0

    def __init__(self, agent: "Path | Bot" = "bot", seed: int = 0, *, worlds: int | None = None) -> None:
        self._native = native_bot("agent", agent, worlds)
        self._generator = _arguments.generator("seed", seed)
        # From a copy, which leaves the seed's other draws as they are.
        self._character = draw_seed(copy.deepcopy(self._generator))

    @classmethod
    def load(cls, agent: Path = "bot", seed: int = 0, *, worlds: int | None = None) -> Self:
        """`agent` is a built-in name, a checkpoint, a run folder or a player file.

        With `worlds` it searches: it tries each card in so many guesses at the hidden cards.
        """
        return cls(agent, seed, worlds=worlds)

    def act_in(self, env: Any) -> Any:
        """The action for the seat on turn in `env`, from all that the seat knows.

        `env` is an `AecEnv`, a `SeatEnv` or a `BatchEnv`, and may be wrapped. A batch gets an array
        with an action for each game. An `AecEnv` whose game is over gets None, as its `step` wants.

        A false hand has no index, so it comes as its token, which `step` takes. An array that holds one
        is an array of objects.
        """
        unwrapped = getattr(env, "unwrapped", env)
        if not isinstance(unwrapped, Environment):
            raise _arguments.wrong_type("env", env, "an AecEnv, a SeatEnv or a BatchEnv")
        return unwrapped._ask(self._native, self._generator)

    def act(self, observation: Mapping[str, ArrayLike]) -> Action:
        """The action for one observation of `zugzwang.env`. Prefer `act_in`, which knows more."""
        return self._native.act(_row_of(observation), draw_seed(self._generator))[0]

    def act_batch(self, observations: ArrayLike, masks: ArrayLike) -> NDArray[Any]:
        """An action for each row, as `BatchEnv` gives them. Prefer `act_in`, which knows more."""
        rows = _rows("observations", observations), _rows("masks", masks)
        return as_array(self._native.act(rows, draw_seed(self._generator)))

    def probabilities(self, observation: Mapping[str, ArrayLike]) -> NDArray[np.float32]:
        """How much it likes each action, before any search."""
        return np.array(self._native.probabilities(_row_of(observation)), np.float32)

    def odds(self, observation: Mapping[str, ArrayLike]) -> NDArray[np.float32] | None:
        """The chance that the observer wins, each seat after it, and the Duck.

        None for a script, and for a network at a hand size that it was not trained for.
        """
        odds = self._native.odds(_row_of(observation))
        return None if odds is None else np.array(odds, np.float32)

    def advise(self, position: Mapping[str, Any] | str, *, worlds: int | None = None, vocabulary: int = 2) -> Json:
        """The reply of `zugzwang advise` to one position. `worlds` sets the search for this one.

        `vocabulary` is for a position that names none.
        """
        text = _arguments.json_object("position", position)
        vocabulary = _arguments.integer("vocabulary", vocabulary)
        return native_bot("agent", self, worlds).advise(text, vocabulary, self._character, draw_seed(self._generator))

    def describe(self) -> Json:
        """What `zugzwang inspect --json` prints."""
        return self._native.describe()

    def export(self, onnx: Path) -> None:
        """Writes its network as an ONNX file. It replaces no file but an earlier export."""
        self._native.export(_arguments.path("onnx", onnx))


def native_bot(name: str, agent: object, worlds: int | None = None) -> _native.Bot:
    """The player that the argument called `name` stands for, searching so many worlds if a number is given."""
    if isinstance(agent, Bot):
        bot: _native.Bot = agent._native
    elif isinstance(agent, str | os.PathLike):
        path = _arguments.path(name, agent)
        with _arguments.blame(name):
            bot = _native.Bot(path)
    else:
        raise _arguments.wrong_type(name, agent, "an agent's name or path, or a Bot")
    if worlds is None:
        return bot
    worlds = _arguments.count("worlds", worlds)
    with _arguments.blame("worlds"):
        return bot.with_worlds(worlds)


def as_array(actions: list[Action]) -> NDArray[Any]:
    has_tokens = str in map(type, actions)
    return np.array(actions, object if has_tokens else np.int64)


def _row_of(observation: Mapping[str, ArrayLike]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    if not isinstance(observation, Mapping) or "observation" not in observation or "action_mask" not in observation:
        raise _arguments.wrong_type("observation", observation, 'the whole dict, with "observation" and "action_mask"')
    inputs = _arguments.numbers("observation", observation["observation"])
    mask = _arguments.numbers("the observation's action_mask", observation["action_mask"])
    if inputs.ndim != 1 or mask.ndim != 1:
        raise InputError(f"observation has the shape {inputs.shape}; give one row, or call act_batch for many")
    return inputs[np.newaxis] != 0, mask[np.newaxis] != 0


def _rows(name: str, value: ArrayLike) -> NDArray[np.bool_]:
    array = _arguments.numbers(name, value)
    if array.ndim != 2:
        raise InputError(f"{name} has the shape {array.shape}; give a row for each game, or call act for one")
    return array.astype(np.bool_)
