"""However a command ends, a program has time to save, and nothing that it started lives on."""

import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import BINARY, FATAL_SIGNALS, hear_every_signal
from conftest import zugzwang as command

import zugzwang

LOWEST = ["lowest"] * 3
#: One child stays in the program's process group with an empty environment, and one leaves the group.
START = """
import json, os, subprocess, sys, time
children = [subprocess.Popen(["/bin/sleep", "600"], stdin=subprocess.DEVNULL, **options)
            for options in ({"env": {}}, {"start_new_session": True})]
with open("pids.partial", "w") as file:
    print(os.getpid(), *(child.pid for child in children), file=file)
os.rename("pids.partial", "pids")
"""
PLAYS = """
ranks = "2 3 4 5 6 7 8 9 10 J Q K A".split()
for line in sys.stdin:
    position = json.loads(line)
    top = position["pile"][-1]["card"]
    legal = [card for card in position["hand"] if "A" in (card, top) or ranks.index(card) > ranks.index(top)]
    print(json.dumps({"card": legal[0] if legal else None}), flush=True)
"""
SAVES = PLAYS + "time.sleep(2); print('saving\\n' * 99_999); open('saved', 'w').close()"
HANGS = "time.sleep(600)"


def program(folder, source, timeout=300):
    """A player file for a Python script behind a start script."""
    (folder / "mine.py").write_text(START + source)
    (folder / "start.sh").write_text(f"'{sys.executable}' mine.py\nexit $?\n")
    (folder / "mine.toml").write_text(f'command = ["sh", "start.sh"]\ntimeout = {timeout}')
    return folder / "mine.toml"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    except OSError:
        return False


def assert_all_gone(folder):
    pids = (folder / "pids").read_text().split()
    assert len(pids) == 3
    wait_until(lambda: not any(map(is_alive, pids)))


def signalled(arguments, folder, *numbers):
    """The status of a command that gets these signals once its program runs, and its standard error."""
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, preexec_fn=hear_every_signal) as process:
        try:
            wait_until((folder / "pids").exists)
            for number in numbers:
                time.sleep(0.3)
                process.send_signal(number)
            said = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    return process.returncode, said


@pytest.mark.parametrize(
    ("source", "code"),
    [(PLAYS, 0), (PLAYS + HANGS, 0), (HANGS, 1), ("print('hello', flush=True);" + HANGS, 1), ("", 1)],
    ids=["exits", "will not exit", "times out", "talks nonsense", "exits early"],
)
def test_nothing_outlives_a_match(source, code, tmp_path):
    command("eval", program(tmp_path, source, timeout=4), *LOWEST, "--games", 8, code=code, timeout=120)
    assert_all_gone(tmp_path)


@pytest.mark.parametrize("number", [*FATAL_SIGNALS, signal.SIGKILL], ids=lambda number: number.name)
def test_nothing_outlives_a_signal(number, tmp_path):
    assert signalled([BINARY, "eval", program(tmp_path, HANGS), *LOWEST], tmp_path, number) == (-number, "")
    assert_all_gone(tmp_path)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda number: number.name)
def test_nothing_outlives_python(number, tmp_path):
    source = f"import zugzwang; zugzwang.evaluate([{str(program(tmp_path, PLAYS))!r}, *{LOWEST}], 1e9)"
    assert signalled([sys.executable, "-c", source], tmp_path, number)[0] == -number
    assert_all_gone(tmp_path)


@pytest.mark.parametrize("ending", ["the match's end", "Ctrl-C", "Ctrl-C with replies owed", "Python's exit"])
def test_a_program_has_its_timeout_to_save(ending, tmp_path):
    slowly = SAVES.replace("    position =", "    time.sleep(0.02); position =")
    mine = program(tmp_path, slowly if "owed" in ending else SAVES)
    if ending == "the match's end":
        command("eval", mine, *LOWEST, "--games", 8, timeout=120)
    elif ending.startswith("Ctrl-C"):
        arguments = [BINARY, "eval", mine, *LOWEST, "--games", "1e9"]
        assert signalled(arguments, tmp_path, signal.SIGINT) == (-signal.SIGINT, "")
    else:
        # A thread that never ends keeps the bot from being dropped.
        source = f"""
import threading, time, zugzwang
bot = zugzwang.Bot.load({str(mine)!r})
zugzwang.evaluate([bot, *{LOWEST}], 8)
threading.Thread(target=lambda kept: time.sleep(600), args=[bot], daemon=True).start()
"""
        subprocess.run([sys.executable, "-c", source], check=True, timeout=120)
    assert (tmp_path / "saved").exists()
    assert_all_gone(tmp_path)


def test_a_second_ctrl_c_does_not_wait_for_a_program(tmp_path):
    arguments = [BINARY, "eval", program(tmp_path, PLAYS + HANGS), *LOWEST, "--games", "1e9"]
    assert signalled(arguments, tmp_path, signal.SIGINT, signal.SIGINT)[0] == -signal.SIGINT
    assert_all_gone(tmp_path)


def test_a_bot_whose_program_failed_tries_again_in_the_next_match(tmp_path):
    bot = zugzwang.Bot.load(program(tmp_path, "assert os.path.exists('weights')" + PLAYS))
    with pytest.raises(zugzwang.InputError, match="exited before it replied"):
        zugzwang.evaluate([bot, *LOWEST], 8)
    (tmp_path / "weights").touch()
    assert zugzwang.evaluate([bot, *LOWEST], 8)["games"] == 8
