"""AGENT@NAME: one of the six opponents, on the network of another agent."""

import json
import shutil

import pytest
from conftest import ROOT, advise, lines, zugzwang

import zugzwang as package
from zugzwang import _native, _packing

OPPONENTS = ["easy", "normal", "hard", "loyal", "spiteful", "liar"]


@pytest.fixture
def run(tmp_path):
    return shutil.copytree(ROOT / "tests/fixtures/2/run", tmp_path / "me@home" / "run")


def results(*players):
    report = json.loads(zugzwang("eval", "lowest", *players, "--games", 400, "--json").stdout)
    return [{key: value for key, value in player.items() if key != "name"} for player in report["players"]]


@pytest.mark.parametrize("name", OPPONENTS)
def test_it_is_that_opponents_file_with_the_network_in_place_of_bot(name, run, tmp_path):
    text = (ROOT / f"crates/agent/players/{name}.toml").read_text()
    (tmp_path / "own.toml").write_text(text.replace('"bot"', f"'{run}'"))
    expected = results(tmp_path / "own.toml", f"{tmp_path / 'own.toml'}@duck", tmp_path / "own.toml")
    assert results(f"{run}@{name}", f"{run}@{name}@duck", f"{run}/best.safetensors@{name.upper()}") == expected
    assert results(f"bot@{name}", f"{name}@duck", name) == results(name, f"{name}@duck", name) != expected


def test_every_command_and_python_take_it(run, tiny, tmp_path):
    agent = f"{run}@loyal"
    assert json.loads(zugzwang("inspect", agent, "--json").stdout)["speaker"] == "honest"
    position = json.loads((ROOT / "examples/position.json").read_text())
    assert "say" in advise(agent, [position])[0]
    ranked = json.loads(zugzwang("rank", agent, "--games", 40, "--json").stdout)["agents"]
    assert {each["name"] for each in ranked} == {f"{run}/{file}.safetensors@loyal" for file in ("best", "latest")}

    seats = [(package.Bot.load(run), "loyal"), package.Bot.load(agent), (run, "liar@duck"), "lowest"]
    written = [agent, agent, f"{run}@liar@duck", "lowest"]
    assert package.evaluate(seats, games=200) == package.evaluate(written, games=200)
    with pytest.raises(package.InputError, match="a function has no network"):
        package.evaluate([(lambda observations, masks: masks.argmax(1), "loyal"), *written[1:]], games=4)

    lineup = "lineup=[{players = ['self', 'run@loyal', 'run@hard@duck', 'bot@liar']}]"
    zugzwang("train", tiny, "--set", lineup, "--out", tmp_path / "new", cwd=run.parent)
    resumed = zugzwang("train", "--resume", "--out", tmp_path / "new", "--samples", 30_000, "--json", cwd=tmp_path)
    assert lines(resumed.stdout)[-1]["finished"]
    packed = _packing.pack(_native.resolved_config(tmp_path / "new/config.toml", []))
    [file] = packed.files
    assert packed.config["lineup"][0]["players"] == ["self", f"./{file}@loyal", f"./{file}@hard@duck", "bot@liar"]


@pytest.mark.parametrize(
    ("agent", "words"),
    [("lowest@loyal", "`lowest` has no network for `loyal`"), ("bot@loyl", "did you mean `loyal`?")],
)
def test_a_script_or_a_slip_is_refused(agent, words):
    assert words in zugzwang("eval", agent, "bot", "bot", "bot", code=2).stderr
    assert words in zugzwang("inspect", agent, code=2).stderr
