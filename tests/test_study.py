"""The report, alpha-rank and the notebooks."""

import itertools
import re
import resource
import shutil
import signal
import subprocess
import sys
import time

import nbformat
import numpy as np
import pytest
from conftest import BINARY, ROOT, hear_every_signal
from conftest import zugzwang as command
from nbclient import NotebookClient
from open_spiel.python.egt import alpharank

import zugzwang
from zugzwang import study

BOT = ROOT / "checkpoints/bot.safetensors"
#: The figures that ask a belief or the solver, and so play far fewer games.
WATCHED = {"trust", "suspicion", "disguises", "regret", "regret_by_round", "regret_by_seat"}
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


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    """The folder of a whole study."""
    folder = tmp_path_factory.mktemp("study")
    study.run(out=folder, games=1000)
    return folder


def test_a_study_has_every_figure_and_its_controls_hold(studied):
    figures = study.read(studied)
    report = (studied / "report.html").read_text()
    assert "class=note" not in report
    assert (len(figures), report.count("<svg"), report.count("<div class=map>")) == (38, 35, 3)
    assert "src=" not in report and not re.search("href=[^#]", report)
    assert all(figures.values())
    assert all(row["games"] >= (40 if name in WATCHED else 1000) for name, rows in figures.items() for row in rows)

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


def test_no_interval_claims_certainty_or_the_impossible(studied):
    figures = study.read(studied)
    # Alpha-rank's masses are worked out from the payoffs, and may well be certain.
    assert all(row["low"] < row["high"] for name in figures.keys() - {"alpha_rank"} for row in figures[name])
    assert all(row["high"] <= 1 for row in figures["payoff_table"])


def test_the_tenths_of_the_calibration_are_tenths_and_in_order(studied):
    rows = study.read(studied)["calibration"]
    for series in {row["series"] for row in rows}:
        tenths = [row for row in rows if row["series"] == series]
        assert [row["label"] for row in tenths] == [str(tenth) for tenth in range(1, 11)]
        cases = [row["cases"] for row in tenths]
        assert max(cases) < 1.05 * min(cases)


def test_the_report_opens_with_what_it_found_and_explains_its_words(studied):
    report = (studied / "report.html").read_text()
    figures = study.read(studied)
    assert "`" not in report and "on seed 0," in report and "vocabulary 2" in report and "multi-population" in report

    links = re.findall(r"<a href=#([\w-]+)>.*?</a><br>(.*)", report)
    openings = re.findall(r"<h2 id=([\w-]+)>.*?</h2>\s*<p class=finding><strong>(.*?)</strong>", report)
    assert links == openings and len(links) == 14
    answers = dict(openings)
    assert f"{figures['first_switch'][0]['value']:.2%}" in answers["section-objectives"]
    assert f"raises its payoff by {figures['choosers'][0]['value']:.5f}" in answers["section-choosers"]
    assert "clearly better than base rates" in answers["section-calibration"]
    for term in ("Stake", "Chooser", "Population", "Alpha-rank", "Scrambled", "Log loss"):
        assert report.count(f"<dt>{term}:") == 1


def test_noise_does_not_show_as_good_talk(studied):
    gains = {row["label"]: row for row in study.read(studied)["talk_payoffs"]}
    assert gains["bots, scrambled"]["value"] < gains["bots"]["value"]


def test_the_answers_follow_the_numbers(tmp_path):
    (tmp_path / "stubborn.toml").write_text('cards = "bot"\nchooser = "fixed"\nspeaker = "silent"')
    only = ["objectives", "choosers", "talk"]
    with pytest.warns(UserWarning, match="neither switches nor talks"):
        study.run(tmp_path / "stubborn.toml", out=tmp_path, games=40, seed=2**64 - 7, only=only)
    report = (tmp_path / "report.html").read_text()
    for words in ("No player gave up", "no clear difference to its payoff", f"on seed {2**64 - 7},"):
        assert words in report
    assert "changes anything from 0.00% to" in report


def test_a_summary_of_few_games_states_nothing_as_certain(tmp_path):
    command("study", "--out", tmp_path, "--games", 8)
    findings = re.findall("<p class=finding>(.*)", (tmp_path / "report.html").read_text())
    text = re.sub("<.*?>", "", " ".join(findings))
    ranges = r"anything from \S+ to \S+|\S+ \[\S+ to \S+\]"
    reaches = [float(reach) for reach in re.findall(r"%\s±\s([\d.]*\d)", text)]
    assert len(findings) == 14 and len(re.findall(ranges, text)) > 10 and max(reaches) <= 10
    assert "%" not in re.sub(rf"{ranges}|\S+%\s±|odds of winning are .*? when they are [^%]*%", "", text)
    assert "no strategy clearly takes the most" in text and "No seat clearly gets the most" in text


