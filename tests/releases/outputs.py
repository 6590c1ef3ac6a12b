"""The fields that commands print and write, found by running them on a release's inputs."""

import csv
import json
import shlex
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from .listing import EXISTS


def facts(binary: Path, uses: Path) -> set[str]:
    """Runs each line of `commands.txt` in a copy of the folder `uses`. It raises if one ends otherwise than it says."""
    found: set[str] = set()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(uses, Path(scratch) / "uses"))
        for line in (uses / "commands.txt").read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                label, _, command = line.partition(": ")
                for reply in _run(binary, command, folder).splitlines():
                    found.update(_fields(f"{label} prints $", json.loads(reply)))
        for file in (folder / "kept").rglob("*.*"):
            found.update(_file_fields(file.relative_to(folder / "kept").as_posix(), file))
    return found


def _run(binary: Path, command: str, folder: Path) -> str:
    command, _, code = command.partition(" exits ")
    arguments, _, input_file = command.partition(" < ")
    (folder / "kept").mkdir(exist_ok=True)
    text = (folder / input_file).read_text(encoding="utf-8") if input_file else ""
    done = subprocess.run(
        [binary, *shlex.split(arguments)], cwd=folder, input=text, capture_output=True, encoding="utf-8"
    )
    if done.returncode != int(code or 0):
        raise RuntimeError(f"`zugzwang {command}` exited with {done.returncode}, not {code or 0}: {done.stderr}")
    return done.stdout


def _file_fields(name: str, file: Path) -> Iterator[str]:
    yield name + EXISTS
    if file.suffix == ".jsonl":
        for line in file.read_text(encoding="utf-8").splitlines():
            yield from _fields(f"{name} holds $", json.loads(line))
    elif file.suffix == ".toml":
        yield from _fields(f"{name} holds $", tomllib.loads(file.read_text(encoding="utf-8")))
    elif file.suffix == ".csv":
        for column in next(csv.reader(file.read_text(encoding="utf-8").splitlines())):
            yield f"{name} has the column {column}"


def _fields(path: str, value: object) -> Iterator[str]:
    """Where each value lies, and its type. The items of a list share one path."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _fields(f"{path}.{key}", part)
    elif isinstance(value, list):
        for part in value:
            yield from _fields(f"{path}[]", part)
    # A field that was null may come to hold something.
    yield path
    if value is not None:
        yield f"{path} as {type(value).__name__}"
