"""Whatever stops a run, it resumes to the weights of an unbroken one."""

import os
import random
import resource
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from conftest import BINARY, lines, zugzwang
from tensorboard.backend.event_processing import plugin_event_accumulator
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

Process = subprocess.Popen[str]
Start = Callable[..., Process]

#: Far more than a stop takes, and far less than the work that it cuts short.
PATIENCE_SECONDS = 60
ENDLESS = ["--samples", "1e9", "--set", "save_seconds=1e6", "--json"]
LARGEST = [
    "--set=network={actor = [1024, 1024, 1024, 1024], critic = [1024, 1024, 1024, 1024]}",
    "--set=ppo={rollout = 1048576, minibatch = 1048576}",
    "--samples=3e6",
]


def checkpoints(run):
    return [(run / name).read_bytes() for name in ("latest.safetensors", "best.safetensors")]


@pytest.fixture
def start() -> Iterator[Start]:
    """Starts a command with only the signals in `ignored` ignored, and kills it if it outlives the test."""
    processes: list[Process] = []

    def start_one(*arguments: str | Path, ignored: tuple[signal.Signals, ...] = ()) -> Process:
        def set_signals() -> None:
            # A suite that runs in the background has SIGINT ignored, and would hand that down.
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, signal.SIG_IGN if number in ignored else signal.SIG_DFL)

        pipe = subprocess.PIPE
        process = subprocess.Popen([BINARY, *arguments], stdout=pipe, stderr=pipe, text=True, preexec_fn=set_signals)
        processes.append(process)
        return process

    yield start_one
    for process in processes:
        process.kill()
        process.wait()


def read_until(process: Process, words: str) -> None:
    assert process.stderr is not None
    assert any(words in line for line in process.stderr), f"it ended without saying {words!r}"


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def logged_rollouts(run: Path) -> int:
    return (run / "metrics.jsonl").read_text().count("\n")


def assert_one_curve(run, whole):
    events = EventAccumulator(str(run), {"scalars": 0}, purge_orphaned_data=False).Reload()
    metrics = lines((whole / "metrics.jsonl").read_text())
    curve = events.Scalars("critic/odds_loss")
    assert [point.step for point in curve] == [line["samples"] for line in metrics]
    assert [point.value for point in curve] == pytest.approx([line["critic/odds_loss"] for line in metrics])
    assert len(events.Scalars("metagame/switched")) == 3


@pytest.fixture
def whole(tiny, tmp_path):
    zugzwang("train", tiny, "--out", tmp_path / "whole")
    return tmp_path / "whole"


def test_a_hundred_kills_lose_nothing(start, tiny, whole, tmp_path):
    # The run saves after every rollout, so many of the kills land inside a save.
    seconds, chance, kills = lines((whole / "metrics.jsonl").read_text())[-1]["seconds"], random.Random(0), 0
    for attempt in range(1000):
        run = tmp_path / f"run {attempt}"
        process = start("train", tiny, "--out", run)
        time.sleep(chance.uniform(0, seconds))
        process.kill()
        process.communicate()
        kills += process.returncode == -signal.SIGKILL
        zugzwang("train", *([] if (run / "config.toml").exists() else [tiny]), "--out", run, "--resume")
        assert checkpoints(run) == checkpoints(whole)
        assert_one_curve(run, whole)
        assert not [path for path in run.iterdir() if path.name.endswith(".partial")]
        if kills == 100:
            break
    assert kills == 100


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_saves(stop: signal.Signals, start: Start, tiny: Path, tmp_path: Path) -> None:
    process = start("train", tiny, *ENDLESS, "--out", tmp_path / "run")
    read_until(process, "samples/s")
    process.send_signal(stop)
    summary = lines(process.communicate(timeout=PATIENCE_SECONDS)[0])[-1]
    assert process.returncode == 0 and not summary["finished"]
    assert lines(zugzwang("inspect", summary["checkpoint"], "--json").stdout)[0]["samples"] == summary["samples"] > 0


@pytest.mark.parametrize(
    "options",
    [
        pytest.param(LARGEST, id="collecting"),
        pytest.param([LARGEST[0], "--set=ppo={rollout = 2000, minibatch = 16, epochs = 100}"], id="updating"),
        pytest.param([*LARGEST, "--set=device=candle_cpu"], id="collecting through candle"),
        pytest.param(["--samples=1000", "--set=evaluation.games=1e9"], id="evaluating"),
    ],
)
def test_a_stage_of_many_minutes_is_stopped(options: list[str], start: Start, tiny: Path, tmp_path: Path) -> None:
    process = start("train", tiny, *options, "--out", tmp_path / "run", "--json")
    wait_until((tmp_path / "run/latest.safetensors").exists)
    time.sleep(2)
    process.send_signal(signal.SIGINT)
    summary = lines(process.communicate(timeout=PATIENCE_SECONDS)[0])[-1]
    assert process.returncode == 0 and not summary["finished"]


