"""Game records."""

from collections.abc import Iterator, Mapping
from typing import Any

from . import _native, _options
from ._options import Json, Path


def read_records(path: Path) -> Iterator[Json]:
    """Each record of a file, checked against the rules, one at a time."""
    return (game.record() for game in _native.Records(path))


def read_positions(path: Path) -> Iterator[Json]:
    """The position at each turn of each record of a file, as `Bot.advise` takes it."""
    return (position for game in _native.Records(path) for position in game.positions())


def replay(record: Mapping[str, Any] | str) -> Json:
    """What `zugzwang replay --json` prints for one record."""
    return _native.Game(record if isinstance(record, str) else _options.to_json(record)).status()
