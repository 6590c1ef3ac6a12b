"""A folder of seeds, as the commands and the charts take it; and the curves of a run."""

import json
import re
import shutil
import signal
import subprocess
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from conftest import BINARY, ROOT, TINY, hear_every_signal, lines
from conftest import zugzwang as command

import zugzwang
from zugzwang import plot, study

SEEDS = [1, 2, 3]


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seeds")
    (folder / "tiny.toml").write_text(TINY)
    flags = ["--seeds=1,2,3", "--set=game.hand_size=9", "--set=ppo.conventions=0", "--json"]
    *evaluations, last = lines(command("train", folder / "tiny.toml", "--out", folder / "mine", *flags).stdout)
    assert sorted(line["seed"] for line in evaluations) == sorted(SEEDS * 3)
    assert last["finished"] and [run["seed"] for run in last["runs"]] == SEEDS
    return folder / "mine"


def folder_of(out, *checkpoints):
    for seed, checkpoint in enumerate(checkpoints):
        (out / f"seed-{seed}").mkdir(parents=True)
        shutil.copy(checkpoint, out / f"seed-{seed}/best.safetensors")
    return out


def test_rank_gives_the_mean_of_the_seeds_and_their_spread(mine, tmp_path):
    # The tiny runs all play their lowest card, so one makes way for a network that does not.
    mine = shutil.copytree(mine, tmp_path / "mine")
    shutil.copy(ROOT / "checkpoints/bot.safetensors", mine / "seed-2/best.safetensors")
    game = {"games": 20_000}
    ranking = zugzwang.rank([mine, "lowest"], cross_games=40, **game)
    [ours] = [agent for agent in ranking["agents"] if agent["name"] == str(mine)]
    alone = [zugzwang.evaluate([mine / f"seed-{seed}", *["lowest"] * 3], **game)["players"][0] for seed in SEEDS]
    payoffs = [player["payoff"] for player in alone]
    assert ours["seeds"]["values"] == pytest.approx(payoffs) and ours["payoff"] == pytest.approx(np.mean(payoffs))
    assert ours["win_seeds"]["values"] == pytest.approx([player["win_rate"] for player in alone])
    assert 0 < ours["seeds"]["spread"] < np.std(payoffs, ddof=1)
    assert ["seeds" in cell for cell in ranking["cross_play"]].count(True) == 3

    named = zugzwang.rank({"mine": (mine, "loyal")}, games=8, against=f"{mine}@duck", hand_size=9)
    assert named["agents"][0]["name"] == "mine" and len(named["agents"][0]["seeds"]["values"]) == 3
    assert len(plot.ranking(ranking).lines[-1].get_xdata()) == 3


def test_a_lead_that_the_seeds_do_not_share_is_too_close_to_call(mine, tmp_path):
    bot, weak = ROOT / "checkpoints/bot.safetensors", mine / "seed-1/best.safetensors"
    mixed = folder_of(tmp_path / "mixed", bot, bot, weak)
    flags = ["rank", mixed, "bot", "--games=20000", "--cross-games=0"]
    [gap] = json.loads(command(*flags, "--json").stdout)["differences"]
    assert gap["seeds_ci95"][0] < 0 < gap["ci95"][0]
    assert "too close to call" in command(*flags, "--chart", tmp_path / "chart.html").stdout
    assert "cannot tell it from" in (tmp_path / "chart.html").read_text()


def test_copies_of_one_network_have_next_to_no_spread_in_a_study(tmp_path):
    copies = folder_of(tmp_path / "copies", *[ROOT / "checkpoints/bot.safetensors"] * 20)
    figures = study.run(copies, out=tmp_path / "out", games=100, only=["objectives"])
    rows = [row for rows in figures.values() for row in rows if row["cases"] > 2000 and 0.05 < row["value"] < 0.95]
    # The variance that luck gives one seed's value. Were it left in the spread, the mean ratio would be 1.
    luck = np.array([20 * ((row["high"] - row["low"]) / 2 / 1.96) ** 2 for row in rows])
    assert len(rows) > 30 and np.mean([row["spread"] ** 2 for row in rows] / luck) < 0.5


def test_a_study_of_seeds_shows_each_and_is_in_their_own_game(mine, tmp_path):
    figures = study.run(mine, out=tmp_path, games=40, only=["language", "detection"])
    report = (tmp_path / "report.html").read_text()
    assert "trained on 3 seeds" in report and "Hands have 9 cards" in report and "Between two seeds" in report
    assert {row["agent"] for rows in figures.values() for row in rows} == {str(mine)}
    assert "another seed" in {row["label"] for row in figures["understanding"]}

    first = figures["detection"][0]
    [each] = re.findall(r"<td>Duck-sider<td>1<td>.*?<td>([^<]*)<tr>", report)
    assert first["games"] == 120
    assert np.mean([float(value.strip(" %")) for value in each.split(",")]) == pytest.approx(100 * first["value"], 1e-3)
    assert len(plot.figure(figures["detection"], "x", "y").containers) == 4


