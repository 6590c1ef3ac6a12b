"""No output replaces a file of another kind, and no agent is used in silence for what it cannot do."""

import json
import shutil

import pytest
from conftest import ROOT, lines, zugzwang

FIXTURES = ROOT / "tests/fixtures/1"
WRITERS = {
    "records": ["eval", *["lowest"] * 4, "--games", 8, "--record"],
    "export": ["export", "bot", "--onnx"],
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("writer", WRITERS)
def test_an_output_replaces_only_its_own_kind(writer, tmp_path):
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "games.jsonl").unlink()
    (tmp_path / "notes.txt").write_text("My notes on the Duck")
    for name, command in WRITERS.items():
        zugzwang(*command, tmp_path / name)
    before = contents(tmp_path)

    for path in before:
        if path.name == writer:
            zugzwang(*WRITERS[writer], path)
        else:
            assert f"{path}: it holds" in zugzwang(*WRITERS[writer], path, code=2).stderr
    assert "this is a folder" in zugzwang(*WRITERS[writer], tmp_path, code=2).stderr
    assert contents(tmp_path) == before


def test_records_may_go_to_standard_output():
    *records, report = lines(zugzwang(*WRITERS["records"], "/dev/stdout", "--json").stdout)
    assert len(records) == report["games"] == 8


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It holds `win` and `duck`, each trained for that alone, and a schedule that cannot be kept."""
    folder = tmp_path_factory.mktemp("agents")
    for name in ("win", "duck"):
        short = ["--samples", 2000, "--set", "evaluation.times=0", "--set", "ppo.rollout=1000"]
        zugzwang("train", ROOT / f"configs/{name}.toml", *short, "--out", folder / name)
    schedule = "chooser = 'schedule'\nschedule = [{ turn = 0, objective = 'duck' }]\ntemperament = { loyalty = 1 }"
    (folder / "stakeless.toml").write_text(f"cards = 'bot'\n{schedule}")
    return folder


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        ("win@temperament", "`win` was not trained to switch"),
        ("win@temperament", "`win` was not trained to talk"),
        ("win@duck", "`win` plays the same cards for `duck`"),
        ("duck@help:1", "`duck` was not trained to play for `help`"),
        ("lowest@temperament", "neither switches nor talks"),
        ("stakeless.toml", "has no stake in `duck`"),
        ("easy", "helps player 0, which is itself"),
        ("win --hand-size 8", "trained on hands of 11"),
        ("bot@temperament --payoff flat", "under the `commitment` payoff"),
        ("bot --temperament spite=1", "its temperament changes nothing"),
        ("bot --games 5", "5 games become 8"),
    ],
)
def test_eval_says_what_will_not_be_done_as_asked(arguments, warning, folder):
    first, *options = arguments.split()
    games = [] if "--games" in options else ["--games", 8]
    assert warning in zugzwang("eval", first, "bot", "bot", "bot", *games, *options, cwd=folder).stderr


def test_agents_that_can_do_their_part_get_no_warning(folder):
    assert zugzwang("eval", "win", "duck@duck", "bot@temperament", "loyal", "--games", 8, cwd=folder).stderr == ""
    assert "warning" not in zugzwang("inspect", "bot").stdout
    assert "was not trained to switch" in zugzwang("inspect", folder / "win").stdout


def test_advise_says_once_what_a_position_asks_and_the_agent_cannot_do(folder):
    hand = [2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q"]
    position = {"hand": hand, "pile": [{"card": 5, "by": "duck"}], "temperament": {"spite": 1}, "talk": False}
    positions = f"{json.dumps(position)}\n" * 3
    [warning] = zugzwang("advise", folder / "win", input=positions).stderr.splitlines()
    assert "was not trained to switch" in warning
    assert zugzwang("advise", "bot", input=positions).stderr == ""
