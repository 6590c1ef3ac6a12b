"""Records as a table."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._bot import Bot, load_agent
from ._types import Path


def turns(
    records: Path | Iterable[Mapping[str, Any]], *, odds: Path | Bot | bool | None = None
) -> dict[str, NDArray[Any]]:
    """One row for each turn of a file of records, or of a list of them, as `pandas.DataFrame` takes it.

    The columns are `game`, `turn`, `seat`, `player`, `top`, `card`, `by_duck`, `cards_left`,
    `duck_left`, `objective`, `switched`, `say`, `lie`, `outcome` and `payoff`.

    `odds` names an agent with a network, or is True for `bot`. It adds `odds_0` to `odds_3` and
    `odds_duck`: that agent's odds at the start of the turn, from the view of the seat on turn.
    They are NaN at a hand size that its network was not trained for, unless it searches.
    """
    columns = _native.turns(_source(records), _judge(odds))
    for name, column in columns.items():
        if isinstance(column, tuple):
            # Every row with one word shares one string.
            codes, words = column
            columns[name] = np.array(words, object)[codes]
    return columns


def _source(records: object) -> str | list[str]:
    if isinstance(records, str | os.PathLike):
        return _arguments.path("records", records)
    listed = _arguments.items("records", records, "the path of a file of records, or a list of records")
    return [_arguments.json_object(f"records[{index}]", record) for index, record in enumerate(listed)]


def _judge(odds: object) -> _native.Bot | None:
    if odds is None or odds is False:
        return None
    if isinstance(odds, Bot):
        return odds._native
    return load_agent("odds", "bot" if odds is True else odds)
