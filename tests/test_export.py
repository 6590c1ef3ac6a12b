"""Bots in other programs: ONNX Runtime, JavaScript, C and Rust."""

import json
import re
import shutil
import subprocess

import numpy as np
import onnx
import onnxruntime
import pytest
from conftest import BINARY, ROOT, advise, lines, zugzwang

import zugzwang as package

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def session(agent, folder):
    zugzwang("export", agent, "--onnx", folder / "bot.onnx")
    onnx.checker.check_model(folder / "bot.onnx", full_check=True)
    return onnxruntime.InferenceSession(folder / "bot.onnx")


def assert_matches_native(agent, folder, games, vocabulary=1):
    players = ["bot@temperament", "liar", "bot@help:0", "bot@duck"]
    zugzwang("eval", *players, "--games", games, "--vocabulary", vocabulary, "--record", folder / "games")
    positions = [each for each in package.read_positions(folder / "games") if "duck_card" not in each]
    if vocabulary == 2:
        # The native bot leans toward a card that is asked for, and an export does not.
        positions = [each for each in positions if not re.search("play_low|play_high|keep_below", json.dumps(each))]
    replies, runtime = advise(agent, positions, "--explain"), session(agent, folder)
    inputs = {"observation": np.float32([reply["observation"] for reply in replies])}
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


def test_onnx_runtime_matches_the_built_in_bot(tmp_path):
    assert assert_matches_native("bot", tmp_path, 500) >= 10_000
    metadata = {entry.key: entry.value for entry in onnx.load(tmp_path / "bot.onnx").metadata_props}
    assert metadata["observation_version"] == "1"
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


def test_onnx_runtime_matches_a_network_of_layout_2(tmp_path):
    assert assert_matches_native("talker", tmp_path, 100, vocabulary=2) > 500
    metadata = {entry.key: entry.value for entry in onnx.load(tmp_path / "bot.onnx").metadata_props}
    assert metadata["observation_version"] == "2"
    assert sum(field["width"] for field in json.loads(metadata["observation_layout"])) == 887
    assert "not fit to draw from" in zugzwang("export", "talker", "--onnx", tmp_path / "bot.onnx").stderr
    assert zugzwang("export", "bot", "--onnx", tmp_path / "bot.onnx").stderr == ""
    with pytest.warns(UserWarning, match="not fit to draw from"):
        package.Bot.load("talker").export(tmp_path / "bot.onnx")


@pytest.mark.parametrize(("agent", "vocabulary"), [("bot", 1), ("talker", 2)])
def test_the_objective_and_remark_heads_match(agent, vocabulary, tmp_path):
    runtime, bot, steps = session(agent, tmp_path), package.Bot.load(agent), set()
    batch = package.BatchEnv(8, switching=True, talk=True, temperaments="default", vocabulary=vocabulary)
    state = batch.reset()
    for _ in range(150):
        inputs = {"observation": np.float32(state.observations), "mask": state.masks[:, :13]}
        names = ["probabilities", "objective_probabilities", "remark_probabilities"]
        exported = np.hstack(runtime.run(names, {**inputs, "objective_mask": state.masks[:, 13:18]}))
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
    zugzwang("export", "bot", "--onnx", tmp_path / "bot.onnx")
    cards = lines(
        subprocess.check_output(["node", ROOT / "examples/javascript/check.js", tmp_path / "bot.onnx"], text=True)
    )
    vectors = [each for each in lines((ROOT / "docs/observation-vectors.jsonl").read_text()) if each["step"] == "card"]
    # `normal` never switches, so its card is for the objective in the position.
    replies = advise("normal", [vector["position"] for vector in vectors], "--explain")
    assert len(cards) >= 30 and cards == [reply["card"] for reply in replies]
    assert [np.flatnonzero(reply["observation"]).tolist() for reply in replies] == [each["ones"] for each in vectors]


def test_a_c_program_plays_whole_games(tmp_path):
    library, program = BINARY.parent, tmp_path / "games"
    flags = ["-Wall", "-Werror", f"-I{ROOT}/crates/c/include", f"-L{library}", f"-Wl,-rpath,{library}", "-lzugzwang_c"]
    subprocess.run(["cc", ROOT / "examples/c/games.c", "-o", program, *flags], check=True)
    records = subprocess.check_output([program, "bot", "200"], text=True)
    outcomes = [game["outcome"] for game in lines(zugzwang("replay", "-", "--json", input=records).stdout)]
    assert len(outcomes) == 200 and None not in outcomes and 0 in outcomes
    refused = subprocess.run([program, "bott"], capture_output=True, text=True)
    assert refused.returncode == 2 and "did you mean `bot`?" in refused.stderr


def test_the_rust_example_runs_and_needs_no_trainer():
    assert subprocess.check_output([BINARY.parent / "examples" / "one_move"], text=True).startswith("card Some(")
    tree = subprocess.check_output(["cargo", "tree", "-p", "zugzwang-agent"], cwd=ROOT, text=True)
    assert "safetensors" in tree and "candle" not in tree
