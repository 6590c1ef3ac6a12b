"""Programs as agents, through `command` in a player file."""

import copy
import json
import os
import pickle
import subprocess
import sys

import pytest
from conftest import BINARY, ROOT, advise, lines
from conftest import zugzwang as command

import zugzwang
from zugzwang import study, sweep

LOWEST = ["lowest"] * 3
EXAMPLE = ROOT / "examples/python/my_bot.toml"


def player_file(folder, arguments, more=""):
    (folder / "mine.toml").write_text(f"command = {json.dumps(list(map(str, arguments)))}\n{more}")
    return folder / "mine.toml"


def script(folder, source, more=""):
    """A player file for a Python script beside it, which notes its process in the file `pid`."""
    start = "import json, os, sys, time\nopen('pid', 'w').write(str(os.getpid()))\n"
    (folder / "mine.py").write_text(start + source)
    return player_file(folder, [sys.executable, "mine.py"], more)


def assert_has_ended(folder):
    with pytest.raises(ProcessLookupError):
        os.kill(int((folder / "pid").read_text()), 0)


def games(folder, *players, options=()):
    command("eval", *players, "--games", 200, "--record", folder / "games.jsonl", *options)
    return [record | {"players": None} for record in lines((folder / "games.jsonl").read_text())]


@pytest.mark.parametrize("part", ["", "@duck", "@help:2"])
def test_advise_as_a_program_plays_the_games_of_its_agent(part, tmp_path):
    mine = player_file(tmp_path, [BINARY, "advise", "bot"])
    assert games(tmp_path, f"{mine}{part}", *LOWEST) == games(tmp_path, f"bot{part}", *LOWEST)


# These two draw nothing, and `advise` has draws of its own.
@pytest.mark.parametrize(("vocabulary", "speaker"), [(1, "silent"), (2, "open")])
def test_a_program_switches_and_talks_as_its_agent_does(vocabulary, speaker, tmp_path):
    inner = tmp_path / "inner.toml"
    inner.write_text(f'cards = "bot"\nchooser = "rule"\nspeaker = "{speaker}"\ntemperament = {{ loyalty = 0.5 }}')
    mine = player_file(tmp_path, [BINARY, "advise", "inner.toml"], "temperament = { loyalty = 0.5 }")
    options = ["--vocabulary", vocabulary]
    played = games(tmp_path, mine, mine, "bot", mine, options=options)
    assert played == games(tmp_path, inner, inner, "bot", inner, options=options)
    assert ('"say"' in json.dumps(played)) == (speaker == "open") and '"objective"' in json.dumps(played)


@pytest.mark.parametrize("vocabulary", [1, 2])
def test_a_program_is_asked_once_a_turn_so_its_turn_holds_together(vocabulary, tmp_path):
    # Its draws differ at each question, and it says which objective it drew and whether it played its lowest.
    source = """
import random
ranks = "2 3 4 5 6 7 8 9 10 J Q K A".split()
asked = open("asked", "w", buffering=1)
for line in sys.stdin:
    asked.write(line)
    position = json.loads(line)
    top = position["pile"][-1]["card"]
    legal = [card for card in position["hand"] if "A" in (card, top) or ranks.index(card) > ranks.index(top)]
    objective = random.choice(["win", "duck"])
    card = (legal[0] if objective == "win" else legal[-1]) if legal else None
    print(json.dumps({"card": card, "objective": objective, "say": "objective:" + objective}), flush=True)
"""
    mine = script(tmp_path, source, "temperament = { spite = 1 }")
    command("eval", mine, *LOWEST, "--games", 100, "--vocabulary", vocabulary, "--record", tmp_path / "games.jsonl")
    turns = zugzwang.turns(tmp_path / "games.jsonl")
    spoke = turns["say"].astype(bool)
    assert spoke.sum() > 500 and not turns["lie"].any()
    assert spoke.sum() <= len((tmp_path / "asked").read_text().splitlines()) <= spoke.sum() + 100
    assert_has_ended(tmp_path)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("sys.exit(3)", "exited before it replied (exit status: 3)"),
        ("input(); raise RuntimeError('my own bug')", "my own bug"),
        ("os.close(1); time.sleep(600)", "closed its output"),
        ("for line in sys.stdin: print('hello', flush=True)", "replied `hello`"),
        ("for line in sys.stdin: print('{}', flush=True)", "it has no `card`"),
        ('for line in sys.stdin: print(\'{"card": "Z"}\', flush=True)', "is not a card"),
        ('for line in sys.stdin: print(\'{"card": "2"}\', flush=True)', "it may play"),
        ('for line in sys.stdin: print(\'{"error": "no idea"}\', flush=True)', "no idea"),
        ("while True: sys.stdout.buffer.write(b'\\xff' * 9999)", "no legal turn"),
    ],
)
def test_a_program_that_fails_stops_the_match_and_is_named(source, cause, tmp_path):
    mine = script(tmp_path, source)
    done = command("eval", "lowest", mine, "bot", "lowest", "--record", tmp_path / "games.jsonl", code=1, timeout=120)
    assert f"error: {mine}: the program `" in done.stderr and cause in done.stderr and "The position: {" in done.stderr
    assert not (tmp_path / "games.jsonl").exists()
    assert_has_ended(tmp_path)


