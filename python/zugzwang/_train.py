"""Training."""

import json
import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from . import _native
from ._options import Json, Path


def train(
    config: Path | None = None,
    *,
    out: Path | None = None,
    seed: int | None = None,
    samples: int | None = None,
    settings: Mapping[str, Any] | None = None,
    threads: int | None = None,
    resume: bool = False,
    progress: Callable[[Json], object] | None = None,
) -> Json:
    """Runs `zugzwang train`, and returns its last JSON line.

    `settings` maps dotted keys to values: `{"ppo.clip": 0.1}`. `progress` is called after each
    rollout. On Ctrl-C, or an exception from `progress`, the run is saved and the exception raised.
    """
    given = {key: value for key, value in [("seed", seed), ("samples", samples)] if value is not None}

    def report(state: Json) -> object:
        return progress and progress(state)

    return _native.train(config, flags({**(settings or {}), **given}), out, resume, threads, report)


def flags(settings: Mapping[str, Any]) -> list[str]:
    """Each setting as `--set` takes it."""
    return [f"{key}={_toml(value)}" for key, value in settings.items()]


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if isinstance(value, np.generic | np.ndarray):
        return _toml(value.tolist())
    return json.dumps(os.fspath(value) if isinstance(value, os.PathLike) else value, ensure_ascii=False)
