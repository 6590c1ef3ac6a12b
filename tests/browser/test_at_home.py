"""Three engines at one table, over plain HTTP under a name that is not localhost, where browsers allow a page least."""

from playwright.sync_api import expect

from .browsers import HOME
from .network import free_port
from .person import wait_until
from .webkit import webkit

MOVES = ".hand .card:enabled, .prompt .primary:not([hidden])"


def test_webkit_chromium_and_firefox_finish_a_game_and_each_rejoins(person, serve):
    port = free_port()
    address = f"http://{HOME}:{port}/"
    serve("--public-url", address, port=port)
    ann = person("small").open_table(address, ["open", "open", "bot:liar"], hand_size=4, deals=1)
    link = ann.invitation()
    ben = person("phone", "firefox").join(link, "Ben")
    with webkit(f"127.0.0.1:{port}") as cleo:
        cleo.ask("/url", url=link)
        cleo.press("dialog.welcome .dialog-head button")
        cleo.ask(cleo.find("input[name=name]") + "/value", text="Cleo")
        cleo.press(".seat-form button")
        ann.is_told("Cleo sat down.")
        assert "Chrome" not in (agent := cleo.evaluate("navigator.userAgent")) and "AppleWebKit" in agent
        assert [each.evaluate("isSecureContext") for each in (ann.page, ben.page, cleo)] == [False] * 3

        ann.press("Deal 4 cards each")
        ann.take_turn()
        ben.take_turn()
        cleo.find(".hand .card:enabled")
        hands = ann.hand(), ben.hand(), cleo.texts(".hand .card")
        cleo.ask("/url", url="about:blank")
        expect(ann.find(".status")).to_contain_text("a bot stands in for Cleo")
        cleo.ask("/url", url=address)
        cleo.press(".tables .door")
        cleo.find(".hand .card:enabled")
        for each in (ann, ben):
            each.page.reload()
            expect(each.find(".hand .card")).not_to_have_count(0)
        assert (ann.hand(), ben.hand(), cleo.texts(".hand .card")) == hands

        cleo.press(".say")
        cleo.press("dialog button[value='help_me']")
        while not ann.is_over():
            wait_until(ann, lambda: ann.is_on_turn() or ben.is_on_turn() or cleo.texts(MOVES) or ann.is_over())
            before = ann.public_play()
            if cleo.texts(MOVES):
                cleo.press(f":is({MOVES})")
                wait_until(ann, lambda before=before: ann.public_play() != before)
            for each in (ann, ben):
                if each.is_on_turn():
                    each.take_turn()

        cleo.find(".dock .score")
        expect(ben.find(".dock .score")).to_be_visible()
        assert cleo.texts(".log li")[::-1][2] == ann.turns()[2] and "Help me win!" in ann.turns()[2]
        assert cleo.texts(".dock .score") == ben.find(".dock .score").all_text_contents()
        cleo.press(".dock .buttons button:nth-child(2)")
        cleo.find(".odds svg")