def test_a_program_that_hangs_is_ended(tmp_path):
    mine = player_file(tmp_path, ["sleep", "600"], "timeout = 0.2")
    # The call returns only once every process that holds its standard error has gone.
    message = command("eval", mine, *LOWEST, code=1, timeout=120).stderr
    assert f"{mine}: the program `sleep 600` timed out: it gave no reply in 0.2 seconds" in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("command = []", "names no program"),
        ('command = "python my_bot.py"', "line 1"),
        ('command = ["a"]\ncards = "bot"', "does not go with `command`"),
        ('command = ["a"]\nnetwork = "bot"\nsearch = {}', "does not go with `command`"),
        ('command = ["a"]\ntimeout = 0', "seconds"),
        ('command = ["a"]\nchooser = "rule"', "needs a network"),
        ('cards = "bot"\ntimeout = 5', "only with `command`"),
        ('speaker = "honest"', "`cards` is missing"),
    ],
)
def test_a_bad_player_file_is_refused(text, cause, tmp_path):
    (tmp_path / "mine.toml").write_text(text)
    assert cause in command("inspect", tmp_path / "mine.toml", code=2).stderr


def test_a_program_is_started_only_to_play(tmp_path):
    mine = player_file(tmp_path, ["no-such-program"])
    assert json.loads(command("inspect", mine, "--json").stdout)["command"] == ["no-such-program"]
    assert "cannot be started" in command("eval", mine, *LOWEST, code=1).stderr
    assert "cannot play out" in command("advise", mine, "--worlds", 4, input="", code=2).stderr


def test_a_program_takes_a_seat_wherever_an_agent_does(tiny, tmp_path):
    position = {"hand": ["K", "A"], "pile": [{"card": "Q", "by": "duck"}], "hand_size": 2}
    assert advise(EXAMPLE, [position]) == [{"card": "A", "probabilities": {"K": 0, "A": 1}, "odds": None}]

    lineup = f'lineup=[{{players = ["self", "{EXAMPLE}", "self", "self"]}}]'
    command("train", tiny, "--out", tmp_path / "run", "--samples", 3000, "--set", lineup, "--set", "ppo.odds_fit=0")

    batch = zugzwang.BatchEnv(8, opponents={1: EXAMPLE})
    bot = zugzwang.Bot.load(EXAMPLE)
    assert (batch.step(copy.deepcopy(bot).act_in(batch)).seats != 1).all()
    assert zugzwang.SeatEnv(bot, seat=3).reset(seed=0)[1]["seat"] == 3
    with pytest.raises(zugzwang.InputError, match="act_in"):
        bot.act_batch(batch.reset().observations, batch.reset().masks)
    with pytest.raises(zugzwang.InputError, match="a pickle cannot hold"):
        pickle.dumps(bot)
    [cell] = sweep.run(tiny, out=tmp_path / "sweep", grid={"rival": [EXAMPLE]})
    assert "cannot travel" in cell.error


def test_a_program_is_studied_as_its_agent_is(tmp_path):
    mine = player_file(tmp_path, [BINARY, "advise", "bot"])
    with pytest.warns(UserWarning, match="the odds in this study are those of `bot`"):
        figures = study.run(mine, out=tmp_path / "mine", games=8)
    assert len(figures) == 38
    of_bot = study.run("bot", out=tmp_path / "bot", games=8, only=["kingmakers", "detection"])
    for name in ("helpers", "detection"):
        assert [row["value"] for row in figures[name]] == [row["value"] for row in of_bot[name]]


def test_a_forked_child_starts_a_program_of_its_own():
    source = f"""
import os, zugzwang
bot = zugzwang.Bot.load({str(EXAMPLE)!r})
play = lambda: zugzwang.evaluate([bot, "lowest", "lowest", "lowest"], 40)
first = play()
if os.fork() == 0:
    os._exit(0 if play() == first else 1)
assert os.wait()[1] == 0 and play() == first
"""
    subprocess.run([sys.executable, "-c", source], check=True, timeout=120)


def test_a_batch_whose_opponent_failed_asks_for_a_reset(tmp_path):
    batch = zugzwang.BatchEnv(1, hand_size=12, opponents={3: script(tmp_path, "sys.exit(1)")})
    with pytest.raises(zugzwang.InputError, match="mine.toml: the program"):
        state = batch.reset()
        for _ in range(100):
            state = batch.step(state.masks.argmax(axis=1))
    with pytest.raises(zugzwang.InputError, match="reset"):
        batch.step([0])