def test_the_controls_of_its_own_words_hold(studied, tmp_path):
    (tmp_path / "mute.toml").write_text('cards = "bot"\nspeaker = "silent"')
    mute = study.run(tmp_path / "mute.toml", out=tmp_path, games=40, only=["language"])
    assert {row["value"] for row in mute["own_lies"]} == {0}
    assert {row["value"] for row in mute["understanding"] if row["label"] == "its copies"} == {0}
    assert [row["value"] for row in mute["claims"][:3]] == [0, 0, 0]

    figures = study.read(studied)
    true, false, _, lied, by_chance = figures["claims"]
    assert lied["value"] == pytest.approx(false["value"] / (true["value"] + false["value"]))
    assert lied["high"] < 0.5 < by_chance["low"]
    assert all(row["low"] > 0 for row in figures["understanding"] if "hands told" in row["label"])


def test_a_duck_sider_hurts_the_seat_after_it_most(tmp_path):
    command("study", "--out", tmp_path, "--only=kingmakers", "--hand-size=9", "--games=2000")
    figures = study.read(tmp_path)
    assert len({row["value"] for row in figures["alliance_duck"] if row["series"] == "rivals"}) == 1
    wins = {(row["series"], row["label"]): row for row in figures["alliance"]}
    assert all(wins[team, "opposite"]["low"] > wins[team, "before"]["high"] for team in ("rivals", "allies"))
    assert wins["allies", "opposite"]["value"] > wins["rivals", "opposite"]["value"]
    assert [row["label"] for row in figures["defection"]] == ["1", "3", "5", "7", "9", "never"]


def test_a_run_is_studied_in_its_own_game_unless_told(tmp_path):
    own = {"game": {"hand_size": 9, "payoff": "flat"}, "population": [{"share": 1, "loyalty": 0.7}]}
    small = {"network.actor": [16], "evaluation.times": 0}
    run = zugzwang.train("base", out=tmp_path / "run", samples=20_000, settings=own | small)["folder"]
    command("study", run, "--out", tmp_path / "own", "--games=4")
    report = (tmp_path / "own/report.html").read_text()
    for words in ("9 cards", "<code>flat</code>", "players may switch", "nobody may talk", "100% with loyalty 0.7"):
        assert words in report
    assert "section-choosers" in report and "section-talk" not in report
    assert "turn talk on" in command("study", run, "--out", tmp_path / "x", "--only=talk", code=2).stderr

    flags = ["--hand-size=8", "--payoff=commitment", "--vocabulary=1", "--talk", "--no-switching", "--fixed-seats"]
    command("study", run, "--out", tmp_path / "flags", "--games=4", "--temperament=spite=0.5", *flags)
    settings = {"hand_size": 8, "payoff": "commitment", "vocabulary": 1, "talk": True, "switching": False}
    with pytest.warns(UserWarning):
        study.run(run, out=tmp_path / "python", games=4, temperament={"spite": 0.5}, fixed_seats=True, **settings)
    assert contents(tmp_path / "flags") == contents(tmp_path / "python")
    report = (tmp_path / "flags/report.html").read_text()
    for words in ("8 cards", "<code>commitment", "nobody may switch", "vocabulary 1", "spite 0.5", "has seat 0"):
        assert words in report
    assert "section-choosers" not in report and "section-talk" in report


def test_the_settings_of_the_game_reach_its_games(tmp_path):
    def value(figure, label, **settings):
        out = tmp_path / str(len(list(tmp_path.iterdir())))
        section = {"first_switch": "objectives", "defection": "kingmakers", "alliance": "kingmakers"}[figure]
        rows = study.run(out=out, games=200, only=[section], **settings)[figure]
        return next(row["value"] for row in rows if row["label"] == label)

    assert value("first_switch", "at all", temperament={}) == 0 < value("first_switch", "at all")
    assert value("defection", "never", hand_size=8) > 0.9 > 0.4 > value("defection", "never")
    assert value("defection", "1", switching=False) < 0.05
    assert value("alliance", "after", hand_size=4, fixed_seats=True) > value("alliance", "after", hand_size=4) + 0.05


