"""Several people at one table."""

import pytest
from playwright.sync_api import expect

from .person import finish_together, next_deal

WITH_A_FRIEND = ["bot:character", "open", "bot:character"]


@pytest.mark.parametrize("device", ["laptop", "phone", "keyboard"])
@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_two_people_and_two_bots_finish_a_match_through_a_reload_and_a_lost_connection(person, line, browser, device):
    ann = person(device, browser).open_table(line.server.address, WITH_A_FRIEND, hand_size=4)
    ben = person(device, browser).join(ann.invitation(), "Ben")
    ben.is_patient = True
    ann.press("Deal 4 cards each")
    ann.say("play_low")
    ann.take_turn()
    expect(ben.find(".player:has(.name:text-is('Ann')) .bubble")).to_have_text("Play low, please.")
    ben.chat("Good luck")
    expect(ann.find(".chat-lines")).to_contain_text("Ben Good luck")

    ben.await_turn()
    before = ben.hand(), ben.turns()
    ben.page.reload()
    ben.await_turn()
    assert (ben.hand(), ben.turns()) == before and len(ben.hand()) == 4
    expect(ben.find(".chat-lines")).to_contain_text("Ben Good luck")

    ben.take_turn()
    ann.await_turn()
    line.cut()
    expect(ben.find(".offline")).to_be_visible()
    ann.take_turn()
    assert len(ben.turns()) < len(ann.turns())
    line.mend()
    expect(ben.find(".offline")).to_be_hidden()
    finish_together(ann, ben)
    assert ann.turns() == ben.turns()

    next_deal(ben, ann)
    finish_together(ann, ben)
    assert ann.standings() == ben.standings() and sum(wins for wins, _ in ann.standings().values()) == 2
    for each in (ann, ben):
        assert each.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_spectator_sees_no_hand_before_or_after_a_reload_and_may_take_an_open_seat(person, address):
    ann = person().open_table(address, WITH_A_FRIEND)
    link = ann.invitation()
    ann.press("Deal 11 cards each")
    ann.take_turn()
    ann.await_turn()

    eve = person("phone")
    eve.page.goto(link)
    for _ in range(2):
        expect(eve.find(".dock")).to_contain_text("You are watching")
        assert eve.turns() == ann.turns() and eve.hand() == []
        expect(eve.find(".chat-form")).to_have_attribute("hidden", "")
        eve.page.reload()

    eve.press("Take a seat")
    eve.type("name", "Eve")
    eve.press("Take a seat")
    expect(ann.find(".north .name")).to_have_text("Eve")
    expect(eve.find("dialog")).to_have_count(0)
    eve.press("Table")
    eve.press("Rename")
    eve.type("name", "Evelyn")
    eve.press("Rename")
    expect(ann.find(".north .name")).to_have_text("Evelyn")
    ann.take_turn()
    eve.await_turn()
    assert len(eve.hand()) == int(ann.find(".north .facts").text_content().split()[0])


def test_a_bot_stands_in_until_a_person_is_back_and_a_seat_can_move_or_be_left(person, address):
    ann = person().open_table(address, WITH_A_FRIEND)
    ben = person().join(ann.invitation(), "Ben")
    ann.press("Deal 11 cards each")
    expect(ben.find(".hand .card")).to_have_count(11)
    ben.press("Table")
    ben.press("Step away")
    expect(ann.find(".north .facts")).to_contain_text("bot stands in")
    ann.take_turn()
    ann.await_turn()
    assert ann.turns()[2].startswith("Ben:")

    seat_link = ben.page.get_by_label("Your seat's link").input_value()
    bens_phone = person("phone")
    bens_phone.page.goto(seat_link)
    bens_phone.press("I'm back")
    assert "seat=" not in bens_phone.page.url
    ann.take_turn()
    assert bens_phone.await_turn()

    bens_phone.at_the_table("Ben", "Leave", "Leave")
    expect(bens_phone.find(".dock")).to_contain_text("You are watching")
    assert bens_phone.hand() == []
    assert ann.await_turn()


def test_round_one_screen_each_hand_is_covered_between_turns(person, address):
    both = person("phone").open_table(address, ["Ben", "bot:normal", "bot:normal"], hand_size=4)

    def expect_cover(name):
        expect(both.find(".dock h2")).to_have_text(f"Pass the device to {name}")
        assert both.hand() == []
        assert "Duck" not in both.find(".plans").text_content()
        assert "Hint for" not in both.find(".advice").text_content()

    expect_cover("Ann")
    both.press("I'm Ann: show my cards")
    anns = both.hand()
    both.play_to("duck")
    both.press("Hint")
    expect(both.find(".advice")).to_contain_text("to side with the Duck")
    both.take_turn()

    expect_cover("Ben")
    both.press("I'm Ben: show my cards")
    expect(both.find(".play-to span")).to_have_text("Win")
    assert len(anns) == len(both.hand()) == 4 and both.hand() != anns
    both.page.reload()
    expect_cover("Ben")
    both.finish()
    assert [verdict.split()[0] for verdict in both.find(".verdict").all_text_contents()] == ["Ann", "Ben"]


@pytest.mark.parametrize("table", ["address", "site"])
def test_when_one_of_two_leaves_the_other_hand_stays_covered_until_its_owner_asks(person, table, request):
    both = person("phone").open_table(request.getfixturevalue(table), ["Ben", "bot:normal", "bot:normal"])
    both.press("I'm Ann: show my cards")
    both.press("Table")
    both.press("Leave")
    both.press("Leave")
    for _ in range(2):
        expect(both.find(".dock h2")).to_have_text("Pass the device to Ben")
        assert both.hand() == [] and both.find(".plans").text_content() == ""
        both.page.reload()

    both.press("I'm Ben: show my cards")
    both.take_turn()
    both.await_turn()
    assert both.hand() and both.find(".uncover").count() == 0


def test_names_and_chat_stay_text_and_fit_a_phone(person, address):
    name, words = "<img src=x id=WWWWW>", "<script>alert(1)</script><b id=bold>" + "W" * 200
    ann = person("phone").open_table(address, WITH_A_FRIEND, name=name, hand_size=2)
    ben = person("phone").join(ann.invitation(), "<b id=bold>Ben")

    def expect_text(someone, selector, text):
        expect(someone.find(selector)).to_contain_text(text)
        assert someone.find("#WWWWW, #bold, main script").count() == 0
        assert someone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    expect_text(ben, ".waiting-room h2", name)
    ann.chat(words)
    expect_text(ben, ".ticker", words)
    ann.press("Deal 2 cards each")
    ben.say("back", "back:0")
    finish_together(ann, ben)
    assert name in ben.standings()
    ben.press("Look back")
    expect_text(ben, ".sides", name)
    ben.page.goto(address)
    expect_text(ben, ".tables", name)
    ben.press("Your games")
    expect_text(ben, ".past-games", name)
