"""The card game Zugzwang: environments, bots, training and evaluation."""

import atexit

import gymnasium

from . import _native
from ._aec import AecEnv, env
from ._batch import Batched, BatchEnv
from ._bot import Bot
from ._matches import evaluate, rank
from ._native import VERSION as __version__
from ._native import InputError
from ._policy import Policy
from ._records import read_positions, read_records, replay
from ._referee import DUCK
from ._review import review
from ._seat import SeatEnv
from ._train import train
from ._turns import turns
from .study import alpha_rank

__all__ = [
    "DUCK",
    "AecEnv",
    "BatchEnv",
    "Batched",
    "Bot",
    "InputError",
    "Policy",
    "SeatEnv",
    "__version__",
    "alpha_rank",
    "env",
    "evaluate",
    "rank",
    "read_positions",
    "read_records",
    "replay",
    "review",
    "train",
    "turns",
]

if "Zugzwang-v0" not in gymnasium.registry:
    gymnasium.register("Zugzwang-v0", "zugzwang:SeatEnv")

# Python may never drop a bot that is still in use at its exit.
atexit.register(_native.end_programs)
