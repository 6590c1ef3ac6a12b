"""Every bad argument from Python is an `InputError` that names it."""

import inspect
import json

import matplotlib
import numpy as np
import pytest
from conftest import ROOT

import zugzwang
from zugzwang import plot, study, sweep

matplotlib.use("agg")

STORED = ROOT / "tests/fixtures/1"
#: No parameter takes these.
NONSENSE = [object(), b"bytes", 1j, [[1], [2, object()]], {1: object()}]

FLAG = ["no", 2, 0.5, [True]]
INT = [1e3, "3", -1, 2.5, True, [1], 10**50]
COUNT = [-1, 2.5, "many", True, None, [1], float("nan"), 10**50]
SEED = [-1, 2.5, "one"]
PATH = [3, ["a"], "nul\0"]
AGENT = [*PATH, None, "bott", "missing.toml"]
OBSERVATION = [
    None,
    np.ones(275),
    {"observation": np.ones(275)},
    {"observation": "text", "action_mask": np.ones(13)},
    {"observation": np.ones(275), "action_mask": None},
    {"observation": np.ones(7), "action_mask": np.ones(13)},
    {"observation": np.ones((2, 275)), "action_mask": np.ones((2, 13))},
    {"observation": np.ones(275), "action_mask": np.ones(13)},
]
RECORD = [None, 3, "{", {}, {"hands": float("nan")}]
ACTION = [None, 2.5, "3", True, [1], -1, 99, 2**63, 10**50]
WORLDS = [0, -1, 2.5, "many", True, 10**9]
HAND_SIZE = [0, 13, 2.5, "many", True, None, [5]]
VOCABULARY = [*INT, 0, 3]
RULES = {
    "vocabulary": VOCABULARY,
    "switching": FLAG,
    "talk": FLAG,
    "hand_size": HAND_SIZE,
    "objectives": ["win", ["win"], ["lose"] * 4, ["help:0"] * 4, 3],
    "temperaments": ["loyal", 3, ["default"], [None] * 4, {"loyalty": -1}, {"loyalti": 1}, {"spite": float("inf")}],
    "payoff": ["fair", 3, None],
}
ONE_GAME = {**RULES, "render_mode": ["rgb_array", 3, ["ansi"]]}
RESET = {"seed": SEED, "options": [3, "record", {"record": 3}, {"record": "{"}]}
SEAT_NAME = {"agent": [0, None, "player_4"]}


def started(env):
    env.reset(seed=0)
    return env


def lowest(observations, masks):
    return masks.argmax(axis=1)


aec = started(zugzwang.env())
seat = started(zugzwang.SeatEnv())
batch = zugzwang.BatchEnv(2)
state = batch.reset()
bot = zugzwang.Bot.load()
others = ["lowest"] * 3
rows = [{"series": "a", "label": "b", "value": 1, "low": 0, "high": 2, "games": 1}]

