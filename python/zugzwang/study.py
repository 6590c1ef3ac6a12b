"""Alpha-rank, and the figures of `zugzwang study` as data."""

import csv
import pathlib
import subprocess
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import InputError
from ._options import Json, Path

__all__ = ["alpha_rank", "read", "run"]


def alpha_rank(payoffs: ArrayLike, alpha: float) -> NDArray[np.float64]:
    """The mass of each strategy of a symmetric game.

    `payoffs[own, other, ...]` is the first player's, with an axis for each player. No one `alpha`
    is right, so sweep it.
    """
    table = np.asarray(payoffs, np.float64)
    others_alike = all(
        table.shape[1] == table.shape[axis] and np.allclose(table, table.swapaxes(1, axis), equal_nan=True)
        for axis in range(2, table.ndim)
    )
    if not others_alike:
        raise InputError("the payoffs depend on the order of the other players; average over their orders first")
    return np.array(_native.alpha_rank(table, alpha))


def run(
    agent: Path = "bot",
    *,
    out: Path,
    games: int = 10_000,
    seed: int = 0,
    payoff: str = "commitment",
    only: Sequence[str] = (),
) -> dict[str, list[Json]]:
    """Runs `zugzwang study`, and returns what `read` gives for its folder."""
    options = [f"--out={out}", f"--games={games}", f"--seed={seed}", f"--payoff={payoff}"]
    options += [f"--only={section}" for section in ([only] if isinstance(only, str) else only)]
    command = [sys.executable, "-m", "zugzwang", "study", *options, "--", str(agent)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        raise (InputError if done.returncode == 2 else OSError)(done.stderr.strip().removeprefix("error: "))
    return read(out)


def read(folder: Path) -> dict[str, list[Json]]:
    """The rows of each figure in a study's folder, by the figure's name."""

    def rows(path: pathlib.Path) -> list[Json]:
        with path.open(encoding="utf-8", newline="") as file:
            return [
                row
                | {key: float(row[key] or "nan") for key in ("value", "low", "high")}
                | {key: int(row[key]) for key in ("cases", "games")}
                for row in csv.DictReader(file)
            ]

    return {path.stem: rows(path) for path in sorted(pathlib.Path(folder).glob("*.csv"))}
