"""Bots in other programs: ONNX in three runtimes, and Rust. tests/packages has JavaScript, C and C#."""

import json
import shutil
import subprocess

import numpy as np
import onnx
import onnxruntime
import pytest
import tract
from conftest import BINARY, ROOT, advise, lines, zugzwang

import zugzwang as package

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
#: A network of 426 inputs, with every head and no manners.
NARROW = ROOT / "tests/fixtures/1/run"
WITH_MANNERS = ROOT / "tests/fixtures/2/run"
#: Where the example would draw, it picks what the native bot did, and notes its own chances.
FOLLOWING_THE_NATIVE_BOT = """
import { readFileSync } from "node:fs";
import { Bot } from "./examples/javascript/onnx/bot.js";

const bot = await Bot.load(readFileSync(process.argv[1]));
const [positions, replies] = JSON.parse(readFileSync(0, "utf8"));
const turns = [];
for (const [index, position] of positions.entries()) {
  const [seat, drawn] = [(position.pile.length - 1) % 4, []];
  const turn = await bot.takeTurn(position, (chances, step) => {
    drawn.push(chances);
    const native = step === "objective" ? replies[index].objective : (replies[index].say ?? "silence");
    const token = native.replace(/^hand:.*/, "hand").replace(/(?<=(help|back|accuse):)./, (n) => (n - seat + 4) % 4);
    return bot.actions.indexOf(token) - (step === "objective" ? 13 : 18);
  });
  turns.push({ turn, drawn });
}
console.log(JSON.stringify(turns));
"""
IN_ONNX_RUNTIME_WEB = """
import { readFileSync } from "node:fs";
import { InferenceSession, Tensor } from "onnxruntime-web";

const session = await InferenceSession.create(readFileSync(process.argv[1]));
const inputs = {};
for (const [name, rows] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  inputs[name] = new Tensor(name === "observation" ? "float32" : "bool", rows.flat(), [rows.length, rows[0].length]);
}
const outputs = Object.entries(await session.run(inputs)).map(([name, tensor]) => [name, [...tensor.data]]);
console.log(JSON.stringify(Object.fromEntries(outputs)));
"""


def session(agent, folder):
    zugzwang("export", agent, "--onnx", folder / "bot.onnx")
    onnx.checker.check_model(folder / "bot.onnx", full_check=True)
    return onnxruntime.InferenceSession(folder / "bot.onnx")


def all_open(runtime, rows):
    """A mask for each step, that allows everything."""
    return {each.name: np.ones((rows, each.shape[1]), bool) for each in runtime.get_inputs()[1:]}


def assert_matches_native(agent, folder, games, vocabulary=2):
    players = ["bot@temperament", "liar", "bot@help:0", "bot@duck"]
    zugzwang("eval", *players, "--games", games, "--vocabulary", vocabulary, "--record", folder / "games")
    positions = [each for each in package.read_positions(folder / "games") if "duck_card" not in each]
    replies, runtime = advise(agent, positions, "--explain"), session(agent, folder)
    inputs = all_open(runtime, len(replies))
    inputs["observation"] = np.float32([reply["observation"] for reply in replies])
    inputs["mask"] = np.array([reply["mask"] for reply in replies])
    probabilities, odds = runtime.run(["probabilities", "odds"], inputs)
    native = [[reply["probabilities"].get(rank, 0) for rank in RANKS] for reply in replies]
    np.testing.assert_allclose(probabilities, native, rtol=0, atol=1e-5)
    seats = [[(len(each["pile"]) - 1 + distance) % 4 for distance in range(4)] + [4] for each in positions]
    native = np.take_along_axis(np.array([reply["odds"] for reply in replies]), np.array(seats), 1)
    np.testing.assert_allclose(odds, native, rtol=0, atol=1e-5)
    [single] = runtime.run(["probabilities"], {name: rows[:1] for name, rows in inputs.items()})
    np.testing.assert_allclose(single, probabilities[:1], rtol=0, atol=1e-5)
    return len(positions)