#: Each public function, good values for what it needs, and bad values for each of its parameters.
CALLS = [
    (zugzwang.AecEnv, {}, ONE_GAME),
    (aec.reset, {}, RESET),
    (aec.step, {}, {"action": ACTION}),
    (aec.observe, {}, SEAT_NAME),
    (aec.observation_space, {}, SEAT_NAME),
    (aec.action_space, {}, SEAT_NAME),
    (
        zugzwang.SeatEnv,
        {},
        {**ONE_GAME, "opponents": [None, 3, "bott", ["bot"], ["bot", "bot", 3]], "seat": [*INT, 4]},
    ),
    (seat.reset, {}, RESET),
    (seat.step, {}, {"action": ACTION}),
    (
        zugzwang.BatchEnv,
        {"games": 2},
        {
            **RULES,
            "games": [*INT, 0, None, 10**9],
            "seed": INT,
            "payoff": [3, max, "formula: wins"],
            "opponents": [3, "bot", others, ["bot"] * 4, [None, "bott", None, None], {4: "bot"}, {1: lowest}],
            "states": FLAG,
            "records": FLAG,
        },
    ),
    (batch.reset, {}, {"seed": INT}),
    (batch.step, {}, {"actions": [None, 1, [1], [1.0, 2.0], ["1", "2"], [[1, 2]]]}),
    (zugzwang.Bot, {}, {"agent": AGENT, "seed": SEED, "worlds": WORLDS}),
    (zugzwang.Bot.load, {}, {"agent": AGENT, "seed": SEED, "worlds": WORLDS}),
    (bot.act, {}, {"observation": OBSERVATION}),
    (bot.odds, {}, {"observation": OBSERVATION}),
    (bot.probabilities, {}, {"observation": OBSERVATION}),
    (
        bot.act_batch,
        {"observations": state.observations, "masks": state.masks},
        {"observations": [None, "text", state.observations[0], state.observations[:1]], "masks": [None, [[1], [1, 0]]]},
    ),
    (bot.act_in, {}, {"env": [None, state, zugzwang.BatchEnv, aec.observe("player_0")]}),
    (
        bot.advise,
        {"position": next(zugzwang.read_positions(STORED / "games.jsonl"))},
        {"position": RECORD, "worlds": WORLDS, "vocabulary": VOCABULARY},
    ),
    (bot.export, {"onnx": "bot.onnx"}, {"onnx": [*PATH, None]}),
    (zugzwang.Policy, {"function": lowest, "inputs": 426}, {"function": [None, "lowest"], "inputs": [*INT, 300]}),
    (
        zugzwang.evaluate,
        {"players": ["lowest"] * 4, "games": 4},
        {
            "players": [
                None,
                "bot",
                others,
                *([player, *others] for player in [3, None, "bott", ("bot",), ("bot", 3), ("bot", "lose"), ["bot"]]),
            ],
            "games": [*COUNT, 0, 10**13],
            "seed": COUNT,
            "fixed_seats": FLAG,
            "temperament": ["default", 3, {"loyalty": -1}, {"loyalti": 1}],
            "payoff": ["fair", 3, max],
            "hand_size": HAND_SIZE,
            "switching": FLAG,
            "talk": FLAG,
            "record": PATH,
            "vocabulary": VOCABULARY,
        },
    ),
    (
        zugzwang.rank,
        {"agents": ["lowest"], "games": 4},
        {
            "agents": [
                None,
                "bot",
                [],
                [3],
                ["bott"],
                [("bot", "lose")],
                [(bot, "a/b")],
                [(lowest, "help:0")],
                {"a": "bott"},
            ],
            "games": [*COUNT, 0, 10**13],
            "seed": COUNT,
            "against": [3, None, "bott", ("bot", "lose")],
            "cross_games": [-1, 2.5, "many", True, 10**13],
            "payoff": ["fair", 3, max],
            "hand_size": HAND_SIZE,
            "vocabulary": VOCABULARY,
            "chart": [*PATH, "chart.png"],
        },
    ),
    (
        zugzwang.turns,
        {"records": []},
        {"records": [*PATH, None, "missing", {}], "odds": [*PATH, "bott", "lowest"]},
    ),
    (zugzwang.read_records, {}, {"path": [*PATH, None, "missing"]}),
    (zugzwang.read_positions, {}, {"path": [*PATH, None, "missing"]}),
    (
        zugzwang.review,
        {"game": aec.record()},
        {"game": [*RECORD, "missing"], "seat": [*INT, 4], "agent": [*AGENT, "lowest"], "worlds": WORLDS, "seed": COUNT},
    ),
    (zugzwang.replay, {}, {"record": RECORD}),
    (
        zugzwang.train,
        {"samples": 1},
        {
            "config": PATH,
            "out": PATH,
            "seed": [value for value in COUNT if value is not None],
            "seeds": [3, None, "12", [-1], [2.5], list(range(101))],
            "samples": [-1, 2.5, "many", True, 0],
            "settings": [3, "ppo.clip=0.1", ["ppo.clip=0.1"], {"ppo.clip": None}, {"ppo.clip": {1, 2}}],
            "threads": [*INT, 0, 10**6],
            "resume": FLAG,
            "vocabulary": VOCABULARY,
            "progress": [3, "print"],
        },
    ),
    (
        zugzwang.alpha_rank,
        {"payoffs": [[1, 0], [0, 1]], "alpha": 1},
        {
            "payoffs": [None, 3, "text", [], [[1, 2]], [[1], [1, 2]], [[1, 0], [0, np.nan]], np.zeros((2, 2, 3))],
            "alpha": [None, "1", -1, [1, 2], np.nan],
        },
    ),
    (
        study.run,
        {"out": "study", "games": 1},
        {
            "agent": AGENT,
            "out": [*PATH, None],
            "games": [count for count in [*COUNT, 0] if count is not None],
            "seed": COUNT,
            "payoff": ["fair", 3, max],
            "only": [3, None, [3], ["talks"]],
            "hand_size": [size for size in HAND_SIZE if size is not None],
            "switching": FLAG,
            "talk": FLAG,
            "fixed_seats": FLAG,
            "temperament": ["loyal", {"loyalty": -1}, {"loyalti": 1}],
            "vocabulary": VOCABULARY,
        },
    ),
    (study.read, {}, {"folder": [*PATH, None, "missing"]}),
    (
        sweep.run,
        # With nothing to try, a call that is wrongly accepted starts no cluster.
        {"out": "sweep", "seeds": []},
        {
            "config": PATH,
            "out": [*PATH, None, STORED / "player.toml"],
            "grid": [3, ["ppo.clip"], {"ppo.clip": 0.1}, {"start_from": "bot"}],
            "seeds": [3, None, "12", [-1], [2.5]],
            "address": [3],
            "workers": INT,
            "threads": [*INT, 0, None],
        },
    ),
    (
        plot.figure,
        {"rows": rows, "xlabel": "x", "ylabel": "y"},
        {"rows": [None, 3, [], [{"a": 1}]], "xlabel": [[]], "ylabel": [[]], "lines": FLAG, "axes": [3]},
    ),
    (
        plot.ranking,
        {"result": zugzwang.rank(["lowest"], 4)},
        {"result": [None, 3, [], {"agents": []}], "axes": [3]},
    ),
    (
        plot.metrics,
        {"run": STORED / "run", "tags": ["trial/win"]},
        {"run": [*PATH, None, "missing"], "tags": [None, "trial/win", [3], ["trial/winn"]], "axes": [3]},
    ),
]
CASES = [
    pytest.param(function, good, name, values, id=f"{function.__module__}.{function.__qualname__}-{name}")
    for function, good, bad in CALLS
    for name, values in bad.items()
]


