"""The Python package."""

import copy
import doctest
import pickle
import subprocess
import sys

import numpy as np
import pytest
from conftest import ROOT, lines
from conftest import zugzwang as command
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import zugzwang

MODES = [
    {},
    {"switching": True, "temperaments": {"loyalty": 0.3}},
    {"talk": True},
    {"switching": True, "talk": True, "temperaments": "default"},
    {"switching": True, "talk": True, "temperaments": "default", "vocabulary": 1},
]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def lowest(observations, masks):
    return masks.argmax(1)


def play_out(env, bot):
    """Each agent's rewards, as `last` reports them."""
    rewards = {agent: [] for agent in env.agents}
    for agent in env.agent_iter():
        observation, reward, done, _, _ = env.last()
        rewards[agent].append(reward)
        env.step(None if done else np.int64(bot.act(observation)))
    return rewards


@pytest.mark.parametrize("mode", MODES)
def test_pettingzoo_and_gymnasium_accept_the_environments(mode):
    api_test(zugzwang.env(**mode), 300)
    seed_test(lambda: zugzwang.env(**mode))
    render_test(lambda render_mode: zugzwang.env(render_mode=render_mode, **mode))
    check_env(zugzwang.SeatEnv(["bot", lowest, "random"], **mode), skip_render_check=True)


@pytest.mark.parametrize("mode", MODES)
def test_all_four_are_paid_once_what_the_record_says(mode):
    env, bot, outcomes = zugzwang.env(**mode), zugzwang.Bot.load("bot"), set()
    for seed in range(60):
        env.reset(seed)
        rewards, status = play_out(env, bot), zugzwang.replay(env.record())
        assert [sum(each) for each in rewards.values()] == [each[-1] for each in rewards.values()] == status["payoffs"]
        outcomes.add(status["outcome"])
    assert "duck" in outcomes and len(outcomes) > 1


@pytest.mark.parametrize("steps", range(20, 26))
def test_a_copy_goes_on_identically_and_independently(steps):
    env = zugzwang.env(True, True)
    env.reset(1)
    for _ in range(steps):
        env.step(np.flatnonzero(env.last()[0]["action_mask"])[-1])
    state, records = env.state(), []
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env):
        assert (twin.state() == state).all()
        play_out(twin, zugzwang.Bot.load("bot"))
        records.append(twin.record())
    assert records[0] == records[1] == records[2]


def test_a_reset_from_a_record_hides_the_other_hands():
    env = zugzwang.env(render_mode="ansi")
    env.reset(0)
    record, seen = env.record(), []
    for order in ([0, 1, 2, 3], [0, 3, 1, 2]):
        env.reset(options={"record": {**record, "hands": [record["hands"][seat] for seat in order]}})
        seen.append((env.observe("player_0")["observation"].tolist(), env.render(), env.infos, env.state().tolist()))
    assert seen[0][:3] == seen[1][:3] and seen[0][3] != seen[1][3]


def test_a_payoff_may_be_a_function():
    env = zugzwang.env(
        objectives=["win", "duck", "help:0", "win"], payoff=lambda standing, _: len(standing["objective"])
    )
    env.reset(0)
    assert [sum(each) for each in play_out(env, zugzwang.Bot.load("lowest")).values()] == [3, 4, 6, 3]


def test_the_batch_gives_the_reference_share_of_the_duck():
    batch, outcomes = zugzwang.BatchEnv(512, seed=3), []
    state = batch.reset(3)
    for _ in range(3000):
        state = batch.step(state.masks.argmax(1))
        outcomes.extend(state.outcomes[state.outcomes >= 0])
    assert np.mean(np.equal(outcomes, 4)) == pytest.approx(0.8156, abs=0.008)


def test_a_batch_resets_to_the_seed_that_it_was_made_with():
    own = zugzwang.BatchEnv(8, seed=3).reset().observations
    assert (own == zugzwang.BatchEnv(8).reset(3).observations).all()
    assert (own != zugzwang.BatchEnv(8, seed=3).reset(0).observations).any()


def test_a_python_policy_plays_as_its_native_twin_and_as_the_command_reports():
    bot = zugzwang.Bot.load("bot")
    for policy, name in [(lowest, "lowest"), (bot.act_batch, "bot"), (bot, "bot")]:
        [native] = lines(command("eval", name, "random", "bot@duck", "lowest", "--games", 2000, "--json").stdout)
        report = zugzwang.evaluate([policy, "random", ("bot", "duck"), "lowest"], 2000)
        report["players"][0]["name"] = name
        assert report == native


