"""`zugzwang play` as a process: its flags, its data file, being killed, and behind nginx."""

import contextlib
import http.client
import json
import os
import random
import resource
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pytest
from conftest import BINARY, FATAL_SIGNALS, ROOT, hear_every_signal, zugzwang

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
def serving(*arguments, prepare=hear_every_signal):
    command = [BINARY, "play", "--port", "0", "--no-open", *map(str, arguments)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, preexec_fn=prepare) as process:
        try:
            url = process.stdout.readline().strip()
            assert url, process.stderr.read()
            yield Server(process, url)
        finally:
            process.kill()


def send(url, path, body=None, token="", **headers):
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=120)
    method, text = ("GET", None) if path.endswith("/events") else ("POST", json.dumps(body))
    connection.request(method, f"{address.path}api/{path}", text, {"Zugzwang-Tokens": token, **headers})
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
        _, admission = ask(url, "open", {"players": PLAYERS, "history_key": key})
        state = admission["state"]
        return cls(f"tables/{state['id']}", admission["tokens"][0], key, state)

    def play_until_cut_off(self, url):
        with contextlib.suppress(OSError, http.client.HTTPException):
            while True:
                status, state = ask(url, f"{self.table}/command", next_command(self.acknowledged), self.token)
                assert status in (200, 429) or state["error"] == "the server is stopping", state
                if status == 200:
                    self.commands += 1
                    self.note(state)

    def note(self, state):
        self.acknowledged = state
        if state["scene"]["over"]:
            self.records[state["game"]] = state["scenes"][0]["reveal"]["record"]

    def check_nothing_is_lost(self, url):
        """Returns whether the server had stored one more command, and was killed before it said so."""
        _, state = ask(url, f"{self.table}/state", token=self.token)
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
        while page := ask(url, "past_games", ids[-1] if ids else None, self.history_key)[1]:
            ids += [game["id"] for game in page]
        return [ask(url, "past_game", id, self.history_key)[1]["reveal"]["record"] for id in reversed(ids)]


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


def assert_opens_whole(copy, players):
    with serving("--data", copy) as server:
        for player in players:
            player.check_nothing_is_lost(server.url)
    with contextlib.closing(sqlite3.connect(copy)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("number", [*FATAL_SIGNALS, signal.SIGRTMIN], ids=lambda number: number.name)
def test_after_a_signal_in_mid_play_the_one_file_holds_everything(number, tmp_path):
    data = tmp_path / "tables.sqlite"
    with ThreadPoolExecutor(4) as pool, serving("--data", data) as server:
        players = [Player.sit_down(server.url, number) for number in range(4)]
        playing = [pool.submit(player.play_until_cut_off, server.url) for player in players]
        while not all(player.commands for player in players):
            time.sleep(0.01)
        server.process.send_signal(number)
        assert server.process.wait(60) in (-number, 128 + number)
    for future in playing:
        future.result()
    assert list(tmp_path.iterdir()) == [data]
    assert_opens_whole(shutil.copy(data, tmp_path / "copy.sqlite"), players)


def test_a_backup_works_while_it_runs_and_can_be_put_back_once_it_has_rested(tmp_path):
    data, backup = tmp_path / "tables.sqlite", tmp_path / "backup.sqlite"
    with serving("--data", data) as server:
        ann = Player.sit_down(server.url, 0)
        with contextlib.closing(sqlite3.connect(data)) as live, contextlib.closing(sqlite3.connect(backup)) as copy:
            live.backup(copy)
            # A slow reader holds up no move.
            live.execute("BEGIN").execute("SELECT * FROM tables").fetchall()
            bo = Player.sit_down(server.url, 1)
        deadline = time.monotonic() + 60
        while (tmp_path / "tables.sqlite-wal").stat().st_size:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert_opens_whole(shutil.copy(data, tmp_path / "copy.sqlite"), [ann, bo])

    # The server was killed, and has left its log behind.
    assert_opens_whole(shutil.copy(backup, data), [ann])


def test_the_file_that_release_2_left_at_ctrl_c_opens_with_its_log(tmp_path):
    for file in (ROOT / "tests/stored/2").glob("tables.*"):
        shutil.copy(file, tmp_path)
    seat = json.loads((tmp_path / "tables.json").read_text())
    with serving("--data", tmp_path / "tables.sqlite") as server:
        _, state = ask(server.url, f"tables/{seat['table']}/state", token=seat["token"])
    assert state["scenes"][0]["hand"] == seat["hand"]


def test_a_full_disk_refuses_the_move_and_is_told_to_the_host(tmp_path):
    def ignore_the_signal():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)

    def move():
        return ask(server.url, f"{ann.table}/command", next_command(ann.acknowledged), ann.token)

    with serving("--data", tmp_path / "tables.sqlite", prepare=ignore_the_signal) as server:
        ann = Player.sit_down(server.url, 0)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert [move()[0] for _ in range(3)] == [500] * 3
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert move()[0] == 200
        assert server.notes().count("error: cannot use the data file") == 1


