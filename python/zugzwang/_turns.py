"""Records as a table."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from numpy.typing import NDArray

from . import _arguments, _native
from ._bot import Bot, native_bot
from ._records import each_in_file, game_of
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
    judge = None if odds is None or odds is False else native_bot("odds", "bot" if odds is True else odds)
    with _arguments.blame("odds"):
        table = _native.Turns(judge)
    for game in _games_in(records):
        table.add(game)
    return table.take_columns()


def _games_in(records: object) -> Iterable[_native.Game]:
    if isinstance(records, str | os.PathLike):
        return each_in_file("records", records, _native.Game)
    listed = _arguments.items("records", records, "the path of a file of records, or a list of records")
    return (game_of(f"records[{index}]", record) for index, record in enumerate(listed))
