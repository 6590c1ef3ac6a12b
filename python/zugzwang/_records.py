"""Game records."""

import collections
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from . import _arguments, _native
from ._native import InputError
from ._types import Json, Path

_T = TypeVar("_T")


def read_records(path: Path) -> Iterator[Json]:
    """Each record of a file, checked against the rules, one at a time."""
    return Reader(path, _record_of)


def read_positions(path: Path) -> Iterator[Json]:
    """The position at each turn of each record of a file, as `Bot.advise` takes it."""
    return Reader(path, _positions_in)


def replay(record: Mapping[str, Any] | str) -> Json:
    """What `zugzwang replay --json` prints for one record.

    If a payoff function paid for the game, the payoffs are those that it paid.
    """
    return game_of("record", record).status()


def game_of(name: str, record: object) -> _native.Game:
    """The game at the end of the record in the argument called `name`."""
    text = _arguments.json_object(name, record)
    with _arguments.blame(name):
        return _native.Game(text)


def each_in_file(name: str, path: object, read: Callable[[str], _T]) -> Iterator[_T]:
    """What `read` makes of each JSON object in the file that the argument called `name` names."""
    path = _arguments.path(name, path)
    with _arguments.blame(name):
        return _native.JsonFile(path, read)


class Reader(Iterator[Json]):
    """What `items_of` makes of each game in a file. A copy or a pickle holds all that is left."""

    def __init__(self, path: Path, items_of: Callable[[_native.Game], list[Json]]) -> None:
        self._games = each_in_file("path", path, _native.Game)
        self._items_of = items_of
        #: What has been read and not yet handed out. An error waits here for its turn.
        self._waiting: collections.deque[Json | InputError] = collections.deque()

    def __next__(self) -> Json:
        while not self._waiting:
            if not self._read_a_game():
                raise StopIteration
        item = self._waiting.popleft()
        if isinstance(item, InputError):
            raise item
        return item

    def close(self) -> None:
        """Closes the file, and ends the iteration."""
        self._games = iter(())
        self._waiting.clear()

    def __getstate__(self) -> Json:
        while self._read_a_game():
            pass
        return {**vars(self), "_waiting": self._waiting.copy()}

    def _read_a_game(self) -> bool:
        """Whether there was one."""
        try:
            self._waiting.extend(self._items_of(next(self._games)))
        except StopIteration:
            self._games = iter(())
            return False
        except InputError as error:
            self._waiting.append(error)
            # The first error ends the file.
            self._games = iter(())
        return True


def _record_of(game: _native.Game) -> list[Json]:
    return [game.record()]


def _positions_in(game: _native.Game) -> list[Json]:
    return game.positions()
