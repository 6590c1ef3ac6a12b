"""From Python's values to what the native half reads."""

import json
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import InputError

Path: TypeAlias = str | PathLike[str]
Json: TypeAlias = dict[str, Any]
#: Loyalty, spite and honesty. Each is a number, or a range to draw from on a log scale.
Temperament: TypeAlias = Mapping[str, Any]
#: "default" for the default population, one temperament for everyone, or one for each seat.
Temperaments: TypeAlias = Literal["default"] | Temperament | Sequence[Temperament | Literal["default"]] | None


def to_json(value: object) -> str:
    """JSON for `value`, whose numbers and lists may be NumPy's."""
    try:
        return json.dumps(value, allow_nan=False, default=lambda item: item.tolist())
    except (AttributeError, ValueError) as error:
        raise InputError(f"{value!r:.200} holds something other than text, finite numbers and lists") from error


def rules(
    switching: bool,
    talk: bool,
    hand_size: int,
    objectives: Sequence[str] | None,
    temperaments: Temperaments,
    payoff: str,
) -> _native.Rules:
    def population(temperament: object) -> list[Json] | None:
        if isinstance(temperament, Mapping):
            return [{"share": 1, **temperament}]
        if temperament != "default":
            raise InputError(f'{temperament!r} is no temperament; give a dict such as {{"loyalty": 0.3}}, or "default"')
        return None

    each = [temperaments] * 4 if isinstance(temperaments, str | Mapping) else temperaments
    options = {"switching": bool(switching), "talk": bool(talk), "hand_size": hand_size, "payoff": payoff}
    populations = None if each is None else [population(temperament) for temperament in each]
    return _native.Rules(to_json({**options, "objectives": objectives, "temperaments": populations}))


def actions(values: ArrayLike) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.ndim != 1 or array.dtype.kind not in "iu":
        raise InputError(f"the actions are {array.dtype} of shape {array.shape}; give one whole number for each game")
    return array.astype(np.int64, copy=False)


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))
