"""For scripts/test-windows: plays at the table of zugzwang.exe, kills it, and finds the games again."""

import contextlib
import subprocess
from urllib.request import urlopen

from test_hosting import Player, ask, next_command


@contextlib.contextmanager
def serving():
    command = ["wine", "zugzwang.exe", "play", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


with serving() as url:
    assert b"Zugzwang" in urlopen(url).read()
    player = Player.sit_down(url, 0)
    while len(player.records) < 2:
        status, state = ask(url, f"{player.table}/command", next_command(player.acknowledged), player.token)
        assert status == 200, state
        player.note(state)

with serving() as url:
    assert not player.check_nothing_is_lost(url)
    assert player.stored_records(url) == list(player.records.values())
