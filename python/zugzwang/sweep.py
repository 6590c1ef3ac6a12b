"""Training runs over seeds and settings, on Dask. It needs the `dask` extra.

Workers share no disk with the client: a cell's config and the agents that it names travel with
the task, and its run folder comes back with the result.
"""

import contextlib
import hashlib
import itertools
import json
import os
import pathlib
import shutil
import tempfile
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

try:
    from distributed import Client, LocalCluster, as_completed
except ImportError as error:
    raise ImportError("zugzwang.sweep needs Dask: pip install 'zugzwang[dask]'") from error

from . import _native, _options, _train
from ._native import InputError
from ._options import Json, Path

__all__ = ["Cell", "run"]

SUMMARY = "summary.json"


@dataclass(frozen=True)
class Cell:
    """One run of a sweep. It has a `summary` if it finished, and otherwise an `error`."""

    settings: Json
    folder: pathlib.Path
    summary: Json | None = None
    error: str | None = None


def run(
    config: Path | None = None,
    *,
    out: Path,
    grid: Mapping[str, Sequence[Any]] | None = None,
    seeds: Sequence[int] = (0,),
    address: str | None = None,
    workers: int | None = None,
    threads: int = 1,
) -> list[Cell]:
    """Trains every mix of the `grid`'s values and the `seeds`, each into a folder under `out`.

    It uses the scheduler at `address`, or else a local cluster of `workers`. Each run gets
    `threads`. A cell that `out` holds already is not run again, whatever sweep made it.
    """
    axes = {"seed": seeds, **(grid or {})}
    if wrong := [key for key, values in axes.items() if isinstance(values, str) or not hasattr(values, "__len__")]:
        raise InputError(f"{wrong[0]}: give a list of the values to try")
    cells, tasks, errors = [], {}, {}
    pathlib.Path(out).mkdir(parents=True, exist_ok=True)
    for values in itertools.product(*axes.values()):
        settings = dict(zip(axes, values, strict=True))
        try:
            task = _pack(_native.resolved_config(config, _train.flags(settings)))
        except InputError as error:
            cells.append(Cell(settings, pathlib.Path(out), error=str(error)))
            continue
        folder = pathlib.Path(out) / hashlib.sha256(task[0].encode()).hexdigest()[:12]
        cells.append(Cell(settings, folder))
        if not (folder / SUMMARY).exists():
            tasks[folder] = task
    if tasks:
        with _connect(address, workers or max(1, (os.cpu_count() or 1) // threads)) as client:
            errors = _gather(client, tasks, threads)
    return [_finished(cell, errors.get(cell.folder)) for cell in cells]


@contextlib.contextmanager
def _connect(address: str | None, workers: int) -> Iterator[Client]:
    with contextlib.ExitStack() as stack:
        # Dask's defaults listen on every interface.
        cluster = address or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                protocol="tcp",
                processes=True,
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            )
        )
        yield stack.enter_context(Client(cluster, set_as_default=False))


def _pack(resolved: str) -> tuple[str, dict[str, bytes]]:
    """The config with each file that it names renamed by its content, and those files."""
    config, files = tomllib.loads(resolved), {}

    def carry(player: str) -> str:
        agent, at, part = (player, "", "") if os.path.exists(player) else player.rpartition("@")
        path = pathlib.Path(agent)
        if not path.is_absolute():
            return player
        if path.is_dir():
            path = path / "best.safetensors" if (path / "best.safetensors").exists() else path / "latest.safetensors"
        if not path.is_file():
            raise InputError(f"{path}: there is no such file; check the path")
        name = hashlib.sha256(content := path.read_bytes()).hexdigest()[:12] + path.suffix
        files[name] = content
        return f"./{name}{at}{part}"

    config |= {key: carry(config[key]) for key in ("start_from", "rival") if key in config}
    for lineup in config["lineup"]:
        lineup["players"] = [carry(player) for player in lineup["players"]]
    return "\n".join(_train.flags(config)), files


def _work(config: str, files: dict[str, bytes], threads: int) -> tuple[Json, dict[str, bytes]]:
    """Runs on a worker. Returns the summary, and the run's files."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = pathlib.Path(scratch)
        for name, content in {**files, "cell.toml": config.encode()}.items():
            (folder / name).write_bytes(content)
        summary = _train.train(folder / "cell.toml", out=folder / "run", threads=threads)
        return summary, {path.name: path.read_bytes() for path in (folder / "run").iterdir()}


def _gather(
    client: Client, tasks: Mapping[pathlib.Path, tuple[str, dict[str, bytes]]], threads: int
) -> dict[pathlib.Path, str]:
    """Stores each cell as it finishes, and returns the errors. Dask itself retries a dead worker's task."""
    waiting = {client.submit(_work, *task, threads, pure=False): folder for folder, task in tasks.items()}
    errors = {}
    for future in as_completed(list(waiting), loop=client.loop):
        folder = waiting.pop(future)
        try:
            summary, files = future.result()
        except Exception as error:
            errors[folder] = f"{type(error).__name__}: {error}"
            continue
        finally:
            future.release()
        partial = folder.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        for name, content in {**files, SUMMARY: _options.to_json(summary).encode()}.items():
            (partial / pathlib.Path(name).name).write_bytes(content)
        shutil.rmtree(folder, ignore_errors=True)
        partial.rename(folder)
    return errors


def _finished(cell: Cell, error: str | None) -> Cell:
    if cell.error or error:
        return Cell(cell.settings, cell.folder, error=cell.error or error)
    summary = json.loads((cell.folder / SUMMARY).read_bytes())
    summary |= {"folder": str(cell.folder), "checkpoint": str(cell.folder / "latest.safetensors")}
    return Cell(cell.settings, cell.folder, summary)
