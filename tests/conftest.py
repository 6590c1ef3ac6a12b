import json
import resource
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "target" / "release" / "zugzwang"
#: A run of under a second that has every head, the pool and the trials.
TINY = """
samples = 30000
save_seconds = 0
game.talk = true
network = { actor = [32], critic = [32] }
ppo = { rollout = 1500, minibatch = 500 }
pool = { size = 2, every = 8000 }
evaluation = { times = 3, games = 200 }
lineup = [{ players = ["self", "self@temperament", "past", "self@help:0"] }]
"""
#: Those that end a process and can be caught, but for a crash's and a few rare ones.
FATAL_SIGNALS = [
    signal.Signals[f"SIG{name}"] for name in ["HUP", "INT", "QUIT", "ABRT", "USR1", "USR2", "ALRM", "TERM", "XCPU"]
]


def hear_every_signal():
    """For `preexec_fn`. A suite that was started in the background would hand some down as ignored."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for number in FATAL_SIGNALS:
        signal.signal(number, signal.SIG_DFL)


def zugzwang(*arguments, code=0, **options):
    done = subprocess.run([BINARY, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == code and "panicked" not in done.stderr, done.stderr
    return done


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def advise(agent, positions, *options):
    return lines(zugzwang("advise", agent, *options, input="\n".join(map(json.dumps, positions))).stdout)


@pytest.fixture(scope="session", autouse=True)
def data_folder(tmp_path_factory):
    """Keeps `zugzwang play` out of the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture
def tiny(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    return tmp_path / "tiny.toml"


@pytest.fixture(scope="session")
def npm_project(tmp_path_factory):
    """A folder that was empty, with the packed npm package installed."""
    tarball, folder = ROOT / "dist/zugzwang.tgz", tmp_path_factory.mktemp("npm")
    assert tarball.exists(), "run scripts/build-web first"
    (folder / "package.json").write_text('{"type": "module"}')
    subprocess.run(["npm", "install", "--offline", "--no-audit", "--silent", tarball], cwd=folder, check=True)
    return folder
