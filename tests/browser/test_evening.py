"""One whole evening of three phones and a bot, with all that goes wrong in one."""

from collections import Counter

import pytest
from conftest import lines, zugzwang
from playwright.sync_api import expect

from .person import finish_together, next_deal, wait_until
from .test_connections import WAKE

STAKES = {"win": 1, "help": 0.3, "duck": 0.03}
HAND_SIZE = 6


class Scorer:
    """Keeps the score by the rules, from the record of each deal."""

    def __init__(self, folder):
        self.path = folder / "game"
        self.wins, self.points = Counter(), Counter()

    def add(self, someone, taken_over=None):
        """`taken_over` has the cards that were left, for each name that came to its hand in mid-deal."""
        someone.press("Look back")
        record = someone.download_record(self.path)
        someone.press("Close")
        [replayed] = lines(zugzwang("replay", self.path, "--json").stdout)
        outcome = replayed["outcome"]
        self.wins["Duck" if outcome == "duck" else record["players"][outcome]] += 1
        self.points["Duck"] += outcome == "duck"
        for seat, name in enumerate(record["players"]):
            objective, cards, share = "win", HAND_SIZE, 1
            for move in record["moves"][seat::4]:
                move = move if isinstance(move, dict) else {"card": move}
                if "objective" in move:
                    objective, share = move["objective"], cards / HAND_SIZE
                cards -= move["card"] is not None
            share = min(share, (taken_over or {}).get(name, HAND_SIZE) / HAND_SIZE)
            kind, _, helped = objective.partition(":")
            if outcome == {"win": seat, "duck": "duck", "help": int(helped or 0)}[kind]:
                self.points[name] += STAKES[kind] * share


def test_an_evening_in_which_people_leave_arrive_vanish_and_sleep_and_the_server_restarts(person, line, tmp_path):
    server, scorer = line.server, Scorer(tmp_path)
    ann = person("small").open_table(
        server.address, ["open", "open", "bot:loyal"], hand_size=HAND_SIZE, stand_in_after=3
    )
    over_the_line = ann.invitation()
    link = over_the_line.replace(line.address, server.address)
    ben, cleo = person("phone").join(link, "Ben"), person("side").join(over_the_line, "Cleo")

    def all_are_told(words, *people):
        for each in people:
            expect(each.find(".chat-lines")).to_contain_text(words)

    ann.press(f"Deal {HAND_SIZE} cards each")
    cleo.play_to("help:0")
    ben.play_to("duck")
    ben.say("objective:win")
    finish_together(ann, ben, cleo)
    scorer.add(ann)

    # Ben leads the second deal, and then leaves. Dev comes late, and takes over.
    next_deal(ann, ben, cleo)
    ben.take_turn()
    ben.at_the_table("Ben", "Leave", "Leave")
    dev = person("small").arrive_late(link, "Dev")
    expect(dev.find(".hand .card")).not_to_have_count(0)
    cards = len(dev.hand())
    all_are_told("Ben left.", ann, cleo)
    all_are_told(f"Dev sat down, and takes over {cards} cards", ann, cleo, dev)
    finish_together(ann, cleo, dev)
    scorer.add(dev, {"Dev": cards})

    # In the third, Cleo's phone sleeps, and the server restarts.
    next_deal(dev, ann, cleo)
    cleo.await_turn()
    line.sleep()
    all_are_told("Cleo cannot be reached, so a bot stands in.", ann, dev)
    server.stop()
    expect(ann.find(".offline")).to_be_visible()
    server.start(server.port, seed=3)
    line.mend()
    cleo.page.evaluate(WAKE)
    all_are_told("Cleo is back.", ann, cleo, dev)
    finish_together(ann, cleo, dev)
    scorer.add(cleo)

    # In the last, the host vanishes.
    next_deal(cleo, dev)
    ann.page.close()
    wait_until(cleo, lambda: cleo.find(".chat-line:has-text('is now the host')").count() > 0)
    finish_together(cleo, dev)
    all_are_told("Ann cannot be reached, so a bot stands in.", cleo, dev)
    scorer.add(dev)

    ann.open_tab()
    ann.page.goto(link)
    names = ["Ann", "Ben", "Cleo", "Dev", "Finch", "Duck"]
    expected = {name: (scorer.wins[name], pytest.approx(scorer.points[name], abs=0.001)) for name in names}
    winners = [name for name in names if scorer.points[name] == max(scorer.points.values())]
    for each in (ann, cleo, dev):
        assert each.standings() == expected
        each.press("End of the evening")
        assert [name for name in names if name in each.find(".evening h2").text_content()] == winners
        story = " ".join(each.find(".highlight").all_text_contents())
        assert "Best help: " in story and "Boldest lie: " in story and "Ben turned to the Duck." in story

    for each in (dev, cleo, ann):
        each.press("Another evening")
        wait_until(each, lambda each=each: not each.is_over())
    all_are_told("A new evening begins.", ann, cleo, dev)
    assert ann.standings() == dict.fromkeys(["Ann", "Cleo", "Dev", "Finch", "Duck"], (0, 0))
