"""People come and go. What is theirs stays theirs, and everyone is told."""

import pytest
from playwright.sync_api import expect

from .person import every_screen, finish_together, next_deal, wait_until

WITH_A_FRIEND = ["open", "bot:normal", "bot:normal"]
#: The box in which each part of an element's text is drawn, against the nearest one that clips it.
IS_WHOLE = """(name) => {
    const text = document.createRange();
    text.selectNodeContents(name);
    const inner = text.getBoundingClientRect();
    return [name.closest(".plate"), name.closest(".player"), document.body].every((outer) => {
        const { left, right, top } = outer.getBoundingClientRect();
        return inner.left >= left - 1 && inner.right <= right + 1 && inner.top >= top - 2;
    });
}"""


def two_friends(person, screen, address, **options):
    ann = person(screen).open_table(address, WITH_A_FRIEND, **options)
    link = ann.invitation()
    ben = person(screen).join(link, "Ben")
    ann.press(ann.find(".start button"))
    return ann, ben, link


@every_screen
def test_a_latecomer_is_told_what_they_take_over_and_gets_none_of_the_leavers_past(person, screen, address):
    # With one card, whoever can play first wins.
    ann, ben, link = two_friends(person, screen, address, hand_size=1, deals=0)
    finish_together(ann, ben)
    while ben.standings()["Ben"][0] < 2:
        next_deal(ann, ben)
        finish_together(ann, ben)
    ann.press("Table")
    ann.press("Change the game")
    ann.choose("hand_size", 12)
    ann.press("Deal")
    expect(ann.find("dialog")).to_have_count(0)
    ben.press("Join the next deal")
    wait_until(ann, lambda: ann.is_on_turn() or ben.is_on_turn())
    if ann.is_on_turn():
        ann.take_turn()
    ben.play_to("duck")
    ben.say("objective:win")
    ben.take_turn()
    ben.at_the_table("Ben", "Leave", "Leave")
    ann.is_told("Ben left.")

    eve = person(screen)
    eve.page.goto(link)
    eve.press("Take a seat")
    expect(eve.find("dialog")).to_contain_text("You start by playing to win")
    eve.type("name", "Eve")
    eve.press("Take a seat")
    for each in (ann, eve):
        each.is_told("Eve sat down, and takes over")
    expect(eve.find(".play-to span")).to_have_text("Win")
    assert eve.find(".south .chip").count() == 0
    score = eve.standings()
    assert score["Ben"] == (2, 2) and score["Eve"] == (0, 0)

    finish_together(ann, eve)
    expect(eve.find(".verdict")).to_have_text(
        "You played to win, but the Duck won: you did not get what you played for. No points."
    )
    eve.press("Look back")
    expect(eve.find(".lies")).to_contain_text("Ben: “I'm playing to win.”")
    assert "Eve" not in eve.find(".lies").inner_text()


@every_screen
def test_when_the_host_closes_the_tab_someone_who_is_there_can_free_the_seat_and_deal(person, screen, address):
    ann = person(screen).open_table(address, WITH_A_FRIEND, stand_in_after=1)
    ben = person(screen).join(ann.invitation(), "Ben")
    ann.page.close()
    ben.is_told("Ben is now the host.")
    ben.at_the_table("Ann", "Remove", "Remove")
    ben.press("Deal 11 cards each")
    assert ben.await_turn()


@every_screen
@pytest.mark.parametrize("others", [["Ben", "Cleo", "Dev"], ["bot:normal"] * 3], ids=["people", "bots"])
def test_at_a_full_table_a_newcomer_asks_for_a_seat_and_gets_it_between_deals(person, screen, address, others):
    ann = person(screen).open_table(address, others, hand_size=2)
    eve = person(screen)
    eve.page.goto(ann.page.url)
    expect(eve.find(".dock")).to_contain_text("The table is full")
    eve.arrive_late(ann.page.url, "Eve", "Ask for a seat")
    ann.is_told("Eve asks for a seat.")
    eve.chat("Me next")

    sitter = "Dev" if "Dev" in others else "Finch (bot)"
    ann.at_the_table("Eve", "Give a seat", sitter)
    expect(eve.find(".dock")).to_contain_text("You have a seat from the next deal on.")
    assert eve.hand() == []
    ann.finish()
    next_deal(ann)
    eve.press("Join the next deal")
    expect(eve.find(".south .name")).to_have_text("Eve")
    assert {"Eve", sitter.split()[0]} <= set(eve.standings())


@every_screen
def test_a_seat_that_moves_takes_its_games_along_and_leaves_no_hand_behind(person, screen, address):
    ann = person(screen).open_table(address, hand_size=3)
    ann.finish()
    next_deal(ann)
    ann.await_turn()
    hand = ann.hand()
    ann.press("Table")
    link = ann.page.get_by_label("Your seat's link").input_value()
    ann.press("Close")

    elsewhere = person(screen)
    elsewhere.page.goto(link)
    assert elsewhere.await_turn() and elsewhere.hand() == hand
    ann.is_told("Ann moved to another device.")
    expect(ann.find(".dock")).to_contain_text("You are watching")
    assert ann.hand() == []
    elsewhere.press("Zugzwang")
    elsewhere.press("Your games")
    expect(elsewhere.find(".past-games .door")).to_have_count(1)
    ann.page.goto(link)
    expect(ann.find(".failure")).to_contain_text("has been used")


