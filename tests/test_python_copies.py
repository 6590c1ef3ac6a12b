"""Every Python object copies and pickles, and a copy holds content, never the name of a file."""

import copy
import io
import json
import pickle
import shutil

import numpy as np
import pytest
from conftest import ROOT

import zugzwang
from zugzwang import sweep

FIXTURES = ROOT / "tests/fixtures/1"
STORED = ROOT / "tests/stored/1"
METAGAME = {"switching": True, "talk": True, "temperaments": "default"}
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def repickle(value):
    return pickle.loads(pickle.dumps(value))


each_way = pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, repickle])


def lowest(observations, masks):
    return masks.argmax(axis=1)


def half_for_all(standing, outcome):
    return 0.5


def transcript(env, bot, steps):
    """All that `env` returns in so many steps by `bot`, through as many games as that takes."""
    seen = []
    for _ in range(steps):
        result = env.step(bot.act_in(env))
        if isinstance(env, zugzwang.BatchEnv):
            seen.append([array.tolist() for array in vars(result).values() if array is not None])
        elif isinstance(env, zugzwang.SeatEnv):
            info = {**result[4], "action_mask": result[4]["action_mask"].tolist()}
            seen.append([result[0].tolist(), *result[1:4], info])
            if result[2]:
                env.reset()
        else:
            seen.append([env.record(), dict(env.rewards), copy.deepcopy(env.infos)])
            if not env.agents:
                env.reset()
    return seen


@each_way
@pytest.mark.parametrize("steps", [0, 1, 2, 150])
@pytest.mark.parametrize(
    "make",
    [
        lambda: zugzwang.BatchEnv(20),
        lambda: zugzwang.BatchEnv(20, hand_size=3, **METAGAME),
        lambda: zugzwang.env(payoff=half_for_all, **METAGAME),
        lambda: zugzwang.SeatEnv(["liar", zugzwang.Bot.load("random"), zugzwang.Policy(lowest, 275)], **METAGAME),
        lambda: zugzwang.SeatEnv("liar", vocabulary=1, **METAGAME),
    ],
    ids=["batch", "metagame batch", "aec", "seat", "seat in vocabulary 1"],
)
def test_copies_of_an_environment_and_a_bot_go_on_alike_and_apart(make, steps, duplicate):
    env = make()
    env.reset(seed=5)
    bot = zugzwang.Bot.load("bot", seed=1)
    transcript(env, bot, steps)
    assert transcript(duplicate(env), duplicate(bot), 150) == transcript(env, bot, 150)


@each_way
def test_an_ended_episode_is_still_ended_in_a_copy(duplicate):
    table = zugzwang.SeatEnv()
    table.reset(seed=0)
    table.step(table.action_masks().argmin())
    assert not duplicate(table).action_masks().any()

    env = zugzwang.env(payoff=half_for_all)
    env.reset(seed=0)
    while not env.last()[2]:
        env.step(env.last()[0]["action_mask"].argmax())
    assert duplicate(env).record()["payoffs"] == [0.5] * 4


@pytest.mark.parametrize("agent", ["run", "run/best.safetensors", "player.toml"])
def test_a_pickle_holds_the_weights_and_not_their_file(agent, tmp_path):
    shutil.copytree(FIXTURES / "run", tmp_path / "run")
    shutil.copy(FIXTURES / "player.toml", tmp_path)
    bot = zugzwang.Bot.load(tmp_path / agent)
    table = zugzwang.SeatEnv(tmp_path / agent, **METAGAME)
    table.reset(seed=0)
    pickled = pickle.dumps((bot, table))
    shutil.copy(ROOT / "checkpoints/bot.safetensors", tmp_path / "run/best.safetensors")

    bot_again, table_again = pickle.loads(pickled)
    env = zugzwang.env()
    env.reset(seed=0)
    observation = env.last()[0]
    assert bot_again.describe() == bot.describe()
    assert bot_again.odds(observation).tolist() == bot.odds(observation).tolist()
    assert bot_again.odds(observation).tolist() != zugzwang.Bot.load(tmp_path / agent).odds(observation).tolist()
    assert transcript(table_again, bot_again, 100) == transcript(table, bot, 100)


