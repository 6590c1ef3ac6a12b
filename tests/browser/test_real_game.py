"""The companion for a game with real cards."""

import pytest
from playwright.sync_api import expect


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
    expect(ann.find(".advice")).to_contain_text("Hint for turn 1, to win")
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
    ann.press("Review")
    expect(ann.find(".mistakes")).to_contain_text("2 choices of a card")
    expect(ann.find(".odds polygon")).to_have_count(5)
