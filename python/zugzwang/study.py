"""Alpha-rank, and the figures of `zugzwang study` as data."""

import csv
import json
import math
import os
import pathlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments, _native
from ._bot import native_bot
from ._native import InputError
from ._types import Json, Path, Temperament

__all__ = ["alpha_rank", "read", "run"]

#: The columns of a figure that hold a measurement, or NaN where there were too few cases for one.
_MEASUREMENTS = ("value", "low", "high")
_COUNTS = ("cases", "games")


def alpha_rank(payoffs: ArrayLike, alpha: float) -> NDArray[np.float64]:
    """The mass of each strategy of a symmetric game.

    `payoffs[own, other, ...]` is the first player's, with an axis for each player. No one `alpha`
    is right, so sweep it. The model is the multi-population one, with 50 in each population.

    >>> alpha_rank([[3, 0], [5, 1]], alpha=100).round(3).tolist()
    [0.0, 1.0]
    """
    table = _arguments.numbers("payoffs", payoffs).astype(np.float64)
    alpha = _arguments.number("alpha", alpha)
    if not np.isfinite(table).all():
        raise InputError("payoffs holds a number that is not finite")
    if table.size == 0 or len(set(table.shape)) != 1:
        raise InputError(f"payoffs has the shape {table.shape}; give an axis for each player, all of one length")
    if not all(np.allclose(table, table.swapaxes(1, axis)) for axis in range(2, table.ndim)):
        raise InputError("the payoffs depend on the order of the other players; average over their orders first")
    return np.array(_native.alpha_rank(table, alpha))


def run(
    agent: Path = "bot",
    *,
    out: Path,
    games: int | None = None,
    seed: int = 0,
    payoff: str | None = None,
    only: Sequence[str] = (),
    vocabulary: int | None = None,
    hand_size: int | None = None,
    switching: bool | None = None,
    talk: bool | None = None,
    temperament: Temperament | None = None,
    fixed_seats: bool = False,
) -> dict[str, list[Json]]:
    """Does what `zugzwang study` does, and returns the figures that it measured, as `read` gives them.

    `agent` may be a folder of seeds. `games` is 10,000 by default, and fewer for a slow agent. A setting
    of the game that is None is the one that the agent was trained in. After Ctrl-C the folder holds the
    sections that were finished, or else the other study that it held before.
    """
    out = _arguments.path("out", out)
    game = {
        "payoff": None if payoff is None else _arguments.text("payoff", payoff),
        "vocabulary": None if vocabulary is None else _arguments.integer("vocabulary", vocabulary),
        "hand_size": _arguments.plain("hand_size", hand_size),
        "switching": None if switching is None else _arguments.flag("switching", switching),
        "talk": None if talk is None else _arguments.flag("talk", talk),
    }
    measured = _native.study(
        _arguments.path("agent", agent) if isinstance(agent, str | os.PathLike) else native_bot("agent", agent),
        out,
        None if games is None else _arguments.count("games", games),
        _arguments.count("seed", seed),
        json.dumps({key: value for key, value in game.items() if value is not None}),
        _arguments.to_json("temperament", temperament),
        _arguments.flag("fixed_seats", fixed_seats),
        _section_names(only),
    )
    return {name: rows for name, rows in read(out).items() if name in measured}


def read(folder: Path) -> dict[str, list[Json]]:
    """The rows of each figure in a study's folder, by the figure's name. Other CSV files are left out."""
    folder = pathlib.Path(_arguments.path("folder", folder))
    if not folder.is_dir():
        raise InputError(f"{folder}: there is no such folder; name the `out` of a study")
    figures = {}
    for path in sorted(folder.glob("*.csv")):
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            rows = csv.DictReader(file)
            if not {*_MEASUREMENTS, *_COUNTS} <= set(rows.fieldnames or ()):
                continue
            try:
                figures[path.stem] = [_with_numbers(row) for row in rows]
            except (TypeError, ValueError):
                raise InputError(f"{path}, line {rows.line_num}: a number is missing or damaged") from None
    return figures


def _section_names(only: Sequence[str]) -> list[str]:
    listed = [only] if isinstance(only, str) else _arguments.items("only", only, "a list of the names of sections")
    # As on the command line, one item may name several.
    return [name for item in listed for name in _arguments.text("only", item).split(",")]


def _with_numbers(row: Json) -> Json:
    for column in _MEASUREMENTS:
        row[column] = math.nan if row[column] == "" else float(row[column])
    for column in _COUNTS:
        row[column] = int(row[column])
    if "spread" in row:
        row["spread"] = float(row["spread"])
    return row
