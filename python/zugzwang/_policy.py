"""Python functions as players."""

import contextlib
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._bot import Bot
from ._native import METAGAME_WIDTH, PLAIN_WIDTH, InputError
from ._types import Path

#: From observations (N × inputs) and masks (N × actions) to N actions.
PolicyFunction: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]
#: Whatever can take a seat.
Agent: TypeAlias = Path | Bot | PolicyFunction


class Policy:
    """A function that plays, with the number of inputs that it was trained on.

    A bare function gets the plain game's 275 inputs and 13 actions, unless it may switch or talk.
    With `inputs=426` it gets 426 and 40 at any table. With `inputs=275` it is asked only for its
    cards, and keeps its objective in silence.

    >>> lowest = Policy(lambda observations, masks: masks.argmax(axis=1), inputs=426)
    """

    def __init__(self, function: PolicyFunction, inputs: int) -> None:
        if not callable(function):
            raise _arguments.wrong_type("function", function, "a function of observations and masks")
        self.function = function
        self.inputs = _arguments.integer("inputs", inputs)
        if self.inputs not in (PLAIN_WIDTH, METAGAME_WIDTH):
            raise InputError(
                f"inputs is {inputs}; give {PLAIN_WIDTH} for the plain game, or {METAGAME_WIDTH} for switching and talk"
            )

    def __call__(self, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> ArrayLike:
        return self.function(observations, masks)


def name_of(function: PolicyFunction) -> str:
    if isinstance(function, Policy):
        function = function.function
    return str(getattr(function, "__name__", type(function).__name__))


def to_native(function: PolicyFunction, lock: contextlib.AbstractContextManager[Any]) -> _native.Policy:
    """`function` for the native half, which calls it only while it holds `lock`."""
    name = f"the answer of `{name_of(function)}`"

    def call(observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.int64]:
        with lock:
            return _arguments.actions(name, function(observations, masks))

    return _native.Policy(call, function.inputs if isinstance(function, Policy) else None)
