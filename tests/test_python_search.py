"""Searching bots and reviews, from Python."""

import copy
import itertools
import json
import pickle

import pytest
from conftest import lines
from conftest import zugzwang as command

import zugzwang

OTHERS = ["lowest"] * 3
OPENING = {"hand": [3, 4, 5, 6, 7, 8, 9, "Q", "A", "A", "A"], "pile": [{"card": 2, "by": "duck"}]}
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.fixture
def records(tmp_path):
    zugzwang.evaluate(["random"] * 4, 2, fixed_seats=True, record=tmp_path / "games.jsonl")
    return tmp_path / "games.jsonl"


def test_a_match_with_the_thinker_is_the_commands():
    [printed] = lines(command("eval", "thinker", *OTHERS, "--games", 4, "--json").stdout)
    assert zugzwang.evaluate(["thinker", *OTHERS], 4) == printed
    assert zugzwang.evaluate([zugzwang.Bot.load("thinker"), *OTHERS], 4) == printed


def test_a_searching_bot_refuses_bare_observations_and_names_act_in():
    env = zugzwang.env()
    env.reset(seed=0)
    state = zugzwang.BatchEnv(2).reset()
    for bot in (zugzwang.Bot.load("thinker"), zugzwang.Bot.load("bot", worlds=8)):
        with pytest.raises(zugzwang.InputError, match=r"Bot\.act_in\(env\)"):
            bot.act(env.last()[0])
        with pytest.raises(zugzwang.InputError, match=r"Bot\.act_in\(env\)"):
            bot.act_batch(state.observations, state.masks)


def test_the_thinker_acts_in_a_batch_and_sometimes_overrules_its_network():
    """It leaves the network's card only for a clear gain, so the test plays until it sees one."""
    thinker = zugzwang.Bot.load("thinker", worlds=128)
    bot = zugzwang.Bot.load("bot")
    batch = zugzwang.BatchEnv(32, hand_size=9)
    for _ in range(100):
        twin = pickle.loads(pickle.dumps(thinker))
        actions = thinker.act_in(batch)
        assert twin.act_in(copy.copy(batch)).tolist() == actions.tolist()
        if (actions != bot.act_in(batch)).any():
            return
        batch.step(actions)
    pytest.fail("the thinker always played its network's card")


def test_the_thinker_acts_on_nothing_that_its_seat_cannot_see():
    env = zugzwang.env(hand_size=5)
    for seed in range(10):
        env.reset(seed=seed)
        record = env.record()
        if env.agent_selection != "player_0":
            continue
        own, *others = record["hands"]
        actions = set()
        for hands in itertools.permutations(others):
            env.reset(options={"record": {**record, "hands": [own, *hands]}})
            actions.add(zugzwang.Bot.load("thinker", worlds=32).act_in(env))
        assert len(actions) == 1


def test_a_seats_opponents_search_and_the_seed_fixes_the_episode():
    def episodes(opponent):
        table = zugzwang.SeatEnv(opponent, hand_size=5, switching=True, talk=True, temperaments="default")
        seen = []
        for seed in range(12):
            table.reset(seed=seed)
            done = False
            while not done:
                observation, _, done, _, _ = table.step(table.action_masks().argmax())
            seen.append(observation.tolist())
        return seen

    assert episodes("thinker") == episodes(zugzwang.Bot.load("thinker", seed=1)) != episodes("bot")


def test_advice_has_values_and_beliefs_and_more_worlds_narrow_it():
    bot = zugzwang.Bot.load("bot")
    assert "values" not in bot.advise(OPENING)

    def reach(advice):
        assert len(advice["beliefs"]) == 4 and advice["values"].keys() == advice["probabilities"].keys()
        return sum(high - low for value in advice["values"].values() for low, high in [value["ci95"]])

    assert reach(bot.advise(OPENING, worlds=16)) > reach(zugzwang.Bot.load("thinker").advise(OPENING))
    assert "values" not in bot.advise(OPENING)
    with pytest.raises(zugzwang.InputError, match="no network"):
        zugzwang.Bot.load("lowest").advise(OPENING, worlds=16)


def test_an_adviser_keeps_the_temperament_that_its_seed_draws(tmp_path):
    (tmp_path / "mixed.toml").write_text(
        """
        cards = "lowest"
        chooser = "schedule"
        schedule = [{ turn = 0, objective = "duck" }]
        population = [{ share = 1 }, { share = 1, spite = 1 }]
        """
    )
    chosen = set()
    for seed in range(12):
        bot = zugzwang.Bot.load(tmp_path / "mixed.toml", seed)
        [objective] = {bot.advise(OPENING)["objective"] for _ in range(8)}
        chosen.add(objective)
    assert chosen == {"win", "duck"}


def test_a_review_is_what_the_command_prints(records):
    printed = lines(command("review", records, "--seat", 2, "--worlds", 16, "--seed", 3, "--json").stdout)
    assert len(printed) == 2 and all(review["turns"] for review in printed)
    assert zugzwang.review(records, 2, worlds=16, seed=3) == printed
    assert zugzwang.review(str(records), 2, agent=zugzwang.Bot.load(worlds=16), seed=3) == printed
    record = next(zugzwang.read_records(records))
    assert zugzwang.review(record, 2, worlds=16, seed=3) == printed[0]
    assert zugzwang.review(json.dumps(record), 2, worlds=16, seed=3) == printed[0]


def test_a_game_as_one_seat_saw_it_is_reviewed_as_its_record_is(records):
    env = zugzwang.env()
    record = next(zugzwang.read_records(records))
    env.reset(options={"record": {**record, "moves": record["moves"][:12]}})
    turns = zugzwang.replay(env.record())["turns"]
    pile = next(each["pile"] for each in zugzwang.read_positions(records) if len(each["pile"]) == turns + 1)

    seen = {"seat": 1, "dealt": record["hands"][1], "pile": pile, "others_switch": False}
    assert zugzwang.review(seen, worlds=16)["turns"] == zugzwang.review(env.record(), 1, worlds=16)["turns"] != []
