"""Python functions as players."""

import contextlib
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._bot import Bot
from ._types import Action, Path

#: From observations (N × inputs) and masks (N × actions) to N actions.
PolicyFunction: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]
#: Whatever can take a seat.
Agent: TypeAlias = Path | Bot | PolicyFunction


class Policy:
    """A function that plays, with the number of inputs that it was trained on.

    A bare function gets the plain game's 275 inputs and 13 actions, unless it may switch or talk.
    Then it gets 887 and 126, or 426 and 40 at a table with no talk or in vocabulary 1. With `inputs` it
    gets that width at any table. At 275 it is asked only for its cards, and keeps its objective in silence.

    >>> lowest = Policy(lambda observations, masks: masks.argmax(axis=1), inputs=426)
    """

    def __init__(self, function: PolicyFunction, inputs: int) -> None:
        if not callable(function):
            raise _arguments.wrong_type("function", function, "a function of observations and masks")
        self.function = function
        self.inputs = _arguments.integer("inputs", inputs)
        # This refuses a width that no table has.
        to_native(self, contextlib.nullcontext())

    def __call__(self, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> ArrayLike:
        return self.function(observations, masks)


def to_native(function: PolicyFunction, lock: contextlib.AbstractContextManager[Any]) -> _native.Policy:
    """`function` for the native half, which calls it only while it holds `lock`."""
    bare, inputs = (function.function, function.inputs) if isinstance(function, Policy) else (function, None)
    name = str(getattr(bare, "__name__", type(bare).__name__))

    def call(observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.int64] | list[Action]:
        with lock:
            return _arguments.actions(f"the answer of `{name}`", function(observations, masks))

    return _native.Policy(call, name, inputs)