@pytest.mark.parametrize("vocabulary", [1, 2])
def test_onnx_runtime_matches_a_narrow_network(vocabulary, tmp_path):
    assert assert_matches_native(NARROW, tmp_path, 500, vocabulary) >= 10_000
    metadata = {entry.key: entry.value for entry in onnx.load(tmp_path / "bot.onnx").metadata_props}
    assert (metadata["observation_version"], metadata["hand_sizes"]) == ("1", "[11]")
    assert sum(field["width"] for field in json.loads(metadata["observation_layout"])) == 426


@pytest.mark.parametrize("config", ["win", "kingmaker", "default"])
def test_a_trained_bot_exports_from_its_one_file(config, tmp_path):
    zugzwang("train", config, "--samples", "5e4", "--out", tmp_path / "run")
    agent = shutil.move(tmp_path / "run" / "latest.safetensors", tmp_path / "mon élève")
    shutil.rmtree(tmp_path / "run")
    assert assert_matches_native(agent, tmp_path, 40) > 500
    assert "holds a checkpoint" in zugzwang("export", agent, "--onnx", agent, code=2).stderr
    with pytest.raises(package.InputError, match="is not replaced with an ONNX export"):
        package.Bot.load(agent).export(agent)
    package.Bot.load(agent).export(tmp_path / "bot.onnx")


def test_onnx_runtime_matches_the_built_in_bot(tmp_path):
    assert assert_matches_native("bot", tmp_path, 100) > 500
    metadata = {entry.key: entry.value for entry in onnx.load(tmp_path / "bot.onnx").metadata_props}
    assert (metadata["observation_version"], metadata["hand_sizes"]) == ("2", "[2,3,4,5,6,7,8,9,10,11,12]")
    assert sum(field["width"] for field in json.loads(metadata["observation_layout"])) == 887
    actions = json.loads(metadata["actions"])
    assert len(set(actions)) == 126 and actions[:13] == RANKS
    assert actions[13:20] == ["win", "help:1", "help:2", "help:3", "duck", "silence", "objective:win"]
    assert (actions[40], actions[44], actions[60], actions[125]) == ("back:0", "accuse:1", "count:2:0", "hand")


def test_only_an_export_of_a_network_with_manners_warns(tmp_path):
    for agent in ("bot", NARROW):
        assert zugzwang("export", agent, "--onnx", tmp_path / "bot.onnx").stderr == ""
    assert "not fit to draw from" in zugzwang("export", WITH_MANNERS, "--onnx", tmp_path / "bot.onnx").stderr
    with pytest.warns(UserWarning, match="not fit to draw from"):
        package.Bot.load(WITH_MANNERS).export(tmp_path / "bot.onnx")


def talking_positions(folder, games):
    players = ["bot@temperament", "liar", "bot@temperament", "loyal"]
    zugzwang("eval", *players, "--games", games, "--hand-size", 9, "--record", folder / "games")
    return list(package.read_positions(folder / "games"))


@pytest.mark.parametrize("agent", ["bot", "default"])
def test_onnx_runtime_gives_the_native_probabilities_at_all_three_steps(agent, tmp_path):
    if agent == "default":
        agent = tmp_path / "run"
        zugzwang("train", "--samples", "5e4", "--set", "evaluation.times=0", "--out", agent)
    runtime = session(agent, tmp_path)
    replies = advise(agent, talking_positions(tmp_path, 60), "--explain")
    for step, prefix in [("objective", "objective_"), ("card", ""), ("remark", "remark_")]:
        taken = [each for reply in replies for each in reply["steps"] if each["step"] == step]
        inputs = all_open(runtime, len(taken))
        inputs["observation"] = np.float32([each["observation"] for each in taken])
        inputs[f"{prefix}mask"] = np.array([each["mask"] for each in taken])
        [exported] = runtime.run([f"{prefix}probabilities"], inputs)
        assert len(taken) > 500 and inputs["observation"][:, 426:].any()
        np.testing.assert_allclose(exported, [each["probabilities"] for each in taken], rtol=0, atol=1e-5)


