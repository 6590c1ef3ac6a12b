"""Training."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from . import _arguments, _native
from ._types import Json, Path


def train(
    config: Path | None = None,
    *,
    out: Path | None = None,
    seed: int | None = None,
    seeds: Sequence[int] = (),
    samples: int | None = None,
    vocabulary: int | None = None,
    settings: Mapping[str, Any] | None = None,
    threads: int | None = None,
    resume: bool = False,
    progress: Callable[[Json], object] | None = None,
) -> Json:
    """Runs `zugzwang train`, and returns its last JSON line.

    `settings` maps dotted keys to values: `{"ppo.clip": 0.1}`. `seed`, `samples` and `vocabulary`
    win over it. `progress` is called after each rollout. On Ctrl-C, or an exception from `progress`,
    the run is saved and the exception raised. With `seeds`, there is a run in `out/seed-N` for each.
    """
    config = _arguments.optional_path("config", config)
    out = _arguments.optional_path("out", out)
    threads = None if threads is None else _arguments.integer("threads", threads, lowest=1)
    resume = _arguments.flag("resume", resume)
    if progress is not None and not callable(progress):
        raise _arguments.wrong_type("progress", progress, "a function of one argument")

    seeds = [_arguments.count("seeds", each) for each in _arguments.items("seeds", seeds, "a list of seeds")]
    if seeds and seed is not None:
        raise _native.InputError("give `seed` or `seeds`, not both")

    keys = _arguments.optional_dict("settings", settings)
    for key, value in {"seed": seed, "samples": samples, "game.vocabulary": vocabulary}.items():
        if value is not None:
            keys[key] = _arguments.count(key, value)
    with _arguments.blame("settings"):
        flags = to_flags(keys)

    def report(state: Json) -> None:
        # Warnings come in a report of their own.
        if state["warnings"]:
            _native.warn(*state["warnings"])
        elif progress is not None:
            progress(state)

    # The candle library would start a thread pool that lasts as long as the process. A forked child
    # inherits it without its threads, and waits for them for ever.
    os.environ.setdefault("CANDLE_NUM_THREADS", "1")
    return _native.train(config, flags, out, resume, threads, report, seeds)


def to_flags(settings: Mapping[str, Any]) -> list[str]:
    """Each setting as `--set` takes it, which is also a line of TOML."""
    flags = []
    for key, value in settings.items():
        json = _arguments.to_json(key, value)
        with _arguments.blame(key):
            flags.append(f"{key}={_native.to_toml(json)}")
    return flags
