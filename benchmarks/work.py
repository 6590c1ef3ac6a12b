"""The work that every peer is given: the networks and the steps of one of our runs."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass

OUTCOMES = 5
ENVIRONMENTS = 1024
STEPS = 32


@dataclass
class Work:
    setting: str
    actor: list[int]
    critic: list[int]
    #: The steps of the optimiser in each rollout.
    minibatches: int
    #: The share of the decisions that the critic and the update see. The actor makes them all.
    kept: float
    rollouts: int = 6

    @property
    def actions(self) -> int:
        return self.actor[-1] - OUTCOMES

    @property
    def kept_environments(self) -> int:
        return round(self.kept * ENVIRONMENTS)


def serve(measure: Callable[[Work], float]) -> None:
    """Print the rate for the work that the first argument describes in JSON."""
    print(measure(Work(**json.loads(sys.argv[1]))))