def test_inspect_lists_the_seeds_and_their_trials(mine):
    described = json.loads(command("inspect", mine, "--json").stdout)
    assert described["seed"] == SEEDS and described["name"] == str(mine) and described["observation_width"] == 887
    assert all(trial["value"] == pytest.approx(np.mean(trial["seeds"]["values"])) for trial in described["trials"])
    assert "spread" in command("inspect", mine).stdout


@pytest.mark.parametrize("words", [["eval", "{}@loyal", *["lowest"] * 3], ["play", "{}"], ["export", "{}", "--onnx=x"]])
def test_a_command_for_one_agent_names_the_folders_to_choose_from(words, mine, tmp_path):
    refusal = command(*(word.format(mine) for word in words), code=2, cwd=tmp_path, timeout=60).stderr
    assert all(str(mine / f"seed-{seed}") in refusal for seed in SEEDS)


def test_ctrl_c_saves_every_seed_and_no_mean_is_taken_until_they_are_finished(tiny, tmp_path):
    words = [BINARY, "train", tiny, "--seeds=1,2,3", "--threads=2", "--samples=1e5", "--json"]
    with subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, preexec_fn=hear_every_signal) as running:
        running.stdout.readline()
        running.send_signal(signal.SIGINT)
        last = json.loads(running.stdout.readlines()[-1])
    out = tmp_path / last["folder"]
    assert not last["finished"] and last["runs"][2]["samples"] == 0
    for asked in (["rank", out], ["study", out, "--out", tmp_path / "study"]):
        assert "not finished" in command(*asked, code=2).stderr

    heard = set()
    summary = zugzwang.train(out=out, resume=True, progress=lambda state: heard.add(state["seed"]))
    assert summary["finished"] and heard == set(SEEDS)
    with pytest.raises(zugzwang.InputError, match="not both"):
        zugzwang.train(tiny, seed=1, seeds=[2])


@pytest.mark.skipif(sys.platform == "win32", reason="it names /dev/stdin")
def test_a_config_from_a_pipe_reaches_every_seed(tmp_path):
    last = command("train", "/dev/stdin", "--seeds=1,2", "--samples=3000", "--out", tmp_path, "--json", input=TINY)
    assert [run["networks"][0][1] for run in lines(last.stdout)[-1]["runs"]] == [32, 32]


def test_curves_of_several_runs_have_their_own_colours_and_names(mine):
    axes = plot.metrics([mine, mine / "seed-1"], ["actor/odds_loss"])
    for _ in range(3):
        plot.metrics(mine / "seed-2", ["trial/win", "trial/help"], axes=axes)
    assert len({(line.get_color(), line.get_linestyle()) for line in axes.lines}) == 8
    names = [text.get_text() for text in axes.get_legend().get_texts()]
    assert names[:2] == [f"{mine}: actor/odds_loss", f"{mine / 'seed-1'}: actor/odds_loss"]

    logs = [lines((mine / f"seed-{seed}/metrics.jsonl").read_text()) for seed in SEEDS]
    samples, mean = axes.lines[0].get_xydata()[5]
    each = [
        np.interp(samples, *zip(*[(it["samples"], it["actor/odds_loss"]) for it in log], strict=True)) for log in logs
    ]
    [band] = axes.collections
    ends = {round(y, 6) for x, y in band.get_paths()[0].vertices if x == samples}
    assert mean == pytest.approx(np.mean(each))
    assert sorted(ends) == pytest.approx([mean - np.std(each, ddof=1), mean + np.std(each, ddof=1)], abs=1e-5)
    plt.close("all")


def test_a_run_with_one_evaluation_has_a_curve_of_strength(tmp_path):
    settings = {"evaluation": {"times": 1, "games": 4000}, "network.actor": [32], "network.critic": [32]}
    summary = zugzwang.train("win", out=tmp_path / "run", samples=1_500_000, settings=settings)
    curve = [line["trial/win"] for line in lines((tmp_path / "run/metrics.jsonl").read_text()) if "trial/win" in line]
    assert len(curve) == 13 and curve[-1] == summary["trials"][0]["value"]
    # Untrained, it plays as `lowest` does. On 750 games luck alone could move that by 1.3 points.
    assert curve[0] == pytest.approx(0.0461, abs=0.003)
    assert summary["best_samples"] == summary["samples"] and summary["trials"][0]["games"] == 4000