@pytest.mark.parametrize(("function", "good", "name", "values"), CASES)
def test_a_bad_argument_is_an_input_error_that_names_it(function, good, name, values, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unnamed = []
    for value in [*values, *NONSENSE]:
        with pytest.raises(zugzwang.InputError) as raised:
            function(**{**good, name: value})
            pytest.fail(f"{value!r} was accepted")
        if name not in str(raised.value):
            unnamed.append(str(raised.value))
    assert unnamed == []
    assert list(tmp_path.iterdir()) == [], "a refused call wrote something"


def test_the_table_has_every_parameter_of_every_public_function():
    def key(function):
        return getattr(function, "__func__", function)

    public = [getattr(module, name) for module in (zugzwang, study, sweep, plot) for name in module.__all__]
    # The package makes these, and a user only reads them.
    results = [zugzwang.Batched, zugzwang.InputError, sweep.Cell]
    functions = [value for value in public if callable(value) and value not in results]
    for cls in filter(inspect.isclass, list(functions)):
        names = [name for name in vars(cls) if not name.startswith("_")]
        functions += filter(callable, (getattr(cls, name) for name in names))

    tried = {key(function): set(bad) for function, _, bad in CALLS}
    for function in functions:
        parameters = set(inspect.signature(function).parameters) - {"self"}
        assert tried.get(key(function), set()) == parameters, function


def test_a_wrong_type_is_a_type_error_too():
    with pytest.raises(TypeError, match="games is 1000.0; give an int"):
        zugzwang.BatchEnv(1e3)


@pytest.mark.parametrize("answer", [None, "3", [0.5], [[1]]])
def test_a_bad_answer_from_a_function_names_the_function(answer):
    def careless(*_):
        return answer

    with pytest.raises(zugzwang.InputError, match="careless"):
        zugzwang.evaluate([careless, *others], 4)
    with pytest.raises(zugzwang.InputError, match="careless"):
        zugzwang.SeatEnv(careless, seat=3).reset(seed=0)
    table = started(zugzwang.SeatEnv(payoff=careless))
    with pytest.raises(zugzwang.InputError, match="payoff"):
        while not table.step(table.action_masks().argmax())[2]:
            pass


def test_numpys_values_and_the_commands_spellings_are_taken():
    report = zugzwang.evaluate(np.array(["lowest"] * 4), 1e3, np.int64(1), hand_size=np.int8(5), talk=np.False_)
    assert report == zugzwang.evaluate(["lowest"] * 4, "1,000", 1, hand_size=5)
    assert zugzwang.BatchEnv(np.int32(3), switching=0, seed=np.uint64(2**64 - 1)).reset().seats.shape == (3,)
    assert zugzwang.SeatEnv(seat=np.int64(2)).reset(seed=np.int64(1))[1]["seat"] == 2
    assert json.dumps(zugzwang.SeatEnv(seat=np.int64(2)).reset()[1]["seat"]) == "2"