def test_the_controls_of_told_hands_hold(studied):
    figures = study.read(studied)

    def at(figure, series, label):
        [row] = [row for row in figures[figure] if (row["series"], row["label"]) == (series, label)]
        return row

    assert [row["value"] for row in figures["lies_caught"] if row["label"] == "the truth"] == [0, 0, 0]
    assert at("lies_caught", "the pile shows it", "any hand")["low"] > 0.8
    assert at("trust", "any hand", "6")["high"] < 0.5 < at("trust", "the truth", "6")["low"]
    assert at("suspicion", "plays to win", "4")["high"] < 0.5 < at("suspicion", "silent", "4")["low"]
    # Waiting hides its cards from anyone, and words hide nothing from the deaf.
    assert at("disguises", "they check", "waits three turns")["high"] < -0.5
    assert abs(at("disguises", "they are deaf", "tells a high hand")["value"]) < 0.15
    assert len(figures["showing"]) == 8 and len(figures["lying_to_helpers"]) == len(figures["lying_to_strangers"]) == 12


def test_regret_adds_up_and_tells_a_script_from_a_network(studied, tmp_path):
    figures = study.read(studied)
    total, solved, _ = figures["regret"]
    for parts in (figures["regret"][1:], figures["regret_by_round"], figures["regret_by_seat"]):
        assert sum(row["value"] for row in parts) == pytest.approx(total["value"], abs=1e-5)
    assert 0 < solved["value"] < total["value"] < 0.1
    rounds = [int(row["label"]) for row in figures["regret_by_round"]]
    assert rounds == sorted(rounds)

    with pytest.warns(UserWarning):
        lowest = study.run("lowest", out=tmp_path, games=1000, only=["regret"])
    assert lowest["regret"][1]["value"] > solved["value"]
    assert {row["value"] for row in lowest["regret_by_seat"] if row["series"] == "a lower card was best"} == {0}


def test_regret_counts_the_rounds_that_being_stuck_adds(tmp_path):
    command("study", "random", "--out", tmp_path, "--only", "regret", "--hand-size", 9, "--games", 2000)
    figures = study.read(tmp_path)
    rounds = figures["regret_by_round"]
    assert max(int(row["label"]) for row in rounds) > 9 and all(row["value"] > 0 for row in rounds)
    assert sum(row["value"] for row in rounds) == pytest.approx(figures["regret"][0]["value"])


def test_what_is_asked_of_the_bot_moves_it(studied):
    figures = study.read(studied)
    [asked] = [row for row in figures["backing"] if (row["series"], row["label"]) == ("playing to win", "help_me")]
    assert asked["low"] > 0
    moved = {row["series"]: row for row in figures["requests"] if row["label"] == "play_high, to a helper"}
    assert moved["as asked"]["low"] > 3 * moved["the other way"]["high"]


def test_the_trusting_control_registers_in_vocabulary_1_too(tmp_path):
    rows = study.run(out=tmp_path, games=200, vocabulary=1, only=["talk"])["listening"]
    assert {row["label"]: row for row in rows if row["series"] == "muted"}["honest / trusting"]["low"] > 0.01


def test_a_run_that_states_no_vocabulary_is_studied_in_vocabulary_1(tmp_path):
    run = ROOT / "tests/fixtures/1/run"
    assert "ask for vocabulary 2" in command("study", run, "--out", tmp_path, "--only", "lying", code=2).stderr
    assert "vocabulary 1" in command("study", "--out", tmp_path, "--only", "heeding", "--vocabulary", 1, code=2).stderr
    for flags, figures in [([], 24), (["--vocabulary=2"], 38)]:
        command("study", run, "--out", tmp_path, "--games", 4, *flags)
        assert len(study.read(tmp_path)) == figures
        assert not any(re.search(r"\b(nan|inf)\b", path.read_text(), re.I) for path in tmp_path.iterdir())


def test_intervals_are_as_wide_as_the_gaps_between_two_seeds(studied, tmp_path):
    def points(figures):
        rows = {(name, row["series"], row["label"]): row for name, rows in figures.items() for row in rows}
        # A value that is the same on every seed says nothing of an interval, and nor do a few cases.
        return {key: row for key, row in rows.items() if row["cases"] >= 100 and row["value"] not in (0, 1)}

    first = points(study.read(studied))
    second = points(study.run(out=tmp_path, games=1000, seed=1))
    gaps = []
    for key in first.keys() & second.keys():
        reaches = [(row["high"] - row["low"]) / 2 for row in (first[key], second[key])]
        gaps.append(abs(first[key]["value"] - second[key]["value"]) / max(np.hypot(*reaches), 1e-12))

    # In units of its own 95% reach, a gap is over 1 for 5% of points and over 0.5 for 33%. Points share their deals,
    # so the bounds are loose, yet intervals of half the width or of twice the width would each break one.
    assert len(gaps) > 200
    assert np.mean(np.array(gaps) > 1) < 0.15
    assert np.mean(np.array(gaps) > 0.5) > 0.15


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def interrupt(*arguments, once):
    """Runs a study, and presses Ctrl-C `once` that is true."""
    with subprocess.Popen([BINARY, "study", *arguments], preexec_fn=hear_every_signal) as running:
        while running.poll() is None and not once():
            time.sleep(0.02)
        running.send_signal(signal.SIGINT)
    assert running.returncode == -signal.SIGINT


