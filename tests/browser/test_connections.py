"""What stands between friends and their table: sleep, many tabs, slow lines and old browsers."""

import pytest
from playwright.sync_api import expect

from .person import every_screen, wait_until

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
NO_POPOVER = (
    "for (const name of ['popover', 'showPopover', 'hidePopover', 'togglePopover']) delete HTMLElement.prototype[name]"
)


@every_screen
def test_the_wait_for_a_sleeping_phone_runs_from_its_turn_and_is_shown_and_waking_reconnects(person, screen, line):
    ann = person(screen).open_table(line.server.address, ["open", "bot:normal", "bot:normal"], stand_in_after=5)
    ben = person(screen)
    ben.page.clock.install()
    ben.join(ann.invitation(), "Ben")
    ann.press("Deal 11 cards each")
    expect(ben.find(".hand .card")).to_have_count(11)
    # None of the page's timers runs from here on, so only waking can mend the line.
    ben.page.clock.pause_at(ben.page.evaluate("Date.now()") / 1000 + 2)
    line.sleep()
    expect(ann.find(".west .facts")).to_contain_text("away")
    ann.page.wait_for_timeout(6000)
    assert "stands in" not in ann.find(".felt").inner_text()

    ann.move()
    expect(ann.find(".status")).to_contain_text("s a bot stands in for Ben.")
    ann.is_told("Ben cannot be reached, so a bot stands in.")
    assert ann.await_turn() and ben.turns() == []
    line.mend()
    ben.page.evaluate(WAKE)
    ann.is_told("Ben is back.")
    wait_until(ben, lambda: ben.turns() == ann.turns())


@every_screen
@pytest.mark.parametrize("tables", [1, 8])
def test_eight_tabs_all_play(person, screen, address, tables):
    ann = person(screen)
    tabs = []
    for _ in range(8):
        if len(tabs) < tables:
            ann.open_table(address)
        else:
            ann.page.goto(tabs[0].url)
        assert ann.await_turn()
        tabs.append(ann.page)
        ann.open_tab()
    for ann.page in (tabs[-1], tabs[0]):
        ann.take_turn()
    if tables == 1:
        for tab in tabs:
            expect(tab.locator(".log li")).to_have_count(8)
    assert not any(tab.locator(".offline").is_visible() for tab in tabs)


def test_a_file_that_stalls_on_its_way_is_not_called_too_big(person, line, record_file):
    line.most_bytes = 200_000
    # All at once, since the server waits for half a minute.
    people = [person(screen) for screen in ("small", "side", "laptop")]
    for each in people:
        each.open_record(line.address, record_file)
    for each in people:
        expect(each.find(".sheet .warning")).to_have_text("The request took too long to arrive ")


@every_screen
def test_a_browser_with_no_popovers_plays_and_shows_an_error_above_a_window(person, screen, address):
    ann = person(screen)
    ann.context.add_init_script(NO_POPOVER)
    ann.open_table(address, hand_size=2).finish()
    ann.press("Table")
    ann.press("Rename")
    ann.type("name", "Duck")
    ann.press("Rename")
    expect(ann.find("dialog.seat #error")).to_be_in_viewport(ratio=1)


@every_screen
@pytest.mark.parametrize("table", ["address", "site"])
def test_a_browser_that_is_too_old_is_told_so(person, screen, table, request):
    ann = person(screen)
    ann.context.add_init_script("delete Array.prototype.toSorted")
    ann.page.goto(request.getfixturevalue(table))
    expect(ann.page.get_by_text("This browser is too old")).to_be_in_viewport(ratio=1)
    assert ann.find(".door").count() == 0
