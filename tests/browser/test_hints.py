"""Hints at the table."""

import re

from playwright.sync_api import expect


def hint_for(someone, words):
    """Waits for the hint whose heading has these words."""
    expect(someone.find(".advice h3").first).to_contain_text(words)
    return someone.find(".advice")


def test_a_hint_gives_its_reason_ties_and_beliefs_and_follows_the_objective(person, serve):
    ann = person().open_table(serve(seed=130).address)
    ann.press("Hint")
    advice = hint_for(ann, "turn 1, to win")
    assert "odds of winning" in advice.locator(".reason").inner_text()
    assert ann.find(".hand .advised").count() > 0 and ann.find(".hand .tied").count() > 0
    for name, belief in zip(("Heron", "Wren", "Finch"), advice.locator(".belief").all_inner_texts(), strict=True):
        assert all(words in belief for words in (name, "trust", "Duck", "Likely cards"))
    playable = set(ann.find(".hand .card:enabled").evaluate_all("(cards) => cards.map((card) => card.value)"))
    assert len(re.findall(r"\d\.\d to \d|tied", advice.locator("table").inner_text())) == len(playable)

    def advised_odds():
        return float(ann.find(".hand .advised small").first.inner_text().strip("<>%"))

    assert advised_odds() < 40
    ann.play_to("duck")
    hint_for(ann, "to side with the Duck")
    assert advised_odds() > 80
    ann.take_turn()
    expect(advice).to_be_hidden()
    assert ann.find(".hand small").count() == 0


def test_a_hint_names_no_more_likely_cards_than_a_player_holds(person, serve):
    ann = person().open_table(serve(seed=124).address)
    for turn in (5, 9):
        ann.take_turn()
        ann.press("Hint")
        beliefs = hint_for(ann, f"turn {turn},").locator(".belief").all()
        for side, belief in zip(("west", "north", "east"), beliefs, strict=True):
            assert 0 < belief.locator(".card").count() <= ann.find(f".{side} .backs .card").count()


def test_a_lost_cause_is_said_in_words_with_something_else_to_play_for(person, address):
    ann = person("phone").open_table(address)
    # High cards leave a player stuck, until the counts rule out a win.
    while ann.find(".advice .reason:has-text('out of reach')").count() == 0:
        ann.take_turn(pick=-1)
        assert ann.await_turn()
        ann.press("Hint")
        hint_for(ann, "to win")
    assert ann.find(".hand .advised").count() == 0
    assert set(ann.find(".hand small").all_inner_texts()) <= {"0%"}
    alternative = ann.find(".advice .alternative button").first
    words = alternative.inner_text()
    ann.press(alternative)
    hint_for(ann, words[1:])
    expect(ann.find(".play-to span")).to_have_text(words)
