"""Playing among bots: the page says what is so, in a player's words, and fits the screen."""

import json
import re
from collections import Counter

import pytest
from conftest import lines, zugzwang
from playwright.sync_api import expect

from .person import every_screen, next_deal, wait_until
from .test_looking_back import RANKS

#: The parts that are cut by the window, or have another part over their middle or a corner.
COVERED_OR_CUT = """(parts) => parts.filter((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return true;
    const spots = [[left + 8, top + 8], [(left + right) / 2, (top + bottom) / 2], [right - 8, bottom - 8]];
    return spots.some(([x, y]) => !part.contains(document.elementFromPoint(x, y)));
}).map((part) => part.className + part.textContent)"""
NEEDED = """.hand .card, .plan:visible, .status:visible, .prompt button:visible, .duck-stack .card:last-child,
    .middle figcaption, .bubble:visible, .board .plate, .dock-notice :is(h2, button, .score, .verdict)"""


@every_screen
def test_a_loyal_bot_that_helps_the_winner_scores_what_rules_says(person, screen, serve, tmp_path):
    ann = person(screen).open_table(serve(seed=1).address, ["bot:loyal"] * 3, hand_size=10, deals=1)
    ann.say("help_me")
    ann.finish()
    ann.press("Look back")
    ann.download_record(tmp_path / "game")
    ann.press("Close")
    [own_stakes] = lines(zugzwang("replay", tmp_path / "game", "--json").stdout)
    points = [ann.standings()[name][1] for name in ("Ann", "Heron", "Wren", "Finch")]
    helpers = [seat for seat, paid in enumerate(own_stakes["payoffs"]) if 0 < paid < 1]
    assert helpers
    for seat in helpers:
        assert points[seat] == pytest.approx(own_stakes["payoffs"][seat] * 0.3 / 0.7, abs=0.001)


@every_screen
def test_a_second_hand_strikes_both_at_once_and_the_bots_say_why_they_turned(person, screen, address):
    ann = person(screen).open_table(address, ["bot:loyal"] * 3)
    ann.say("hand")
    ann.take_turn()
    ann.await_turn()
    ann.press(ann.find(".say"))
    ann.press("Make up a hand…")
    ann.press(ann.find(".bluff"))
    ann.take_turn()
    expect(ann.find(".south .chip.disproved")).to_have_count(2)
    expect(ann.find(".bubble").filter(has_text="You are with the Duck. Those claims don't add up.")).to_be_visible()
    ann.press(ann.find(".south .plate"))
    expect(ann.find(".claims .disproved").first).to_contain_text("at odds with their other claims on turn 5")


@every_screen
def test_a_hint_never_seems_to_contradict_itself(person, screen, serve):
    ann = person(screen).open_table(serve(seed=130).address, hand_size=10)
    ties = 0
    for _ in range(5):
        ann.await_turn()
        ann.press("Hint")
        reason = ann.find(".advice .reason").text_content()
        for own, other in re.findall(r"([\d.]+)%, against ([\d.]+)%", reason):
            assert float(own) > float(other), reason
        odds = [float(text.strip("<>%")) for text in ann.find(".hand .card small").all_text_contents()]
        if ann.find(".advised").count():
            assert float(ann.find(".advised small").first.text_content().strip("<>%")) == max(odds)
        ties += ann.find(".hand .tied").count()
        ann.take_turn()
    assert ties > 0


@every_screen
@pytest.mark.parametrize("table", ["address", "site"])
def test_what_was_chosen_for_the_next_turn_outlasts_a_reload(person, screen, table, request):
    ann = person(screen).open_table(request.getfixturevalue(table))
    ann.play_to("help:1")
    ann.say("hand")
    ann.page.reload()
    expect(ann.find(".plan span")).to_have_text(["Help Heron", "My whole hand, truly."])
    ann.take_turn()
    assert " ".join(ann.hand()) in ann.turns()[0]
    ann.page.reload()
    expect(ann.find(".plan span")).to_have_text(["Help Heron", "Say nothing"])


@every_screen
def test_stepping_away_among_bots_says_that_the_game_waits(person, screen, address):
    ann = person(screen).open_table(address)
    ann.at_the_table("Ann", "Step away")
    expect(ann.find(".status")).to_have_text("The game waits for you.")
    ann.is_told("Ann is away, and the game waits.")


@every_screen
def test_the_ending_explains_going_out_while_helping_and_a_switch_that_came_too_late(person, screen, serve):
    # On this seed Ann can play one card at once, and the other is an Ace.
    ann = person(screen).open_table(serve(seed=9).address, ["open", "bot:normal", "bot:normal"], hand_size=2)
    ben = person(screen).join(ann.invitation(), "Ben")
    ann.press("Deal 2 cards each")
    ann.play_to("help:1")
    ann.say("objective:win")
    ann.take_turn()
    ben.take_turn()
    ben.play_to("duck")
    ann.take_turn()
    expect(ann.find(".dock h2")).to_have_text("You went out.")
    expect(ann.find(".verdict")).to_have_text(
        "You went out first, but you were playing to help Ben, and not to win. No points. 1 lie cost nothing."
    )
    expect(ben.find(".verdict").last).to_have_text(
        "You chose to side with the Duck, but had no turn left to switch on."
    )


