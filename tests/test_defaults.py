"""With no option to ask for it, a number is right, and a name stays text."""

import json
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import ROOT, advise, lines
from conftest import zugzwang as command

import zugzwang
from zugzwang import plot

LOWEST = ["lowest"] * 3
#: It was trained on hands of 10, where everyone had a loyalty of 0.5 and an honesty of 0.01.
RUN = ROOT / "tests/stored/2/formula-run"


def position(cards, **more):
    hand = [2, 3, 4, 5, 6, 7, 8, 9, 10, "J", "Q", "K"][:cards]
    return {"hand": hand, "pile": [{"card": 5, "by": "duck"}], "hand_size": cards, **more}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("agent", "sizes"), [("bot", range(2, 13)), (ROOT / "tests/fixtures/2/run", {10, 11}), (RUN, {10})]
)
def test_a_network_gives_odds_only_at_the_hand_sizes_that_it_was_trained_at(agent, sizes):
    bot = zugzwang.Bot.load(agent)
    for cards in range(7, 13):
        [reply] = advise(agent, [position(cards)])
        assert reply["card"] and (reply["odds"] is not None) == (cards in sizes)

        env = zugzwang.env(hand_size=cards)
        env.reset(seed=0)
        assert (bot.odds(env.last()[0]) is not None) == (cards in sizes)
        while not env.last()[2]:
            assert cards not in sizes or bot.odds(env.last()[0]) is not None
            env.step(bot.act_in(env))
        assert set(np.isnan(zugzwang.turns([env.record()], odds=agent)["odds_duck"])) == {cards not in sizes}


def test_a_search_gives_odds_at_any_hand_size_and_a_chooser_still_switches():
    only_at_11 = ROOT / "tests/fixtures/1/run"
    assert advise(only_at_11, [position(8)], "--worlds", 256)[0]["odds"][4] < 0.3
    report = command("eval", *[f"{only_at_11}@temperament"] * 4, "--hand-size", 8, "--games", 400, "--json").stdout
    habits = json.loads(report)["players"][0]["habits"]
    assert habits["switched"]["value"] > 0 and habits["switch_odds"]["count"] == 0


def test_a_line_up_that_is_never_dealt_teaches_no_hand_size(tiny, tmp_path):
    players = 'players = ["self", "self", "self", "self"]'
    lineups = f"lineup=[{{{players}, hand_size = 9}}, {{{players}, weight = [0, 0]}}]"
    command("train", tiny, "--out", tmp_path / "run", "--samples", 2000, "--set", lineups)
    assert [reply["odds"] is None for reply in advise(tmp_path / "run", [position(9), position(11)])] == [False, True]


def temperaments(tmp_path, player, *options):
    command("eval", player, *LOWEST, "--fixed-seats", "--games", 40, "--record", tmp_path / "games.jsonl", *options)
    return [record["temperaments"][0] for record in lines((tmp_path / "games.jsonl").read_text())]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_run_draws_its_temperaments_from_the_population_that_it_was_trained_in(tiny, tmp_path):
    own = [{"loyalty": 0.5, "spite": 0, "honesty": 0.01}] * 40
    assert temperaments(tmp_path, f"{RUN}@temperament") == own
    assert {each["spite"] for each in temperaments(tmp_path, f"{RUN}@temperament", "--temperament=spite=1")} == {1}
    players = [(zugzwang.Bot.load(RUN), "temperament"), *LOWEST]
    zugzwang.evaluate(players, 40, fixed_seats=True, record=tmp_path / "python.jsonl")
    assert [record["temperaments"][0] for record in zugzwang.read_records(tmp_path / "python.jsonl")] == own

    only_in_a_lineup = "lineup.0.population=[{share = 1, spite = 0.25}]"
    command("train", tiny, "--out", tmp_path / "run", "--samples", 2000, "--set", only_in_a_lineup)
    assert {each["spite"] for each in temperaments(tmp_path, f"{tmp_path / 'run'}@temperament")} == {0.25}