@each_way
def test_results_and_errors_copy(duplicate, tmp_path):
    state = zugzwang.BatchEnv(3).reset()
    assert all(np.array_equal(vars(duplicate(state))[name], array) for name, array in vars(state).items())
    cell = sweep.Cell({"seed": 1}, tmp_path, {"samples": 5})
    assert duplicate(cell) == cell
    for games in (10**9, "many"):
        with pytest.raises(zugzwang.InputError) as raised:
            zugzwang.BatchEnv(games)
        twin = duplicate(raised.value)
        assert type(twin) is raised.type and str(twin) == str(raised.value)


@each_way
@pytest.mark.parametrize("read", [zugzwang.read_records, zugzwang.read_positions])
def test_a_copy_of_a_reader_holds_the_rest_of_its_file(read, duplicate, tmp_path):
    file = tmp_path / "games.jsonl"
    zugzwang.evaluate(["lowest"] * 4, 40, record=file)
    first, *rest = read(file)
    with file.open("a") as damaged:
        damaged.write("{}")

    reader = read(file)
    assert next(reader) == first
    twin = duplicate(reader)
    file.write_text("")
    for each in (twin, reader):
        assert [next(each) for _ in rest] == rest
        with pytest.raises(zugzwang.InputError, match="line 41"):
            next(each)
        assert list(each) == []


def test_release_1s_pickles_go_on_as_they_did():
    stored = pickle.loads((STORED / "objects.pickle").read_bytes())
    endings = json.loads((STORED / "endings.json").read_text())
    env = stored["env"]
    # A record now states its vocabulary. The last move may lack its remark yet.
    *moves, _ = env.record()["moves"]
    assert env.record() | {"moves": moves} == endings["record"] | {
        "moves": endings["record"]["moves"][: len(moves)],
        "vocabulary": 1,
    }
    # That pickle has only the name `bot`, which is now another network, so the game ends otherwise.
    assert stored["bot"].describe() == zugzwang.Bot.load("bot").describe()
    for _ in env.agent_iter():
        observation, _, done, _, _ = env.last()
        assert observation["observation"].shape == (426,)
        env.step(None if done else stored["bot"].act(observation))
    assert zugzwang.replay(env.record())["outcome"] is not None

    done = False
    while not done:
        observation, _, done, _, info = stored["seat"].step(stored["seat"].action_masks().argmax())
    assert observation.nonzero()[0].tolist() == endings["seat_observation"]
    # The Duck's win has since become a number, as the changelog says.
    stored_outcome = endings["seat_info"]["outcome"]
    assert info["outcome"] == (zugzwang.DUCK if stored_outcome == "duck" else stored_outcome)


class AsRelease2(pickle.Pickler):
    """Writes the native rules as that release did, without their width."""

    def reducer_override(self, value):
        if isinstance(value, zugzwang._native.Rules):
            return type(value), value.__getnewargs__()[:1]
        return NotImplemented


def test_a_stored_table_that_switches_in_silence_keeps_the_widths_that_it_had():
    batch = zugzwang.BatchEnv(3, switching=True, vocabulary=2)
    batch.reset(seed=0)
    stored = io.BytesIO()
    AsRelease2(stored).dump(batch)
    old, new = pickle.loads(stored.getvalue()), pickle.loads(pickle.dumps(batch))
    for each, inputs in [(new, 426), (old, 887), (copy.deepcopy(old), 887)]:
        state = each.reset(seed=0)
        assert (state.observations.shape[1], state.masks.shape[1]) == (inputs, {426: 40, 887: 126}[inputs])


def test_release_2s_pickles_go_on_as_they_did():
    stored = pickle.loads((ROOT / "tests/stored/2/objects.pickle").read_bytes())
    endings = json.loads((ROOT / "tests/stored/2/endings.json").read_text())
    env = stored["env"]
    while not any(env.terminations.values()):
        env.step(stored["bot"].act_in(env))
    assert env.record() == endings["record"]
    # It was made with no temperaments, and so goes on dealing none.
    env.reset()
    assert env.record() == endings["next_deal"]

    done = False
    while not done:
        observation, _, done, _, info = stored["seat"].step(stored["seat"].action_masks().argmax())
    assert (observation.nonzero()[0].tolist(), info["outcome"]) == (
        endings["seat_observation"],
        endings["seat_outcome"],
    )

    masks = stored["masks"]
    for _ in range(100):
        state = stored["batch"].step(masks.argmax(axis=1))
        masks = state.masks
    assert [row.nonzero()[0].tolist() for row in state.observations] == endings["batch_observations"]

    outcomes = [stored[game].last()[-1]["outcome"] for game in ("won", "lost")]
    assert outcomes == [endings["winner"], zugzwang.DUCK] and set(map(type, outcomes)) == {int}
