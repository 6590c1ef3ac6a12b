"""The search, through the commands."""

import json
import re

import pytest
from conftest import advise, lines, zugzwang

OPENING = {"card": "5", "by": "duck"}
POSITION = {"hand": ["9", "A"], "pile": [OPENING], "hand_size": 2}
BLUNDER = {"seat": 0, "dealt": ["9", "A"], "pile": [OPENING, {"card": "A", "by": 0}]}


def test_a_searching_agent_adds_values_and_beliefs_also_for_a_forced_card():
    forced, stuck = ({**POSITION, "hand": hand} for hand in (["2", "9"], ["2", "3"]))
    replies = advise("thinker", [POSITION, forced, stuck])
    assert [list(reply["values"]) for reply in replies] == [["9", "A"], ["9"], []]
    assert replies[0]["card"] == "9" and replies[0]["values"]["9"]["odds"] == replies[0]["odds"][0] == 1
    for reply in replies:
        assert sum(reply["odds"]) == pytest.approx(1)
        assert [sum(belief["cards"].values()) for belief in reply["beliefs"]] == pytest.approx([2] * 4)
        assert [sum(belief["objective"].values()) for belief in reply["beliefs"]] == pytest.approx([1] * 4)
    assert "values" not in advise("bot", [POSITION])[0]


def test_more_worlds_narrow_the_interval():
    def width(worlds):
        low, high = advise("bot", [POSITION], "--worlds", worlds)[0]["values"]["A"]["ci95"]
        return high - low

    assert 5 < width(40) / width(4000) < 15
    assert "has no network" in zugzwang("advise", "lowest", "--worlds", 8, input="", code=2).stderr


def test_a_match_of_searching_players_is_the_same_on_any_number_of_threads(tmp_path, monkeypatch):
    (tmp_path / "quick.toml").write_text("cards = 'bot'\nsearch = { worlds = 16 }")
    for threads in "13":
        monkeypatch.setenv("RAYON_NUM_THREADS", threads)
        players = ["quick.toml@temperament", "quick.toml@duck", "quick.toml@help:0", "bot"]
        zugzwang("eval", *players, "--games", 12, "--record", threads, cwd=tmp_path)
    assert (tmp_path / "1").read_text() == (tmp_path / "3").read_text()


def test_review_numbers_turns_as_replay_does(tmp_path):
    records = tmp_path / "games"
    zugzwang("eval", *["random"] * 4, "--games", 3, "--hand-size", 9, "--fixed-seats", "--record", records)
    reviews = lines(zugzwang("review", records, "--seat", 2, "--worlds", 100, "--json").stdout)
    tellings = zugzwang("replay", records).stdout.split("Game ")[1:]
    for review, telling in zip(reviews, tellings, strict=True):
        assert review["seat"] == 2 and review["turns"]
        for turn in review["turns"]:
            assert f"  {turn['turn']:2}  seat 2 plays {turn['played']}\n" in telling
            assert (turn["best"] != turn["played"]) == (turn["ci95"][0] > 0)


def test_review_tells_a_mistake_in_words():
    told = zugzwang("review", "-", input=json.dumps(BLUNDER)).stdout
    assert "1 clear mistake in 1 choice" in told and "turn  0: A instead of 9 cost" in told


def test_a_cost_is_in_payoff_under_a_formula_and_in_odds_otherwise(tmp_path):
    def reviewed(payoff):
        game = tmp_path / "game"
        options = ["--games", 1, "--seed", 1, "--hand-size", 7, "--fixed-seats", "--payoff", payoff]
        zugzwang("eval", "highest", "lowest", "lowest", "lowest", *options, "--record", game)
        [review] = lines(zugzwang("review", game, "--json").stdout)
        costs = [turn["cost"] for turn in review["turns"] if turn["cost"]]
        told = re.findall(r"cost ([\d.]+) (.*) \(", zugzwang("review", game).stdout)
        return review["unit"], costs, [float(cost) for cost, _ in told], {words for _, words in told}

    unit, odds, told, words = reviewed("commitment")
    assert (unit, words) == ("odds", {"points of odds"})
    assert told == pytest.approx([100 * cost for cost in odds], abs=0.05)
    for scale in (100, 0.0001):
        unit, costs, told, words = reviewed(f"formula: {scale} * won")
        assert (unit, words) == ("payoff", {"in payoff"}) and told == pytest.approx(costs, rel=0.005)
        assert costs[0] == pytest.approx(scale * odds[0])


def test_a_review_of_a_few_worlds_gives_only_possible_intervals(tmp_path):
    games = tmp_path / "games"
    zugzwang("eval", *["random"] * 4, "--games", 60, "--hand-size", 5, "--record", games)
    reviews = lines(zugzwang("review", games, "--worlds", 8, "--json").stdout)
    mistakes = [turn for review in reviews for turn in review["turns"] if turn["best"] != turn["played"]]
    assert mistakes
    for turn in mistakes:
        low, high = turn["ci95"]
        assert 0 < low <= turn["cost"] <= high <= 1 and low < high


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ({}, ["--seat", 1], "as seat 0 saw it"),
        ({}, ["--agent", "lowest"], "has no network"),
        ({"dealt": ["9", "K"]}, [], "pile[1]: seat 0 holds no A"),
        ({"pile": [OPENING, {"card": "2", "by": "duck"}]}, [], "is not stuck"),
        ({"pile": []}, [], "starts with the Duck's opening card"),
        ({"dealt": []}, [], "dealt: a hand of 0 cards"),
        ({"pile": [OPENING | {"objective": "duck"}]}, [], "only on its own cards"),
        ({"objectve": "duck"}, [], "did you mean `objective`?"),
    ],
)
def test_review_refuses_an_impossible_game(change, options, cause):
    assert cause in zugzwang("review", "-", *options, input=json.dumps(BLUNDER | change), code=2).stderr
