"""What the three environments share."""

import copy
from typing import Any, Self

import numpy as np

from . import _native


class Environment:
    """A place where a `Bot` can act."""

    def _ask(self, bot: _native.Bot, generator: np.random.Generator) -> Any:
        """What `step` takes, as `bot` picks it with draws from `generator`."""
        raise NotImplementedError

    def __copy__(self) -> Self:
        # A shallow copy would share the game, and a step in either would move both.
        return copy.deepcopy(self)


def draw_seed(generator: np.random.Generator) -> int:
    """A seed for the native half."""
    return int(generator.integers(2**63))
