"""The packed npm package, in Node. tests/browser has it in a page."""

import json
import math
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from conftest import ROOT, advise, lines, zugzwang

from .doors import Refused, assert_whole_games, finish

CHARACTERS = ["easy", "normal", "hard", "loyal", "spiteful", "liar"]
HABIT_GAMES = 2000


def run_node(project, script, *arguments):
    return subprocess.check_output(["node", shutil.copy(script, project), *map(str, arguments)], text=True)


def evaluate(project, code):
    return subprocess.run(["node", "--input-type=module", "--eval", code], cwd=project, capture_output=True, text=True)


def test_ten_lines_play_a_thousand_games(npm_project):
    script = ROOT / "examples/javascript/games.js"
    assert len(script.read_text().splitlines()) <= 10
    assert_whole_games(run_node(npm_project, script), 1000, people=[0])


def test_the_tutorials_game_seats_three_opponents_on_one_run(npm_project, tmp_path):
    [game] = re.findall(r"^```js\n(.*?)^```", (ROOT / "docs/tutorial.md").read_text(), re.M | re.S)
    assert len([line for line in game.splitlines() if line]) <= 17
    zugzwang("train", "--out", tmp_path / "runs/first", "--samples", "3e5", "--set", "evaluation.games=40")
    (npm_project / "game.mjs").write_text(game)
    played = subprocess.check_output(f"yes '' | node '{npm_project}/game.mjs'", shell=True, cwd=tmp_path, text=True)
    assert "You hold" in played and all(f"checkpoint@{name}" in played for name in ("loyal", "liar", "hard"))


def test_the_package_is_small_complete_and_needs_nothing_else():
    tarball = ROOT / "dist/zugzwang.tgz"
    assert tarball.stat().st_size <= 2_500_000
    with tarfile.open(tarball) as archive:
        assert {"package/LICENSE", "package/README.md", "package/index.d.ts"} <= set(archive.getnames())
        manifest = json.load(archive.extractfile("package/package.json"))
    assert "dependencies" not in manifest and manifest["version"] in zugzwang("--version").stdout


@pytest.mark.parametrize("page", ["docs/exporting.md", "crates/wasm/package/README.md"])
def test_the_manuals_example_runs(npm_project, page):
    [example] = re.findall(r"^```js\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
    done = evaluate(npm_project, example)
    assert done.stdout.startswith("You played to win"), done.stderr


@pytest.mark.parametrize("vocabulary", [1, 2])
def test_the_probabilities_are_the_native_ones(javascript, vocabulary, tmp_path):
    players = ["bot@temperament", "liar", "bot@help:0", "bot@duck"]
    zugzwang("eval", *players, "--games", 100, "--vocabulary", vocabulary, "--record", tmp_path / "games")
    positions = lines(zugzwang("replay", tmp_path / "games", "--positions").stdout)
    assert len(positions) > 2500
    bot = javascript.bot("bot")
    for position, native in zip(positions, advise("bot", positions), strict=True):
        reply = bot.advise(position)
        assert reply["probabilities"] == pytest.approx(native["probabilities"], rel=0, abs=1e-5)
        assert reply["odds"] == pytest.approx(native["odds"], rel=0, abs=1e-5)


@pytest.mark.parametrize(
    ("seats", "games", "least"),
    [(CHARACTERS[:4], 100, 98), (["liar", "spiteful", "talker", "bot"], 100, 98), (["thinker", *CHARACTERS[3:]], 3, 2)],
)
def test_a_seed_gives_the_native_games(c, javascript, seats, games, least):
    """Nearly all of them: the last digit of a sum may differ, and tip a close choice."""
    options = [{"seats": seats, "seed": seed} for seed in range(games)]
    assert sum(javascript.room(each).record() == c.room(each).record() for each in options) >= least


def solved_hints(door, seed):
    """The solver's hints for seat 0, where four people tell their hands and play their lowest cards."""
    room = door.room({"seats": ["person"] * 4, "seed": seed})
    while (seat := room.scene(0)["to_move"]) is not None:
        scene = room.scene(seat)
        turn = {"card": scene["legal"][0]} if scene["legal"] else {}
        if scene["turn"] < 4:
            if turn:
                scene["hand"].remove(turn["card"])
            turn["say"] = "hand:" + ",".join(scene["hand"])
        elif seat == 0 and turn and scene["turn"] >= 24 and "hands as told" in (hint := room.hint(0))["reason"]:
            assert hint["exact"]
            yield [card["odds"] for card in hint["cards"]]
        room.take_turn(seat, turn)


def test_open_hands_are_solved_as_they_are_natively(c, javascript):
    native, web = ([odds for seed in range(8) for odds in solved_hints(door, seed)] for door in (c, javascript))
    assert web == native and any(len(set(odds)) > 1 for odds in native)


@pytest.mark.parametrize("agent", CHARACTERS)
@pytest.mark.parametrize("vocabulary", [1, 2])
def test_each_character_has_the_habits_that_eval_measures(npm_project, agent, vocabulary):
    options = ["--games", 20 * HABIT_GAMES, "--vocabulary", vocabulary, "--json"]
    lowest, native, *_ = json.loads(zugzwang("eval", "lowest", *[agent] * 3, *options).stdout)["players"]
    # One that never speaks, or never claims, has no such rate.
    spoke, lied = ((native.get("habits") or {}).get(key, {}).get("value") or 0 for key in ("spoke", "lied"))
    ends = [native["final_objective"][key] for key in ("win", "help", "duck")]
    expected = [lowest["win_rate"], native["win_rate"], *ends, spoke, lied]

    counts = json.loads(run_node(npm_project, Path(__file__).with_name("habits.js"), agent, vocabulary, HABIT_GAMES))
    measured = [counts[key] / HABIT_GAMES for key in ("lowestWins", "wins", "win", "help", "side")]
    measured += [counts["spoke"] / counts["turns"], counts["lies"] / max(counts["claims"], 1)]
    for share, native_share in zip(measured, expected, strict=True):
        # Four standard errors, and a little for shares near 0. The turns of one game count as a single trial.
        allowed = 4 * math.sqrt(native_share * (1 - native_share) / HABIT_GAMES) + 0.0025
        assert abs(share - native_share) <= allowed, (measured, expected)


def test_a_player_file_may_be_bytes_as_any_editor_saves_them(javascript):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        player = 'name = "Zoë"\r\ncards = "lowest"\r\n'.encode(encoding)
        assert finish(javascript.room({"seats": ["person", {"player": player}, "bot", "bot"]}))["bots"][1] == "Zoë"


@pytest.mark.parametrize(
    ("seat", "words"),
    [
        (str(ROOT / "checkpoints/bot.safetensors"), "is a path, and no file is read here"),
        (b"bytes", r"options.seats\[1\]: write \{ checkpoint: bytes \}"),
        ({"player": b"\x80"}, r"options.seats\[1\].player: it is not text"),
    ],
)
def test_a_file_in_the_wrong_form_is_named(javascript, seat, words):
    with pytest.raises(Refused, match=words):
        javascript.room({"seats": ["person", seat, "bot", "bot"]})


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("new Room({ seats })", "`await init()` first"),
        ("await init(); new Room({ seats, seed: NaN })", "options.seed: `NaN` is not a count"),
        ("await init(); new Room({ seats }).scene()", "seat: invalid type: null, expected a seat"),
        ("await init(); const room = new Room({ seats }); room.free(); room.scene(0)", "this has been freed"),
    ],
)
def test_a_slip_in_javascript_is_named(npm_project, code, words):
    start = 'import { init, Room } from "zugzwang"; const seats = Array(4).fill("person");'
    assert words in evaluate(npm_project, start + code).stderr


