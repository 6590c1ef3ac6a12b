"""Finished games: the review, the list of past games, and record files."""

import re

import pytest
from conftest import lines, zugzwang
from playwright.sync_api import expect

from .person import wait_until

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def dealt(record, seat):
    return sorted(record["hands"][seat], key=RANKS.index)


def held_in_stepper(someone, seat):
    row = someone.find(".open-hands > div").nth(seat)
    return row.locator(".card:not(.spent, .on-top)").all_text_contents()


def test_the_review_is_that_of_the_command_and_counts_turns_from_one(person, serve, tmp_path):
    # On this seed the person has a hand good enough to be spoiled.
    ann = person().open_table(serve(seed=1).address, seat=2, hand_size=9)
    ann.await_turn()
    ann.say("objective:duck")
    ann.finish(pick=-1)
    log = ann.find(".log li").evaluate_all("(lines) => lines.map((line) => `${line.value} ${line.textContent}`)")
    ann.press("Look back")
    record = ann.download_record(tmp_path / "game")

    told = re.findall(r"^ +(\d+)  seat (\d) .*?plays (\w+)", zugzwang("replay", tmp_path / "game").stdout, re.M)
    told = [(str(int(turn) + 1), record["players"][int(seat)], card) for turn, seat, card in told]
    assert [re.match(r"(\d+) (\w+): (?:stuck.*?plays )?(\w+)", line).groups() for line in log[::-1]] == told
    assert "Turn 3, Ann: “I'm with the Duck.”" in ann.find(".lies").inner_text()
    assert ann.find(".open-hands .card").count() == 52

    [review] = lines(zugzwang("review", tmp_path / "game", "--seat", 2, "--json").stdout)
    expected = {
        f"Turn {turn['turn'] + 1}: {turn['played']} instead of {turn['best']} cost {100 * turn['cost']:.1f}"
        for turn in review["turns"]
        if turn["played"] != turn["best"]
    }
    expect(ann.find(".mistakes h3")).to_have_text("Mistakes by Ann")
    mistakes = ann.find(".mistakes li").all_inner_texts()
    assert expected and {line.split(" points")[0] for line in mistakes} == expected
    ann.press("Show")
    expect(ann.find(".caption")).to_contain_text(f"{mistakes[0].split(':')[0]}, Ann")


def test_the_chart_gives_the_duck_its_true_share(person, address, tmp_path):
    players = ["lowest", "bot@duck", "bot@duck", "bot@duck"]
    zugzwang("eval", *players, "--games", 1, "--fixed-seats", "--record", tmp_path / "game")
    [review] = lines(zugzwang("review", tmp_path / "game", "--seat", 0, "--json").stdout)
    shares = [at["odds"][4] for at in review["odds"]]
    assert min(shares) > 0.7

    ann = person()
    ann.open_record(address, tmp_path / "game")
    ann.press("lowest")
    expect(ann.find("svg .share")).to_have_text(["0%", "25%", "50%", "75%", "100%"])
    bottom, *_, top = (float(line.get_attribute("y1")) for line in ann.find("svg .grid").all())
    corners = ann.find("svg polygon").last.get_attribute("points").split()
    lower_edge = [float(corner.split(",")[1]) for corner in corners[: len(shares)]]
    assert [(y - top) / (bottom - top) for y in lower_edge] == pytest.approx(shares)


def test_any_game_and_seat_of_a_big_file_can_be_stepped_through_and_replayed(person, address, record_file):
    records = lines(record_file.read_text())
    record = records[-1]
    ann = person("phone")
    ann.open_record(address, record_file)
    ann.choose("game", len(records) - 1)
    wait_until(ann, lambda: all(held_in_stepper(ann, seat) == dealt(record, seat) for seat in range(4)))
    assert ann.find(".log, .mistakes").count() == 0

    left = [dealt(record, seat) for seat in range(4)]
    for turn, move in enumerate(record["moves"][:8]):
        ann.press(ann.page.get_by_label("Next turn"))
        expect(ann.find(".caption")).to_contain_text(f"Turn {turn + 1}, bot@temperament {turn % 4 + 1}")
        card = move["card"] if isinstance(move, dict) else move
        if card:
            left[turn % 4].remove(card)
        assert held_in_stepper(ann, turn % 4) == left[turn % 4]

    ann.press("bot@temperament 3")
    expect(ann.find(".mistakes h3")).to_have_text("Mistakes by bot@temperament 3")
    ann.press("Replay this deal")
    ann.await_turn()
    assert ann.hand() == dealt(record, 2) and len(ann.turns()) >= 2


def test_the_cost_of_a_bots_lies_is_said_in_words(person, address, record_file):
    games = lines(zugzwang("replay", record_file, "--json").stdout)
    game = next(index for index, game in enumerate(games) if min(game["payoffs"]) == pytest.approx(-0.001))
    ann = person()
    ann.open_record(address, record_file)
    ann.choose("game", game)
    expect(ann.find(".sides")).to_contain_text("did not get what they played for. No points. 1 lie cost 0.001 points.")


@pytest.mark.parametrize("table", ["address", "site"])
def test_under_a_formula_costs_are_in_payoff_and_the_formula_is_named(person, table, request, tmp_path):
    game = tmp_path / "game"
    options = ["--games", 1, "--hand-size", 9, "--fixed-seats", "--payoff", "formula: won - cards_left / 10"]
    zugzwang("eval", "highest", "lowest", "lowest", "lowest", *options, "--record", game)
    left = lines(zugzwang("replay", game, "--json").stdout)[0]["cards_left"][0]
    [review] = lines(zugzwang("review", game, "--json").stdout)
    worst = max(turn["cost"] for turn in review["turns"])

    ann = person("phone")
    ann.open_record(request.getfixturevalue(table), game)
    expect(ann.find(".sides li").first).to_contain_text(
        f"A payoff of {-left / 10}, by the formula won - cards_left / 10, where won = 0, cards_left = {left}."
    )
    ann.press("highest")
    expect(ann.find(".mistakes li").first).to_contain_text(f"cost {worst:.3g} in payoff")
    assert "lies cost" not in ann.find(".sides").inner_text() and "odds" not in ann.find(".mistakes").inner_text()


def test_a_file_that_is_no_record_is_refused_in_words(person, address, tmp_path):
    (tmp_path / "notes").write_text('{"hands": "none"}')
    ann = person()
    ann.open_record(address, tmp_path / "notes")
    expect(ann.find("main .warning")).to_contain_text("hands", ignore_case=True)


def test_a_past_game_is_listed_for_its_player_alone_and_its_deal_can_be_replayed(person, address):
    ann = person().open_table(address, hand_size=3, seat=1)
    ann.await_turn()
    first_hand = ann.hand()
    ann.finish()
    first_turns = ann.turns()
    ann.press("Next deal")
    wait_until(ann, lambda: not ann.is_over())
    ann.finish()

    ann.press("Zugzwang")
    ann.press("Your games")
    expect(ann.find(".past-games a")).to_have_count(2)
    ann.press(ann.find(".past-games a").last)
    expect(ann.find(".seats [aria-pressed=true]")).to_have_text("Ann")
    assert held_in_stepper(ann, 1) == first_hand
    ann.key("ArrowRight")
    expect(ann.find(".caption")).to_contain_text("Turn 1")

    stranger = person()
    stranger.page.goto(ann.page.url)
    expect(stranger.find(".failure")).to_be_visible()

    ann.press("Replay this deal")
    ann.await_turn()
    assert ann.hand() == first_hand and ann.turns()[0] == first_turns[0]
