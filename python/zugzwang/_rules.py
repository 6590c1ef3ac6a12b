"""The kind of game to deal, from a user's arguments."""

import json
from collections.abc import Mapping, Sequence

from . import _arguments, _native
from ._types import Json, Temperaments

SEATS = 4


def rules_from(
    switching: bool,
    talk: bool,
    hand_size: int,
    payoff: str,
    vocabulary: int,
    objectives: Sequence[str] | None = None,
    temperaments: Temperaments = None,
) -> _native.Rules:
    switching = _arguments.flag("switching", switching)
    # With no temperament the Duck's win pays as much as one's own, and everyone would side with it.
    if switching and temperaments is None:
        temperaments = "default"
    options = {
        "switching": switching,
        "talk": _arguments.flag("talk", talk),
        "hand_size": _arguments.plain("hand_size", hand_size),
        "payoff": _arguments.text("payoff", payoff),
        "vocabulary": _arguments.integer("vocabulary", vocabulary),
        "objectives": _arguments.plain("objectives", objectives),
        "temperaments": None if temperaments is None else _populations(temperaments),
    }
    return _native.Rules.parse(json.dumps(options))


def _populations(temperaments: Temperaments) -> list[list[Json] | None]:
    """For each seat, the tribes that its temperament is drawn from, or None for the default ones."""
    wanted = 'a dict such as {"loyalty": 0.3}, or "default", or a list with one of those for each seat'
    by_seat = [temperaments] * SEATS if isinstance(temperaments, str | Mapping) else temperaments
    populations: list[list[Json] | None] = []
    for temperament in _arguments.items("temperaments", by_seat, wanted, length=SEATS):
        if isinstance(temperament, Mapping):
            populations.append([{"share": 1, **_arguments.plain("temperaments", temperament)}])
        elif isinstance(temperament, str) and temperament == "default":
            populations.append(None)
        else:
            raise _arguments.wrong_type("temperaments", temperaments, wanted)
    return populations