@every_screen
def test_each_sees_the_ending_and_can_look_back_though_a_friend_has_dealt_again(person, screen, address):
    ann, ben, _ = two_friends(person, screen, address, hand_size=3)
    finish_together(ann, ben)
    ending, turns = ben.find(".verdict").inner_text(), ben.turns()
    next_deal(ann)
    for _ in range(2):
        expect(ben.button("Join the next deal")).to_be_in_viewport(ratio=1)
        assert (ben.find(".verdict").inner_text(), ben.turns()) == (ending, turns)
        ben.page.reload()
    ben.press("Join the next deal")
    assert ben.await_turn()
    ben.page.reload()
    assert ben.await_turn()
    ben.press("Table")
    ben.press("Look back")
    expect(ben.find(".sides")).to_contain_text(ending)


@every_screen
def test_everyone_is_told_of_a_stand_in_a_deal_given_up_a_replay_a_new_host_and_a_removal(person, screen, address):
    ann = person(screen).open_table(address, ["open", "open", "bot:normal"], hand_size=3)
    ben, cleo = (person(screen).join(ann.invitation(), name) for name in ("Ben", "Cleo"))
    ann.press("Deal 3 cards each")

    def all_are_told(words):
        for each in (ann, ben, cleo):
            each.is_told(words)

    ann.at_the_table("Cleo", "Let a bot play")
    all_are_told("A bot stands in for Cleo.")
    cleo.press("I'm back")
    all_are_told("Cleo is back.")
    for words in ("Table", "Change the game", "Give up and deal"):
        ann.press(words)
    all_are_told("Ann gave up the deal, and nobody won it.")
    expect(ann.find("dialog")).to_have_count(0)
    finish_together(ann, ben, cleo)
    ben.press("Replay")
    all_are_told("Ben dealt the same cards again, for no points.")
    ann.at_the_table("Ann", "Leave", "Leave")
    all_are_told("Ann left. Heron plays the open seat. Ben is now the host.")
    ben.at_the_table("Cleo", "Remove", "Remove")
    all_are_told("Cleo was removed by the host.")


@every_screen
def test_names_are_whole_and_count_by_whole_characters(person, screen, address):
    names = ["Christopher Abernathy"[:20], "Christopher Abernat2", "عبد الرحمن بن محمد", "Eighteen letters + 🇳🇴"]
    ann = person(screen).open_table(address, names[1:], name=names[0])
    assert ann.find(".board .name").all_text_contents() == names
    assert ann.find(".board .name").evaluate_all(f"(names) => names.every({IS_WHOLE})")
    assert ann.find(".north .name").evaluate("(name) => getComputedStyle(name).direction") == "rtl"

    # In a sentence, the card that follows an Arabic name is drawn after it too.
    for _ in range(3):
        ann.take_turn()
    if screen != "laptop":
        ann.press("Log")
    ann.press("Turns")
    left_of = """(line, words) => {
        const range = document.createRange();
        range.setStart(line.firstChild, line.firstChild.data.indexOf(words));
        range.setEnd(line.firstChild, range.startOffset + 1);
        return range.getBoundingClientRect().left;
    }"""
    line = ann.find(".log li").first
    assert line.evaluate(left_of, "ع") < line.evaluate(left_of, line.text_content().split()[-1])


@every_screen
def test_a_name_that_would_mislead_is_refused(person, screen, address):
    ann = person(screen).open_table(address, WITH_A_FRIEND)
    eve = person(screen)
    eve.page.goto(ann.invitation())
    for name, cause in [
        ("\u200b", "shows as nothing"),
        ("Ann\u200b", "already called"),
        ("Duck", "the name Duck"),
        ("You", "the name You"),
        ("🇳🇴" * 21, "this has 21"),
    ]:
        eve.type("name", name)
        eve.press("Take a seat")
        expect(eve.find("#error")).to_contain_text(cause)
    assert "sat down" not in ann.find(".chat-lines").text_content()


@every_screen
def test_round_one_screen_chat_is_signed_by_its_writer(person, screen, address):
    both = person(screen).open_table(address, ["Ben", "bot:normal", "bot:normal"])
    for name in ("Ann", "Ben"):
        both.take_turn()
        both.chat("Beat that")
        both.is_told(f"{name} Beat that")
    both.press(both.find(".ticker"))
    both.choose("writer", 0)
    both.type("chat", "I will")
    both.press("Send")
    expect(both.find(".chat-lines")).to_contain_text("Ann I will")