def test_a_second_ctrl_c_ends_a_save_that_hangs(start: Start, tiny: Path, tmp_path: Path) -> None:
    process = start("train", tiny, *ENDLESS, "--out", tmp_path / "run")
    read_until(process, "samples/s")
    # Writing to a pipe that nobody reads never ends.
    (tmp_path / "run/latest.safetensors").unlink()
    os.mkfifo(tmp_path / "run/latest.safetensors")
    process.send_signal(signal.SIGINT)
    read_until(process, "Stopping")
    time.sleep(0.5)
    assert process.poll() is None
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=PATIENCE_SECONDS) == -signal.SIGINT


def test_a_hang_up_that_is_ignored_stays_ignored(start: Start, tiny: Path, tmp_path: Path) -> None:
    run = tmp_path / "run"
    process = start("train", tiny, *ENDLESS, "--out", run, ignored=(signal.SIGHUP,))
    read_until(process, "samples/s")
    process.send_signal(signal.SIGHUP)
    time.sleep(0.5)
    rollouts = logged_rollouts(run)
    wait_until(lambda: logged_rollouts(run) > rollouts + 5)
    assert process.poll() is None


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_another_command_and_leaves_no_partial_file(
    stop: signal.Signals, start: Start, tmp_path: Path
) -> None:
    process = start("eval", *["bot"] * 4, "--games", "1e9", "--record", tmp_path / "games.jsonl")
    wait_until(lambda: any(path.stat().st_size for path in tmp_path.iterdir()))
    process.send_signal(stop)
    assert process.wait(timeout=PATIENCE_SECONDS) == -stop
    assert list(tmp_path.iterdir()) == []


def test_a_run_that_cannot_fit_in_memory_is_refused_first(tiny: Path, tmp_path: Path) -> None:
    def limit_memory() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (700_000_000, 700_000_000))

    options = ["--out", tmp_path / "run", "--threads", 1]
    message = zugzwang("train", *LARGEST, *options, code=2, preexec_fn=limit_memory).stderr
    assert "ulimit allows 700 MB" in message and "ppo.rollout" in message and "network.actor" in message
    assert not (tmp_path / "run").exists()
    zugzwang("train", tiny, *options, preexec_fn=limit_memory)


def test_a_warning_is_printed_once_and_is_in_the_summary(tiny: Path, tmp_path: Path) -> None:
    done = zugzwang("train", tiny, "--out", tmp_path / "mistyped", "--resume", "--json")
    [warning] = lines(done.stdout)[-1]["warnings"]
    assert "starts from zero" in warning
    assert done.stderr.startswith(f"warning: {warning}\n") and done.stderr.count("warning:") == 1


@pytest.mark.parametrize("samples", ["2e5", "3e5"], ids=["on the same course", "extended"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_open_tensorboard_follows_a_resume_as_one_curve(
    stop: signal.Signals, samples: str, start: Start, tiny: Path, tmp_path: Path
) -> None:
    run = tmp_path / "run"
    rarely_saved = ["--set", "save_seconds=1e6", "--set", "evaluation.times=1"]
    process = start("train", tiny, "--samples", "2e5", *rarely_saved, "--out", run)
    read_until(process, "samples/s")
    process.send_signal(stop)
    process.communicate(timeout=PATIENCE_SECONDS)

    # The second is the reader of TensorBoard's own server.
    plain = EventAccumulator(str(run), {"scalars": 0}).Reload()
    served = plugin_event_accumulator.EventAccumulator(str(run), {"tensors": 0}, {"scalars": 0}).Reload()
    assert plain.Scalars("critic/odds_loss") and served.Tensors("critic/odds_loss")
    # A reader that holds the file open sees nothing of one that takes its name.
    events = run / "events.out.tfevents.zugzwang"
    with events.open("rb") as held:
        zugzwang("train", "--out", run, "--resume", "--samples", samples)
        assert held.read() == events.read_bytes()

    metrics = lines((run / "metrics.jsonl").read_text())
    steps = [line["samples"] for line in metrics]
    for reader in (plain.Reload(), EventAccumulator(str(run), {"scalars": 0}).Reload()):
        curve = reader.Scalars("train/learning_rate")
        assert [point.step for point in curve] == steps
        assert [point.value for point in curve] == pytest.approx([line["train/learning_rate"] for line in metrics])
    assert [point.step for point in served.Reload().Tensors("train/learning_rate")] == steps


def test_a_full_disk_stops_the_run_with_its_last_checkpoint_whole(tiny, whole, tmp_path):
    def fill_up():
        # Room for the first saves, but not for those that hold the pool and the best.
        size = (whole / "latest.safetensors").stat().st_size * 9 // 10
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    run = tmp_path / "run"
    assert "free some space" in zugzwang("train", tiny, "--out", run, code=1, preexec_fn=fill_up).stderr
    assert lines(zugzwang("inspect", run / "latest.safetensors", "--json").stdout)[0]["samples"] > 0
    zugzwang("train", "--out", run, "--resume")
    assert checkpoints(run) == checkpoints(whole)


def test_a_folder_that_cannot_be_made_is_named(tiny):
    assert "tiny.toml/run: cannot write" in zugzwang("train", tiny, "--out", tiny / "run", code=1).stderr
