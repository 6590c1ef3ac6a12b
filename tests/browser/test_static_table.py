"""The table with no server, as scripts/build-web writes it."""

import json
import os
import shutil
import time

import pytest
from conftest import ROOT, lines, zugzwang
from playwright.sync_api import expect

from .person import every_screen, remembering, wait_until

SITE = ROOT / "dist/site"
BROWSERS = ["chromium", "firefox"]
FILL_STORAGE = """() => {
    let text = "";
    for (let size = 1 << 23; size > 0; size >>= 1) {
        try {
            localStorage["another site"] = text + "x".repeat(size);
            text += "x".repeat(size);
        } catch {}
    }
}"""


def await_offline_copy(person):
    wait_until(person, lambda: person.page.evaluate("navigator.serviceWorker.controller !== null"))


@pytest.mark.parametrize("browser", BROWSERS)
def test_after_one_visit_a_game_is_played_to_the_end_with_the_network_off(person, host, browser, tmp_path):
    server = host(SITE.parent)
    ann = person("phone", browser)
    ann.page.goto(server.address + "site/")
    await_offline_copy(ann)
    server.stop()
    if browser == "chromium":
        # Firefox's BiDi has no such switch. There, the host is gone and no name can be looked up.
        ann.context.set_offline(True)
    ann.page.close()
    ann.open_tab()

    ann.open_table(server.address + "site/", ["bot:thinker", "bot:character", "bot:liar"])
    ann.await_turn()
    ann.press("Hint")
    expect(ann.find(".hand .advised")).not_to_have_count(0)
    ann.play_to("help:1")
    ann.say("objective:win")
    ann.take_turn()
    ann.await_turn()
    hand = ann.hand()
    ann.page.reload()
    ann.await_turn()
    assert ann.hand() == hand
    ann.finish()

    ann.press("Look back")
    expect(ann.find(".mistakes")).to_be_visible()
    record = json.loads(json.loads(ann.page.evaluate("localStorage['zugzwang.storedGames']"))[0]["text"])
    record = record["game"]["record"]
    [replayed] = lines(zugzwang("replay", "-", "--json", input=json.dumps(record)).stdout)
    assert replayed["outcome"] is not None
    first_card = next(move for move in record["moves"][::4] if move != {"card": None})
    assert first_card["objective"] == "help:1" and first_card["say"] == "objective:win"


@pytest.mark.parametrize("browser", BROWSERS)
def test_two_people_pass_a_device_that_opened_the_page_from_a_file(person, browser):
    ann = person("laptop", browser)
    ann.open_table((SITE / "index.html").as_uri(), ["Ben", "bot:loyal", "bot:liar"], hand_size=3)
    ann.await_turn()
    expect(ann.find("button:has-text('show my cards')")).to_be_visible()
    ann.finish()
    assert "Ben" in ann.standings()


def test_the_engine_runs_in_workers_and_nothing_offers_a_link(person, site):
    ann = person()
    ann.context.add_init_script("delete window.WebAssembly")
    requests = []
    ann.page.on("request", lambda request: requests.append(request.url))
    ann.page.goto(site)
    expect(ann.button("Pass the device")).to_be_visible()
    expect(ann.button("Play with friends")).to_have_count(0)
    ann.press("Play against bots")
    expect(ann.find("[name=place-1] option").first).to_have_text("On this device")

    ann.open_table(site).await_turn()
    ann.press("Hint")
    expect(ann.find(".hand .advised")).not_to_have_count(0)
    ann.press("Table")
    expect(ann.find("dialog")).to_contain_text("Score")
    expect(ann.find("dialog .link")).to_have_count(0)
    assert all(url.startswith((site, "blob:")) for url in requests)


def test_two_tabs_share_a_table_and_its_game_is_listed_once(person, site):
    ann = person().open_table(site, ["bot:thinker", "bot:normal", "bot:normal"], hand_size=4)
    first_tab = ann.page
    ann.open_tab()
    ann.page.goto(first_tab.url)
    ann.finish()
    expect(first_tab.locator(".dock .score")).to_be_visible()

    ann.page.goto(site + "#games")
    expect(ann.find(".past-games .door")).to_have_count(1)


