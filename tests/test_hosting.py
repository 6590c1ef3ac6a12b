"""`zugzwang play` as a process: its flags, its data file, being killed, and behind nginx."""

import contextlib
import http.client
import json
import os
import random
import shutil
import socket
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pytest
from conftest import BINARY, ROOT, zugzwang

PLAYERS = [{"kind": "person", "name": "Ann"}, {"kind": "bot"}, {"kind": "bot"}, {"kind": "bot"}]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A data folder of the test's own."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    return tmp_path / "home"


@dataclass
class Server:
    process: subprocess.Popen
    url: str

    def notes(self):
        """Stops the server, and returns all that it wrote to standard error."""
        assert ask(self.url, "offer")[0] == 200
        self.process.terminate()
        return self.process.stderr.read()


@contextlib.contextmanager
def serving(*arguments):
    command = [BINARY, "play", "--port", "0", "--no-open", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().strip()
            assert url, process.stderr.read()
            yield Server(process, url)
        finally:
            process.kill()


def send(url, path, body=None, token="", **headers):
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=120)
    method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
    connection.request(method, f"{address.path}api/{path}", text, {"Authorization": f"Bearer {token}", **headers})
    return connection.getresponse()


def ask(*arguments, **options):
    with send(*arguments, **options) as response:
        return response.status, json.load(response)


def next_command(state):
    """The lowest card of the one person at the table, or else the next deal."""
    [scene] = state["scenes"]
    if scene["over"]:
        return {"type": "deal", "game": state["game"]}
    card = next(iter(scene["legal"]), None)
    return {"type": "turn", "player": 0, "game": state["game"], "turn": scene["turn"], "card": card}


@dataclass
class Player:
    """A person at a table of their own, who remembers what the server acknowledged."""

    table: str
    token: str
    history_key: str
    acknowledged: dict
    #: By game: its record, as the server showed it at the end.
    records: dict = field(default_factory=dict)
    commands: int = 0

    @classmethod
    def sit_down(cls, url, number):
        key = f"{number:032x}"
        _, admission = ask(url, "tables", {"players": PLAYERS, "history_key": key})
        state = admission["state"]
        return cls(f"tables/{state['id']}", admission["tickets"][0]["token"], key, state)

    def play_until_cut_off(self, url):
        with contextlib.suppress(OSError, http.client.HTTPException):
            while True:
                status, state = ask(url, f"{self.table}/commands", next_command(self.acknowledged), self.token)
                assert status in (200, 429), state
                if status == 200:
                    self.commands += 1
                    self.note(state)

    def note(self, state):
        self.acknowledged = state
        if state["scene"]["over"]:
            self.records[state["game"]] = state["scene"]["reveal"]["record"]

    def check_nothing_is_lost(self, url):
        """Returns whether the server had stored one more command, and was killed before it said so."""
        _, state = ask(url, self.table, token=self.token)
        before = self.acknowledged
        went_on = state["revision"] != before["revision"]
        if not went_on:
            assert state["scenes"] == before["scenes"]
        elif before["scene"]["over"]:
            assert state["game"] == before["game"] + 1
        else:
            turns = before["scene"]["turn"]
            assert state["game"] == before["game"] and state["revision"] > before["revision"]
            assert state["scene"]["turns"][:turns] == before["scene"]["turns"][:turns]
            assert state["scene"]["over"] or state["scene"]["turn"] == turns + 4
        self.note(state)
        return went_on

    def stored_records(self, url):
        """The oldest first."""
        ids = []
        while page := ask(url, f"games?before={ids[-1]}" if ids else "games", token=self.history_key)[1]:
            ids += [game["id"] for game in page]
        return [ask(url, f"games/{id}", token=self.history_key)[1]["reveal"]["record"] for id in reversed(ids)]


