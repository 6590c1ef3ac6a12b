"""What the page tells someone who has not played before: the rules, the odds, the ending and the score."""

import re

from playwright.sync_api import expect

from .person import remembering, wait_until


def standings(someone):
    return {name: wins for name, (wins, _) in someone.standings().items()}


def test_the_rules_are_offered_on_a_first_visit_and_open_at_their_top(person, address):
    ann = person("phone", is_new=True)
    ann.page.goto(address)
    ann.press("Read the rules")
    expect(ann.find(".rules h3").first).to_be_in_viewport()
    expect(ann.find(".rules h3").last).not_to_be_in_viewport()
    rules = ann.find(".rules").inner_text()
    for words in ("you are stuck", "A turn, in order", "A lie costs", "The opponents", "Losing is normal"):
        assert words in rules
    ann.page.reload()
    ann.press("Play against bots")
    expect(ann.find(".hand-size")).to_contain_text(re.compile(r"11 cards.*hard.*1 game in 2\d"))
    expect(ann.find("form")).to_contain_text("Ten cards make a livelier table than the standard eleven.")
    expect(ann.find("[name=deals]")).to_have_value("4")
    ann.choose("hand_size", 7)
    expect(ann.find(".hand-size")).to_contain_text(re.compile(r"7 cards: friendly.*1 game in 4"))


def test_cards_land_one_by_one_and_the_hand_waits_for_them(person, address):
    ann = person(is_new=True)
    ann.context.add_init_script(remembering(welcomed=True))
    ann.page.clock.install()
    ann.open_table(address).await_turn()
    ann.settle()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 5)
    ann.move()
    wait_until(ann, ann.turns)
    seen = set()
    while not ann.is_on_turn():
        seen.add(len(ann.turns()))
        ann.page.clock.run_for(300)
    assert seen == {1, 2, 3}


def test_the_ending_says_whether_you_got_what_you_played_for_and_leaves_the_last_card_in_sight(person, address):
    ann = person("phone").open_table(address)
    ann.await_turn()
    ann.play_to("duck")
    ann.finish(pick=-1)
    expect(ann.find(".dock h2")).to_have_text("The Duck ran out first.")
    expect(ann.find(".verdict")).to_contain_text(re.compile(r"you got what you played for.*0\.03 points", re.I))
    for part in (".pile .card:last-child", ".verdict", ".dock .buttons"):
        expect(ann.find(part)).to_be_in_viewport(ratio=1)
    expect(ann.find(".score")).to_contain_text("After 1 of 4 deals: Duck\xa01 · Ann\xa00.03")

    ann.press("Replay")
    wait_until(ann, ann.is_on_turn)
    ann.finish(pick=-1)
    expect(ann.find(".verdict")).to_contain_text("you did not get what you played for. No points.")
    assert "got-it" not in ann.find(".verdict").get_attribute("class")


def test_the_score_counts_each_win_for_its_winner_as_the_seats_go_round(person, address):
    ann = person().open_table(address, hand_size=1, deals=8)
    winners = []
    for game in range(1, 5):
        wait_until(ann, lambda game=game: ann.is_on_turn() or sum(standings(ann).values()) == game)
        ann.finish()
        winners.append(ann.find(".dock h2").inner_text().split()[0].replace("You", "Ann"))
        assert all(wins == winners.count(name) for name, wins in standings(ann).items())
        ann.press("Next deal")
    assert len(set(winners)) > 1


def test_a_new_game_in_mid_game_warns_keeps_the_score_and_cancel_changes_nothing(person, address):
    ann = person().open_table(address, hand_size=3)
    ann.finish()
    score = standings(ann)
    ann.press("Next deal")
    wait_until(ann, ann.is_on_turn)
    before = ann.hand(), ann.turns()

    def fill_in_the_form():
        ann.press("Table")
        ann.press("Change the game")
        expect(ann.find(".new-game .warning")).to_contain_text("not over")
        expect(ann.find("[name=place-1]")).to_have_value("bot:normal")
        expect(ann.find("[name=hand_size]")).to_have_value("3")
        ann.choose("place-1", "bot:hard")
        ann.choose("hand_size", 5)

    fill_in_the_form()
    ann.press("Cancel")
    expect(ann.find(".table-menu [aria-pressed=true]")).to_have_text("Instant")
    ann.press("Close")
    assert (ann.hand(), ann.turns()) == before and standings(ann) == score

    fill_in_the_form()
    ann.press("Give up and deal")
    # The new cards may be pushed before the reply that closes the windows.
    expect(ann.find("dialog")).to_have_count(0)
    expect(ann.find(".hand .card")).to_have_count(5)
    assert standings(ann) == score
    ann.press("Table")
    expect(ann.find(".standings")).to_contain_text("1 deal given up")
    expect(ann.find(".table-menu .player-row").nth(1)).to_contain_text("hard")
