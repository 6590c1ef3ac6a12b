"""The companion for a game with real cards."""

import json

import pytest
from conftest import lines, zugzwang
from playwright.sync_api import expect

from .person import every_screen, remembering, wait_until

NAMES = ["You", "Left", "Across", "Right"]
#: The person, with 3 and 9, goes out first.
SHORT_GAME = ["2", "3", "4", "5", "6", "9"]


def kept_game(dealt, cards, **more):
    """A real game as the page stores it. The person plays first, and nobody is stuck."""
    pile = [{"card": card, "by_duck": entry == 0} for entry, card in enumerate(cards)]
    return {"seat": 0, "dealt": dealt, "names": NAMES, "objective": "win", "pile": pile, **more}


def resume(someone, address, game):
    someone.context.add_init_script(remembering(realGame=game))
    someone.page.goto(f"{address}#real")
    expect(someone.find(".status")).to_be_visible()
    return someone


def tap_in(someone, *ranks):
    for rank in ranks:
        turns = len(someone.turns())
        tap(someone, rank)
        expect(someone.find(".log li")).to_have_count(turns + 1)


def tap(someone, rank, within=".hand"):
    someone.press(someone.find(f"{within} .card[data-rank='{rank}']"))


@pytest.mark.parametrize("table", ["address", "site"])
def test_a_real_game_is_tapped_in_with_undo_hints_and_a_review(person, table, request):
    ann = person("phone")
    ann.page.goto(request.getfixturevalue(table))
    ann.press("Real game")
    for rank in ("9", "K", "3", "A"):
        tap(ann, rank, ".rank-keys")
    tap(ann, "K", ".chosen-cards")
    ann.choose("seat", 1)
    ann.type("right", "Ben")
    ann.press("Start with 3 cards each")

    status = ann.find(".status")
    expect(status).to_have_text("Which card did the Duck turn up?")
    tap(ann, "5")
    expect(status).to_have_text("What did Ben play?")
    expect(ann.find(".hand .card:disabled")).to_have_text(["2", "3", "4", "5"])
    tap(ann, "Q")
    expect(ann.find(".hand .card:enabled")).to_have_count(1)
    ann.press("Undo")
    expect(status).to_have_text("What did Ben play?")
    tap(ann, "7")
    ann.say("no_ace")
    expect(ann.find(".east .chip")).to_have_text("no Ace")

    ann.page.reload()
    expect(ann.find(".hand .advised")).to_have_count(1)
    assert ann.hand() == ["3", "9", "A"] and ann.find(".hand small").count() == 2
    ann.press("Why?")
    expect(ann.find(".advice")).to_contain_text("Hint for turn 2, to win")
    tap(ann, "9")
    expect(status).to_have_text("What did Left play?")
    ann.press("Stuck")
    tap(ann, "2")
    expect(ann.find(".west .facts")).to_have_text("3 cards · stuck")

    for turn, rank in enumerate(["4", "A", "3", "4", "5", "6"], 3):
        tap(ann, rank)
        expect(ann.find(".log li")).to_have_count(turn + 1)
    expect(status).to_have_text("Ben won.")
    expect(ann.find(".east .chip.disproved")).to_have_text("no Ace")
    ann.press("Look back")
    expect(ann.find(".mistakes")).to_contain_text("2 choices of a card")
    expect(ann.find(".odds polygon")).to_have_count(5)


@pytest.mark.parametrize("table", ["address", "site"])
def test_a_finished_game_is_in_your_games_once_with_a_download(person, table, request, tmp_path):
    address = request.getfixturevalue(table)
    ann = resume(person("phone"), address, kept_game(["9", "A"], ["2", "9", "10", "J", "Q"]))
    tap_in(ann, "A")
    # An ending that is taken back and told otherwise is still one game.
    for _ in range(2):
        turns = len(ann.turns())
        ann.press("Undo")
        expect(ann.find(".log li")).to_have_count(turns - 1)
    tap_in(ann, "K", "A")
    ann.page.reload()
    ann.press("Next game")
    expect(ann.find("form")).to_contain_text("A real game")

    ann.open_table(address, hand_size=2).finish()
    ann.press("Zugzwang")
    ann.press("Your games")
    expect(ann.find(".past-games .door")).to_have_count(2)
    ann.press(ann.find(".door:has-text('a real game')"))
    expect(ann.find("h2")).to_have_text("You won.")
    expect(ann.find(".mistakes")).to_contain_text("1 choice of a card")
    seen = ann.download_record(tmp_path / "game")
    assert [entry["card"] for entry in seen["pile"]] == ["2", "9", "10", "J", "K", "A"]
    assert "in 1 choice" in zugzwang("review", tmp_path / "game").stdout
    ann.open_record(address, tmp_path / "game")
    expect(ann.find(".sheet .warning")).to_contain_text("open it from Your games")


