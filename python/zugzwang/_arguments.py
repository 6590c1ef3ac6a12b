"""Checks of a user's arguments.

Each takes the argument's name and its value. It returns the value as the native half wants it, or
raises an `InputError` that starts with the name.
"""

import contextlib
import json
import operator
import os
import reprlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import InputError
from ._types import Action

_LARGEST_COUNT = 2**64 - 1


class InputTypeError(InputError, TypeError):
    """An argument of the wrong type. Code that expects Python's usual `TypeError` catches it too."""


def wrong_type(name: str, value: object, wanted: str) -> InputTypeError:
    return InputTypeError(f"{name} is {reprlib.repr(value)}; give {wanted}")


@contextlib.contextmanager
def blame(name: str) -> Iterator[None]:
    """Puts `name` before the message of an `InputError` from the block."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


def flag(name: str, value: object) -> bool:
    if not isinstance(value, int | np.integer | np.bool_) or value not in (0, 1):
        raise wrong_type(name, value, "True or False")
    return bool(value)


def integer(name: str, value: Any, lowest: int = 0, highest: int = _LARGEST_COUNT) -> int:
    """An int of Python's or NumPy's, within these bounds."""
    if isinstance(value, bool):
        raise wrong_type(name, value, "an int")
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, value, "an int, such as 1000" if highest >= 1000 else "an int") from None
    if not lowest <= number <= highest:
        bounds = f"from {lowest} to {highest}" if number > highest or highest < _LARGEST_COUNT else f"from {lowest} up"
        raise InputError(f"{name} is {number}; give a whole number {bounds}")
    return number


def count(name: str, value: object) -> int:
    """A whole number in any spelling that the commands take, so `1e6` too."""
    if isinstance(value, bool) or not isinstance(value, int | float | str | np.number):
        raise wrong_type(name, value, "a whole number")
    with blame(name):
        return _native.count(str(value))


def number(name: str, value: Any) -> float:
    # `float` would also parse text.
    if not isinstance(value, str | bytes):
        with contextlib.suppress(TypeError, ValueError, OverflowError):
            return float(value)
    raise wrong_type(name, value, "a number")


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, value, "a str")
    return value


def path(name: str, value: object) -> str:
    spelled = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(spelled, str) or "\0" in spelled:
        raise wrong_type(name, value, "a str or a pathlib.Path")
    return spelled


def optional_path(name: str, value: object) -> str | None:
    return None if value is None else path(name, value)


def items(name: str, value: Any, wanted: str, length: int | None = None) -> list[Any]:
    """The items of a list or the like. Text and dicts iterate too, but never by intent."""
    if isinstance(value, str | bytes | Mapping):
        raise wrong_type(name, value, wanted)
    try:
        iterator = iter(value)
    except TypeError:
        raise wrong_type(name, value, wanted) from None
    listed = list(iterator)
    if length not in (None, len(listed)):
        raise InputError(f"{name} has {len(listed)} items; give {wanted}")
    return listed


def optional_dict(name: str, value: object) -> dict[str, Any]:
    """A dict with names for keys. None is an empty one."""
    if value is None:
        return {}
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        raise wrong_type(name, value, "a dict whose keys are names")
    return dict(value)


def generator(name: str, seed: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise wrong_type(name, seed, "an int from 0 up") from None


def numbers(name: str, value: object) -> NDArray[Any]:
    """An array of bools, ints or floats, of any shape."""
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        array = np.asarray(value)
        if array.dtype == object and array.ndim > 0:
            array = array.astype(np.float64)
        if array.dtype.kind in "biuf":
            return array
    raise wrong_type(name, value, "an array of numbers, with rows of one length")


def action(name: str, value: object) -> Action:
    if isinstance(value, str):
        return value
    with contextlib.suppress(TypeError, ValueError):
        array = np.asarray(value)
        if array.ndim == 0 and array.dtype.kind in "iu":
            return int(array.astype(np.int64))
    raise InputTypeError(f"{name}: {reprlib.repr(value)} is not an action; give an int that the mask allows")


def actions(name: str, value: Any) -> NDArray[np.int64] | list[Action]:
    """An array of indices, or a list if there are tokens among them."""
    is_row_of_objects = isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "OU"
    if (is_row_of_objects or isinstance(value, list | tuple)) and any(isinstance(item, str) for item in value):
        return [action(name, item) for item in value]
    array = numbers(name, value)
    if array.ndim != 1 or array.dtype.kind not in "iu":
        raise InputTypeError(f"{name} has {array.dtype} in the shape {array.shape}; give one int for each game")
    return array.astype(np.int64, copy=False)


def to_json(name: str, value: object) -> str:
    """JSON for a value that may hold paths, and NumPy's numbers and arrays."""
    try:
        return json.dumps(value, allow_nan=False, default=_simplify)
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise wrong_type(name, value, "only text, finite numbers, lists and dicts") from None


def plain(name: str, value: object) -> Any:
    """The same value in the types of JSON. The native half checks its meaning."""
    return json.loads(to_json(name, value))


def json_object(name: str, value: object) -> str:
    """A record or a position, from a dict or from its JSON."""
    if isinstance(value, str):
        return value
    if not isinstance(value, Mapping):
        raise wrong_type(name, value, "a dict, or its JSON")
    return to_json(name, value)


def _simplify(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist()