def test_javascript_takes_the_native_bots_whole_turns(tmp_path):
    zugzwang("export", "bot", "--onnx", tmp_path / "bot.onnx")
    positions = talking_positions(tmp_path, 24)
    replies = advise("bot", positions, "--explain")
    command = ["node", "--input-type=module", "--eval", FOLLOWING_THE_NATIVE_BOT, tmp_path / "bot.onnx"]
    turns = json.loads(subprocess.check_output(command, cwd=ROOT, input=json.dumps([positions, replies]), text=True))
    for turn, reply in zip(turns, replies, strict=True):
        assert turn["turn"] == {key: reply[key] for key in ("objective", "card", "say")}
        drawn = [each["probabilities"] for each in reply["steps"] if each["step"] != "card"]
        for ours, native in zip(turn["drawn"], drawn, strict=True):
            np.testing.assert_allclose(ours, native, rtol=0, atol=1e-5)
    assert {"hand", "objective", "back"} <= {(reply["say"] or "").split(":")[0] for reply in replies}


def test_the_javascript_bot_can_be_seated_and_means_what_it_says(tmp_path):
    zugzwang("export", "bot", "--onnx", tmp_path / "bot.onnx")
    script = ROOT / "examples/javascript/onnx/play.js"
    (tmp_path / "js.toml").write_text(f"command = ['node', '{script}', 'bot.onnx']")
    flags = ["--temperament", "loyalty=0.3,spite=0.03,honesty=0.01", "--games", 120, "--json"]
    players = [f"{tmp_path / 'js.toml'}@temperament", *["bot@temperament"] * 3]
    habits = json.loads(zugzwang("eval", *players, *flags).stdout)["players"][0]["habits"]
    assert habits["talk"]["claimed"]["value"] > 0.5 and habits["lied"]["value"] < 0.02


@pytest.mark.parametrize(("agent", "vocabulary"), [(NARROW, 1), ("bot", 2)])
def test_the_objective_and_remark_heads_match(agent, vocabulary, tmp_path):
    runtime, bot, steps = session(agent, tmp_path), package.Bot.load(agent), set()
    batch = package.BatchEnv(8, switching=True, talk=True, temperaments="default", vocabulary=vocabulary)
    state = batch.reset()
    for _ in range(150):
        inputs = {"observation": np.float32(state.observations), "mask": state.masks[:, :13]}
        inputs |= {"objective_mask": state.masks[:, 13:18], "remark_mask": state.masks[:, 18:]}
        names = ["probabilities", "objective_probabilities", "remark_probabilities"]
        exported = np.hstack(runtime.run(names, inputs))
        for observation, mask, row in zip(state.observations, state.masks, exported, strict=True):
            native = bot.probabilities({"observation": observation, "action_mask": mask})
            np.testing.assert_allclose(row[mask], native[mask], rtol=0, atol=1e-5)
            steps.add(np.searchsorted([13, 18], mask.argmax(), side="right"))
        state = batch.step(bot.act_batch(state.observations, state.masks))
    assert steps == {0, 1, 2}


def test_javascript_rebuilds_the_vectors_and_picks_the_native_cards(tmp_path):
    zugzwang("export", NARROW, "--onnx", tmp_path / "bot.onnx")
    cards = lines(
        subprocess.check_output(["node", ROOT / "examples/javascript/onnx/check.js", tmp_path / "bot.onnx"], text=True)
    )
    vectors = [each for each in lines((ROOT / "docs/observation-vectors.jsonl").read_text()) if each["step"] == "card"]
    # This one never switches, so its card is for the objective in the position.
    (tmp_path / "fixed.toml").write_text(f"cards = '{NARROW}'\nchooser = 'fixed'")
    replies = advise(tmp_path / "fixed.toml", [vector["position"] for vector in vectors], "--explain")
    assert len(cards) >= 30 and cards == [reply["card"] for reply in replies]
    assert [np.flatnonzero(reply["observation"]).tolist() for reply in replies] == [each["ones"] for each in vectors]


