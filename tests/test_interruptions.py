"""Whatever stops a run, it resumes to the weights of an unbroken one."""

import random
import resource
import signal
import subprocess
import time

import pytest
from conftest import BINARY, lines, zugzwang
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator


def checkpoints(run):
    return [(run / name).read_bytes() for name in ("latest.safetensors", "best.safetensors")]


def start(*arguments):
    return subprocess.Popen([BINARY, "train", *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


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


def test_a_hundred_kills_lose_nothing(tiny, whole, tmp_path):
    # The run saves after every rollout, so many of the kills land inside a save.
    seconds, chance, kills = lines((whole / "metrics.jsonl").read_text())[-1]["seconds"], random.Random(0), 0
    for attempt in range(1000):
        run = tmp_path / f"run {attempt}"
        process = start(tiny, "--out", run)
        time.sleep(chance.uniform(0, seconds))
        process.kill()
        process.communicate()
        kills += process.returncode == -signal.SIGKILL
        zugzwang("train", *([] if (run / "config.toml").exists() else [tiny]), "--out", run, "--resume")
        assert checkpoints(run) == checkpoints(whole)
        assert_one_curve(run, whole)
        if kills == 100:
            break
    assert kills == 100


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves(stop, tiny, tmp_path):
    options = [tiny, "--samples", "1e9", "--set", "save_seconds=1e6", "--json"]
    process = start(*options, "--out", tmp_path / "run")
    process.stderr.readline()
    process.send_signal(stop)
    summary = lines(process.communicate()[0])[-1]
    assert process.returncode == 0 and not summary["finished"]
    assert lines(zugzwang("inspect", summary["checkpoint"], "--json").stdout)[0]["samples"] == summary["samples"] > 0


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
    assert "tiny.toml/run: cannot write it" in zugzwang("train", tiny, "--out", tiny / "run", code=1).stderr
