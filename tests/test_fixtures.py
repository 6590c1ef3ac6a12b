"""What each release stored still opens, and means the same. Files under fixtures/ never change."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
from conftest import ROOT, advise, lines, zugzwang
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

pytestmark = pytest.mark.parametrize("stored", sorted((ROOT / "tests/fixtures").iterdir()), ids=lambda path: path.name)


def assert_holds(found, expected):
    """A later release may add fields, and another processor may round otherwise."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair)
    else:
        assert found == (pytest.approx(expected, abs=1e-5) if isinstance(expected, float) else expected)


def stored_vocabulary(run: Path) -> int:
    return int(tomllib.loads((run / "config.toml").read_text())["game"].get("vocabulary", 1))


def test_records_replay_to_the_same_ends(stored):
    statuses = lines(zugzwang("replay", stored / "games.jsonl", "--json").stdout)
    assert_holds(statuses, lines((stored / "statuses.jsonl").read_text()))


@pytest.mark.parametrize(
    ("agent", "replies"), [("run", "run"), ("run/best.safetensors", "run"), ("player.toml", "player")]
)
def test_agents_make_the_same_moves(stored, agent, replies, tmp_path):
    stored = shutil.copytree(stored, tmp_path / stored.name)
    # The changelog's break: `uses_talker` is gone, so its line is deleted.
    player = stored / "player.toml"
    player.write_text(player.read_text().replace("uses_talker = false\n", ""))
    positions = lines((stored / "positions.jsonl").read_text())
    expected = lines((stored / f"{replies}-replies.jsonl").read_text())
    trained_at = tomllib.loads((stored / "run/config.toml").read_text())["game"]["hand_size"]
    for position, reply in zip(positions, expected, strict=True):
        # The changelog's break: there are no odds at a hand size that the network was not trained at.
        if position.get("hand_size", 11) != trained_at:
            reply["odds"] = None
        # Another break: the `honest` speaker has one set of habits, and they are not release 1's.
        if (stored.name, agent) == ("1", "player.toml"):
            reply.pop("say", None)
    assert_holds(advise(stored / agent, positions), expected)


def test_a_run_goes_on_with_its_history(stored, tmp_path):
    run = shutil.copytree(stored / "run", tmp_path / "run")
    before, vocabulary = lines((run / "metrics.jsonl").read_text()), stored_vocabulary(run)
    summary = lines(zugzwang("train", "--out", run, "--resume", "--samples", 20_000, "--json").stdout)[-1]
    assert summary["finished"] and summary["samples"] >= 20_000 > before[-1]["samples"]
    assert lines((run / "metrics.jsonl").read_text())[: len(before)] == before
    assert tomllib.loads((run / "config.toml").read_text())["game"]["vocabulary"] == vocabulary
    # It goes on under the rules that it began with, and without the pull that replaced them.
    assert tomllib.loads((run / "config.toml").read_text())["ppo"]["conventions"] == 0
    warning = zugzwang("export", run / "latest.safetensors", "--onnx", tmp_path / "run.onnx").stderr
    assert ("not fit to draw from" in warning) == (vocabulary == 2)
    curve = EventAccumulator(str(run), {"scalars": 0}).Reload().Scalars("critic/odds_loss")
    assert [point.step for point in curve] == [line["samples"] for line in lines((run / "metrics.jsonl").read_text())]


def test_a_config_trains_the_same_networks(stored, tmp_path):
    # The changelog's break: a config that states no vocabulary now has 2, so the old one is asked for.
    options = ["--vocabulary", stored_vocabulary(stored / "run"), "--out", tmp_path, "--json"]
    summary = lines(zugzwang("train", stored / "run/config.toml", *options).stdout)[-1]
    assert summary["networks"] == json.loads(zugzwang("inspect", stored / "run", "--json").stdout)["networks"]
