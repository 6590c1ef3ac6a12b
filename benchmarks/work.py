"""The work that every peer is given: the shape of configs/bench.toml."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass

ACTIONS = 13
OUTCOMES = 5
ENVIRONMENTS = 1024
STEPS = 32
MINIBATCH = 1024


@dataclass
class Work:
    actor: list[int]
    critic: list[int]
    setting: str
    rollouts: int = 6


def serve(measure: Callable[[Work], float]) -> None:
    """Print the rate for the work that the first argument describes in JSON."""
    print(measure(Work(**json.loads(sys.argv[1]))))
