"""Reviews of games."""

import os
from collections.abc import Mapping
from typing import Any

from . import _arguments
from ._bot import Bot, native_bot
from ._native import InputError
from ._records import each_in_file
from ._rules import SEATS
from ._types import Json, Path


def review(
    game: Mapping[str, Any] | Path,
    seat: int | None = None,
    *,
    agent: Path | Bot = "bot",
    worlds: int | None = None,
    seed: int = 0,
) -> Any:
    """What `zugzwang review --json` prints: each card that one seat chose, the best one, and the cost.

    `game` is a record or a game as one seat saw it, as a dict or as JSON. It may also be the path of
    a file of those, and the result is then a list. In a record `seat` is 0 unless it is given.
    `agent` is the network to search with, in `worlds` guesses at the hidden cards for each turn.
    """
    judge = native_bot("agent", agent, worlds)
    seat = None if seat is None else _arguments.integer("seat", seat, highest=SEATS - 1)
    seed = _arguments.count("seed", seed)
    with _arguments.blame("agent"):
        judge.check_can_search()

    def review_one(text: str) -> Json:
        return judge.review(text, seat, seed)

    is_json = isinstance(game, str) and game.lstrip().startswith("{")
    if isinstance(game, str | os.PathLike) and not is_json:
        if reviews := list(each_in_file("game", game, review_one)):
            return reviews
        raise InputError(f"game: {game} holds no game; `evaluate(..., record=FILE)` writes some")
    text = _arguments.json_object("game", game)
    with _arguments.blame("game"):
        return review_one(text)
