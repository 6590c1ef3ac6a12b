"""The folder of a sweep, which has a folder for each finished cell."""

import contextlib
import json
import os
import pathlib
import re
import tempfile
from collections.abc import Mapping

from . import _packing
from ._native import InputError
from ._types import Json

SUMMARY = "summary.json"
#: The most characters of a folder's name that its settings take. Windows limits the length of a path.
_LONGEST_LABEL = 80


class CellFolders:
    """Finds the cells that are finished, and stores new ones. It never replaces anything."""

    def __init__(self, out: pathlib.Path) -> None:
        if out.exists() and not out.is_dir():
            raise InputError(f"out: {out} is a file; name a folder")
        out.mkdir(parents=True, exist_ok=True)
        self._out = out
        # A cell is known by its config and not by its folder's name, which ends in the checksum of
        # the config as one release wrote it. Another release has more keys.
        self._places: dict[str, pathlib.Path] = {}
        for folder in sorted(out.iterdir(), reverse=True):
            with contextlib.suppress(InputError):
                config = _packing.read_packed(folder / "config.toml")
                # Otherwise somebody has made the run longer since.
                if read_summary(folder)["samples"] >= config["samples"]:
                    self._places[_identity(config)] = folder
                    # Without talk it is the same run in today's default vocabulary.
                    if not config["game"]["talk"]:
                        config["game"]["vocabulary"] = 2
                        self._places.setdefault(_identity(config), folder)

    def folder_for(self, config: Json, settings: Json) -> pathlib.Path:
        """Where the cell with this config is, or will be. A new one is named for its `settings`."""
        identity = _identity(config)
        named = min(self._out.glob(f"*{identity}"), default=self._out / f"{_label(settings)}_{identity}")
        return self._places.setdefault(identity, named)


def is_finished(folder: pathlib.Path) -> bool:
    return (folder / SUMMARY).exists()


def check_is_free(folder: pathlib.Path) -> None:
    is_empty = folder.is_dir() and not any(folder.iterdir())
    if os.path.lexists(folder) and not is_empty:
        raise InputError(f"{folder}: this cell's place holds something else; move it, or delete it")


def read_summary(folder: pathlib.Path) -> Json:
    with contextlib.suppress(OSError, ValueError):
        summary = json.loads((folder / SUMMARY).read_bytes())
        if isinstance(summary, dict) and isinstance(summary.get("samples"), int):
            return _placed(summary, folder)
    raise InputError(f"{folder / SUMMARY}: it is not a run's summary; delete the folder to run the cell again")


def store(folder: pathlib.Path, summary: Json, files: Mapping[str, bytes]) -> None:
    """Makes the folder of a cell, whole or not at all."""
    summary_text = json.dumps(_placed(summary, folder.absolute()))
    with tempfile.TemporaryDirectory(prefix=".zugzwang-", suffix=".partial", dir=folder.parent) as scratch:
        # A folder of its own, since only its owner may read a temporary one.
        partial = pathlib.Path(scratch, folder.name)
        partial.mkdir()
        for name, content in {**files, SUMMARY: summary_text.encode()}.items():
            with (partial / pathlib.Path(name).name).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        # Another sweep may have finished the same cell meanwhile.
        if is_finished(folder):
            return
        check_is_free(folder)
        if folder.exists():
            folder.rmdir()
        partial.rename(folder)


def _placed(summary: Json, folder: pathlib.Path) -> Json:
    """`summary` with the paths of `folder`, in place of those that it had on a worker or before a move."""
    return {**summary, "folder": str(folder), "checkpoint": str(folder / "latest.safetensors")}


def _label(settings: Json) -> str:
    """Such as `seed=1_ppo.entropy=0.01`, in characters that no system or shell minds."""
    words = "_".join(f"{key}={value}" for key, value in settings.items())
    return re.sub(r"[^\w.=-]+", "-", words, flags=re.ASCII)[:_LONGEST_LABEL].rstrip("-")


def _identity(config: Json) -> str:
    if "start_from" in config:
        # That agent's widths replace these.
        config = {key: value for key, value in config.items() if key != "network"}
    return _packing.checksum(json.dumps(config, sort_keys=True).encode())