def test_a_server_killed_at_100_random_moments_loses_no_acknowledged_move(tmp_path):
    data = tmp_path / "tables.sqlite"
    moments = random.Random(0)
    with serving("--data", data) as server:
        players = [Player.sit_down(server.url, number) for number in range(4)]

    unacknowledged = 0
    for _ in range(100):
        with ThreadPoolExecutor(len(players)) as pool, serving("--data", data) as server:
            unacknowledged += sum(player.check_nothing_is_lost(server.url) for player in players)
            playing = [pool.submit(player.play_until_cut_off, server.url) for player in players]
            time.sleep(moments.uniform(0, 0.1))
        for future in playing:
            future.result()

    with serving("--data", data) as server:
        for player in players:
            player.check_nothing_is_lost(server.url)
            assert player.records and player.stored_records(server.url) == list(player.records.values())
    with contextlib.closing(sqlite3.connect(data)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(f"{sum(player.commands for player in players)} acknowledged, {unacknowledged} stored but cut off")


def test_tables_are_kept_in_the_data_folder_and_a_second_server_says_that_its_own_are_not(home):
    with serving() as first:
        ann = Player.sit_down(first.url, 0)
        with serving() as second:
            assert ask(second.url, ann.table)[0] == 404
            assert "will not outlast the server" in second.notes()
        assert "warning" not in first.notes()

    [data] = home.rglob("tables.sqlite")
    assert data.stat().st_mode & 0o077 == 0
    with serving() as again:
        assert not ann.check_nothing_is_lost(again.url)
        assert "is using it" in zugzwang("play", "--port", 0, "--no-open", "--data", data, code=2).stderr


def test_it_stays_on_loopback_unless_it_is_given_a_host():
    with serving() as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert "Only this machine can join" in server.notes()
    with serving("--host", "127.0.0.2") as server:
        assert server.url.startswith("http://127.0.0.2:")
        ann = Player.sit_down(server.url, 0)
        assert ann.acknowledged["invitation"]["url"].startswith(server.url + "#table=")
        assert ask(server.url, "offer", Origin=server.url.rstrip("/"))[0] == 200


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--host", "my-laptop"], "a name goes in --public-url"),
        (["--public-url", "cards.test"], "not a plain web address"),
        (["--vocabulary", "3"], "not a vocabulary"),
        (["--data", "notes.txt"], "not a table's data file"),
    ],
)
def test_a_bad_flag_is_refused_by_name(flags, cause, tmp_path):
    (tmp_path / "notes.txt").write_text("Buy cards.")
    assert cause in zugzwang("play", "--port", 0, "--no-open", *flags, code=2, cwd=tmp_path, timeout=60).stderr
    assert (tmp_path / "notes.txt").read_text() == "Buy cards."


@pytest.mark.parametrize(
    ("arguments", "opponent", "vocabulary"),
    [([], "character", 2), (["bot"], "bot", 2), (["lowest", "--vocabulary", 1], "lowest", 1)],
)
def test_the_opponents_are_characters_unless_an_agent_is_named(arguments, opponent, vocabulary):
    with serving(*arguments) as server:
        scene = Player.sit_down(server.url, 0).acknowledged["scene"]
        assert (scene["bots"], scene["vocabulary"]) == ([None] + [opponent] * 3, vocabulary)


def test_play_says_what_its_opponent_was_not_trained_to_do(tmp_path):
    tiny = ["--set=network.actor=[16]", "--set=network.critic=[16]", "--set=evaluation.games=40", "--samples=2e4"]
    zugzwang("train", ROOT / "configs/win.toml", "--out", tmp_path / "run", *tiny)
    with serving(tmp_path / "run") as server:
        assert server.notes().count("not trained to switch") == 1


@contextlib.contextmanager
def nginx(folder, port, upstream):
    """Debian's nginx, with the `location` block of docs/hosting.md."""
    manual = (ROOT / "docs/hosting.md").read_text()
    location = manual.split("```nginx\n")[1].split("```")[0].replace("http://127.0.0.1:5211/", upstream)
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    temporary = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log {folder}/access.log; {temporary} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    program = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
    assert program, "install nginx, as scripts/set-up does"
    with subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]) as process:
        try:
            # It writes this once it is listening.
            while not (folder / "pid").exists():
                assert process.poll() is None
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def test_a_game_is_played_and_pushed_through_nginx(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    origin = f"http://localhost:{port}"
    proxy = f"http://127.0.0.1:{port}/cards/"
    with serving("--public-url", f"{origin}/cards") as server, nginx(tmp_path, port, server.url):
        ann = Player.sit_down(proxy, 0)
        state = ann.acknowledged
        assert state["invitation"] == {"url": f"{origin}/cards/#table={state['id']}", "shareable": True}

        with send(proxy, f"{ann.table}/events", token=ann.token) as stream:
            pushes = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
            while not state["scene"]["over"]:
                status, state = ask(proxy, f"{ann.table}/commands", next_command(state), ann.token, Origin=origin)
                assert status == 200
                pushed = next(push for push in pushes if push["revision"] == state["revision"])
                assert pushed["scenes"] == state["scenes"]

        assert ask(proxy, "offer", Origin="http://other.test")[0] == 403
        # nginx adds the true address after whatever a client claims, so claiming others gains nothing.
        claims = ({"X-Forwarded-For": f"127.0.{number // 250}.{number % 250}"} for number in range(1000))
        statuses = (ask(proxy, "tables", {"players": PLAYERS}, **claim)[0] for claim in claims)
        assert 429 in statuses
    assert ann.token not in (tmp_path / "access.log").read_text()