@every_screen
@pytest.mark.parametrize("hand_size", [11, 12])
def test_nothing_that_is_needed_is_covered_or_cut(person, screen, address, hand_size):
    ann = person(screen).open_table(address, ["bot:liar", "bot:loyal", "bot:loyal"], hand_size=hand_size)
    ann.say("help_me")
    bubbles = 0
    while True:
        is_over = not ann.await_turn()
        ann.settle()
        wait_until(ann, lambda: ann.page.evaluate("document.getAnimations().length === 0"))
        assert ann.find(NEEDED).evaluate_all(COVERED_OR_CUT) == []
        assert ann.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        bubbles += ann.find(".bubble:visible").count()
        if is_over:
            break
        ann.take_turn()
    assert bubbles > 2


@every_screen
def test_talk_is_the_way_to_talk_to_the_table(person, screen, address):
    ann = person(screen).open_table(address)
    expect(ann.button("Talk")).to_have_count(1)
    ann.press("Talk")
    ann.press("Help me win!")
    ann.take_turn()
    assert "Help me win!" in ann.turns()[0]


@every_screen
def test_no_screen_counts_from_0_or_speaks_as_a_program_would(person, screen, address, tmp_path):
    ann = person(screen)
    seen = []

    def read():
        seen.append(ann.find("body").text_content())

    ann.page.goto(f"{address}#new=bots")
    expect(ann.find("form")).to_contain_text("Plain bot")
    read()
    ann.open_table(address, ["bot:bot"] * 3, hand_size=1)
    ann.press("Hint")
    expect(ann.find(".advice")).to_contain_text("Hint for turn 1,")
    read()
    ann.finish()
    ann.press("Look back")
    expect(ann.find(".mistakes")).to_contain_text("there was never more than one card to play")
    ann.key("ArrowRight")
    read()
    zugzwang("eval", *["lowest"] * 4, "--games", 4, "--hand-size", 3, "--record", tmp_path / "games")
    ann.open_record(address, tmp_path / "games")
    expect(ann.find(".sides")).to_contain_text("lowest 1")
    read()
    assert re.findall(r"(?i)turn 0|seat \d|bot: bot|\b0 choices", " ".join(seen)) == []


@every_screen
@pytest.mark.parametrize("table", ["address", "site"])
def test_a_downloaded_game_opens_and_replays_as_the_same_table(person, screen, table, request, tmp_path):
    address = request.getfixturevalue(table)
    ann = person(screen).open_table(address, ["bot:liar", "bot:character", "bot:easy"], "Zoë", hand_size=3)
    ann.finish()
    next_deal(ann)
    ann.await_turn()
    hand = ann.hand()

    def company(someone):
        someone.finish()
        bots = someone.find(".player:not(.south) .facts").all_text_contents()
        return someone.find(".board .name").all_text_contents(), [facts.split(" · ")[-1] for facts in bots]

    before = company(ann)
    ann.press("Look back")
    sides = ann.find(".sides").inner_text()
    record = ann.download_record(tmp_path / "game")
    assert record["players"] == ["Heron", "Wren", "Finch", "Zoë"]

    elsewhere = person(screen)
    elsewhere.open_record(address, tmp_path / "game")
    expect(elsewhere.find(".seats [aria-pressed=true]")).to_have_text("Zoë")
    assert elsewhere.find(".sides").inner_text() == sides
    elsewhere.press("Replay this deal")
    wait_until(elsewhere, elsewhere.is_on_turn)
    assert elsewhere.hand() == hand and company(elsewhere) == before


@pytest.fixture(scope="module")
def ten_thousand_games(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "games.jsonl"
    zugzwang("eval", "bot@temperament", "loyal", "spiteful", "liar", "--games", 10_000, "--record", path)
    assert path.stat().st_size > 8 << 20
    return path


@pytest.mark.parametrize(("screen", "table"), [("small", "address"), ("side", "site"), ("laptop", "address")])
def test_the_ten_thousand_games_of_the_manual_open(person, screen, table, request, ten_thousand_games, tmp_path):
    ann = person(screen)
    ann.open_record(request.getfixturevalue(table), ten_thousand_games)
    expect(ann.find("[name=game] option")).to_have_count(10_000)
    expect(ann.find(".stepper")).to_be_visible()
    (tmp_path / "more").write_bytes(ten_thousand_games.read_bytes() * 4)
    ann.find("input[type=file]").set_input_files(tmp_path / "more")
    expect(ann.find(".sheet .warning")).to_contain_text("over the limit of 32 MiB")


@every_screen
def test_a_forced_ending_is_certain(person, screen, address, tmp_path):
    # The second player has one card, and cannot be stuck on a 2 when the first has seen the other 2s.
    hands, top = [["2", "2", "2"], ["4", "5", "9"], ["5", "7", "9"], ["6", "9", "A"]], ["2", "3", "3"]
    rest = Counter(RANKS * 4) - Counter(sum(hands, top))
    record = {"hands": hands, "duck": [*top, *rest.elements()], "moves": list("45657A29")}
    (tmp_path / "game").write_text(json.dumps(record))
    ann = person(screen)
    ann.open_record(address, tmp_path / "game")
    ann.press("Player 1")
    ann.press("The numbers")
    expect(ann.find(".odds table tr").last).to_contain_text("Certain")