@pytest.mark.parametrize("mode", MODES)
def test_a_bot_acts_in_each_environment_as_it_does_on_its_observations(mode):
    by_env, by_bits = zugzwang.Bot.load(seed=1), zugzwang.Bot.load(seed=1)
    env = zugzwang.env(**mode)
    env.reset(0)
    for _ in env.agent_iter():
        observation, _, done, _, _ = env.last()
        action = by_env.act_in(env)
        assert action == (None if done else by_bits.act(observation))
        env.step(action)

    seat = zugzwang.SeatEnv(**mode)
    observation, _ = seat.reset(seed=0)
    assert by_env.act_in(seat) == by_bits.act({"observation": observation, "action_mask": seat.action_masks()})

    batch = zugzwang.BatchEnv(16, **mode)
    state = batch.reset()
    for _ in range(60):
        actions = by_env.act_in(batch)
        assert actions.tolist() == by_bits.act_batch(state.observations, state.masks).tolist()
        state = batch.step(actions)


def test_a_bot_in_an_environment_knows_the_payoff_rule(tmp_path):
    """Under `flat` a late switch costs nothing. No observation shows the rule."""
    (tmp_path / "rule.toml").write_text('cards = "bot"\nchooser = "rule"')
    bot = zugzwang.Bot.load(tmp_path / "rule.toml")
    differences = {}
    for payoff in ("commitment", "flat"):
        batch = zugzwang.BatchEnv(64, switching=True, temperaments={"loyalty": 0.4}, payoff=payoff)
        state = batch.reset()
        differences[payoff] = 0
        for _ in range(60):
            actions = bot.act_in(batch)
            differences[payoff] += (actions != bot.act_batch(state.observations, state.masks)).sum()
            state = batch.step(actions)
    assert differences["commitment"] == 0 < differences["flat"]


def test_a_study_returns_what_its_folder_holds(tmp_path):
    figures = zugzwang.study.run(out=tmp_path, games=1, only=["choosers", "detection,calibration"])
    stored = zugzwang.study.read(tmp_path)
    # NaN equals nothing, so the texts are compared.
    assert repr(figures) == repr(stored) and "nan" in repr(stored) and "detection" in stored


def test_a_python_policy_may_switch_and_talk(tmp_path):
    def last(observations, masks):
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(1)

    players = [(last, "temperament"), "bot", "bot", "bot"]
    report = zugzwang.evaluate(players, 40, temperament={"spite": 0.5}, record=tmp_path / "games")
    assert (
        report["players"][0]["final_objective"]["duck"] == 1 and report["players"][0]["habits"]["spoke"]["value"] > 0.8
    )
    assert len(list(zugzwang.read_records(tmp_path / "games"))) == 40


def test_errors_are_exceptions():
    env = zugzwang.env()
    env.reset(0)
    others = ["lowest"] * 3
    for call, cause in [
        (lambda: env.step(int(np.argmin(env.last()[0]["action_mask"]))), "it may play"),
        (lambda: env.step(-1), "not an action"),
        (lambda: env.step(2.5), "not an action"),
        (lambda: zugzwang.env(hand_size=13), "from 1 to 12"),
        (lambda: zugzwang.env(temperaments={"spite": float("nan")}), "finite"),
        (lambda: zugzwang.env(objectives=["help:0", "win", "win", "win"]), "cannot help itself"),
        (lambda: zugzwang.BatchEnv(10**9), "out of range"),
        (lambda: zugzwang.Bot.load("bott"), "did you mean"),
        (lambda: zugzwang.Bot.load().act({"observation": np.ones(275), "action_mask": np.ones(13)}), "seat on turn"),
        (lambda: zugzwang.train(settings={"ppo.clipp": 1}), "did you mean"),
        (lambda: zugzwang.evaluate([lambda _, masks: masks.argmin(1), *others], 4), "it may play"),
        (lambda: zugzwang.evaluate([lambda *_: [99], *others], 400), "give one for each"),
    ]:
        with pytest.raises(zugzwang.InputError, match=cause):
            call()
    with pytest.raises(ZeroDivisionError):
        zugzwang.evaluate([lambda *_: 1 / 0, *others], 4)


def test_training_from_python_gives_the_commands_bytes(tiny, tmp_path):
    command("train", tiny, "--out", tmp_path / "a", "--seed", 4, "--set", "ppo.entropy=[0.1, 0]")
    summary = zugzwang.train(tiny, out=tmp_path / "b", seed=4, settings={"ppo.entropy": np.array([0.1, 0])})
    assert summary["finished"]
    assert (tmp_path / "a/latest.safetensors").read_bytes() == (tmp_path / "b/latest.safetensors").read_bytes()


@pytest.mark.parametrize("name", ["_aec", "_batch", "_bot", "_matches", "_policy", "_seat", "study"])
def test_the_examples_in_docstrings_run(name):
    results = doctest.testmod(sys.modules[f"zugzwang.{name}"])
    assert results.attempted > 0 and results.failed == 0


def test_maskable_ppo_beats_random():
    output = subprocess.check_output([sys.executable, ROOT / "examples/python/maskable_ppo.py"], text=True)
    learned, random = (line.split() for line in output.splitlines())
    assert float(learned[2]) > float(random[3]), output
