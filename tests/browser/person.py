"""Someone at the page, who does only what a person can: by mouse, by touch, or by keyboard alone."""

import json
import time

import pytest
from conftest import lines
from playwright.sync_api import expect

#: Milliseconds to wait for anything, on a machine that may be busy.
PATIENCE = 120_000
LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 375, "height": 667}
#: By device. A small phone is one under its browser's bars, upright or on its side.
PHONES = {"phone": PHONE, "small": {"width": 375, "height": 553}, "side": {"width": 667, "height": 331}}
every_screen = pytest.mark.parametrize("screen", ["small", "side", "laptop"])
#: Any of the things that mean that the table is waiting for this device.
MOVES = ".hand .card:enabled, button:text-is('Go on'):visible, button:has-text('show my cards')"
#: Which key takes the focus toward an element, or null if it has arrived.
TOWARD = """(target) => {
    if (target === document.activeElement) return null;
    const isBehind = document.activeElement.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
    return isBehind ? "Shift+Tab" : "Tab";
}"""
#: Where there is no server to take `--seed`, the page draws each seed as 64 random bits. This counts them off instead.
COUNTED_SEEDS = """{
    const draw = crypto.getRandomValues.bind(crypto);
    let seed = 0n;
    crypto.getRandomValues = (array) => (array instanceof BigUint64Array ? array.fill(++seed) : draw(array));
}"""

expect.set_options(timeout=PATIENCE)


