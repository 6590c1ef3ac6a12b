"""Remarks and claims, on a phone."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from .person import PHONE

#: The buttons after the one that opens the window, and the sentence, for one remark of each kind.
REMARKS = [
    (["has_ace"], "I have an Ace."),
    (["no_ace"], "I have no Ace."),
    (["count", "count:K:2"], "I have two Kings."),
    (["none_above", "none_above:10"], "Aces aside, I have nothing above 10."),
    (["hand"], "My whole hand, truly."),
    (["any_hand", "this_hand"], "My hand is "),
    (["play_low"], "Play low, please."),
    (["play_high"], "Play high, please."),
    (["keep_below", "keep_below:9"], "Keep it under 9 for me."),
    (["help_me"], "Help me win!"),
    (["back", "back:1"], "Let's get Ben out."),
    (["objective:win"], "I'm playing to win."),
    (["objective:duck"], "I'm with the Duck."),
    (["objective:help", "objective:help:1"], "I'm helping Ben."),
    (["accuse", "accuse:1"], "Ben is with the Duck."),
]
#: Whether all of an element's text is inside its button, and the button inside the window.
IS_READABLE = """(element) => {
    const text = document.createRange();
    text.selectNodeContents(element);
    const inner = text.getBoundingClientRect();
    const outer = (element.closest("button") ?? element).getBoundingClientRect();
    const fits = inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
    return fits && outer.left >= 0 && outer.right <= innerWidth && outer.top >= 0 && outer.bottom <= innerHeight;
}"""


@pytest.fixture
def ann_and_ben(person, address):
    ann = person("phone").open_table(address, ["open", "bot:character", "bot:character"])
    ben = person("phone").join(ann.invitation(), "Ben")
    ann.press("Deal 11 cards each")
    ann.await_turn()
    return ann, ben


def test_each_kind_of_remark_takes_two_or_three_taps_and_can_be_read(ann_and_ben):
    ann, _ = ann_and_ben
    ann.play_to("help:1")
    expect(ann.find(".play-to span")).to_have_text("Help Ben")
    assert ann.find(".play-to span").evaluate(IS_READABLE)
    for taps, sentence in REMARKS:
        ann.say(*taps)
        expect(ann.find(".say span")).to_contain_text(sentence)
        assert ann.find(".say span").evaluate(IS_READABLE)


def test_every_remark_that_the_table_offers_is_within_three_taps_with_no_scrolling(ann_and_ben, address):
    ann, _ = ann_and_ben
    [table] = ann.page.evaluate("JSON.parse(localStorage['zugzwang.tables'])")
    headers = {"Zugzwang-Tokens": table["tokens"][0]}
    [scene] = ann.page.request.post(f"{address}api/tables/{table['id']}/state", headers=headers, data="null").json()[
        "scenes"
    ]
    offered = {remark["token"] for remark in scene["remarks"]}

    def values():
        buttons = ann.find("dialog button[value]")
        assert buttons.evaluate_all(f"(buttons) => buttons.every({IS_READABLE})")
        return set(buttons.evaluate_all("(buttons) => buttons.map((button) => button.value)"))

    ann.press(ann.find(".say"))
    reached = values()
    for blank in reached - offered - {"hand", "any_hand"}:
        ann.press(ann.find(f"dialog button[value='{blank}']"))
        reached |= values()
        ann.press("Back")
    assert len(offered) > 100 and offered <= reached


def test_a_ready_false_hand_takes_three_taps_and_is_the_real_one_with_a_small_change(ann_and_ben):
    ann, ben = ann_and_ben
    ann.press(ann.find(".say"))
    ann.press("Make up a hand…")
    assert ann.find("dialog button[value]").evaluate_all(f"(buttons) => buttons.every({IS_READABLE})")
    tokens = ann.find(".bluff").evaluate_all("(buttons) => buttons.map((button) => button.value)")
    offered = [token.removeprefix("hand:").split(",") for token in tokens]
    assert len(offered) >= 2
    for cards in offered:
        assert len(cards) == 10 and 1 <= (Counter(cards) - Counter(ann.hand())).total() <= 4
    ann.press(ann.find(".bluff"))
    ann.take_turn()
    expect(ben.find(".player:has(.name:text-is('Ann')) .chip:not(.disproved)")).to_have_text(" ".join(offered[0]))


def test_a_claim_shows_at_a_glance_until_a_card_disproves_it(ann_and_ben):
    ann, ben = ann_and_ben
    chips = ben.find(".player:has(.name:text-is('Ann')) .chip")
    assert "A" in ann.hand()
    ann.say("no_ace")
    ann.take_turn()
    expect(chips).to_have_text(["no Ace"])
    assert chips.get_attribute("class") == "chip"

    ben.take_turn()
    ann.await_turn()
    ann.say("hand")
    ann.take_turn(pick=-1)
    expect(chips).to_have_text(["no Ace", " ".join(ann.hand())])
    assert [chip.get_attribute("class") for chip in chips.all()] == ["chip disproved", "chip"]
    ben.press(chips)
    expect(ben.find(".claims .disproved:has-text('no Ace')").first).to_contain_text("disproved on turn 5 (A)")


def test_a_card_that_would_make_a_true_claim_a_lie_says_so(ann_and_ben):
    ann, _ = ann_and_ben
    ann.say("objective:duck")
    expect(ann.find(".say small")).to_have_text("Talk (a lie)")
    rank = ann.find(".hand .card:enabled").last.get_attribute("data-rank")
    ann.say("count", f"count:{rank}:{ann.hand().count(rank)}")
    marked = ann.find(".hand .card:has(.lie-tag)").evaluate_all("(cards) => cards.map((card) => card.dataset.rank)")
    assert set(marked) == {rank}


def test_talk_never_moves_the_hand_or_pushes_a_button_off_the_screen(person, address):
    ann = person("phone").open_table(address, ["bot:liar"] * 3)
    places = set()
    bubbles = stuck_turns = 0
    while ann.await_turn():
        places.add(tuple(ann.find(".hand").bounding_box().values()))
        bubbles += ann.find(".bubble:visible").count()
        stuck_turns += ann.button("Go on").count()
        for part in ann.find(".status, .prompt button:visible, .plan span, .bubble:visible").all():
            assert part.evaluate(IS_READABLE), part.text_content()
        assert ann.page.evaluate("document.documentElement.scrollHeight") <= PHONE["height"]
        # High cards get a player stuck.
        ann.take_turn(pick=-1)
    assert len(places) == 1 and bubbles > 0 and stuck_turns > 0
