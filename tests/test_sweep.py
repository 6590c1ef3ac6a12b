"""Sweeps, on real clusters on loopback."""

import os
import signal
import threading
import time

from conftest import zugzwang
from distributed import Client, LocalCluster

from zugzwang import sweep


def test_a_failed_cell_loses_no_other_and_a_finished_one_never_runs_again(tiny, tmp_path):
    grid = {"start_from": ["bot", "lowest"], "ppo.clip": [0.2, -1]}
    cells = sweep.run(tiny, out=tmp_path / "out", grid=grid, workers=1)
    assert [cell.summary is not None for cell in cells] == [True, False, False, False]
    assert "out of range" in cells[1].error and "has no network" in cells[2].error
    written = (cells[0].folder / "latest.safetensors").stat().st_mtime_ns
    # Nothing listens there, and nothing needs to.
    again = sweep.run(tiny, out=tmp_path / "out", grid={"start_from": ["bot"]}, address="tcp://127.0.0.1:1")
    assert (
        again[0].summary == cells[0].summary and (again[0].folder / "latest.safetensors").stat().st_mtime_ns == written
    )


def test_a_killed_workers_cell_is_retried_without_the_clients_files(tiny, tmp_path):
    zugzwang("train", tiny, "--out", tmp_path / "parent")
    grid, killed = {"start_from": [tmp_path / "parent"], "samples": [300_000]}, []
    options = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", protocol="tcp", processes=True, **options
        ) as cluster,
        Client(cluster) as client,
    ):

        def kill_a_busy_worker():
            while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
                time.sleep(0.01)
            (tmp_path / "parent").rename(tmp_path / "moved")
            killed.append(client.run(os.getpid, workers=busy[:1])[busy[0]])
            os.kill(killed[0], signal.SIGKILL)

        threading.Thread(target=kill_a_busy_worker, daemon=True).start()
        cells = sweep.run(tiny, out=tmp_path / "out", grid=grid, seeds=[1, 2], address=cluster.scheduler_address)
    assert killed and [cell.error for cell in cells] == [None, None]

    for seed, cell in zip([1, 2], cells, strict=True):
        direct = ["--seed", seed, "--samples", 300_000, "--set", f"start_from={tmp_path / 'moved'}"]
        zugzwang("train", tiny, *direct, "--out", tmp_path / str(seed))
        weights = [
            (folder / "latest.safetensors").read_bytes()[-50_000:] for folder in (cell.folder, tmp_path / str(seed))
        ]
        assert weights[0] == weights[1]
