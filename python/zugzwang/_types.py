"""The types of arguments that several functions share."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias

Path: TypeAlias = str | PathLike[str]
Json: TypeAlias = dict[str, Any]
#: An action's index, or a remark's token, such as "hand:3,7,K". A false hand has only its token.
Action: TypeAlias = int | str
#: Loyalty, spite and honesty. Each is a number, or a range to draw from on a log scale.
Temperament: TypeAlias = Mapping[str, Any]
#: "default" for the default population, one temperament for everyone, or one for each seat.
Temperaments: TypeAlias = Literal["default"] | Temperament | Sequence[Temperament | Literal["default"]] | None
#: A rule's name, a formula, or a function of a player's standing and the outcome (a seat, or "duck").
Payoff: TypeAlias = str | Callable[[Json, int | str], float]