def test_two_tabs_at_different_tables_come_to_rest(person, site):
    ann = person().open_table(site)
    ann.open_tab()
    # Each tab counts its seeds from the start, and a table's id is one of them.
    ann.page.add_init_script("crypto.getRandomValues(new BigUint64Array(1))")
    ann.open_table(site, seat=1).take_turn()
    ann.page.evaluate("addEventListener('storage', () => (window.storedAt = performance.now())), (window.storedAt = 0)")
    ann.page.wait_for_timeout(2000)
    ann.page.wait_for_function("performance.now() - storedAt > 2000", timeout=10_000)
    assert len(json.loads(ann.page.evaluate("localStorage['zugzwang.storedTables']"))) == 2


def test_a_table_and_a_game_of_format_1_still_open(person, site):
    stored = json.loads((ROOT / "tests/browser/storage-format-1.json").read_text())
    [table] = stored["storedTables"]
    newer = {"id": "newer", "text": table["text"].replace('"format":1', '"format":99')}
    ann = person()
    ann.context.add_init_script(remembering(**{**stored, "storedTables": [table, newer]}))
    ann.page.goto(site + "#games")
    ann.press(ann.find(".past-games .door"))
    expect(ann.find(".mistakes")).to_be_visible()
    ann.press("Replay this deal")
    ann.await_turn()
    game = json.loads(stored["storedGames"][0]["text"])
    assert ann.hand() == game["game"]["record"]["hands"][game["seat"]]

    ann.page.goto(site + "#table=newer")
    expect(ann.find(".failure")).to_contain_text("newer Zugzwang")
    ann.page.goto(site + "#table=lost")
    expect(ann.find(".failure")).to_contain_text("no such table")
    ann.page.goto(f"{site}#table={table['id']}")
    ann.await_turn()
    assert len(ann.turns()) >= len(json.loads(table["text"])["party"]["room"]["record"]["moves"]) > 0
    ann.finish()
    expect(ann.find(".score")).to_contain_text("After 1 deal:")


def test_a_table_and_a_game_of_format_2_still_open(person, site):
    ann = person()
    stored = json.loads((ROOT / "tests/browser/storage-format-2.json").read_text())
    ann.context.add_init_script(remembering(**stored))
    ann.page.goto(site)
    ann.press("Back to your table")
    ann.await_turn()
    assert ann.turns()[0].startswith("Ben: 9") and ann.standings()["Ben"] == (1, 1)
    ann.finish()
    expect(ann.button("End of the evening")).to_be_visible()
    ann.page.goto(site + "#games")
    expect(ann.find(".past-games .door")).to_have_count(2)


def test_a_browser_that_refuses_storage_says_so_and_still_plays(person, site):
    ann = person()
    ann.context.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('full'); }")
    ann.open_table(site, hand_size=3).finish()
    assert ann.page.evaluate("localStorage['zugzwang.storedTables']") is None
    expect(ann.find("#storage:visible")).to_contain_text("you lose your game")


def with_old_games(someone, site, count):
    """Stores so many finished games, and fills the rest of the browser's real storage with another site's data."""
    [game] = json.loads((ROOT / "tests/browser/storage-format-1.json").read_text())["storedGames"]
    someone.context.add_init_script(remembering(storedGames=[{**game, "id": id} for id in range(count, 0, -1)]))
    someone.page.goto(site)
    someone.page.evaluate(FILL_STORAGE)
    return someone


def stored_ids(someone):
    return [game["id"] for game in json.loads(someone.page.evaluate("localStorage['zugzwang.storedGames']"))]


