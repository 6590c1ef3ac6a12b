"""What holds for a room in C and in JavaScript alike."""

import json
import re

import pytest
from conftest import ROOT, lines, zugzwang

from .doors import Refused, finish

SEATS = ["person", "loyal", "liar", "spiteful"]
CHECKPOINT = (ROOT / "checkpoints/bot.safetensors").read_bytes()


def beside(seat, **options):
    return {"seats": ["person", "loyal", seat, "lowest"], "seed": 1, **options}


BAD_OPTIONS = [
    (None, "options: invalid type: null, expected an object such as"),
    (SEATS, "options: this is a list"),
    ({}, "options: missing field `seats`"),
    ({"seats": SEATS[:3]}, "options.seats: there are 3 players; a game has 4"),
    ({"seats": SEATS, "handSize": 8}, "unknown key `handSize`; did you mean `hand_size`?"),
    ({"seats": SEATS, "hand_size": 13}, "options.hand_size: "),
    ({"seats": SEATS, "vocabulary": 3}, "options.vocabulary: "),
    ({"seats": SEATS, "seed": -1}, "options.seed: `-1` is not a count"),
    ({"seats": SEATS, "seed": 0.5}, "options.seed: `0.5` is not a count"),
    (beside("lair"), "options.seats[2]: unknown agent `lair`; did you mean `liar`?"),
    (beside(7), "options.seats[2]: invalid type: integer `7`, expected a name, or"),
    (beside({}), "options.seats[2]: give it a `checkpoint`, a `player` or both"),
    (beside({"checkpoint": CHECKPOINT, "character": "lair"}), "character: unknown opponent `lair`; did you mean"),
    (beside({"player": 'cards = "lowest"', "character": "liar"}), "has no network for `liar` to play with"),
    (beside("lowest@liar"), "has no network for `liar` to play with"),
    (beside({"players": ""}), "unknown key `players`; did you mean `player`?"),
    (beside({"checkpoint": "runs/best.safetensors"}), "give the file's bytes"),
    (beside({"checkpoint": b""}), "options.seats[2]: checkpoint: it is not a Zugzwang checkpoint"),
    (beside({"checkpoint": CHECKPOINT[:-4]}), "options.seats[2]: checkpoint: the checkpoint is cut short"),
    (beside({"player": 'cards = "bot"\nspeakr = "liar"'}), 'line 2: in `speakr = "liar"`: unknown key `speakr`'),
    (beside({"player": 'cards = "bot"', "checkpoint": CHECKPOINT}), "does not use the checkpoint that came with it"),
]


@pytest.mark.parametrize(("options", "words"), BAD_OPTIONS, ids=[words for _, words in BAD_OPTIONS])
def test_a_bad_option_or_file_is_named(door, options, words):
    with pytest.raises(Refused, match=re.escape(words)):
        door.room(options)


def test_a_refused_call_is_named_and_the_room_goes_on_unchanged(door):
    room, twin = door.room({"seats": SEATS, "seed": 2}), door.room({"seats": SEATS, "seed": 2})
    before = room.scene(0)
    card = before["legal"][0]
    too_low = next(each for each in before["hand"] if each not in before["legal"])
    calls = [
        (lambda: room.take_turn(0, {"card": "Z"}), "turn.card: `Z` is not a card"),
        (lambda: room.take_turn(0, {"objective": "duck", "card": too_low}), too_low),
        (lambda: room.take_turn(0, {"objective": "duck"}), "you must play one of"),
        (lambda: room.take_turn(0, {"crad": card}), "unknown key `crad`; did you mean `card`?"),
        (lambda: room.take_turn(0, card), "expected a turn such as"),
        (lambda: room.take_turn(0, {"card": card, "objective": "lose"}), "turn.objective: "),
        (lambda: room.take_turn(0, {"card": card, "objective": "help:0"}), "help"),
        (lambda: room.take_turn(0, {"card": card, "say": "has_aces"}), "`has_aces`"),
        (lambda: room.take_turn(0, {"card": card, "say": "hand:2,3"}), "10"),
        (lambda: room.take_turn(1, {"card": card}), "it is the turn of seat 0, not of seat 1"),
        (lambda: room.scene(4), "seat: `4` is not a seat"),
        (lambda: room.scene(-1), "seat: `-1` is not a seat"),
        (lambda: room.next_deal(9), "seat: `9` is not a seat"),
        (lambda: room.hint(0, "lose"), "objective: "),
        (lambda: room.hint(2), "not of seat 2"),
        (lambda: room.review(0), "the game is not over"),
    ]
    for call, words in calls:
        with pytest.raises(Refused, match=re.escape(words)):
            call()
        assert room.scene(0) == before
    assert finish(room) == finish(twin)
    with pytest.raises(Refused, match="the game is over"):
        room.take_turn(0, {})