class Person:
    def __init__(self, browser, device, is_new):
        self.device = device
        # Firefox's BiDi sends a touch, but makes no click of it.
        self.can_touch = device in PHONES and browser.browser_type.name == "chromium"
        self.context = browser.new_context(viewport=PHONES.get(device, LAPTOP), has_touch=self.can_touch)
        self.context.set_default_timeout(PATIENCE)
        self.context.add_init_script(COUNTED_SEEDS)
        if not is_new:
            self.context.add_init_script(remembering(welcomed=True, pace=0))
        self.errors = []
        # Waiting after every press would add minutes to the tests, so most people skip it.
        self.is_patient = False
        self.open_tab()

    def open_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def find(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        """The button or link with these words, in the topmost window if one is open."""
        windows = self.find("dialog[open]")
        within = windows.last if windows.count() else self.page
        return within.locator(":is(button, a, summary):visible").filter(has=self.page.get_by_text(name, exact=True))

    def settle(self):
        """Gets past the moment in which the page takes a press for the second half of a double tap."""
        if self.is_patient:
            self.page.wait_for_selector("body:not(.settling)")
        else:
            self.page.evaluate("document.body.classList.remove('settling')")

    def press(self, target):
        element = (self.button(target) if isinstance(target, str) else target).first
        expect(element).to_be_enabled()
        self.settle()
        if self.device == "keyboard":
            self.reach(element)
            self.key("Enter")
        elif self.can_touch:
            element.tap()
        else:
            element.click()

    def key(self, key):
        self.settle()
        # Firefox presses a button by key only in the window that is in front.
        self.page.bring_to_front()
        self.page.keyboard.press(key)

    def reach(self, element):
        expect(element).to_be_visible()
        self.page.bring_to_front()
        for _ in range(100):
            key = element.evaluate(TOWARD)
            if key is None:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {element}")

    def type(self, name, text):
        field = self.find(f"input[name={name}]:visible")
        if self.device == "keyboard":
            self.reach(field)
            self.page.keyboard.type(text)
        else:
            field.fill(text)

    def choose(self, name, value):
        """Sets a menu or a slider."""
        field = self.find(f"[name={name}]")
        if self.device == "keyboard":
            self.reach(field)
            is_slider = field.get_attribute("type") == "range"
            self.page.keyboard.press("Home")
            for _ in range(20):
                if field.input_value() != str(value):
                    self.page.keyboard.press("ArrowRight" if is_slider else "ArrowDown")
        elif field.get_attribute("type") == "range":
            field.fill(str(value))
        else:
            field.select_option(str(value))
        expect(field).to_have_value(str(value))

    def open_table(self, address, places=("bot:normal",) * 3, name="Ann", hand_size=11, seat=0, deals=None, **plan):
        """Each place is `open`, `bot:AGENT`, or the name of a person on this device. `plan` has what no form asks."""
        if plan:
            self.page.route("**/api/open", lambda to: to.continue_(post_data=to.request.post_data_json | plan))
        self.page.goto(address)
        self.press("Play against bots")
        self.type("name", name)
        self.choose("seat", seat)
        for player, place in enumerate(places, 1):
            is_person = place != "open" and not place.startswith("bot:")
            self.choose(f"place-{player}", "person" if is_person else place)
            if is_person:
                self.type(f"name-{player}", place)
        self.choose("hand_size", hand_size)
        if deals is not None:
            self.choose("deals", deals)
        self.press(self.find(".form-foot button"))
        expect(self.find(".stage")).to_be_visible()
        return self

    def invitation(self):
        return self.find(".waiting-room .link input").input_value()

    def join(self, link, name):
        self.page.goto(link)
        self.type("name", name)
        self.press("Take a seat")
        expect(self.find(".waiting-room .players")).to_contain_text(f"{name}you")
        return self

    def arrive_late(self, link, name, words="Take a seat"):
        self.page.goto(link)
        self.press(self.find(f".dock button:text-is('{words}')"))
        self.type("name", name)
        self.press(words)
        expect(self.find("dialog")).to_have_count(0)
        return self

    def at_the_table(self, name, *presses):
        """Presses the buttons for one player in the Table window."""
        self.press("Table")
        self.press(self.find(f"dialog .player-row:has(.name:text-is('{name}')) button:text-is('{presses[0]}')"))
        for words in presses[1:]:
            self.press(words)
        expect(self.find("dialog")).to_have_count(1)
        self.press("Close")

    def is_told(self, words):
        expect(self.find(".ticker")).to_contain_text(words)
        expect(self.find(".ticker")).to_be_in_viewport(ratio=1)

    def standings(self):
        """Each player's wins and points, by name."""
        self.press("Table")
        rows = [row.locator("td").all_text_contents() for row in self.find("dialog .standings tr:has(td)").all()]
        self.press("Close")
        return {name.removesuffix(" (out)"): (int(wins), float(points)) for name, wins, points in rows}

    def chat(self, text):
        if self.device == "keyboard":
            self.key("c")
        else:
            self.press(self.find(".ticker"))
        self.type("chat", text)
        self.key("Enter")
        expect(self.find(".chat-lines")).to_contain_text(text)
        self.key("Escape")

    def say(self, *values):
        """Chooses a remark, by the value of each button that is pressed in the window."""
        self.press(self.find(".say"))
        for value in values:
            self.press(self.find(f"dialog button[value='{value}']"))
        expect(self.find("dialog")).to_have_count(0)

    def play_to(self, objective):
        self.press(self.find(".play-to"))
        self.press(self.find(f"dialog button[value='{objective}']"))

    def hand(self):
        return self.find(".hand .card").evaluate_all("(cards) => cards.map((card) => card.dataset.rank)")

    def turns(self):
        """The log, the earliest turn first."""
        return self.find(".log li").all_text_contents()[::-1]

    def is_on_turn(self):
        return self.find(MOVES).count() > 0

    def is_over(self):
        return self.find(".dock .score").count() > 0

    def await_turn(self):
        """Returns whether there is one, or else the game is over."""
        self.page.wait_for_selector(f"{MOVES}, .dock .score")
        return not self.is_over()

    def move(self, pick=0):
        """Presses the lowest card that may be played, or the highest for -1, or goes on if stuck."""
        self.page.wait_for_selector(MOVES)
        cards = self.find(".hand .card:enabled")
        if cards.count() == 0:
            self.press("Go on")
        elif self.device == "keyboard":
            self.key(cards.nth(pick).get_attribute("data-rank").replace("10", "t"))
        else:
            self.press(cards.nth(pick))

    def take_turn(self, pick=0):
        """Moves, and waits until the table has taken the turn."""
        if self.find("button:has-text('show my cards')").count():
            self.press(self.find(".dock-notice button"))
        before = self.public_play()
        self.move(pick)
        wait_until(self, lambda: self.public_play() != before)

    def public_play(self):
        return self.turns(), self.find(".on-turn .name").all_text_contents()

    def finish(self, pick=0):
        while self.await_turn():
            self.take_turn(pick)

    def download_record(self, path):
        """Saves the game that is being looked back on, and returns its record."""
        with self.page.expect_download() as download:
            self.press("Download the record")
        download.value.save_as(path)
        [record] = lines(path.read_text())
        return record

    def open_record(self, address, path):
        self.page.goto(address)
        self.press("Open a record")
        self.find("input[type=file]").set_input_files(path)


def remembering(**memory):
    """A script that puts these in the page's memory, unless the page has put something there itself."""
    stored = {f"zugzwang.{key}": json.dumps(value) for key, value in memory.items()}
    settings = [f"localStorage['{key}'] ??= {json.dumps(text)};" for key, text in stored.items()]
    return f"if (['http:', 'file:'].includes(location.protocol)) {{ {' '.join(settings)} }}"


def wait_until(person, condition):
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition():
        assert time.monotonic() < deadline, person.page.inner_text("body")
        person.page.wait_for_timeout(30)


def finish_together(*people):
    """Each takes their turns until all of them see the end."""
    while not all(person.is_over() for person in people):
        wait_until(people[0], lambda: any(p.is_on_turn() for p in people) or all(p.is_over() for p in people))
        for person in people:
            if person.is_on_turn():
                person.take_turn()


def next_deal(*people):
    """Each leaves the ending, and the first of them deals."""
    for person in people:
        seen = person.turns()
        person.press(person.find(".dock button:is(:text-is('Next deal'), :text-is('Join the next deal'))"))
        wait_until(person, lambda person=person, seen=seen: person.turns() != seen or not person.is_over())