@pytest.mark.parametrize("browser", BROWSERS)
def test_with_storage_full_the_oldest_games_make_way(person, site, browser):
    ann = with_old_games(person("phone", browser), site, 40)
    ann.open_table(site, hand_size=4).await_turn()
    expect(ann.find("#storage:visible")).to_contain_text("the oldest of Your games make way")
    hand = ann.hand()
    ann.page.reload()
    ann.await_turn()
    assert ann.hand() == hand
    ann.finish()
    ids = stored_ids(ann)
    assert 30 < len(ids) < 41 and ids == list(range(41, 41 - len(ids), -1))


def test_where_old_games_would_not_make_room_they_stay_and_the_page_says_so_until_there_is_some(person, site):
    ann = with_old_games(person("phone"), site, 1)
    ann.open_table(site).await_turn()
    expect(ann.find("#storage:visible")).to_contain_text("you lose your game")
    expect(ann.find(".plans")).to_be_in_viewport(ratio=1)
    assert stored_ids(ann) == [1]

    ann.page.evaluate("localStorage.removeItem('another site')")
    ann.take_turn()
    expect(ann.find("#storage")).to_be_hidden()
    ann.page.goto(site)
    ann.press("Back to your table")
    assert ann.await_turn() and len(ann.turns()) >= 4


def test_a_served_table_says_so_too_when_it_cannot_keep_the_seat(person, address):
    ann = person()
    ann.page.goto(address)
    ann.page.evaluate(FILL_STORAGE)
    ann.open_table(address).await_turn()
    expect(ann.find("#storage:visible")).to_contain_text("you lose your game")


def test_the_first_game_asks_for_lasting_storage_once(person, site):
    ann = person()
    ann.context.add_init_script("window.asked = 0; StorageManager.prototype.persist = async () => asked++ > 0")
    ann.page.goto(site)
    assert ann.page.evaluate("asked") == 0
    ann.open_table(site, hand_size=3).finish()
    assert ann.page.evaluate("asked") == 1


def test_an_offline_copy_that_cannot_be_kept_is_said_so(person, host, tmp_path):
    folder = shutil.copytree(SITE, tmp_path / "site")
    (folder / "LICENSE.txt").unlink()
    ann = person()
    ann.page.goto(host(folder).address)
    expect(ann.find("#error")).to_contain_text("will not open without a network")


def test_a_record_is_opened_and_a_bad_file_is_named(person, site, record_file, tmp_path):
    ann = person()
    (tmp_path / "notes.txt").write_text("Buy milk")
    ann.open_record(site, tmp_path / "notes.txt")
    expect(ann.find(".sheet")).to_contain_text("where a record should start")
    ann.find("input[type=file]").set_input_files(record_file)
    expect(ann.find("[name=game] option")).to_have_count(720)
    expect(ann.find(".stepper")).to_be_visible()


@every_screen
def test_a_new_version_is_offered_and_then_replaces_the_offline_copy(person, screen, host, tmp_path):
    folder = shutil.copytree(SITE, tmp_path / "site")
    server, ann = host(folder), person(screen)
    ann.open_table(server.address).await_turn()
    hand = ann.hand()
    await_offline_copy(ann)
    assert ann.find(".update").count() == 0
    for name, old, new in [("index.html", "<title>", "<title>New "), ("offline.js", '"version":"', '"version":"new')]:
        (folder / name).write_text((folder / name).read_text().replace(old, new))

    # The host's own cache goes by the second.
    os.utime(folder / "offline.js", (time.time() + 5,) * 2)
    os.utime(folder / "index.html", (time.time() + 5,) * 2)

    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ann.find(".update")).to_be_in_viewport(ratio=1)
    expect(ann.find(".plans")).to_be_in_viewport(ratio=1)
    with ann.page.expect_navigation():
        ann.press("Reload")
    assert ann.await_turn() and ann.hand() == hand
    assert "<title>New " in ann.page.evaluate("fetch('index.html').then((reply) => reply.text())")
    assert ann.find(".update").count() == 0
    assert len(ann.page.evaluate("caches.keys()")) == 1
