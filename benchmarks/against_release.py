"""Holds the working tree to release 1: the same seeded runs must give the same weights, at about the same speed.

It builds both with the same settings, unless it is given two binaries. It exits with 1 if any weights differ.
It needs a Unix and the packages safetensors and numpy.
"""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from safetensors.numpy import load_file

ROOT = Path(__file__).resolve().parent.parent
RELEASE_COMMIT = "037f6a5"
#: Trains the heads for cards, objectives, remarks and odds, against past selves that join and leave the pool.
EVERY_HEAD = """
game.talk = true
ppo = { rollout = 2048, minibatch = 512, epochs = 2 }
pool = { size = 2, every = 3000 }
evaluation = { times = 2, games = 400 }

[[lineup]]
players = ["self@temperament", "self@temperament", "self@temperament", "self@temperament"]

[[lineup]]
players = ["self@temperament", "self@temperament", "past@temperament", "lowest"]
speaker = "honest"

[[lineup]]
players = ["self", "self@help:0", "past", "self@duck"]
"""


@dataclass(frozen=True)
class Binaries:
    release: Path
    today: Path


@dataclass(frozen=True)
class Seconds:
    cpu: float
    wall: float


def build(source: Path, copy: Path) -> Path:
    """Builds in the checkout's target folder, where the dependencies are compiled once for both."""
    target = ROOT / "target"
    command = ["cargo", "build", "--release", "--locked", "--workspace", "--bins", f"--target-dir={target}"]
    subprocess.run([*command, f"--manifest-path={source / 'Cargo.toml'}"], cwd=ROOT, check=True)
    shutil.copy(target / "release" / "zugzwang", copy)
    return copy


def build_both(scratch: Path) -> Binaries:
    source = scratch / "source"
    subprocess.run([ROOT / "scripts" / "unpack-release", RELEASE_COMMIT, source], check=True)
    release = build(source, scratch / "release")
    # Last, so that the target folder is left with the working tree's binary.
    today = build(ROOT, scratch / "today")
    return Binaries(release, today)


def run(binary: Path, arguments: list[str], folder: str) -> Seconds:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    done = subprocess.run([binary, *arguments], cwd=folder, capture_output=True, encoding="utf-8")
    wall = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        sys.exit(f"{binary} {' '.join(arguments)} failed:\n{done.stderr}")
    return Seconds(cpu=(after.ru_utime + after.ru_stime) - (before.ru_utime + before.ru_stime), wall=wall)


def trained_tensors(binary: Path, config: str, samples: int) -> dict[str, object]:
    """The type, shape and bytes of each tensor that a seeded run ends with."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.toml").write_text(config)
        run(binary, ["train", "config.toml", "--out=run", "--seed=7", f"--samples={samples}"], folder)
        tensors = load_file(Path(folder, "run", "latest.safetensors"))
    return {name: (tensor.dtype, tensor.shape, tensor.tobytes()) for name, tensor in tensors.items()}


def compare_weights(binaries: Binaries, size: float) -> bool:
    """Prints how the runs ended, and says whether all were the same."""
    samples = scaled(300_000, size)
    all_same = True
    for name, config in {"the default config": "", "talk, the pool and every head": EVERY_HEAD}.items():
        release = trained_tensors(binaries.release, config, samples)
        today = trained_tensors(binaries.today, config, samples)
        names = sorted(release.keys() | today.keys())
        differing = [tensor for tensor in names if release.get(tensor) != today.get(tensor)]
        if differing:
            all_same = False
            verdict = f"{len(differing)} of {len(names)} tensors DIFFER, such as {', '.join(differing[:3])}"
        else:
            verdict = f"all {len(names)} tensors are identical"
        print(f"Weights after {samples:,} samples of {name}: {verdict}", flush=True)
    return all_same


def scaled(count: int, size: float) -> int:
    """A multiple of four, since a deal is played in four rotations."""
    return 4 * max(1, round(count * size / 4))


def timed_commands(size: float) -> dict[str, list[str]]:
    """At size 1, each takes a few seconds."""

    def match(players: list[str], games: int) -> list[str]:
        return ["eval", *players, f"--games={scaled(games, size)}"]

    bench = str(ROOT / "configs" / "bench.toml")
    return {
        "train, one thread": ["train", bench, "--threads=1", f"--samples={scaled(2_000_000, size)}"],
        "eval, four bot": match(["bot"] * 4, 200_000),
        "eval, bot and three lowest": match(["bot", "lowest", "lowest", "lowest"], 600_000),
        "eval, four lowest": match(["lowest"] * 4, 2_000_000),
        "eval, four bot@temperament": match(["bot@temperament"] * 4, 60_000),
    }


def time_once(binary: Path, arguments: list[str]) -> Seconds:
    with tempfile.TemporaryDirectory() as folder:
        return run(binary, arguments, folder)


def compare_speed(binaries: Binaries, size: float, pairs: int) -> None:
    print(f"\nThe working tree's speed over release 1's; above 1 is faster. Median (range) of {pairs} pairs.")
    print(f"{'':28}{'by CPU time':24}{'by wall time':24}release 1's wall seconds")
    for name, arguments in timed_commands(size).items():
        cpu_ratios = []
        wall_ratios = []
        release_seconds = []
        for pair in range(pairs):
            # They take turns to go first, so that a machine whose speed drifts favours neither.
            if pair % 2 == 0:
                release = time_once(binaries.release, arguments)
                today = time_once(binaries.today, arguments)
            else:
                today = time_once(binaries.today, arguments)
                release = time_once(binaries.release, arguments)
            cpu_ratios.append(release.cpu / today.cpu)
            wall_ratios.append(release.wall / today.wall)
            release_seconds.append(release.wall)
        seconds = statistics.median(release_seconds)
        print(f"{name:28}{summary(cpu_ratios):24}{summary(wall_ratios):24}{seconds:.2f}", flush=True)


def summary(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.3f} ({min(ratios):.2f} to {max(ratios):.2f})"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binaries", nargs=2, type=Path, metavar=("RELEASE", "TODAY"), help="use these; build nothing")
    parser.add_argument("--size", type=float, default=1.0, help="multiplies all samples and games (default: 1)")
    parser.add_argument("--pairs", type=int, default=7, help="timed pairs of each command, or 0 for none (default: 7)")
    arguments = parser.parse_args()
    if not 0 < arguments.size <= 1000:
        parser.error("--size must be above 0, and at most 1000")
    if arguments.pairs < 0:
        parser.error("--pairs must be 0 or more")
    for binary in arguments.binaries or []:
        if not shutil.which(binary.resolve()):
            parser.error(f"{binary} is not a program; give the paths of two zugzwang binaries")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.binaries:
            binaries = Binaries(*(binary.resolve() for binary in arguments.binaries))
        else:
            binaries = build_both(Path(scratch))
        same_weights = compare_weights(binaries, arguments.size)
        if arguments.pairs > 0:
            compare_speed(binaries, arguments.size, arguments.pairs)
    return 0 if same_weights else 1


if __name__ == "__main__":
    sys.exit(main())