def test_a_panic_is_an_error_with_its_message_and_the_rooms_go_on(npm_project):
    code = """
        import { init, Room } from "zugzwang";
        // No request is known to panic, but a buffer of 4 GiB does.
        let isBroken = false;
        const instantiate = WebAssembly.instantiate;
        WebAssembly.instantiate = async (module, imports) => {
          // Node has modules of its own.
          if (imports) return instantiate(module, imports);
          const { exports } = await instantiate(module);
          const zugzwang_reserve = (length) => exports.zugzwang_reserve(isBroken ? -1 : length);
          return { exports: { ...exports, zugzwang_reserve } };
        };
        await init();
        const room = new Room({ seats: Array(4).fill("person") });
        for (isBroken of [false, true, true, false]) {
          try { console.log(room.scene(0).hand.join()); } catch (error) { console.log(JSON.stringify(error.message)); }
        }
    """
    before, *failures, after = evaluate(npm_project, code).stdout.splitlines()
    assert before == after and len(before.split(",")) == 11
    assert len(failures) == 2 and all("Zugzwang failed" in each and "capacity overflow" in each for each in failures)


def test_many_rooms_share_one_copy_of_a_checkpoint(npm_project):
    code = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ init, Room }} from "zugzwang";
        await init();
        const own = {{ checkpoint: readFileSync("{ROOT}/checkpoints/bot.safetensors") }};
        const seats = ["person", own, "bot", "bot"];
        const rooms = Array.from({{ length: 100 }}, () => new Room({{ seats, seed: 2n ** 63n }}));
        for (let pass = 0; pass < 2; pass++) gc();
        console.log(process.memoryUsage().external / 1e6, rooms.length);
    """
    command = ["node", "--expose-gc", "--input-type=module", "--eval", code]
    megabytes = float(subprocess.check_output(command, cwd=npm_project, text=True).split()[0])
    assert megabytes < 50


@pytest.mark.parametrize(
    ("options", "more"),
    [
        ("--module nodenext --lib es2022", "await init(new ArrayBuffer(0));"),
        ("--module esnext --moduleResolution bundler", "await init(await WebAssembly.compileStreaming(fetch('')));"),
    ],
    ids=["with no DOM", "in a page"],
)
def test_typescript_checks_a_program_against_the_types(npm_project, options, more):
    program = """
        import { init, InputError, Room, type Hint, type Scene } from "zugzwang";
        await init();
        const table = new Room({ seats: ["person", "loyal", { checkpoint: new Uint8Array() }, { player: "" }] });
        const scene: Scene = table.takeTurn(0, { card: table.scene(0).legal[0], say: "has_ace" });
        const hint: Hint = table.hint(0, scene.objectives[0].token);
        const cost: number = table.review(0).mistakes[0].cost + hint.cards[0].odds;
        const error: Error = new InputError(table.record().hands[0][cost]);
        // @ts-expect-error
        table.scene(0).hnad;
        // @ts-expect-error
        table.takeTurn(0, { crad: "7" });
        // @ts-expect-error
        new Room({ seats: [1, 2, 3, 4] });
        // @ts-expect-error
        await init(1);
    """
    (npm_project / "typed.ts").write_text(program + more)
    command = [ROOT / "node_modules/.bin/tsc", "typed.ts", "--noEmit", "--strict", "--target", "es2022"]
    done = subprocess.run([*command, *options.split()], cwd=npm_project, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
