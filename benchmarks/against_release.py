"""Times the working tree beside release 1: a cold build, training, matches and the default run.

The two must also play the same seeded games, or it exits with 1. It needs a Unix and the Python package.
"""

import argparse
import json
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE_COMMIT = "037f6a5"
#: The players of each match, and as many games as take a few seconds.
MATCHES = {
    "four bot": (["bot"] * 4, 200_000),
    "bot and three lowest": (["bot", "lowest", "lowest", "lowest"], 600_000),
    "four lowest": (["lowest"] * 4, 2_000_000),
    "four bot@temperament": (["bot@temperament"] * 4, 60_000),
}

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Binaries:
    release: Path
    today: Path


@dataclass(frozen=True)
class Seconds:
    cpu: float
    wall: float


def run(command: Command, folder: Path) -> Seconds:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    wall = time.perf_counter() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return Seconds(cpu=(after.ru_utime + after.ru_stime) - (before.ru_utime + before.ru_stime), wall=wall)


def run_in_empty_folder(command: Command) -> Seconds:
    with tempfile.TemporaryDirectory() as folder:
        return run(command, Path(folder))


def scaled(count: int, size: float) -> int:
    """A multiple of four, since a deal is played in four rotations."""
    return 4 * max(1, round(count * size / 4))


def print_times(name: str, release: Seconds, today: Seconds) -> None:
    wall = f"{today.wall:.0f} s against {release.wall:.0f} s, or {today.wall / release.wall:.2f} of the time"
    print(f"{name}: {wall} ({today.cpu / release.cpu:.2f} by CPU time)", flush=True)


def build_cold(source: Path, target: Path) -> Seconds:
    """Builds as the README does, with the downloads left out of the time."""
    run(["cargo", "fetch", "--locked"], source)
    return run(["cargo", "build", "--release", "--locked", f"--target-dir={target}"], source)


def build_both(scratch: Path) -> Binaries:
    source = scratch / "source"
    run([ROOT / "scripts" / "unpack-release", RELEASE_COMMIT, source], ROOT)
    release = build_cold(source, scratch / "release")
    today = build_cold(ROOT, scratch / "today")
    print_times("A cold build", release, today)
    return Binaries(scratch / "release/release/zugzwang", scratch / "today/release/zugzwang")


def moves_of_games(binary: Path, players: list[str], games: int) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        run([binary, "eval", *players, f"--games={games}", "--record=games.jsonl"], Path(folder))
        with Path(folder, "games.jsonl").open(encoding="utf-8") as records:
            return [json.loads(record)["moves"] for record in records]


def compare_games(binaries: Binaries, size: float) -> bool:
    """Prints how many games of each match differ, and says whether all were the same."""
    games = scaled(40_000, size)
    all_same = True
    for name, (players, _) in MATCHES.items():
        release = moves_of_games(binaries.release, players, games)
        today = moves_of_games(binaries.today, players, games)
        differing = sum(old != new for old, new in zip(release, today, strict=True))
        print(f"Of {games:,} games of {name}, {differing:,} differ", flush=True)
        all_same = all_same and differing == 0
    return all_same


def contests(binaries: Binaries, size: float) -> dict[str, tuple[Command, Command]]:
    """Each baseline, and what is timed against it."""

    def both(arguments: Command) -> tuple[Command, Command]:
        return [binaries.release, *arguments], [binaries.today, *arguments]

    def train(samples: int, *options: str) -> Command:
        return ["train", ROOT / "configs" / "bench.toml", f"--samples={scaled(samples, size)}", *options]

    one_thread = train(2_000_000, "--threads=1")
    two_threads = train(2_000_000, "--threads=2")
    found = {
        "train, one thread": both(one_thread),
        "train, two threads over today's one": ([binaries.today, *one_thread], [binaries.today, *two_threads]),
        "train, candle_cpu": both(train(100_000, "--threads=1", "--set=device=candle_cpu")),
    }
    for name, (players, games) in MATCHES.items():
        found[f"eval, {name}"] = both(["eval", *players, f"--games={scaled(games, size)}"])
    return found


def time_pair(baseline: Command, contender: Command, pair: int) -> tuple[Seconds, Seconds]:
    """They take turns to go first, so that a machine whose speed drifts favours neither."""
    if pair % 2 == 0:
        of_baseline = run_in_empty_folder(baseline)
        of_contender = run_in_empty_folder(contender)
    else:
        of_contender = run_in_empty_folder(contender)
        of_baseline = run_in_empty_folder(baseline)
    return of_baseline, of_contender


def compare_speed(binaries: Binaries, size: float, pairs: int) -> None:
    print(f"\nThe working tree's speed over release 1's; above 1 is faster. Median (range) of {pairs} pairs.")
    print(f"{'':38}{'by CPU time':24}{'by wall time':24}the baseline's wall seconds")
    for name, (baseline, contender) in contests(binaries, size).items():
        times = [time_pair(baseline, contender, pair) for pair in range(pairs)]
        by_cpu = summary([old.cpu / new.cpu for old, new in times])
        by_wall = summary([old.wall / new.wall for old, new in times])
        seconds = statistics.median(old.wall for old, _ in times)
        print(f"{name:38}{by_cpu:24}{by_wall:24}{seconds:.2f}", flush=True)


def summary(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.3f} ({min(ratios):.2f} to {max(ratios):.2f})"


def compare_default_runs(binaries: Binaries, seeds: list[int], size: float, scratch: Path) -> None:
    """Times `train` with no config, whole, and then measures the bots that it made."""
    print()
    runs = []
    for pair, seed in enumerate(seeds):
        old, new = f"release-{seed}", f"today-{seed}"
        release: Command = [binaries.release, "train", f"--seed={seed}", f"--out={scratch / old}"]
        today: Command = [binaries.today, "train", f"--seed={seed}", f"--out={scratch / new}"]
        print_times(f"The default run of seed {seed}", *time_pair(release, today, pair))
        runs += [old, new]
    strength: Command = [sys.executable, ROOT / "experiments" / "strength.py", f"--games={scaled(1_000_000, size)}"]
    subprocess.run([*strength, *sorted(runs)], cwd=scratch, check=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binaries", nargs=2, type=Path, metavar=("RELEASE", "TODAY"), help="use these; build nothing")
    parser.add_argument("--size", type=float, default=1.0, help="scales all work but the default run (default: 1)")
    parser.add_argument("--pairs", type=int, default=7, help="timed pairs of each command, or 0 for none (default: 7)")
    parser.add_argument("--seeds", nargs="*", type=int, default=[1, 2, 3], help="of the default runs (default: 1 2 3)")
    arguments = parser.parse_args()
    if not 0 < arguments.size <= 1000:
        parser.error("--size must be above 0, and at most 1000")
    if arguments.pairs < 0:
        parser.error("--pairs must be 0 or more")
    if len(set(arguments.seeds)) < len(arguments.seeds):
        parser.error("--seeds must all differ")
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
        same_games = compare_games(binaries, arguments.size)
        if arguments.pairs > 0:
            compare_speed(binaries, arguments.size, arguments.pairs)
        if arguments.seeds:
            compare_default_runs(binaries, arguments.seeds, arguments.size, Path(scratch))
    return 0 if same_games else 1


if __name__ == "__main__":
    sys.exit(main())