def in_onnx_runtime(path, inputs):
    runtime = onnxruntime.InferenceSession(path)
    return dict(zip([each.name for each in runtime.get_outputs()], runtime.run(None, inputs), strict=True))


def in_onnx_runtime_web(path, inputs):
    rows = json.dumps({name: values.tolist() for name, values in inputs.items()})
    command = ["node", "--input-type=module", "--eval", IN_ONNX_RUNTIME_WEB, path]
    return json.loads(subprocess.check_output(command, cwd=ROOT, input=rows, text=True))


def in_tract(path, inputs):
    model = tract.onnx().load(str(path))
    names = [model.input_name(index) for index in range(model.input_count())]
    assert sorted(names) == sorted(inputs)
    outputs = model.into_model().into_runnable().run([inputs[name] for name in names])
    return {each.name: output.to_numpy() for each, output in zip(onnx.load(path).graph.output, outputs, strict=True)}


@pytest.mark.parametrize("run", [in_onnx_runtime, in_onnx_runtime_web, in_tract])
@pytest.mark.parametrize(("agent", "vocabulary"), [(NARROW, 1), ("bot", 2)])
def test_an_export_takes_its_masks_in_every_runtime_with_no_warning(run, agent, vocabulary, tmp_path, capfd):
    batch = package.BatchEnv(32, switching=True, talk=True, temperaments="default", vocabulary=vocabulary)
    state = batch.reset()
    open_objectives = state.masks[:, 13:18]
    assert set(open_objectives.sum(axis=1)) - {0, 5}, "no seat has only some of its objectives open"
    inputs = {"observation": np.float32(state.observations), "mask": np.ones((32, 13), bool)}
    inputs["objective_mask"] = np.ascontiguousarray(open_objectives)
    inputs["remark_mask"] = np.random.default_rng(0).random(state.masks[:, 18:].shape) < 0.5
    runtime = session(agent, tmp_path)
    assert [each.name for each in runtime.get_inputs()] == list(inputs) and not runtime.get_overridable_initializers()
    expected = in_onnx_runtime(tmp_path / "bot.onnx", inputs)

    outputs = run(tmp_path / "bot.onnx", inputs)
    assert capfd.readouterr().err == ""
    assert outputs.keys() == expected.keys()
    for name, values in expected.items():
        np.testing.assert_allclose(np.reshape(outputs[name], values.shape), values, rtol=0, atol=1e-5)
    for step in ("objective", "remark"):
        mask = inputs[f"{step}_mask"]
        chances = np.reshape(outputs[f"{step}_probabilities"], mask.shape)
        assert not chances[~mask].any()
        np.testing.assert_allclose(chances.sum(axis=1), mask.any(axis=1), atol=1e-5)


def test_the_opset_is_the_lowest_that_serves(tmp_path):
    zugzwang("export", "bot", "--onnx", tmp_path / "bot.onnx")
    model = onnx.load(tmp_path / "bot.onnx")
    assert model.opset_import[0].version == 10
    model.opset_import[0].version = 9
    with pytest.raises(onnx.checker.ValidationError):
        onnx.checker.check_model(model)


@pytest.mark.parametrize(
    ("agent", "lost"),
    [
        ("loyal", "its temperament, its `honest` speaker"),
        ("liar", "its `liar` speaker"),
        ("easy", "its objective `help:0`, its `fixed` chooser"),
        ("thinker", "its search"),
    ],
)
def test_exporting_a_character_says_what_is_lost_and_what_to_use(agent, lost, tmp_path):
    warning = zugzwang("export", agent, "--onnx", tmp_path / "bot.onnx").stderr
    assert lost in warning and "npm package" in warning
    with pytest.warns(UserWarning, match=lost):
        package.Bot.load(agent).export(tmp_path / "bot.onnx")


def test_the_rust_example_runs_and_needs_no_trainer():
    assert subprocess.check_output([BINARY.parent / "examples" / "one_move"], text=True).startswith("card Some(")
    tree = subprocess.check_output(["cargo", "tree", "-p", "zugzwang-agent"], cwd=ROOT, text=True)
    assert "safetensors" in tree and "candle" not in tree