def test_a_game_that_was_stored_finished_is_listed_too(person, address):
    ann = resume(person(), address, kept_game(["3", "9"], SHORT_GAME, objective="duck"))
    ann.press("New")
    expect(ann.find("form")).to_contain_text("A real game")
    ann.page.goto(f"{address}#games")
    expect(ann.find(".past-games .door")).to_contain_text("You won.")


@pytest.mark.parametrize("table", ["address", "site"])
def test_a_second_tab_keeps_up(person, table, request):
    ann = resume(person(), request.getfixturevalue(table), kept_game(["3", "9"], SHORT_GAME[:2]))
    first_tab = ann.page
    ann.open_tab()
    ann.page.goto(first_tab.url)
    expect(ann.find(".log li")).to_have_count(1)
    tap_in(ann, "4", "5")
    expect(first_tab.locator(".status")).to_have_text("What did Right play?")
    ann.page = first_tab
    tap_in(ann, "6")
    assert [turn.split()[-1] for turn in ann.turns()] == SHORT_GAME[1:5]


@pytest.mark.parametrize("table", ["address", "site"])
@pytest.mark.parametrize("presses", [["7"], ["Undo"], ["New", "New game"]])
def test_a_tab_that_missed_some_cards_catches_up_and_erases_none(person, table, presses, request):
    ann = resume(person(), request.getfixturevalue(table), kept_game(["3", "9"], SHORT_GAME[:2]))
    # A tab gets no event for this, like one that slept while another was used.
    later = kept_game(["3", "9"], SHORT_GAME[:4])
    ann.page.evaluate("(text) => { localStorage['zugzwang.realGame'] = text }", json.dumps(later))
    for press in presses:
        ann.press(ann.find(".hand .card[data-rank='7']") if press == "7" else press)
    expect(ann.find("#error")).to_contain_text("another tab")
    expect(ann.find(".log li")).to_have_count(3)
    assert json.loads(ann.page.evaluate("localStorage['zugzwang.realGame']")) == later


@pytest.mark.parametrize("table", ["address", "site"])
def test_each_card_is_judged_for_the_objective_then_held(person, table, request, tmp_path):
    # Keeping the Ace wins for certain, and so is the worst card for someone who helps the next player.
    ann = resume(person(), request.getfixturevalue(table), kept_game(["9", "A"], ["5"]))
    expect(ann.find(".hand .advised")).to_have_attribute("data-rank", "9")
    tap_in(ann, "9", "10")
    ann.play_to("help:1")
    expect(ann.find(".play-to span")).to_have_text("Help Left")
    tap_in(ann, "J", "Q", "A")
    ann.press("Look back")
    expect(ann.find(".mistakes")).to_contain_text("No card was clearly better")

    seen = ann.download_record(tmp_path / "game")
    assert [entry["objective"] for entry in seen["pile"] if entry["by"] == 0] == ["win", "help:1"]
    seen["pile"][1]["objective"] = "help:1"
    [always_helping] = lines(zugzwang("review", "-", "--json", input=json.dumps(seen)).stdout)
    assert always_helping["turns"][0]["best"] == "A"


@every_screen
def test_quick_taps_on_other_keys_all_count_and_a_double_tap_is_one(person, screen, address):
    ann = resume(person(screen), address, kept_game(["2", "3", "9"], ["A", "2"]))
    ann.is_patient = True
    ann.settle()
    ann.page.clock.install()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 5)
    held = []
    ann.page.route("**/api/real_game", lambda request: held.append(request), times=1)
    for rank in "3358":
        key = ann.find(f".hand .card[data-rank='{rank}']")
        key.tap() if ann.can_touch else key.click()
    wait_until(ann, lambda: held)
    held[0].continue_()
    expect(ann.find(".log li")).to_have_count(4)
    assert [turn.split()[-1] for turn in ann.turns()] == ["2", "3", "5", "8"]


@every_screen
def test_a_mistyped_hand_is_mended_with_the_pile_kept_and_a_lost_hint_is_asked_for_again(person, screen, address):
    ann = resume(person(screen), address, kept_game(["3", "9", "Q"], SHORT_GAME[:5]))
    expect(ann.find(".hand .advised")).to_have_count(1)
    ann.press("Edit")
    tap(ann, "3", ".chosen-cards")
    tap(ann, "K", ".rank-keys")
    ann.press("Go on with 3 cards each")
    expect(ann.find("#error")).to_contain_text("3")

    ann.page.route("**/api/real_hint", lambda request: request.abort(), times=1)
    tap(ann, "Q", ".chosen-cards")
    tap(ann, "3", ".rank-keys")
    ann.press("Go on with 3 cards each")
    expect(ann.find(".hand .advised")).to_have_count(1)
    assert ann.hand() == ["9", "K"] and len(ann.turns()) == 4
    expect(ann.find(".middle")).to_contain_text("From Right")
    tap_in(ann, "9")
    expect(ann.find(".middle")).to_contain_text("From you")
