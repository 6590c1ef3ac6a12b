"""Warnings that point at the user's own line."""

import inspect
import os
import warnings
from collections.abc import Iterable

_PACKAGE = os.path.dirname(__file__) + os.sep


def warn(message: str) -> None:
    frame = inspect.currentframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(_PACKAGE):
        frame = frame.f_back
        level += 1
    warnings.warn(message, UserWarning, stacklevel=level)


def warn_of_each(messages: Iterable[str]) -> None:
    for message in messages:
        warn(message)
