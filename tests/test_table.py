"""The table's server, and the page in real Chromium."""

import contextlib
import http.client
import json
import os
import shutil
import subprocess

import pytest
from conftest import BINARY, lines, zugzwang
from playwright.sync_api import expect, sync_playwright

#: Every key of a scene before the end. A new one must be checked for what it gives away.
PUBLIC = {"id", "revision", "score", "practice", "seat", "names", "bots", "offer", "opponents"}
PUBLIC |= {"hand", "opening", "turns", "legal", "objective", "objectives", "remarks", "to_move", "over", "reveal"}
#: Milliseconds to wait for a search, on a machine that may be busy.
PATIENCE = 300_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextlib.contextmanager
def serving(*arguments, **options):
    command = [BINARY, "play", *arguments, "--port", "0", "--no-open", "--seed", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@pytest.fixture
def address():
    with serving() as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


def ask(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(address.split("/")[2])
    text = body if isinstance(body, str | None) else json.dumps(body)
    connection.request(
        "GET" if body is None else "POST", f"/api/{path}", text, headers
    )
    response = connection.getresponse()
    return response.status, json.load(response)


def open_page(browser, address, **options):
    context = browser.new_context(**options)
    context.add_init_script("localStorage.setItem('pace', '0')")
    page = context.new_page()
    page.on("pageerror", lambda error: pytest.fail(str(error)))
    page.goto(address)
    return page


def take_turn(page):
    """Plays the lowest card by keyboard. Returns whether the game goes on."""
    page.wait_for_selector("#hand :enabled, #go-on:visible, #reveal:visible")
    if page.is_visible("#reveal"):
        return False
    turns = page.locator("#log li").count()
    if page.is_visible("#go-on"):
        page.press("#go-on", "Enter")
    else:
        page.press("#hint", page.get_attribute("#hand :enabled", "data-rank").replace("10", "t"))
    page.wait_for_function(f"() => document.querySelectorAll('#log li').length > {turns}")
    return True


def finish(page):
    while take_turn(page):
        pass


def test_whole_games_in_chromium_with_nothing_hidden_in_the_traffic(browser, address, tmp_path):
    page, responses = open_page(browser, address), []
    page.on("response", lambda response: responses.append((response.url, "/api/" in response.url and response.json())))
    take_turn(page)
    page.wait_for_selector("#hand :enabled")
    page.click("#hint")
    expect(page.locator("#hand .advised small").first).to_contain_text("%")
    page.select_option("#objective", "help:2")
    page.select_option("#say", "objective:duck")
    take_turn(page)
    page.wait_for_selector("#hand :enabled, #go-on:visible")
    hand = page.inner_text("#hand")
    page.reload()
    expect(page.locator("#objective")).to_have_value("help:2")
    assert page.inner_text("#hand") == hand
    finish(page)

    expect(page.locator("#findings polygon")).to_have_count(5, timeout=PATIENCE)
    findings = page.inner_text("#findings")
    assert "You: win → help North (turn 5)" in findings and "Turn 5, You: “I'm with the Duck.”" in findings
    assert page.locator("#findings .card").count() == 52
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(tmp_path / "game")
    [record] = lines((tmp_path / "game").read_text())
    assert lines(zugzwang("replay", tmp_path / "game", "--json").stdout)[0]["outcome"] is not None

    assert all(url.startswith((address, "blob:")) for url, _ in responses)
    scenes = [body for url, body in responses if body and "/hint" not in url and "/review" not in url]
    assert len(scenes) > 5 and all(set(scene) == PUBLIC for scene in scenes)
    assert [scene["reveal"] is None for scene in scenes] == [True] * (len(scenes) - 1) + [False]
    for scene in scenes:
        assert all(set(turn) == {"seat", "card", "by_duck", "says"} for turn in scene["turns"])
        played = [turn["card"] for turn in scene["turns"] if turn["seat"] == 0 and not turn["by_duck"]]
        assert sorted(scene["hand"] + played) == sorted(record["hands"][0])

    page.click("#same-deal")
    expect(page.locator("#hand button")).to_have_text(record["hands"][0])
    finish(page)
    expect(page.locator("#score")).to_contain_text("of 1")
    page.click("#next-deal")
    expect(page.locator("#seat")).to_have_value("3")
    finish(page)
    expect(page.locator("#score")).to_contain_text("of 2")

    page.click("#show-open")
    page.set_input_files("#file", tmp_path / "game")
    expect(page.locator("#findings")).to_contain_text("Seat 0: win → help seat 2")


def test_two_tabs_are_two_games_even_when_one_is_a_copy(browser, address):
    page = open_page(browser, address)
    page.wait_for_selector("#hand button")
    with page.expect_popup() as popup:
        page.evaluate("() => void window.open(location.href)")
    popup.value.wait_for_selector("#hand button")
    assert len({tab.evaluate("() => sessionStorage.game") for tab in (page, popup.value)}) == 2


def test_a_phone_fits_the_table_and_a_name_stays_text(browser, tiny, tmp_path):
    zugzwang("train", tiny, "--out", tmp_path / "run")
    name = "<img src=x onerror=alert(1)>"
    shutil.move(tmp_path / "run" / "best.safetensors", tmp_path / name)
    with serving(name, cwd=tmp_path) as address:
        page = open_page(browser, address, viewport={"width": 360, "height": 740})
        expect(page.locator("#player-1")).to_contain_text(name)
        finish(page)
        assert page.locator("img").count() == 0
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 360


def test_an_illegal_or_repeated_move_is_refused_and_changes_nothing(address):
    scene = ask(address, "games", {})[1]
    game, turn = f"games/{scene['id']}", {"revision": scene["revision"], "card": scene["legal"][0]}
    illegal = next(card for card in "23456789JQKA" if card not in scene["legal"])
    for wrong, cause in [
        ({"card": illegal, "objective": "duck"}, "it may play"),
        ({"card": None}, "you must play"),
        ({"objective": "help:0"}, "cannot help itself"),
        ({"say": "none_above:K"}, "claims nothing"),
    ]:
        status, reply = ask(address, f"{game}/turn", {**turn, **wrong})
        assert status == 400 and cause in reply["error"]
        assert ask(address, game) == (200, scene)
    after = ask(address, f"{game}/turn", turn)
    assert after[0] == 200 and ask(address, f"{game}/turn", turn)[0] == 409 and ask(address, game) == after


def test_foreign_sites_large_requests_and_endless_games_are_kept_out(address):
    assert address.startswith("http://127.0.0.1:")
    for headers in [
        {"Host": "example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ]:
        assert ask(address, "games", {}, **headers)[0] == 403
    assert ask(address, "games", {}, Origin=address.rstrip("/"))[0] == 200
    assert ask(address, "games", " " * ((1 << 20) + 1))[0] == 413
    games = [ask(address, "games", {})[1]["id"] for _ in range(257)]
    assert [ask(address, f"games/{game}")[0] for game in games[:2]] == [404, 200]
