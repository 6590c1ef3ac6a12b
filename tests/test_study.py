"""The report, alpha-rank and the notebooks."""

import itertools
import shutil
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from conftest import ROOT
from nbclient import NotebookClient
from open_spiel.python.egt import alpharank

import zugzwang
from zugzwang import study

BOT = ROOT / "checkpoints/bot.safetensors"
FOUR_PLAYERS = np.random.default_rng(0).random((3, 3, 3, 3))
GAMES = {
    "rock, paper, scissors": [[0, -1, 1], [1, 0, -1], [-1, 1, 0]],
    "the same, biased": [[0, -0.5, 1], [0.5, 0, -0.1], [-1, 0.1, 0]],
    "prisoner's dilemma": [[3, 0], [5, 1]],
    "chicken": [[0, -1], [1, -3]],
    "stag hunt": [[1, 0], [0.8, 0.7]],
    "four players": sum(FOUR_PLAYERS.transpose(0, *order) for order in itertools.permutations([1, 2, 3])) / 6,
}


@pytest.mark.parametrize("alpha", [0.001, 0.03, 0.3])
@pytest.mark.parametrize("name", GAMES)
def test_alpha_rank_agrees_with_open_spiel(name, alpha):
    payoffs = np.array(GAMES[name], float)
    tables = [payoffs.swapaxes(0, player) for player in range(payoffs.ndim)]
    profiles = alpharank.compute(tables, m=50, alpha=alpha)[2].reshape(payoffs.shape)
    assert zugzwang.alpha_rank(payoffs, alpha) == pytest.approx(profiles.reshape(len(payoffs), -1).sum(1), abs=1e-6)


def test_alpha_rank_holds_at_any_alpha():
    assert zugzwang.alpha_rank(GAMES["prisoner's dilemma"], 1e9).tolist() == [0, 1]
    assert zugzwang.alpha_rank(GAMES["rock, paper, scissors"], 1e4) == pytest.approx([1 / 3] * 3)
    assert zugzwang.alpha_rank(GAMES["chicken"], 0) == pytest.approx([0.5] * 2)
    with pytest.raises(zugzwang.InputError, match="order of the other players"):
        zugzwang.alpha_rank(FOUR_PLAYERS, 1)


def test_a_study_has_every_figure_with_intervals_and_its_controls_hold(tmp_path):
    figures = study.run(out=tmp_path, games=1000)
    report = (tmp_path / "report.html").read_text()
    assert len(figures) == report.count("<svg") == 19 and "src=" not in report and "href=" not in report
    for rows in figures.values():
        assert rows and all(
            row["games"] >= 1000 and row["low"] <= row["value"] <= row["high"] for row in rows if row["cases"] > 9
        )

    def at(figure, series, label):
        [row] = [row for row in figures[figure] if (row["series"], row["label"]) == (series, label)]
        return row

    assert at("listening", "muted", "honest / trusting")["low"] > 0.01
    assert at("listening", "muted", "honest / deaf")["value"] == 0
    assert at("switch_odds", "loyal", "0.2-0.5%")["low"] > 10 * at("switch_odds", "loyal", "over 8%")["high"]
    assert at("shared_spite", "players who end on its side", "0")["value"] == 0
    assert at("duck_map", "0.1", "1")["low"] > at("duck_map", "0.1", "0")["high"]
    assert at("log_loss", "log loss", "the bot's odds")["high"] < at("log_loss", "log loss", "base rates")["low"]
    masses = [row["value"] for row in figures["alpha_rank"] if row["label"] == "1"]
    assert len(masses) == 4 and sum(masses) == pytest.approx(1)


@pytest.mark.parametrize("name", ["=1+1", "<script>x"])
def test_a_name_stays_text(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(BOT, name)
    rows = study.run(name, out="out", games=1, only=["detection"])["detection"]
    assert rows[0]["agent"] == name.replace("=", "'=")
    assert "<script" not in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize("name", ["1-environment", "2-training", "3-metagame"])
def test_a_notebook_runs_at_small_size(name, tmp_path):
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)
    assert any("image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", []))
    [cell] = [cell for cell in notebook.cells if "SCALE = 1 " in cell.source]
    cell.source = cell.source.replace("SCALE = 1 ", "SCALE = 0.01 ")
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()


@pytest.mark.parametrize(
    ("script", "rows"), [(["strength.py", "bot"], 2), (["rules_of_thumb.py"], 9), (["cross_talk.py", BOT], 1)]
)
def test_an_experiment_runs_at_small_size(script, rows):
    command = [sys.executable, ROOT / "experiments" / script[0], *script[1:], "--games", "400"]
    printed = subprocess.check_output(command, text=True)
    assert len(printed.splitlines()) == rows and "nan" not in printed
