"""Alpha-rank, and the figures of `zugzwang study` as data."""

import csv
import math
import pathlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import InputError
from ._options import Json, Path
from ._warnings import warn_of_each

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
    games: int | None = None,
    seed: int = 0,
    payoff: str = "commitment",
    only: Sequence[str] = (),
) -> dict[str, list[Json]]:
    """Runs `zugzwang study`, and returns what `read` gives for its folder."""
    names = [only] if isinstance(only, str) else only
    sections = [section for name in names for section in name.split(",")]
    games = None if games is None else _native.count(str(games))
    study = _native.Study(_native.Bot(agent), games, _native.count(str(seed)), payoff, sections)
    warn_of_each(study.warnings())
    figures = {figure["name"]: figure["rows"] for figure in study.run(out)}
    for rows in figures.values():
        for row in rows:
            row.update({column: math.nan for column in ("value", "low", "high") if row[column] is None})
    return dict(sorted(figures.items()))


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
