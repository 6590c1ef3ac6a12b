"""Training runs over seeds and settings, on Dask. It needs the `dask` extra.

Workers share no disk with the client: a cell's config and the agents that it names travel with
the task, and its run folder comes back with the result.
"""

import contextlib
import dataclasses
import itertools
import os
import pathlib
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

try:
    import dask.system
    import distributed.utils
    from distributed import Client, Event, Future, LocalCluster, as_completed, get_worker
except ImportError as error:
    raise ImportError("zugzwang.sweep needs Dask: pip install 'zugzwang-rl[dask]'") from error

from . import _arguments, _cell_folders, _native, _packing
from ._cell_folders import SUMMARY, CellFolders
from ._native import InputError, warn
from ._packing import PackedRun
from ._train import to_flags
from ._types import Json, Path

__all__ = ["SUMMARY", "Cell", "run"]


def _renew_dasks_thread() -> None:
    """Dask keeps one thread for the whole process. A forked child lacks it, and would wait for it for ever."""
    distributed.utils._offload_executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="Dask-Offload")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renew_dasks_thread)


@dataclasses.dataclass(frozen=True)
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
    `threads`. A cell that `out` holds already is not run again, whatever sweep made it. After
    Ctrl-C, `out` holds the cells that were finished. Without a `config` it starts from the default
    run, as `train` does.
    """
    config = _arguments.optional_path("config", config)
    out = pathlib.Path(_arguments.path("out", out))
    axes = _axes(grid, seeds)
    threads = _arguments.integer("threads", threads, lowest=1)
    if address is not None:
        _arguments.text("address", address)
    if workers is not None:
        workers = _arguments.integer("workers", workers)

    folders = CellFolders(out)
    cells = []
    to_train = {}
    for values in itertools.product(*axes.values()):
        settings = dict(zip(axes, values, strict=True))
        folder = out
        try:
            packed = _packing.pack(_native.resolved_config(config, to_flags(settings)))
            folder = folders.folder_for(packed.config, settings)
            if not _cell_folders.is_finished(folder):
                _cell_folders.check_is_free(folder)
                to_train[folder] = packed
        except InputError as error:
            cells.append(Cell(settings, folder, error=str(error)))
        else:
            cells.append(Cell(settings, folder))

    errors = {}
    if to_train:
        # Unlike Python's count of cores, Dask's keeps to a container's share.
        workers = workers or max(1, dask.system.cpu_count() // threads)
        with _connect(address, workers) as client:
            errors = _train_all(client, to_train, threads)
    return [_with_result(cell, errors.get(cell.folder)) for cell in cells]


def _axes(grid: Mapping[str, Sequence[Any]] | None, seeds: Sequence[int]) -> dict[str, list[Any]]:
    """The values to try for each key."""
    axes = {"seed": [_arguments.count("seeds", seed) for seed in _arguments.items("seeds", seeds, "a list of seeds")]}
    for key, values in _arguments.optional_dict("grid", grid).items():
        if key == "seed" and axes["seed"] != [0]:
            warn('the grid has a "seed" of its own, so `seeds` is ignored')
        axes[key] = _arguments.items(f'grid["{key}"]', values, "a list of the values to try")
    return axes


@contextlib.contextmanager
def _connect(address: str | None, workers: int) -> Iterator[Client]:
    with contextlib.ExitStack() as stack:
        # Dask's defaults listen on every interface.
        scheduler = address or stack.enter_context(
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
        yield stack.enter_context(Client(scheduler, set_as_default=False))


def _train_all(client: Client, runs: Mapping[pathlib.Path, PackedRun], threads: int) -> dict[pathlib.Path, str]:
    """Stores each cell as it finishes, and returns the errors. Dask itself retries a dead worker's task."""
    # Dask cannot end a task that has started, so the tasks watch this.
    abandoned = Event(client=client)
    waiting = {}
    for folder, packed in runs.items():
        waiting[client.submit(_train_on_worker, packed, threads, abandoned, pure=False)] = folder

    errors = {}

    def store(future: Future[Any]) -> None:
        folder = waiting[future]
        try:
            _cell_folders.store(folder, *future.result())
        except Exception as error:
            errors[folder] = f"{type(error).__name__}: {error}"
        del waiting[future]
        future.release()

    try:
        for future in as_completed(list(waiting), loop=client.loop):
            store(future)
    except KeyboardInterrupt:
        for future in list(waiting):
            if future.status == "finished":
                store(future)
        client.cancel(list(waiting))
        abandoned.set()
        raise
    return errors


def _train_on_worker(packed: PackedRun, threads: int, abandoned: Event) -> tuple[Json, dict[str, bytes]]:
    """The run's summary, and the content of each file of its folder, by name."""

    def stop_if_abandoned(_progress: Json) -> None:
        if abandoned.is_set():
            raise RuntimeError("the sweep was interrupted")

    # Dask clears a worker's own folder, even after it was killed.
    with tempfile.TemporaryDirectory(dir=get_worker().local_directory) as scratch:
        for name, content in packed.files.items():
            pathlib.Path(scratch, name).write_bytes(content)
        config = pathlib.Path(scratch, "cell.toml")
        config.write_bytes(_packing.to_toml(packed.config))
        out = pathlib.Path(scratch, "run")
        summary = _native.train(config, [], out, False, threads, stop_if_abandoned, [])
        files = {path.name: path.read_bytes() for path in out.iterdir()}

    # The scratch folder is gone, so the cell gets its own copy of each agent, beside its config.
    gone = scratch + os.sep
    files["config.toml"] = files["config.toml"].replace(gone.encode(), b"./")
    summary["warnings"] = [warning.replace(gone, "./") for warning in summary["warnings"]]
    return summary, files | packed.files


def _with_result(cell: Cell, error: str | None) -> Cell:
    if cell.error or error:
        return dataclasses.replace(cell, error=cell.error or error)
    try:
        summary = _cell_folders.read_summary(cell.folder)
    except InputError as damage:
        return dataclasses.replace(cell, error=str(damage))
    warn(*summary.get("warnings", []))
    return dataclasses.replace(cell, summary=summary)