def test_a_whole_study_replaces_another_and_nothing_else(tmp_path):
    command("study", "--out", tmp_path, "--games", 4, "--only", "lying")
    shutil.copy(tmp_path / "trust.csv", tmp_path / "my-copy.csv")
    (tmp_path / "showing.csv").write_text("name,phone\n")
    command("study", "--out", tmp_path, "--games", 4, "--vocabulary", 1)
    assert len(contents(tmp_path)) == 24 + 3 and not (tmp_path / "trust.csv").exists()
    assert (tmp_path / "showing.csv").read_text() == "name,phone\n" and (tmp_path / "my-copy.csv").exists()
    assert (tmp_path / "report.html").read_text().count("class=figure") == 24


@pytest.mark.parametrize("games", ["1000", "4000"], ids=["the same study", "another"])
def test_the_old_study_stands_until_the_new_one_is_whole(games, studied, tmp_path):
    used = shutil.copytree(studied, tmp_path / "used")
    # A twin in an empty folder shows when the first sections are done.
    twin = subprocess.Popen([BINARY, "study", "--out", tmp_path / "twin", "--games", games])
    try:
        interrupt("--out", used, "--games", games, once=(tmp_path / "twin/helpers.csv").exists)
    finally:
        twin.kill()
        twin.wait()
    assert contents(used) == contents(studied)


def test_only_adds_to_a_study_of_the_same_agent_and_settings(tmp_path):
    for sections in ("objectives", "talk", "objectives"):
        command("study", "--out", tmp_path / "apart", "--games", 8, "--only", sections)
    command("study", "--out", tmp_path / "together", "--games", 8, "--only", "objectives,talk")
    assert contents(tmp_path / "apart") == contents(tmp_path / "together")


@pytest.mark.parametrize(
    "other",
    ["--games=8", "--seed=1", "--payoff=flat", "--vocabulary=1", "--no-switching", "--fixed-seats", "thinker", "loyal"]
    + ["--temperament=spite=1"],
)
def test_only_refuses_anothers_study(other, studied, tmp_path):
    used = shutil.copytree(studied, tmp_path / "used")
    games = [] if other == "--games=8" else ["--games=1000"]
    assert "another agent" in command("study", "--out", used, "--only", "talk", *games, other, code=2).stderr
    assert contents(used) == contents(studied)


def test_a_study_that_cannot_be_written_leaves_the_old_one_whole(studied, tmp_path):
    def fill_up():
        # Room for each figure, but not for the report.
        resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000))
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    used = shutil.copytree(studied, tmp_path / "used")
    assert "cannot write" in command("study", "--out", used, "--games", 4, code=1, preexec_fn=fill_up).stderr
    assert contents(used) == contents(studied)


@pytest.mark.parametrize("name", ["report.html", "log_loss.csv"])
def test_a_file_in_the_way_is_found_before_any_game(name, tmp_path):
    shutil.copy(BOT, tmp_path / name)
    refusal = command("study", "--out", tmp_path, "--games", "1e9", code=2, timeout=120).stderr
    assert name in refusal and "holds a checkpoint" in refusal
    assert "name a folder" in command("study", "--out", tmp_path / name, "--games", "1e9", code=2, timeout=120).stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [BOT.read_bytes()]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_keeps_the_sections_that_were_finished(tmp_path):
    interrupt("--out", tmp_path, "--games", "4000", once=(tmp_path / "crowned.csv").exists)
    figures = study.read(tmp_path)
    assert figures["crowned"] and "log_loss" not in figures
    assert re.search("not finished.*calibration", (tmp_path / "report.html").read_text())