def test_a_program_that_fails_is_told_to_the_host_and_tried_again_at_the_next_deal(tmp_path):
    example = ROOT / "examples/python/my_bot.py"
    reply = """echo '{"error": "weights missing"}'"""
    start = f"test -e weights && exec '{sys.executable}' '{example}'; read line; {reply}"
    (tmp_path / "mine.toml").write_text(f"command = {json.dumps(['sh', '-c', start])}")
    with serving(tmp_path / "mine.toml", "--seed", 1) as server:
        ann = Player.sit_down(server.url, 0)
        notices = []
        for game in (1, 2):
            while (ann.acknowledged["game"], ann.acknowledged["scene"]["over"]) != (game, True):
                ann.note(ask(server.url, f"{ann.table}/command", next_command(ann.acknowledged), ann.token)[1])
            notices.append([line["text"] for line in ann.acknowledged["chat"]])
            (tmp_path / "weights").touch()
        said = server.notes()
    assert len(notices[0]) == 3 and all("gave no move" in text for text in notices[0]) and notices[1] == notices[0]
    assert 'it reports the error "weights missing"' in said and '"hand"' not in said


def test_tables_are_kept_in_the_data_folder_and_a_second_server_says_why_it_stops(home):
    with serving() as first:
        ann = Player.sit_down(first.url, 0)
        refusal = zugzwang("play", "--no-open", code=2, timeout=60).stderr
        assert "another `zugzwang play` is using it" in refusal and "--data" in refusal
        assert not ann.check_nothing_is_lost(first.url)
        assert "warning" not in first.notes()

    [data] = home.rglob("tables.sqlite")
    assert data.stat().st_mode & 0o077 == 0
    with serving() as again:
        assert not ann.check_nothing_is_lost(again.url)
        assert "is using it" in zugzwang("play", "--port", 0, "--no-open", "--data", data, code=2).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a network namespace")
@pytest.mark.parametrize(
    ("route", "expected"), [("ip route add default dev wifi", "10.0.0.7"), ("true", "192.168.56.1")]
)
def test_an_invitation_has_the_address_on_the_default_route_and_not_a_virtual_adapters(route, expected, tmp_path):
    # A network of its own, which leads nowhere.
    if subprocess.run(["unshare", "--map-root-user", "--net", "true"]).returncode != 0:
        pytest.skip("this system allows no network namespace")
    script = f"""PATH=$PATH:/usr/sbin:/sbin; ip link add virtual type veth peer name wifi
        for device in lo virtual wifi; do ip link set $device up; done
        ip address add 192.168.56.1/24 dev virtual; ip address add 10.0.0.7/24 dev wifi; {route}
        exec '{BINARY}' play --host 0.0.0.0 --port 5211 --no-open --data '{tmp_path}/tables' 2>&1"""
    command = ["unshare", "--map-root-user", "--net", "sh", "-ec", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        shared = next(line for line in process.stdout if "http://" in line and "127.0.0.1" not in line)
        process.kill()
    assert f"http://{expected}:5211/" in shared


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
    """Debian's nginx, with the `location` block of docs/playing.md."""
    manual = (ROOT / "docs/playing.md").read_text()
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
                status, state = ask(proxy, f"{ann.table}/command", next_command(state), ann.token, Origin=origin)
                assert status == 200
                pushed = next(push for push in pushes if push["revision"] == state["revision"])
                assert pushed["scenes"] == state["scenes"]

        assert ask(proxy, "offer", Origin="http://other.test")[0] == 403
        # nginx adds the true address after whatever a client claims, so claiming others gains nothing.
        claims = ({"X-Forwarded-For": f"127.0.{number // 250}.{number % 250}"} for number in range(1000))
        statuses = (ask(proxy, "open", {"players": PLAYERS}, **claim)[0] for claim in claims)
        assert 429 in statuses
    assert ann.token not in (tmp_path / "access.log").read_text()
