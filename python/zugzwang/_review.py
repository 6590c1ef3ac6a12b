"""Reviews of games."""

import os
from collections.abc import Mapping
from typing import Any

from . import _arguments, _native
from ._bot import Bot, load_agent, with_worlds
from ._environment import SEATS
from ._types import Path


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
    judge = with_worlds(agent._native if isinstance(agent, Bot) else load_agent("agent", agent), worlds)
    seat = None if seat is None else _arguments.integer("seat", seat, highest=SEATS - 1)
    seed = _arguments.count("seed", seed)
    with _arguments.blame("agent"):
        reviewer = _native.Reviewer(judge, seat, seed)

    is_json = isinstance(game, str) and game.lstrip().startswith("{")
    if isinstance(game, str | os.PathLike) and not is_json:
        path = _arguments.path("game", game)
        with _arguments.blame("game"):
            return reviewer.of_file(path)
    text = _arguments.json_object("game", game)
    with _arguments.blame("game"):
        return reviewer.of_game(text)
