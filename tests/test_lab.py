"""Formulas, rankings, batches with opponents and tables of turns, as a researcher uses them."""

import copy
import json
import pickle
import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, advise, lines
from conftest import zugzwang as command

import zugzwang
from zugzwang import plot, study, sweep

LOWEST = ["lowest"] * 3
COMMITMENT = "formula: came_true * stake * share - honesty * lies"
FEW_CARDS = "formula: -cards_left"
STORED = ROOT / "tests/stored/lab"


def first_legal(observations, masks):
    return masks.argmax(axis=1)


def play(batch, steps):
    """Each state of a batch whose own seats play as `lowest`."""
    states = [batch.reset()]
    for _ in range(steps):
        states.append(batch.step(states[-1].masks.argmax(axis=1)))
    return states


def test_commitment_as_a_formula_gives_the_same_report_with_no_warning():
    def report(payoff):
        done = command("eval", *["bot@temperament"] * 4, "--games", 2000, "--payoff", payoff, "--json")
        return done.stdout, done.stderr

    assert report(COMMITMENT) == report("commitment")
    assert "learned to play under the `commitment` payoff" in report(FEW_CARDS)[1]


def test_a_formula_pays_in_records_batches_and_environments(tmp_path):
    report = zugzwang.evaluate(["lowest"] * 4, 40, payoff=FEW_CARDS, record=tmp_path / "games.jsonl")
    statuses = lines(command("replay", tmp_path / "games.jsonl", "--json").stdout)
    assert all(status["payoffs"] == [-cards for cards in status["cards_left"]] for status in statuses)
    assert report["players"][0]["payoff"] == pytest.approx(np.mean([status["payoffs"] for status in statuses]))

    for state in play(zugzwang.BatchEnv(8, payoff=FEW_CARDS, records=True), 40):
        for row, record in state.records.items():
            assert (-state.payoffs[row]).tolist() == zugzwang.replay(record)["cards_left"]

    seat = zugzwang.SeatEnv(payoff="formula: 7 + duck_won")
    seat.reset(seed=0)
    done = False
    while not done:
        _, reward, done, _, info = seat.step(seat.action_masks().argmax())
    assert reward == 7 + (info["outcome"] == zugzwang.DUCK)


def test_a_formula_is_studied_and_swept(tiny, tmp_path):
    with pytest.warns(UserWarning, match="learned to play under"):
        rows = study.run(out=tmp_path / "study", games=4, payoff="formula: max(1000, won < 2)")["payoff_table"]
    assert {(row["payoff_rule"], row["value"]) for row in rows} == {("formula: max(1000, won < 2)", 1000)}

    grid = {"samples": [3000], "game.payoff": [FEW_CARDS, "formula: cards"]}
    good, bad = sweep.run(tiny, out=tmp_path / "sweep", grid=grid, workers=1)
    assert {trial["name"]: trial["value"] for trial in good.summary["trials"]}["payoff"] < -1
    assert "unknown name `cards`" in bad.error


def test_a_formula_that_gives_nan_stops_with_a_game_that_replays(tmp_path):
    payoff = "formula: 1 / cards_left - 1 / cards_left"
    message = command("eval", "bot", *LOWEST, "--payoff", payoff, "--record", tmp_path / "games", code=2).stderr
    assert "NaN, where cards_left = 0" in message and not (tmp_path / "games").exists()
    record = json.loads(message.split("The game: ")[1])
    assert 0 in zugzwang.replay(record)["cards_left"]

    assert "NaN" in command("rank", "lowest", "--payoff", payoff, code=2).stderr
    assert "NaN" in command("replay", "-", input=json.dumps(record | {"payoff": payoff}), code=2).stderr
    with pytest.raises(zugzwang.InputError, match="NaN.*The game"):
        play(zugzwang.BatchEnv(64, payoff=payoff, opponents={0: "bot"}), 100)
    with pytest.raises(zugzwang.InputError, match="NaN.*The game"):
        env = zugzwang.env(payoff="formula: 0 / 0")
        env.reset(seed=0)
        for _ in env.agent_iter():
            env.step(env.last()[0]["action_mask"].argmax())


def test_a_bad_formula_in_a_config_is_refused_with_its_line(tmp_path):
    (tmp_path / "bad.toml").write_text('seed = 1\n[game]\npayoff = "formula: won +* 2"\n')
    message = command("train", tmp_path / "bad.toml", "--out", tmp_path / "run", code=2).stderr
    assert "line 3" in message and "character 6" in message and "helped_winner" in message and "exp, ln" in message


def test_what_was_stored_with_formulas_players_and_programs_still_opens():
    expected = json.loads((STORED / "expected.json").read_text())
    records = list(zugzwang.read_records(STORED / "games.jsonl"))
    assert [record["players"] for record in records] == expected["players"]
    assert [zugzwang.replay(record)["payoffs"] for record in records] == expected["payoffs"]
    positions = list(zugzwang.read_positions(STORED / "games.jsonl"))
    for agent in ("few-cards.safetensors", "program.toml"):
        assert [reply["card"] for reply in advise(STORED / agent, positions)] == expected[agent]


