"""A table outlasts a lost reply, a closed tab and a restart."""

import shutil

from playwright.sync_api import expect

from .person import wait_until


def test_the_page_catches_up_after_a_lost_reply_and_the_card_is_played_once(person, line):
    ann = person().open_table(line.address)
    ann.await_turn()
    onlooker = person()
    onlooker.page.goto(ann.page.url.replace(line.address, line.server.address))

    line.loses_replies = True
    ann.move()
    wait_until(onlooker, lambda: len(onlooker.turns()) >= 4)
    assert ann.turns() == []
    line.cut()
    expect(ann.find(".offline")).to_be_visible()
    line.mend()
    wait_until(ann, lambda: ann.turns() == onlooker.turns())
    assert ann.await_turn() and len(ann.hand()) == 10


def test_a_move_that_never_arrived_is_said_so_and_can_be_made_again(person, line):
    ann = person().open_table(line.address)
    ann.say("play_low")
    line.cut()
    ann.move()
    expect(ann.find("#error")).to_contain_text("does not answer")
    line.mend()
    expect(ann.find(".offline")).to_be_hidden()
    ann.take_turn()
    assert "Play low, please." in ann.turns()[0]


def test_the_game_and_the_score_are_there_after_the_tab_was_closed(person, address):
    ann = person().open_table(address, hand_size=3)
    ann.finish()
    ann.press("Next deal")
    wait_until(ann, ann.is_on_turn)

    def sight():
        ann.await_turn()
        ann.press("Table")
        return ann.hand(), ann.turns(), ann.find(".standings").text_content()

    before = sight()
    ann.page.close()
    ann.open_tab()
    ann.page.goto(address)
    ann.press("Back to your table")
    assert sight() == before and "1" in before[2]


def test_after_a_restart_the_same_deal_is_replayed_against_the_same_opponents(person, serve):
    server = serve()
    ann = person().open_table(server.address, ["bot:character", "bot:easy", "bot:hard"], hand_size=4)

    def play_through():
        ann.await_turn()
        hand = ann.hand()
        ann.finish()
        ann.press("Look back")
        cards = ann.find(".open-hands .card").all_text_contents()
        opponents = [line.split(":")[0] for line in ann.find(".sides li").all_text_contents()]
        ann.press("Close")
        return hand, cards, opponents

    before = play_through()
    server.stop()
    expect(ann.find(".offline")).to_be_visible()
    server.start(server.port, seed=99)
    expect(ann.find(".offline")).to_be_hidden()
    ann.press("Replay")
    wait_until(ann, lambda: not ann.is_over())
    assert play_through() == before
    expect(ann.find(".score")).to_contain_text("A replay is not scored")


def test_a_link_to_no_table_says_so(person, address):
    ann = person()
    ann.page.goto(f"{address}#table=nothing")
    expect(ann.find(".failure")).to_contain_text("table")
    ann.press("Back to the start")
    expect(ann.button("Play with friends")).to_be_visible()


def test_a_seat_outlasts_a_start_with_another_data_file(person, serve, tmp_path):
    server = serve()
    ann = person("phone").open_table(server.address)
    ann.await_turn()
    hand, right_file = ann.hand(), server.command[-1]

    def restart(data_file):
        server.stop()
        server.command[-1] = data_file
        server.start(server.port, seed=3)

    restart(tmp_path / "wrong.sqlite")
    expect(ann.find(".failure")).to_contain_text("keeps your seat")
    restart(right_file)
    ann.take_turn()
    assert len(ann.hand()) == len(hand) - 1

    restart(tmp_path / "wrong.sqlite")
    ann.press("Back to the start")
    restart(right_file)
    ann.press("Older tables")
    ann.press("Look for your seat again")
    ann.await_turn()
    assert len(ann.hand()) == len(hand) - 1
    ann.press("Zugzwang")
    expect(ann.button("Back to your table")).to_be_visible()


def test_a_seat_outlasts_a_start_with_a_backup_from_before_it_was_taken(person, serve, tmp_path):
    server = serve()
    ann = person().open_table(server.address, ["open", "bot:normal", "bot:normal"])
    link, right_file = ann.invitation(), server.command[-1]
    server.stop()
    (tmp_path / "backup").mkdir()
    for path in tmp_path.glob("tables.sqlite*"):
        shutil.copy(path, tmp_path / "backup")
    server.start(server.port, seed=3)
    ben = person().join(link, "Ben")
    ann.press("Deal 11 cards each")
    expect(ben.find(".hand .card")).to_have_count(11)

    for data_file, sight in [(tmp_path / "backup/tables.sqlite", ".waiting-room"), (right_file, ".hand .card")]:
        server.stop()
        server.command[-1] = data_file
        server.start(server.port, seed=3)
        expect(ben.find(sight).first).to_be_visible()
        ben.page.reload()
        expect(ben.find(sight).first).to_be_visible()
