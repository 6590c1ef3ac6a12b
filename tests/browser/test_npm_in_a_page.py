"""The packed npm package in a page: with no bundler, in a worker, and through Vite."""

import shutil
import subprocess
import urllib.request

import pytest
from conftest import ROOT
from playwright.sync_api import expect

from .network import free_port
from .person import wait_until

each_vite = pytest.mark.parametrize("vite", ["vite7", "vite"])
GAME = """
import { init, Room } from "PACKAGE";

export async function play() {
  await init();
  const table = new Room({ seats: ["person", "loyal", "liar", "thinker"], seed: 1, hand_size: 4 });
  let scene = table.scene(0);
  while (!scene.over) scene = table.takeTurn(0, { card: table.hint(0).card });
  return scene.reveal.seats[0].ending;
}
"""
PAGE = """<!doctype html>
<link rel="icon" href="data:,"><p id="page"></p><p id="worker"></p>
<script type="module">
  import { play } from "./game.js";
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => (document.querySelector("#worker").textContent = data);
  play().then((ending) => (document.querySelector("#page").textContent = ending));
</script>
"""
FROM_A_FRAME = """async () => {
  const { init, Room } = await import("/node_modules/zugzwang/index.js");
  const { URL, WebAssembly, fetch } = frames[0];
  const url = new URL("/node_modules/zugzwang/zugzwang.wasm", location.href);
  const bytes = await (await fetch(url)).arrayBuffer();
  await init(SOURCE);
  return new Room({ seats: Array(4).fill("bot") }).publicScene().over;
}"""


@pytest.fixture
def project(npm_project, tmp_path):
    """Writes a game that runs in the page and in a worker, and imports the package by the name given."""

    def write(package):
        shutil.copytree(npm_project / "node_modules", tmp_path / "node_modules")
        (tmp_path / "package.json").write_text('{"type": "module"}')
        (tmp_path / "index.html").write_text(PAGE)
        (tmp_path / "frame.html").write_text('<link rel="icon" href="data:,"><iframe></iframe>')
        (tmp_path / "game.js").write_text(GAME.replace("PACKAGE", package))
        (tmp_path / "worker.js").write_text('import { play } from "./game.js"; play().then((end) => postMessage(end));')
        return tmp_path

    return write


def assert_plays(person, address):
    person.page.goto(address)
    expect(person.find("#page")).to_contain_text("You played to win")
    expect(person.find("#worker")).to_have_text(person.find("#page").text_content())


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_with_no_bundler(person, host, project, browser):
    assert_plays(person(browser=browser), host(project("./node_modules/zugzwang/index.js")).address)


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_init_takes_what_another_frame_fetched_or_compiled(person, host, project, browser):
    ann, address = person(browser=browser), host(project("./node_modules/zugzwang/index.js")).address
    for source in ("url.pathname", "url", "fetch(url)", "bytes", "WebAssembly.compile(bytes)"):
        ann.page.goto(address + "frame.html")
        assert ann.page.evaluate(FROM_A_FRAME.replace("SOURCE", source)) is True


@each_vite
def test_built_by_vite(person, host, project, vite):
    folder = project("zugzwang")
    command = [ROOT / f"node_modules/{vite}/bin/vite.js", "build", "--logLevel", "warn"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
    assert_plays(person(), host(folder / "dist").address)


@each_vite
def test_under_the_development_server_of_vite(person, project, vite):
    ann, port = person(), free_port()
    address = f"http://127.0.0.1:{port}/"

    def is_up():
        try:
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address).status == 200
        except OSError:
            return False

    command = [ROOT / f"node_modules/{vite}/bin/vite.js", "--host", "127.0.0.1", "--port", str(port), "--strictPort"]
    with subprocess.Popen(command, cwd=project("zugzwang"), stdin=subprocess.PIPE) as server:
        try:
            wait_until(ann, is_up)
            assert_plays(ann, address)
        finally:
            server.terminate()


def test_the_example_page_is_played_to_the_end(person, host, npm_project):
    shutil.copy(ROOT / "examples/javascript/page.html", npm_project)
    ann = person()
    ann.page.goto(host(npm_project).address + "page.html")
    expect(ann.find("#status")).to_contain_text("The top card is")
    while "The top card is" in ann.find("#status").text_content():
        ann.find("#cards button:enabled").first.click()
    expect(ann.find("#status")).to_contain_text("You played to win")