def test_what_a_bot_was_not_trained_to_do_is_not_shown_as_learned(tmp_path):
    tiny = ["--set=network.actor=[16]", "--set=network.critic=[16]", "--set=evaluation.games=40", "--samples=2e4"]
    command("train", ROOT / "configs/win.toml", "--out", tmp_path / "run", *tiny)
    flags = ["--only=strategies", "--games=8", "--talk"]
    printed = command("study", tmp_path / "run", "--out", tmp_path / "out", *flags).stderr
    report = (tmp_path / "out/report.html").read_text()
    for note in ("not trained to switch", "not trained to talk", "same cards for `duck`"):
        assert note in printed and note in re.sub("</?code>", "`", report)
    assert "learned" not in {row["series"] for row in study.read(tmp_path / "out")["payoff_table"]}


def test_the_odds_of_a_run_with_other_hands_are_measured_and_the_study_says_which(tmp_path):
    tiny = ["--set=game.hand_size=9", "--set=network.actor=[16]", "--set=evaluation.times=0", "--samples=2e4"]
    command("train", "base", "--out", tmp_path / "run", *tiny)
    flags = ["--only=objectives,calibration", "--games=20", "--hand-size=11"]
    assert "however wrong" in command("study", tmp_path / "run", "--out", tmp_path, *flags).stderr
    figures = study.read(tmp_path)
    assert figures["switch_odds"] and len(figures["calibration"]) == 50 and len(figures["log_loss"]) == 2


def test_a_map_shows_each_value_in_its_row_and_column(tmp_path):
    command("study", "--out", tmp_path, "--only", "collapse", "--games", 40)
    [table] = re.findall("<div class=map>(.*?)</div>", (tmp_path / "report.html").read_text(), re.S)
    header, *rows = table.splitlines()
    labels = re.findall("<th>([^<]*)", header)
    shown = []
    for row in rows:
        series, *values = re.findall("<t[hd] [^>]*>([^<]*)", row)
        shown += [(series, label, value) for label, value in zip(labels, values, strict=True)]
    points = study.read(tmp_path)["duck_map"]
    assert shown == [(point["series"], point["label"], f"{point['value']:.2%}") for point in points]


@pytest.mark.parametrize(("agent", "note"), [("loyal", "gives out temperaments"), ("easy", "does not start on help:0")])
def test_a_setting_that_the_study_does_not_use_is_named(agent, note, tmp_path):
    assert note in command("study", agent, "--out", tmp_path, "--only", "detection", "--games", 4).stderr
    assert note in (tmp_path / "report.html").read_text()


def test_a_searching_bot_is_studied_on_fewer_games_and_the_study_says_so(tmp_path):
    printed = command("study", "thinker", "--out", tmp_path, "--only", "detection").stderr
    assert "searches" in printed and "16 games" in printed and "16 games" in (tmp_path / "report.html").read_text()
    assert {row["games"] for row in study.read(tmp_path)["detection"]} == {16}
    with pytest.warns(UserWarning, match="16 games"):
        study.run("thinker", out=tmp_path, only=["detection"])


def test_a_searching_bot_that_is_deaf_hears_nothing(tmp_path):
    (tmp_path / "quick.toml").write_text('cards = "bot"\nsearch = { worlds = 16 }\n')
    rows = study.run(tmp_path / "quick.toml", out=tmp_path / "out", games=4, only=["talk"])["listening"]
    deaf = [row for row in rows if row["label"] == "honest / deaf"]
    assert len(deaf) == 3 and all(row["cases"] > 20 and row["value"] == 0 for row in deaf)


def test_the_smallest_study_shows_no_number_that_it_does_not_have(tmp_path):
    command("study", "--out", tmp_path, "--games", 1)
    assert not any(re.search(r"\b(nan|inf)\b", path.read_text(), re.I) for path in tmp_path.iterdir())
    assert "too few games" in (tmp_path / "report.html").read_text()
    # One deal gives no interval for a payoff, and so none for what is worked out from payoffs.
    assert all(np.isnan(row["low"]) for row in study.read(tmp_path)["alpha_rank"])


@pytest.mark.parametrize("name", ["=1+1", "<script>x"])
def test_a_name_stays_text(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(BOT, name)
    rows = study.run(name, out="out", games=1, only=["detection"])["detection"]
    assert rows[0]["agent"] == name.replace("=", "'=")
    assert "<script" not in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize("name", ["1-environment", "2-training", "3-metagame", "4-shared-pot"])
def test_a_notebook_runs_at_small_size(name, tmp_path):
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4)
    assert any("image/png" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", []))
    [cell] = [cell for cell in notebook.cells if "SCALE = 1 " in cell.source]
    cell.source = cell.source.replace("SCALE = 1 ", "SCALE = 0.01 ")
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
