"""Bots in other programs: ONNX in three runtimes, and Rust. tests/packages has JavaScript, C and C#."""

import json
import re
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
    if agent == "bot":
        # The native bot leans toward a card that is asked for, and an export does not.
        positions = [each for each in positions if not re.search("play_low|play_high|keep_below", json.dumps(each))]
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
    zugzwang("train", ROOT / "configs" / f"{config}.toml", "--samples", "5e4", "--out", tmp_path / "run")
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
    assert (metadata["observation_version"], metadata["hand_sizes"]) == ("2", "[9,10,11]")
    assert sum(field["width"] for field in json.loads(metadata["observation_layout"])) == 887
    assert "not fit to draw from" in zugzwang("export", "bot", "--onnx", tmp_path / "bot.onnx").stderr
    assert zugzwang("export", NARROW, "--onnx", tmp_path / "bot.onnx").stderr == ""
    with pytest.warns(UserWarning, match="not fit to draw from"):
        package.Bot.load("talker").export(tmp_path / "bot.onnx")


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
            if vocabulary == 1:
                np.testing.assert_allclose(row[mask], native[mask], rtol=0, atol=1e-5)
            else:
                # The native bot rules some actions out, and adds one amount to the logits of some others.
                allowed = (native > 1e-20) & (row > 1e-20)
                shifts = np.log(native[allowed]) - np.log(row[allowed])
                assert np.minimum(shifts - shifts.min(), shifts.max() - shifts).max() < 1e-3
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
