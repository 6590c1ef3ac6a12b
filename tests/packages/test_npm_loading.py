"""How the npm package finds its WebAssembly and takes bytes, in Node and in Jest."""

import json
import os
import shutil
import subprocess

import pytest
from conftest import ROOT

from .test_npm import evaluate

START = f"""
import {{ readFileSync }} from "node:fs";
import {{ readFile }} from "node:fs/promises";
import {{ createServer }} from "node:http";
import {{ pathToFileURL }} from "node:url";
import {{ runInNewContext }} from "node:vm";
import {{ Bot, InputError, Room, init }} from "zugzwang";

const path = "node_modules/zugzwang/zugzwang.wasm";
const wasm = readFileSync(path);
const checkpoint = readFileSync({json.dumps(str(ROOT / "checkpoints/bot.safetensors"))});
const deal = (seat) => new Room({{ seats: [seat, "lowest", "lowest", "lowest"], seed: 1 }}).record();

/** A buffer of the given class, with the bytes between two margins. */
function fill(Class, bytes, margin = 0) {{
  const buffer = new Class(bytes.length + 2 * margin);
  new Uint8Array(buffer).set(bytes, margin);
  return buffer;
}}

async function serve(status, body) {{
  const server = createServer((_, reply) => reply.writeHead(status, {{ connection: "close" }}).end(body)).unref();
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  return `http://127.0.0.1:${{server.address().port}}/z.wasm`;
}}
"""
BYTES = [
    "bytes",
    "fill(ArrayBuffer, bytes)",
    "fill(SharedArrayBuffer, bytes)",
    "fill(runInNewContext('ArrayBuffer'), bytes)",
    "new Int8Array(fill(ArrayBuffer, bytes, 3), 3, bytes.length)",
    "new DataView(fill(SharedArrayBuffer, bytes, 3), 3, bytes.length)",
    "runInNewContext('Uint8Array').from(bytes)",
]
SOURCES = [
    "path",
    "pathToFileURL(path)",
    "pathToFileURL(path).href",
    "serve(200, bytes)",
    "new URL(await serve(200, bytes))",
    "new Request(await serve(200, bytes))",
    "fetch(await serve(200, bytes))",
    "new Blob([bytes])",
    "readFile(path)",
    "new WebAssembly.Module(bytes)",
    "runInNewContext('WebAssembly').compile(bytes)",
]
JEST_TEST = """
test("a room plays, with a player file and a checkpoint", async () => {
  await init();
  const own = { player: Buffer.from('name = "Zoë"\\ncards = "lowest"') };
  const checkpoint = readFileSync("bot.safetensors").buffer;
  const scene = new Room({ seats: [own, { checkpoint }, "loyal", "liar"] }).publicScene();
  expect([scene.over, scene.bots[0]]).toEqual([true, "Zoë"]);
});
"""


def printed(project, code):
    done = evaluate(project, START + code)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize("source", BYTES + SOURCES)
def test_init_takes_any_ordinary_form(npm_project, source):
    code = f"const bytes = wasm; await init({source}); console.log(deal('bot').hands.length);"
    assert printed(npm_project, code) == "4"


@pytest.mark.parametrize("form", BYTES)
def test_a_bots_files_are_taken_in_any_form(npm_project, form):
    code = f"""
        await init();
        const form = (bytes) => {form};
        const player = form(Buffer.from('cards = "highest"'));
        const seats = [{{ checkpoint: form(checkpoint) }}, "bot", {{ player }}, "highest"];
        console.log(JSON.stringify(seats.map((seat) => deal(seat).moves)));
    """
    own_network, bot, own_player, highest = json.loads(printed(npm_project, code))
    assert own_network == bot != highest == own_player


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("init(null)", "this Null cannot be read (it is neither an address nor bytes)"),
        ("init({ wasm })", "this Object cannot be read (it is neither an address nor bytes)"),
        ("init('missing.wasm')", "`missing.wasm` cannot be read (ENOENT"),
        ("init(serve(404, ''))", "/z.wasm` cannot be read (status 404)"),
        ("init(serve(200, '<html>'))", "/z.wasm` is not WebAssembly"),
        ("init(wasm.subarray(0, 1000))", "this Uint8Array is not WebAssembly"),
        ("init(Buffer.from('\\0asm\\x01\\0\\0\\0'))", "is another program's WebAssembly"),
        ("structuredClone(0, { transfer: [wasm.buffer] }), init(wasm)", "is not WebAssembly"),
        ("await init(), deal({ checkpoint: readFile(path) })", "seats[0].checkpoint: give the file's bytes"),
        ("await init(), deal({ player: new Blob([]) })", "seats[0].player: give the file's bytes"),
        ("await init(), new Bot(new Response(checkpoint))", "in place of this Response"),
    ],
)
def test_anything_else_is_refused_and_init_can_be_tried_again(npm_project, call, words):
    code = f"""
        try {{ await ({call}); }} catch (error) {{ console.log(error instanceof InputError, error.message); }}
        await init();
        deal("bot");
    """
    message = printed(npm_project, code)
    assert message.startswith("true ") and words in message


@pytest.mark.parametrize("environment", ["jsdom", "node"])
@pytest.mark.parametrize(
    ("kind", "imports"),
    [
        ("commonjs", 'const { readFileSync } = require("node:fs"), { init, Room } = require("zugzwang");'),
        ("module", 'import { readFileSync } from "node:fs"; import { init, Room } from "zugzwang";'),
    ],
    ids=["commonjs", "module"],
)
def test_in_jest(npm_project, tmp_path, environment, kind, imports):
    shutil.copytree(npm_project / "node_modules", tmp_path / "node_modules")
    shutil.copy(ROOT / "checkpoints/bot.safetensors", tmp_path)
    (tmp_path / "package.json").write_text(json.dumps({"type": kind}))
    (tmp_path / "game.test.js").write_text(imports + JEST_TEST, encoding="utf-8")
    command = [ROOT / "node_modules/.bin/jest", "--env", environment, "--cacheDirectory", tmp_path / "cache"]
    variables = {**os.environ, "NODE_OPTIONS": "--experimental-vm-modules" if kind == "module" else ""}
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
