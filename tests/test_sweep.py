"""Sweeps, on real clusters on loopback."""

import contextlib
import json
import os
import pathlib
import re
import shutil
import signal
import threading
import time

import pytest
from conftest import ROOT, zugzwang
from distributed import Client, LocalCluster

from zugzwang import sweep

FIXTURES = ROOT / "tests/fixtures/1"
STORED = ROOT / "tests/stored/1"


@pytest.fixture
def no_cluster(monkeypatch):
    """Fails the test if a sweep sets out to train anything."""
    monkeypatch.setattr(sweep, "_connect", lambda *_: pytest.fail("a cell was to be trained"))


def test_a_failed_cell_loses_no_other_and_a_finished_one_never_runs_again(tiny, tmp_path):
    grid = {"start_from": ["bot", "lowest"], "ppo.clip": [0.2, -1]}
    cells = sweep.run(tiny, out=tmp_path / "out", grid=grid, workers=1)
    assert [cell.summary is not None for cell in cells] == [True, False, False, False]
    assert "out of range" in cells[1].error and "has no network" in cells[2].error
    assert re.fullmatch(r"seed=0_start_from=bot_ppo\.clip=0\.2_[0-9a-f]{12}", cells[0].folder.name)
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


def test_a_cell_is_known_by_the_checkpoint_inside_a_player_file(tiny, tmp_path):
    shutil.copytree(FIXTURES / "run", tmp_path / "agents/run")
    # As Notepad might save it.
    (tmp_path / "agents/rival.toml").write_text('Cards = "run"\nspeaker = "honest"', encoding="utf-16")

    def run(agents):
        grid = {"lineup.0.players.2": [agents / "rival.toml"], "samples": [3000]}
        [cell] = sweep.run(tiny, out=tmp_path / "out", grid=grid, workers=1)
        assert cell.error is None
        return cell

    first = run(tmp_path / "agents")
    assert first.folder.parent == tmp_path / "out" and re.fullmatch(r"[\w.=-]{20,93}", first.folder.name)
    shutil.copytree(tmp_path / "agents", tmp_path / "copied")
    assert run(tmp_path / "copied").summary == first.summary
    shutil.copy(ROOT / "checkpoints/bot.safetensors", tmp_path / "agents/run/best.safetensors")
    assert run(tmp_path / "agents").folder != first.folder
    assert len(os.listdir(tmp_path / "out")) == 2


def test_an_agent_that_the_client_lacks_fails_its_cell_before_any_training(tiny, tmp_path, no_cluster):
    (tmp_path / "rival.toml").write_text('cards = "missing.safetensors"')
    grid = {"start_from": ["missing.safetensors", tmp_path / "missing.safetensors", tmp_path / "rival.toml"]}
    for cell in sweep.run(tiny, out=tmp_path / "out", grid=grid):
        assert "missing.safetensors: there is no such file" in cell.error


def test_the_cells_that_release_1_finished_are_not_run_again(tmp_path, no_cluster):
    out = shutil.copytree(STORED / "sweep", tmp_path / "out")
    [plain] = sweep.run(STORED / "sweep.toml", out=out, seeds=[1])
    grid = {"start_from": [FIXTURES / "run"], "lineup.0.players.1": [f"{FIXTURES / 'run'}@duck"]}
    [with_files] = sweep.run(STORED / "sweep.toml", out=out, seeds=[1], grid=grid)
    assert (plain.folder.name, plain.summary["samples"]) == ("7bfc567c56e6", 2180)
    assert (with_files.folder.name, with_files.summary["samples"]) == ("0bb7850371b7", 2194)

    with pytest.raises(pytest.fail.Exception):
        sweep.run(STORED / "sweep.toml", out=out, seeds=[2])


def test_a_stored_cell_that_talked_is_of_vocabulary_1(tmp_path, no_cluster):
    out = shutil.copytree(STORED / "sweep", tmp_path / "out")
    config = out / "7bfc567c56e6/config.toml"
    config.write_text(config.read_text().replace("talk = false", "talk = true"))
    grid = {"game.talk": [True]}
    [cell] = sweep.run(STORED / "sweep.toml", out=out, seeds=[1], grid=grid | {"game.vocabulary": [1]})
    assert cell.folder == config.parent
    with pytest.raises(pytest.fail.Exception):
        sweep.run(STORED / "sweep.toml", out=out, seeds=[1], grid=grid)


def test_the_cell_that_release_2_finished_is_not_run_again(tmp_path, no_cluster):
    out = shutil.copytree(ROOT / "tests/stored/2/sweep", tmp_path / "out")
    rival = ROOT / "tests/fixtures/2/run"
    grid = {"game.vocabulary": [2], "game.payoff": ["formula: won - cards_left / 10"], "rival": [rival]}
    with pytest.warns(UserWarning):
        [cell] = sweep.run(ROOT / "tests/stored/2/sweep.toml", out=out, seeds=[1], grid=grid)
    assert (cell.summary["folder"], cell.summary["samples"]) == (str(out / "7280ad8ed690"), 2179)


def test_every_path_in_a_cell_exists_so_that_it_can_be_trained_further(tiny, tmp_path):
    grid = {"samples": [3000], "rival": [FIXTURES / "run"], "lineup.0.players.2": [f"{FIXTURES / 'run'}@duck"]}
    [cell] = sweep.run(tiny, out=tmp_path / "out", grid=grid, workers=1)
    summary = json.loads((cell.folder / "summary.json").read_text())
    assert pathlib.Path(summary["folder"]) == cell.folder and pathlib.Path(summary["checkpoint"]).is_file()

    moved = cell.folder.rename(tmp_path / "moved")
    assert "checksum" not in zugzwang("train", "--out", moved, "--resume", "--samples", 6000).stderr
    [rival] = moved.glob("????????????.safetensors")
    shutil.copy(ROOT / "checkpoints/bot.safetensors", rival)
    assert "has changed" in zugzwang("train", "--out", moved, "--resume", "--samples", 9000, code=2).stderr


def test_a_sweep_starts_from_the_default_run_on_the_cores_that_it_may_use(tmp_path, monkeypatch):
    asked = {}
    monkeypatch.setattr(sweep, "_connect", lambda _, workers: contextlib.nullcontext(asked.update(workers=workers)))
    monkeypatch.setattr(sweep, "_train_all", lambda _, runs, __: asked.update(runs=list(runs.values())) or {})
    monkeypatch.setattr(os, "cpu_count", lambda: 512)
    sweep.run(out=tmp_path)
    by_default = asked["runs"]
    sweep.run(ROOT / "configs/default.toml", out=tmp_path)
    assert by_default == asked["runs"] and len(by_default) == 1
    assert 1 <= asked["workers"] <= len(os.sched_getaffinity(0))


def test_a_sweep_destroys_nothing_in_a_cells_place(tiny, tmp_path):
    def run():
        [cell] = sweep.run(tiny, out=tmp_path / "out", grid={"samples": [3000]}, workers=1)
        return cell

    folder = run().folder
    (folder / "summary.json").write_text("my notes")
    assert "not a run's summary" in run().error
    (folder / "summary.json").rename(folder / "notes.txt")
    assert "holds something else" in run().error
    assert (folder / "notes.txt").read_text() == "my notes" and (folder / "latest.safetensors").exists()


def test_an_option_that_another_overrules_is_warned_of(tmp_path, no_cluster):
    with pytest.warns(UserWarning, match="`seeds` is ignored"):
        sweep.run(out=tmp_path, grid={"seed": []}, seeds=[1])
