"""Built-in and trained players."""

from collections.abc import Mapping
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _options
from ._batch import BatchEnv
from ._native import InputError
from ._options import Json, Path


class Environment(Protocol):
    def _views(self, with_history: bool, /) -> _native.Views | None: ...


class Bot:
    """A player. Its cards are greedy; its objectives and remarks are drawn, from `seed`."""

    def __init__(self, agent: Path = "bot", seed: int = 0) -> None:
        self._native = _native.Bot(agent)
        self._generator = np.random.default_rng(seed)

    @classmethod
    def load(cls, agent: Path = "bot", seed: int = 0) -> Self:
        """`agent` is a built-in name, a checkpoint, a run folder or a player file."""
        return cls(agent, seed)

    def act(self, observation: Mapping[str, ArrayLike]) -> int:
        """The action for one observation of `zugzwang.env`."""
        return int(self._native.act(_views(*_row(observation)), _options.draw_seed(self._generator))[0])

    def act_batch(self, observations: ArrayLike, masks: ArrayLike) -> NDArray[np.int64]:
        """An action for each row, as `BatchEnv` gives them."""
        seed = _options.draw_seed(self._generator)
        return np.array(self._native.act(_views(*_rows(observations, masks)), seed), np.int64)

    def act_in(self, env: Environment) -> Any:
        """The action for the seat on turn in `env`, from all that the seat knows.

        For a `BatchEnv` it is an array, and for an `AecEnv` whose game is over it is None.
        """
        env = getattr(env, "unwrapped", env)
        views = env._views(self._native.wants_history)
        if views is None:
            return None
        actions = self._native.act(views, _options.draw_seed(self._generator))
        return np.array(actions, np.int64) if isinstance(env, BatchEnv) else actions[0]

    def probabilities(self, observation: Mapping[str, ArrayLike]) -> NDArray[np.float32]:
        """How much it likes each action."""
        observations, masks = _row(observation)
        return np.array(self._native.probabilities(_views(observations, masks))[0][: masks.shape[1]], np.float32)

    def odds(self, observation: Mapping[str, ArrayLike]) -> NDArray[np.float32] | None:
        """The chance that the observer wins, each seat after it, and the Duck. None for a script."""
        odds = self._native.odds(_views(*_row(observation)))
        return None if odds is None else np.array(odds[0], np.float32)

    def advise(self, position: Mapping[str, Any] | str) -> Json:
        """The reply of `zugzwang advise` to one position."""
        text = position if isinstance(position, str) else _options.to_json(position)
        return self._native.advise(text, _options.draw_seed(self._generator))

    def describe(self) -> Json:
        """What `zugzwang inspect --json` prints."""
        return self._native.describe()

    def export(self, onnx: Path) -> None:
        """Writes its network as an ONNX file."""
        self._native.export(onnx)


_views = _native.Views.from_bits


def _row(observation: Mapping[str, ArrayLike]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    if not isinstance(observation, Mapping) or not {"observation", "action_mask"} <= observation.keys():
        raise InputError('pass the whole observation: a dict with "observation" and "action_mask"')
    return _rows([observation["observation"]], [observation["action_mask"]])  # type: ignore[arg-type]


def _rows(observations: ArrayLike, masks: ArrayLike) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    rows = np.asarray(observations) != 0, np.asarray(masks) != 0
    if rows[0].ndim != 2 or rows[1].ndim != 2:
        raise InputError("act takes one observation, and act_batch a row for each game")
    return rows