@pytest.mark.parametrize(("payoff", "prize"), [("commitment", 1), ("formula: 100 * won", 100)])
def test_a_payoff_that_no_game_paid_has_the_interval_of_the_wins(payoff, prize):
    ranking = json.loads(command("rank", "lowest", "highest", "--games", 400, "--payoff", payoff, "--json").stdout)
    assert ranking["agents"][1]["payoff"] == 0
    for agent in ranking["agents"]:
        assert agent["ci95"] == pytest.approx([prize * end for end in agent["win_ci95"]])
    assert all(0 <= cell["ci95"][0] < cell["ci95"][1] for cell in ranking["cross_play"])


def test_two_agents_that_never_differed_are_not_known_to_be_equal():
    [gap] = zugzwang.rank({"one": "lowest", "its twin": "lowest"}, games=400)["differences"]
    assert [gap["value"], *gap["ci95"]] == pytest.approx([0, -0.037, 0.037], abs=1e-3)


@pytest.mark.parametrize("name", ["a\x1b[31mred", "two\nlines\r", "\x9b2J\u202e\uffff<b>$\\oops$"])
def test_a_name_stays_text_in_every_output(name, tmp_path):
    player = tmp_path / "mine.toml"
    player.write_text(f'cards = "bot"\nobjective = "duck"\nspeaker = "honest"\nname = {json.dumps(name)}')
    shutil.copy(ROOT / "checkpoints/bot.safetensors", tmp_path / name)
    texts = []
    for arguments in [
        ["eval", player, name, "bot", "bot", "--games", 8, "--hand-size", 9, "--record", "games.jsonl"],
        ["replay", "games.jsonl"],
        ["rank", player, name, "--against", player, "--games", 8, "--chart", "chart.svg"],
        ["rank", player, name, "--games", 8, "--chart", "chart.html"],
        ["study", player, "--games", 8, "--only", "detection", "--out", "."],
        ["inspect", player],
    ]:
        done = command(*arguments, cwd=tmp_path)
        texts += [done.stdout, done.stderr]
    texts.append(command("inspect", f"./{name}.missing", code=2).stderr)
    assert "two\n" not in texts[0] + texts[4]

    plot.ranking(zugzwang.rank({name: "lowest"}, games=8)).figure.savefig(tmp_path / "plot.svg")
    for file in ("chart.svg", "plot.svg"):
        ElementTree.parse(tmp_path / file)
    texts += [(tmp_path / file).read_text() for file in ("chart.svg", "chart.html", "report.html", "detection.csv")]
    assert not set("".join(texts)) & set("\x1b\x9b\u202e\uffff")
    assert json.loads(command("inspect", player, "--json").stdout)["name"] == name


@pytest.mark.parametrize("end", ["\r", "\r\n"])
def test_any_line_end_serves_and_is_counted(end, tmp_path):
    text = end.join([json.dumps(position(11)), "", json.dumps(position(11)), "{"])
    replies = lines(command("advise", "bot", input=text, code=2).stdout)
    assert replies[0] == replies[1] and replies[2]["error"].startswith("line 4:")

    record = (ROOT / "tests/fixtures/1/games.jsonl").read_text().splitlines()[0]
    (tmp_path / "games.jsonl").write_bytes(end.join([record, record, "{}"]).encode())
    assert "line 3" in command("replay", tmp_path / "games.jsonl", code=2).stderr


def test_an_unknown_key_gets_the_keys_on_offer_and_a_guess_only_for_a_slip(tmp_path):
    def refusal(setting):
        return command("train", "--set", setting, "--out", tmp_path / "run", code=2).stderr

    assert "use one of game.hand_size, game.payoff, game.switching, game.talk" in refusal("game.decks=2")
    assert "did you mean `game.talk`? Use one of game.hand_size" in refusal("game.tlak=true")
    (tmp_path / "mine.toml").write_text('cards = "bot"\ntemperature = 0.5')
    assert "`temperature`; use one of name, cards" in command("inspect", tmp_path / "mine.toml", code=2).stderr
