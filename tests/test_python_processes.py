"""Every entry point works in a forked child, and every long call stops at Ctrl-C."""

import contextlib
import multiprocessing
import os
import signal
import threading
import time

import numpy as np
import pytest
from distributed import Client, LocalCluster

import zugzwang
from zugzwang import study, sweep

# Each long call here would take hours, so one that ignores Ctrl-C fails by this limit.
pytestmark = [pytest.mark.timeout(240, method="thread"), pytest.mark.filterwarnings("ignore::UserWarning")]


def lowest(observations, masks):
    return masks.argmax(axis=1)


def use_everything(config, folder):
    """What each entry point returns."""
    folder.mkdir()
    bot = zugzwang.Bot.load("bot")
    bot.export(folder / "bot.onnx")
    batch = zugzwang.BatchEnv(64)
    table = zugzwang.SeatEnv("bot")
    table.reset(seed=0)
    results = [
        zugzwang.evaluate(["bot", lowest, "lowest", "lowest"], 4000, record=folder / "games"),
        zugzwang.replay(next(zugzwang.read_records(folder / "games"))),
        bot.advise(next(zugzwang.read_positions(folder / "games"))),
        batch.step(bot.act_in(batch)).observations.tolist(),
        table.step(bot.act_in(table))[0].tolist(),
        study.run(out=folder / "study", games=4, only=["detection"]),
        zugzwang.Bot.load("thinker", worlds=64).act_in(batch).tolist(),
        zugzwang.review(next(zugzwang.read_records(folder / "games")), worlds=8),
        zugzwang.alpha_rank([[3, 0], [5, 1]], 1).tolist(),
    ]
    for device in ("cpu", "candle_cpu"):
        run = zugzwang.train(config, out=folder / device, samples=3000, settings={"device": device})
        results.append(run["trials"])
    [cell] = sweep.run(config, out=folder / "sweep", grid={"samples": [3000]}, workers=1)
    return repr([*results, cell.summary["trials"]])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_a_forked_child_does_all_that_its_parent_has_done(tiny, tmp_path):
    def child():
        (tmp_path / "results").write_text(use_everything(tiny, tmp_path / "child"))

    results = use_everything(tiny, tmp_path / "parent")
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join(150)
    code = process.exitcode
    process.kill()
    assert code == 0 and (tmp_path / "results").read_text() == results


@contextlib.contextmanager
def ctrl_c(once):
    """Sends this process SIGINT as soon as `once()` is true, and expects the block to raise."""
    left = threading.Event()

    def press():
        while not left.wait(0.05):
            if once():
                signal.raise_signal(signal.SIGINT)
                return

    # A shell starts a background job with SIGINT ignored, and Python then sets no handler.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    finger = threading.Thread(target=press)
    try:
        with pytest.raises(KeyboardInterrupt):
            finger.start()
            yield
    finally:
        left.set()
        finger.join()
        signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_training_and_saves_the_run(tiny, tmp_path):
    rollouts = []
    with ctrl_c(once=lambda: rollouts):
        zugzwang.train(tiny, out=tmp_path / "run", samples=10**12, progress=rollouts.append)
    assert zugzwang.Bot.load(tmp_path / "run").describe()["samples"] >= rollouts[-1]["samples"] > 0


def test_ctrl_c_stops_training_within_a_long_rollout(tiny, tmp_path):
    rollouts = []
    settings = {"network.actor": [1024] * 3, "network.critic": [1024] * 3, "ppo.rollout": 500_000, "ppo.epochs": 100}
    with ctrl_c(once=(tmp_path / "run/config.toml").exists):
        zugzwang.train(tiny, out=tmp_path / "run", samples=10**12, settings=settings, progress=rollouts.append)
    assert rollouts == []


def test_an_exception_from_progress_stops_training_at_that_rollout(tiny, tmp_path):
    calls = []

    def progress(state):
        calls.append((threading.current_thread(), state["samples"]))
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        zugzwang.train(tiny, out=tmp_path / "run", samples=10**12, progress=progress)
    samples = zugzwang.Bot.load(tmp_path / "run").describe()["samples"]
    assert calls == [(threading.current_thread(), samples)]


def test_ctrl_c_stops_a_match_with_a_slow_player_and_leaves_its_record_as_it_was(tmp_path):
    zugzwang.evaluate(["lowest"] * 4, 4, record=tmp_path / "games")
    before = (tmp_path / "games").read_text()
    calls = []

    def slow(observations, masks):
        calls.append(None)
        time.sleep(1)
        return lowest(observations, masks)

    with ctrl_c(once=lambda: calls):
        zugzwang.evaluate([slow] * 4, 10**11, record=tmp_path / "games")
    assert os.listdir(tmp_path) == ["games"] and (tmp_path / "games").read_text() == before


def test_ctrl_c_stops_a_study_and_keeps_the_finished_sections(tmp_path):
    with ctrl_c(once=(tmp_path / "report.html").exists):
        study.run(out=tmp_path, games=10_000)
    figures = study.read(tmp_path)
    assert "objectives_by_turn" in figures and "calibration" not in figures


@pytest.mark.parametrize("call", ["act_in", "evaluate", "review"])
def test_ctrl_c_stops_a_search(call, tmp_path):
    thinker = zugzwang.Bot.load("thinker", worlds=4000)
    batch = zugzwang.BatchEnv(50_000)
    zugzwang.evaluate(["lowest"] * 4, 4000, record=tmp_path / "games")
    calls = {
        "act_in": lambda: thinker.act_in(batch),
        "evaluate": lambda: zugzwang.evaluate([thinker] * 4),
        "review": lambda: zugzwang.review(tmp_path / "games", agent=thinker),
    }
    started = time.monotonic()
    with ctrl_c(once=lambda: time.monotonic() > started + 0.5):
        calls[call]()


def test_ctrl_c_does_not_wait_for_alpha_rank():
    """The largest game takes seconds of processor time, which a busy machine does not stretch."""
    payoffs = np.random.default_rng(0).random((44, 44))
    start = time.process_time()
    zugzwang.alpha_rank(payoffs, 1)
    whole = time.process_time() - start
    start = time.process_time()
    with ctrl_c(once=lambda: True):
        zugzwang.alpha_rank(payoffs, 1)
    assert time.process_time() - start < whole / 2


def test_ctrl_c_stops_a_sweep_and_its_tasks_and_keeps_the_finished_cells(tiny, tmp_path):
    options = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    grid = {"samples": [3000, 10**12]}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", processes=True, **options) as cluster,
        Client(cluster) as client,
    ):
        with ctrl_c(once=lambda: list(tmp_path.glob("out/*/summary.json"))):
            sweep.run(tiny, out=tmp_path / "out", grid=grid, address=cluster.scheduler_address)
        # Each worker has one thread, so this waits for ever on one that is still training.
        for number, worker in enumerate(client.nthreads()):
            assert client.submit(abs, -number, workers=[worker]).result() == number
    [folder] = (tmp_path / "out").iterdir()
    assert zugzwang.Bot.load(folder).describe()["samples"] >= 3000