def test_the_text_of_a_player_file_reads_no_path(door):
    path = ROOT / "checkpoints/bot.safetensors"
    for text in (f'cards = "{path}"', f'cards = "lowest"\nnetwork = "{path}"'):
        with pytest.raises(Refused, match="is a path, and no file is read here"):
            door.room(beside({"player": text}))


def test_the_text_of_a_player_file_starts_no_program(door, tmp_path):
    player = f'command = ["touch", "{tmp_path}/started"]'
    for seat in ({"player": player}, {"player": player, "checkpoint": CHECKPOINT}):
        with pytest.raises(Refused, match="given as text cannot start a program"):
            door.room(beside(seat))
    assert not (tmp_path / "started").exists()


def test_a_checkpoint_or_a_player_file_plays_as_the_agent_that_it_holds(door):
    def game(seat):
        room = door.room(beside(seat))
        return finish(room)["bots"][2], room.record()

    assert game({"checkpoint": CHECKPOINT, "name": "Mine"}) == ("Mine", game("bot")[1])
    liar = (ROOT / "crates/agent/players/liar.toml").read_text()
    assert game({"player": liar})[1] == game("liar")[1] != game("bot")[1]
    with_own_network = liar.replace('"bot"', '"runs/mine.safetensors"')
    assert game({"player": with_own_network, "checkpoint": CHECKPOINT})[1] == game("liar")[1]


def test_a_character_plays_with_the_network_that_it_is_given(door):
    def game(seat):
        room = door.room(beside(seat))
        return finish(room)["bots"][2], room.record()

    liar = (ROOT / "crates/agent/players/liar.toml").read_text().replace('"bot"', '"./own"')
    own = (ROOT / "tests/fixtures/2/run/best.safetensors").read_bytes()
    expected = game({"player": liar, "checkpoint": own})[1]
    assert game({"checkpoint": own, "character": "liar"}) == ("checkpoint@liar", expected)
    assert game("thinker@liar")[1] == game("liar")[1] != expected


def test_a_bot_that_was_just_trained_is_seated_with_a_word_on_what_it_cannot_do(door, tmp_path):
    zugzwang("train", ROOT / "configs/win.toml", "--samples", "3e4", "--out", tmp_path / "run")
    room = door.room(beside({"checkpoint": (tmp_path / "run/latest.safetensors").read_bytes()}))
    assert "`checkpoint` was not trained to talk, so it keeps silent" in room.warnings()
    assert finish(room)["over"]
    assert door.room({"seats": SEATS}).warnings() == []


def test_hints_and_the_review_are_those_of_the_command(door):
    room = door.room({"seats": ["person", "thinker", "liar", "loyal"], "seed": 5, "hand_size": 6})
    scene, hint = room.scene(0), room.hint(0)
    assert [each["card"] for each in hint["cards"]] == scene["legal"] and hint["card"] in scene["legal"]
    assert room.hint(0, "duck")["objective"] == "duck"
    while not scene["over"]:
        scene = room.take_turn(0, {"card": scene["legal"][-1]} if scene["legal"] else {})

    [native] = lines(zugzwang("review", "-", "--json", input=json.dumps(room.record())).stdout)
    mistakes = {turn["turn"]: turn["cost"] for turn in native["turns"] if turn["best"] != turn["played"]}
    assert mistakes
    assert {each["turn"]: each["cost"] for each in room.review(0)["mistakes"]} == pytest.approx(mistakes, abs=0.01)


def test_deals_follow_one_another_and_keep_the_score(door):
    room = door.room({"seats": SEATS, "seed": 3, "hand_size": 4})
    hand = room.scene(0)["hand"]
    score = finish(room)["score"]
    assert sum(score["wins"]) + score["duck_wins"] == 1

    assert room.replay_deal()["practice"] and room.scene(0)["hand"] == hand
    assert finish(room)["score"] == score
    public = room.next_deal()
    assert public == room.public_scene() and public["hand"] == [] and public["bots"][0] is None
    assert room.scene(0)["hand"] != hand and public["score"] == score
    assert room.next_deal(2)["bots"] == ["liar", "spiteful", None, "loyal"]


def test_without_a_seed_the_cards_are_random(door):
    assert door.room({"seats": SEATS}).record()["hands"] != door.room({"seats": SEATS}).record()["hands"]