def test_rank_gives_the_same_in_python_and_takes_any_agent():
    printed = json.loads(command("rank", "random", "bot", "lowest", "--games", 4000, "--seed", 3, "--json").stdout)
    assert printed == zugzwang.rank(["random", zugzwang.Bot.load(), "lowest"], 4000, 3)

    ranked = zugzwang.rank({"mine": first_legal, "script": "lowest"}, 400, against=(first_legal, "duck"))
    [gap] = ranked["differences"]
    assert (gap["first"], gap["second"], gap["value"]) == ("mine", "script", 0)
    assert gap["ci95"] == pytest.approx([-0.037, 0.037], abs=1e-3)
    assert [label.get_text() for label in plot.ranking(printed).get_yticklabels()][-1] == "random"


def test_a_run_folder_stands_for_its_best_and_latest(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/1/run", tmp_path / "run")

    def names(*agents):
        ranked = json.loads(command("rank", *agents, "--games", 4, "--json", cwd=tmp_path).stdout)
        return sorted(agent["name"] for agent in ranked["agents"])

    assert names("run@duck", "bot") == ["bot", "run/best.safetensors@duck", "run/latest.safetensors@duck"]
    (tmp_path / "run/best.safetensors").unlink()
    assert names("run") == ["run"]


@pytest.mark.parametrize("name", ["chart.svg", "chart.html"])
def test_a_ranking_is_drawn_and_replaces_only_an_earlier_one(name, tmp_path):
    for games in (400, 4):
        zugzwang.rank({"<script>": "bot", "plain": "lowest"}, games, chart=tmp_path / name)
        text = (tmp_path / name).read_text()
        assert "&lt;script&gt;" in text and "<script" not in text and "NaN" not in text
    assert ("Cross-play" in text) == name.endswith("html")

    (tmp_path / name).write_text("<svg>my own</svg>")
    for path, cause in [(name, "holds something else"), ("chart.png", ".svg or .html"), ("no/a.svg", "no such folder")]:
        assert (
            cause in command("rank", "bot", "--games", "1e12", "--chart", tmp_path / path, code=2, timeout=120).stderr
        )


def test_opponents_play_their_seats_and_every_game_is_paid():
    batch = zugzwang.BatchEnv(1024, opponents=["lowest", None, "lowest", "lowest"], seed=1)
    states = play(batch, 600)
    assert all((state.seats == 1).all() for state in states)
    outcomes = np.concatenate([state.outcomes for state in states])
    payoffs = np.concatenate([state.payoffs for state in states])
    assert (payoffs == (outcomes[:, None] == np.arange(4))).all()
    # Among four `lowest`, by a separate implementation.
    ended = outcomes[outcomes >= 0]
    assert len(ended) > 60_000
    assert np.bincount(ended) / len(ended) == pytest.approx([0.0786, 0.0531, 0.0330, 0.0197, 0.8156], abs=0.005)


def test_opponents_play_as_they_would_if_asked_and_records_name_them():
    def first_games(batch, choose):
        state = batch.reset()
        records = {}
        while len(records) < 32:
            state = batch.step(choose(state))
            records = state.records | records
        return records

    bot = zugzwang.Bot.load()
    alone = zugzwang.BatchEnv(32, records=True)
    asked = first_games(alone, lambda state: np.where(state.seats == 2, bot.act_in(alone), state.masks.argmax(1)))
    seated = first_games(zugzwang.BatchEnv(32, opponents={2: bot}, records=True), lambda state: state.masks.argmax(1))
    assert seated == {
        row: record | {"players": ["learner", "learner", "bot", "learner"]} for row, record in asked.items()
    }


def test_a_batch_with_opponents_copies_mid_game():
    options = {"switching": True, "talk": True, "temperaments": "default", "states": True, "records": True}
    batch = zugzwang.BatchEnv(16, opponents={0: "loyal", 2: "bot"}, **options)
    state = play(batch, 25)[-1]
    copies = [copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    ended = []
    for _ in range(60):
        actions = state.masks.argmax(axis=1)
        state = batch.step(actions)
        ended += state.records.values()
        for other in copies:
            copied = other.step(actions)
            assert (copied.states == state.states).all() and copied.records == state.records
    # As in a match, `loyal` brings its own temperament.
    assert ended and all(record["temperaments"][0] == ended[0]["temperaments"][0] for record in ended)


def test_the_state_is_the_critics_from_the_seat_on_turn():
    states = play(zugzwang.BatchEnv(1, states=True, records=True), 45)
    assert zugzwang.BatchEnv(1).reset().states is None
    end = next(step for step, state in enumerate(states) if state.records)
    env = zugzwang.env()
    env.reset(options={"record": states[end].records[0] | {"moves": []}})
    for state in states[:end]:
        # Both start with the seat's own hand, and the environment's state is always seat 0's.
        assert (state.states[0, :52] == state.observations[0, :52]).all()
        assert (state.states[0] == env.state()).all() == (state.seats[0] == 0)
        env.step(state.masks[0].argmax())


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "games.jsonl"
    shutil.copy(ROOT / "checkpoints/bot.safetensors", path.with_name("Mine"))
    command("eval", "liar", "Mine@temperament", "loyal", "lowest", "--games", 40, "--record", path, cwd=path.parent)
    return path


def test_turns_has_a_row_for_each_turn_that_replay_tells(recorded):
    frame = pd.DataFrame(zugzwang.turns(recorded))
    told = re.findall(
        r"^ +(\d+)  seat (\d) (is stuck; the Duck )?plays (\w+)(.*)", command("replay", recorded).stdout, re.M
    )
    expected = [(int(turn), int(seat), bool(duck), card, "(a lie)" in rest) for turn, seat, duck, card, rest in told]
    assert list(frame[["turn", "seat", "by_duck", "card", "lie"]].itertuples(index=False, name=None)) == expected
    assert frame["lie"].any() and frame["switched"].any()

    for (game, rows), record in zip(frame.groupby("game"), zugzwang.read_records(recorded), strict=True):
        status = zugzwang.replay(record)
        assert record["players"][game % 4] == "liar" and record["players"][(game + 1) % 4] == "Mine@temperament"
        assert rows["player"].tolist() == [record["players"][seat] for seat in rows["seat"]]
        moves = [move if isinstance(move, dict) else {} for move in record["moves"]]
        assert rows["say"].fillna("").tolist() == [move.get("say", "") for move in moves]
        assert rows["objective"][rows["switched"]].tolist() == [
            move["objective"] for move in moves if "objective" in move
        ]
        assert rows["top"].tolist() == [record["duck"][0], *rows["card"][:-1]]
        last = rows.groupby("seat").last()
        assert (last["cards_left"].tolist(), last["payoff"].tolist()) == (status["cards_left"], status["payoffs"])
        assert rows["duck_left"].iloc[-1] == status["duck_left"]
        assert set(rows["outcome"]) == {4 if status["outcome"] == "duck" else status["outcome"]}


def test_turns_go_to_parquet_and_back(recorded, tmp_path):
    frame = pd.DataFrame(zugzwang.turns(recorded, odds=True))
    frame.to_parquet(tmp_path / "turns.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "turns.parquet"), frame)


def test_the_odds_of_turns_are_those_of_advise(tmp_path):
    command("eval", "bot", *LOWEST, "--games", 8, "--record", tmp_path / "games.jsonl")
    turns = zugzwang.turns(tmp_path / "games.jsonl", odds="bot")
    odds = np.stack([turns[f"odds_{outcome}"] for outcome in (0, 1, 2, 3, "duck")], axis=1)
    replies = advise("bot", zugzwang.read_positions(tmp_path / "games.jsonl"))
    assert odds == pytest.approx(np.array([reply["odds"] for reply in replies]), abs=1e-6)


def test_turns_takes_old_unfinished_and_no_records(tmp_path):
    old = list(zugzwang.read_records(ROOT / "tests/fixtures/1/games.jsonl"))
    assert set(zugzwang.turns(old)["player"]) == {None}
    cut = zugzwang.turns([old[0] | {"moves": old[0]["moves"][:3]}], odds=True)
    assert set(cut["outcome"]) == {-1} and np.isnan(cut["payoff"]).all() and len(cut["odds_0"]) == len(cut["game"])
    assert pd.DataFrame(zugzwang.turns([])).shape == (0, 15)

    (tmp_path / "bad.jsonl").write_text(json.dumps(old[0]) + "\n" + json.dumps(old[0] | {"moves": ["Z"]}))
    with pytest.raises(zugzwang.InputError, match="bad.jsonl, line 2"):
        zugzwang.turns(tmp_path / "bad.jsonl")


def test_the_pytorch_example_runs_at_small_size(tmp_path):
    arguments = [ROOT / "examples/python/self_play.py", "--updates=2", "--games=400", f"--out={tmp_path}"]
    printed = subprocess.check_output([sys.executable, *arguments], text=True)
    assert len(re.findall("points over lowest", printed)) == 3 and (tmp_path / "curve.png").exists()


def test_release_2s_run_on_a_formula_goes_on(tmp_path):
    run = shutil.copytree(ROOT / "tests/stored/2/formula-run", tmp_path / "run")
    before = lines((run / "metrics.jsonl").read_text())
    summary = lines(command("train", "--out", run, "--resume", "--samples", 10_000, "--json").stdout)[-1]
    assert summary["finished"] and [trial["name"] for trial in summary["trials"]] == ["win", "payoff", "temperament"]
    assert lines((run / "metrics.jsonl").read_text())[: len(before)] == before
