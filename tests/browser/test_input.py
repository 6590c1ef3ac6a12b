"""One tap or key is one action, and the one that Rules says."""

import pytest
from playwright.sync_api import expect

from .person import wait_until


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(someone, first, second, has_answered):
    """Two presses that are 150 ms apart by the page's clock, with the table's answer between them."""
    someone.settle()
    clock = someone.page.clock
    clock.pause_at(someone.page.evaluate("Date.now()") / 1000 + 5)
    first()
    wait_until(someone, has_answered)
    clock.run_for(150)
    second()
    clock.run_for(1000)
    clock.resume()


def own_turns(someone):
    """The person's turns, counted after a reload, so that one on its way is not missed."""
    someone.page.reload()
    someone.await_turn()
    return [turn for turn in someone.turns() if turn.startswith("Ann") and "stuck" not in turn]


def press_a_card(someone, how):
    card = someone.find(".hand .card:enabled").first
    if how == "tap":
        someone.page.touchscreen.tap(*centre(card))
    elif how == "Enter":
        card.press("Enter")
    else:
        someone.page.keyboard.press(card.get_attribute("data-rank").replace("10", "t"))


@pytest.fixture
def ann(person):
    """On a phone whose clock the test can stop."""
    ann = person("phone")
    ann.is_patient = True
    ann.page.clock.install()
    return ann


@pytest.mark.parametrize("how", ["tap", "Enter", "rank"])
def test_a_card_pressed_twice_is_one_card(ann, address, how):
    ann.open_table(address).await_turn()

    def may_play_again():
        return len(ann.turns()) == 4 and ann.find(".hand .card:enabled").count() > 0

    double_tap(ann, lambda: press_a_card(ann, how), lambda: press_a_card(ann, how), may_play_again)
    assert len(own_turns(ann)) == 1


def test_deal_tapped_twice_plays_no_card(ann, address):
    ann.page.goto(f"{address}#new=bots")
    ann.type("name", "Ann")
    deal = centre(ann.button("Deal"))
    double_tap(ann, lambda: ann.page.touchscreen.tap(*deal), lambda: press_a_card(ann, "tap"), ann.is_on_turn)
    assert own_turns(ann) == []


@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_no_second_press_of_the_same_spot_lifts_a_cover(person, address, device):
    all_four = person(device).open_table(address, ["Ben", "Cleo", "Dev"], hand_size=11)
    press_at = all_four.page.touchscreen.tap if device == "phone" else all_four.page.mouse.click
    cover = all_four.find(".uncover")

    def press_twice(target):
        spot = centre(target)
        all_four.settle()
        press_at(*spot)
        expect(cover).to_be_visible()
        all_four.settle()
        press_at(*spot)
        box = cover.bounding_box()
        assert all_four.hand() == [] and not box["y"] - 20 < spot[1] < box["y"] + box["height"] + 20

    # The highest card ends the game soon, and so brings stuck turns and the next deal too.
    picks = [0, 0, 0, 0]
    while all_four.await_turn():
        all_four.press(cover)
        cards = all_four.find(".hand .card:enabled")
        target = cards.nth(picks.pop() if picks else -1) if cards.count() else all_four.button("Go on")
        if all_four.find(".urgent").count():
            all_four.take_turn(-1)
        else:
            press_twice(target)
    press_twice(all_four.button("Next deal"))


def test_enter_pressed_twice_lifts_no_cover(person, address):
    both = person("keyboard").open_table(address, ["Ben", "bot:normal", "bot:normal"])
    both.press("I'm Ann: show my cards")
    both.key("Enter")
    expect(both.find(".dock h2")).to_have_text("Pass the device to Ben")
    both.key("Enter")
    assert both.hand() == []
    both.press("I'm Ben: show my cards")
    assert len(both.hand()) == 11


def test_keys_do_what_rules_says_wherever_the_focus_is(person, address):
    ann = person("keyboard").open_table(address)
    ann.await_turn()
    key = ann.find(".hand .card:enabled").first.get_attribute("data-rank").replace("10", "t")

    # In a window, and in the chat, they do nothing to the game.
    for opener in "psc":
        ann.key(opener)
        expect(ann.find("dialog, input:focus")).to_have_count(1)
        ann.key("h")
        ann.key(key)
        ann.key("Escape")
    expect(ann.find("[name=chat]")).to_have_value(f"h{key}")
    assert ann.turns() == [] and "Hint for" not in ann.find(".advice").text_content()

    ann.reach(ann.find(".play-to"))
    ann.key("h")
    expect(ann.find(".advice")).to_contain_text("Hint for turn 1, to win")
    ann.key(key)
    wait_until(ann, ann.turns)
    expect(ann.find(".play-to span")).to_have_text("Win")


def test_a_card_key_plays_nothing_while_a_record_is_being_read(person, address, record_file):
    ann = person("keyboard").open_table(address)
    ann.await_turn()
    ann.press("Zugzwang")
    ann.press("Open a record")
    ann.find("input[type=file]").set_input_files(record_file)
    ann.press("bot@temperament 1")
    for key in "23456789tjqka":
        ann.key(key)
    ann.press("Zugzwang")
    ann.press("Back to your table")
    assert own_turns(ann) == []
