"""What the three environments, and the bots that act in them, share."""

import copy
from typing import Any, Self

import numpy as np

from . import _native


class Unshared:
    """A shallow copy would share its game or its generator, and using either would change both."""

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


class Environment(Unshared):
    """A place where a `Bot` can act."""

    def _ask(self, bot: _native.Bot, generator: np.random.Generator) -> Any:
        """What `step` takes, as `bot` picks it with draws from `generator`."""
        raise NotImplementedError


def draw_seed(generator: np.random.Generator) -> int:
    """A seed for the native half."""
    return int(generator.integers(2**63))
