"""The table's server, and the page in real Chromium."""

import contextlib
import http.client
import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import BINARY, ROOT, lines, zugzwang
from playwright.sync_api import expect, sync_playwright

#: Every key of a scene before the end. A new one must be checked for what it gives away.
PUBLIC = {"id", "revision", "score", "practice", "seat", "names", "bots", "offer", "opponents"}
PUBLIC |= {"hand", "opening", "turns", "legal", "objective", "objectives", "remarks", "to_move", "over", "reveal"}
#: Milliseconds to wait for a search, on a machine that may be busy.
PATIENCE = 300_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextlib.contextmanager
def serving(*arguments, seed=3, **options):
    command = [BINARY, "play", *arguments, "--port", "0", "--no-open", "--seed", str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


@pytest.fixture
def address(request):
    """A table on seed 3, or on the seed that the test gives."""
    with serving(seed=getattr(request, "param", 3)) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


def ask(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(address.split("/")[2])
    text = body if isinstance(body, str | None) else json.dumps(body)
    connection.request("GET" if body is None else "POST", f"/api/{path}", text, headers)
    response = connection.getresponse()
    return response.status, json.load(response)


def play_out(address, **request):
    """The last scene of a game in which the person plays the lowest cards."""
    scene = ask(address, "games", request)[1]
    while not scene["over"]:
        turn = {"revision": scene["revision"], "card": next(iter(scene["legal"]), None)}
        scene = ask(address, f"games/{scene['id']}/turn", turn)[1]
    return scene


def open_page(browser, address, **options):
    context = browser.new_context(**options)
    context.add_init_script("localStorage.setItem('pace', '0')")
    context.set_default_timeout(PATIENCE)
    page = context.new_page()
    page.on("pageerror", lambda error: pytest.fail(str(error)))
    page.goto(address)
    return page


def take_turn(page, pick=0):
    """Plays the lowest card, or the highest for -1, by keyboard. Returns whether the game goes on."""
    page.wait_for_selector("#hand :enabled, #go-on:visible, #reveal:visible")
    if page.is_visible("#reveal"):
        return False
    turns = page.locator("#log li").count()
    if page.is_visible("#go-on"):
        page.press("#go-on", "Enter")
    else:
        rank = page.locator("#hand :enabled").nth(pick).get_attribute("data-rank")
        page.press("#hint", rank.replace("10", "t"))
    page.wait_for_function(f"() => document.querySelectorAll('#log li').length > {turns}")
    return True


def finish(page, pick=0):
    while take_turn(page, pick):
        pass


def hint_for(page, words):
    """Waits for the hint whose heading has these words."""
    expect(page.locator("#advice h3").first).to_contain_text(words, timeout=PATIENCE)
    return page.locator("#advice")


def open_record(page, path, seat):
    page.click("#show-open")
    page.select_option("#judged", str(seat))
    page.set_input_files("#file", path)
    expect(page.locator("#findings")).to_contain_text(f"each turn of seat {seat}")
    page.wait_for_selector("#findings svg")


def test_whole_games_in_chromium_with_nothing_hidden_in_the_traffic(browser, address, tmp_path):
    page, responses = open_page(browser, address), []
    page.on("response", lambda response: responses.append((response.url, "/api/" in response.url and response.json())))
    take_turn(page)
    page.wait_for_selector("#hand :enabled")
    page.click("#hint")
    expect(page.locator("#hand .advised small").first).to_contain_text("%", timeout=PATIENCE)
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
    assert "You (seat 0): win → help North (turn 4)" in findings
    assert "Turn 4, You (seat 0): “I'm with the Duck.”" in findings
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


def test_a_hint_gives_its_reason_ties_and_beliefs_and_follows_the_objective(browser):
    with serving(seed=128) as address:
        page = open_page(browser, address)
        for _ in range(5):
            take_turn(page)
        page.click("#hint")
        advice = hint_for(page, "turn 20, to win")
        assert "odds of winning" in advice.locator(".reason").inner_text()
        assert page.locator("#hand .advised").count() > 0 and page.locator("#hand .tied").count() > 0
        beliefs = advice.locator(".belief").all_inner_texts()
        for belief, name in zip(beliefs, ["West (seat 1)", "North (seat 2)", "East (seat 3)"], strict=True):
            assert all(words in belief for words in (name, "trust", "Duck", "Likely cards"))
        assert len(re.findall(r"\d\.\d to \d", advice.locator("table").inner_text())) == 3

        def advised_odds():
            return float(page.locator("#hand .advised small").first.inner_text().strip("<>%"))

        assert advised_odds() < 20
        page.select_option("#objective", "duck")
        hint_for(page, "to side with the Duck")
        assert advised_odds() > 80
        take_turn(page)
        expect(advice).to_be_hidden()


@pytest.mark.parametrize("address", [124], indirect=True)
def test_a_hint_names_no_more_likely_cards_than_a_player_holds(browser, address):
    page = open_page(browser, address)
    for turn in (4, 8):
        take_turn(page)
        page.click("#hint")
        beliefs = hint_for(page, f"turn {turn},").locator(".belief").all()
        for player, belief in enumerate(beliefs, 1):
            assert 0 < belief.locator(".card").count() <= page.locator(f"#player-{player} .card").count()


def test_a_lost_cause_is_said_in_words_with_something_else_to_play_for(browser, address):
    page = open_page(browser, address)
    # High cards leave a player stuck, until the counts rule out a win.
    while page.locator("#advice .reason:has-text('out of reach')").count() == 0:
        assert take_turn(page, pick=-1)
        page.click("#hint")
        hint_for(page, "to win")
    assert page.locator("#hand .advised").count() == 0
    assert set(page.locator("#hand small").all_inner_texts()) <= {"0%"}
    alternative = page.locator("#advice .alternative button").first
    words = alternative.inner_text()[1:]
    alternative.click()
    hint_for(page, words)
    assert page.input_value("#objective") != "win"


# On this seed the person has a hand good enough to be spoiled.
@pytest.mark.parametrize("address", [1], indirect=True)
def test_the_review_is_that_of_the_command_and_counts_as_replay_does(browser, address, tmp_path):
    page = open_page(browser, address)
    page.click("#show-new")
    page.select_option("#opponents", label="normal")
    page.select_option("#seat", "2")
    page.click("#start")
    expect(page.locator("#log li").first).to_contain_text("East (seat 1)")
    finish(page, pick=-1)
    page.wait_for_selector("#findings svg")
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(tmp_path / "game")

    told = re.findall(r"^ +(\d+)  seat (\d) .*?plays (\w+)", zugzwang("replay", tmp_path / "game").stdout, re.M)
    log = page.eval_on_selector_all("#log li", "lines => lines.map((line) => `${line.value} ${line.textContent}`)")
    assert [re.match(r"(\d+) \w+ \(seat (\d)\): (?:stuck.*?plays )?(\w+)", line).groups() for line in log[::-1]] == told

    [review] = lines(zugzwang("review", tmp_path / "game", "--seat", 2, "--json").stdout)
    expected = {
        f"Turn {turn['turn']}: {turn['played']} instead of {turn['best']} cost {100 * turn['cost']:.1f}"
        for turn in review["turns"]
        if turn["played"] != turn["best"]
    }
    assert expected and "Your mistakes (seat 2)" in page.inner_text("#findings")
    assert {line.split(" points")[0] for line in page.locator(".mistakes li").all_inner_texts()} == expected


def test_the_chart_gives_the_duck_its_true_share(browser, address, tmp_path):
    players = ["lowest", "bot@duck", "bot@duck", "bot@duck"]
    zugzwang("eval", *players, "--games", 1, "--fixed-seats", "--record", tmp_path / "game")
    [review] = lines(zugzwang("review", tmp_path / "game", "--seat", 0, "--json").stdout)
    shares = [at["odds"][4] for at in review["odds"]]
    assert min(shares) > 0.7

    page = open_page(browser, address)
    open_record(page, tmp_path / "game", seat=0)
    assert page.locator("svg .share").all_text_contents() == ["0%", "25%", "50%", "75%", "100%"]
    bottom, *_, top = (float(line.get_attribute("y1")) for line in page.locator("svg .grid").all())
    corners = page.locator("svg polygon").last.get_attribute("points").split()
    lower_edge = [float(corner.split(",")[1]) for corner in corners[: len(shares)]]
    assert [(y - top) / (bottom - top) for y in lower_edge] == pytest.approx(shares)


def test_thinker_is_on_offer_and_plays_a_whole_game(address):
    offer = ask(address, "games", {})[1]["offer"]
    assert ask(address, "games", {"opponents": offer.index("thinker")})[1]["bots"] == [None] + ["thinker"] * 3
    with serving("thinker") as address:
        scene = play_out(address)
        assert scene["offer"].count("thinker") == 1 and scene["bots"][1] == "thinker"
        assert scene["reveal"]["outcome"] is not None


def test_a_search_in_one_tab_does_not_hold_up_another(tmp_path):
    (tmp_path / "slow.toml").write_text('cards = "bot"\nsearch = { worlds = 100000 }\n')
    with ThreadPoolExecutor() as pool, serving(tmp_path / "slow.toml") as address:
        thinking = ask(address, "games", {})[1]
        turn = {"revision": thinking["revision"], "card": thinking["legal"][0]}
        slow_turn = pool.submit(ask, address, f"games/{thinking['id']}/turn", turn)
        # Three searches of 100,000 worlds outlast a whole game against bots that do not search, many times over.
        assert play_out(address, opponents=thinking["offer"].index("normal"))["over"]
        assert not slow_turn.done()


def test_play_says_what_its_opponent_was_not_trained_to_do(tmp_path):
    tiny = ["--set=network.actor=[16]", "--set=network.critic=[16]", "--set=evaluation.games=40", "--samples=2e4"]
    zugzwang("train", ROOT / "configs/win.toml", "--out", tmp_path / "run", *tiny)
    with (tmp_path / "printed").open("w") as printed, serving(tmp_path / "run", stderr=printed):
        assert (tmp_path / "printed").read_text().count("not trained to switch") == 1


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
    for path, cause in [("review", "not over"), ("hint/help:0", "cannot help itself"), ("hint/x", "not an objective")]:
        status, reply = ask(address, f"{game}/{path}")
        assert status == 400 and cause in reply["error"]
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
