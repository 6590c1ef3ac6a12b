"""The environments under the tools that people train with."""

import collections
import functools

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv
from pettingzoo.utils import wrappers
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common import env_checker
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

import zugzwang

ID = "Zugzwang-v0"
#: With these hands a seat wins about as often as the Duck does.
EVEN = {"hand_size": 10}
METAGAME = {"opponents": "bot", "switching": True, "talk": True, "temperaments": "default"}
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def play_out(table):
    """The last step of an episode of first legal actions."""
    while True:
        step = table.step(table.action_masks().argmax())
        if step[2]:
            return step


@pytest.mark.parametrize("autoreset", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("options", [EVEN, METAGAME], ids=["plain", "metagame"])
@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.parametrize("by", ["class", "id"])
def test_gymnasiums_vector_environments_batch_every_step(by, mode, options, autoreset):
    if by == "id":
        tables = gymnasium.make_vec(ID, 4, mode, vector_kwargs={"autoreset_mode": autoreset}, **options)
    else:
        vector = SyncVectorEnv if mode == "sync" else AsyncVectorEnv
        tables = vector([functools.partial(zugzwang.SeatEnv, **options)] * 4, autoreset_mode=autoreset)
    tables.reset(seed=0)
    outcomes = set()
    illegal = 0
    for step in range(1000):
        masks = np.stack(tables.call("action_masks"))
        *_, infos = tables.step(masks.argmin(axis=1) if step % 200 == 199 else masks.argmax(axis=1))
        infos = infos.get("final_info", infos)
        illegal += np.sum(infos.get("illegal", 0))
        if "outcome" in infos:
            # One type, whichever outcome came first.
            assert infos["outcome"].dtype == int
            outcomes.update(infos["outcome"][infos["_outcome"]])
    tables.close()
    assert illegal > 0 and len(outcomes) > 2
    assert outcomes - {0, 1, 2, 3} == {zugzwang.DUCK}


@pytest.mark.parametrize("vector", [DummyVecEnv, SubprocVecEnv])
@pytest.mark.parametrize("by", ["class", "id"])
def test_sb3_trains_with_and_without_masks(by, vector):
    # A new process knows the id only once it has imported the package.
    env = zugzwang.SeatEnv if by == "class" else ID if vector is DummyVecEnv else f"zugzwang:{ID}"
    tables = make_vec_env(env, n_envs=2, seed=0, env_kwargs=EVEN, vec_env_cls=vector)
    lengths = {}
    for algorithm in (MaskablePPO, PPO):
        model = algorithm("MlpPolicy", tables, n_steps=128, n_epochs=1, seed=0).learn(256)
        lengths[algorithm] = np.mean([episode["l"] for episode in model.ep_info_buffer])
    tables.close()
    # Without masks, an illegal action soon ends each episode.
    assert lengths[MaskablePPO] > 2 * lengths[PPO]


@pytest.mark.parametrize("options", [{}, METAGAME], ids=["plain", "metagame"])
def test_the_checkers_accept_the_id(options):
    check_env(gymnasium.make(ID, **options).unwrapped)
    env_checker.check_env(gymnasium.make(ID, **options))


def test_a_bot_acts_through_wrappers():
    bot = zugzwang.Bot.load("lowest")
    table = gymnasium.make(ID)
    table.reset(seed=0)
    assert bot.act_in(table) == table.unwrapped.action_masks().argmax()
    env = wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(zugzwang.env()))
    env.reset(seed=0)
    assert bot.act_in(env) == env.last()[0]["action_mask"].argmax()


def infos_of_both_environments(**options):
    table = zugzwang.SeatEnv(**options)
    env = zugzwang.env(**options)
    bot = zugzwang.Bot.load("lowest")
    for seed in range(40):
        yield table.reset(seed=seed)[1]
        yield play_out(table)[-1]
        table.reset(seed=seed)
        yield table.step(table.action_masks().argmin())[-1]
        env.reset(seed=seed)
        for _ in env.agent_iter():
            yield env.last()[-1]
            env.step(bot.act_in(env))


def test_each_info_key_has_one_type():
    values = collections.defaultdict(set)
    for info in infos_of_both_environments(**EVEN):
        for key, value in info.items():
            values[key].add((value.dtype.name, value.shape) if key == "action_mask" else (type(value), value))
    assert values == {
        "seat": {(int, seat) for seat in range(4)},
        "illegal": {(bool, True)},
        "outcome": {(int, outcome) for outcome in [0, 1, 2, 3, zugzwang.DUCK]},
        "action_mask": {("int8", (13,))},
    }


@pytest.mark.parametrize("options", [{}, METAGAME], ids=["plain", "metagame"])
def test_random_play_by_the_mask_in_info_is_never_illegal(options):
    table = gymnasium.make(ID, **options)
    table.action_space.seed(0)
    for seed in range(50):
        done, info = False, table.reset(seed=seed)[1]
        while not done:
            assert (info["action_mask"] == table.unwrapped.action_masks()).all()
            _, _, done, _, info = table.step(table.action_space.sample(info["action_mask"]))
        assert "outcome" in info and not info["action_mask"].any()


@pytest.mark.parametrize(
    ("payoff", "reward"),
    [
        ("commitment", 0),
        ("formula: 5 + won", 0),
        ("formula: -cards_left", -11),
        ("formula: if(duck_won, -3, won)", -3),
        ("formula: if(duck_won, -2, 1 / helpers - 1 / helpers)", -2),
        (lambda _, outcome: -7 if outcome == 2 else 1, -7),
    ],
)
def test_an_illegal_action_pays_no_more_than_any_outcome(payoff, reward):
    table = zugzwang.SeatEnv(seat=0, payoff=payoff)
    illegal = table.reset(seed=0)[1]["action_mask"].argmin()
    assert table.step(illegal)[1:3] == (reward, True)
    with pytest.warns(UserWarning, match="call reset"):
        assert table.step(illegal)[1] == 0


@pytest.mark.parametrize("ending", ["illegal action", "last card"])
def test_an_episode_that_has_ended_stays_so_until_the_next_reset(ending):
    table = zugzwang.SeatEnv(payoff=lambda *_: 1.0)
    table.reset(seed=0)
    legal = table.action_masks().argmax()
    if ending == "last card":
        observation, *_ = play_out(table)
    else:
        observation, *rest = table.step(table.action_masks().argmin())
        assert not rest[-1].pop("action_mask").any()
        assert rest == [0, True, False, {"illegal": True}]

    assert not table.action_masks().any()
    with pytest.warns(UserWarning, match="call reset"):
        later, reward, terminated, truncated, _ = table.step(legal)
    assert (later == observation).all() and (reward, terminated, truncated) == (0, True, False)
    with pytest.raises(zugzwang.InputError, match="call reset"):
        zugzwang.Bot.load().act_in(table)

    table.reset(seed=0)
    assert not table.step(legal)[2]
