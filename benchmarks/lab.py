"""What a formula costs the trainer, and what `zugzwang.turns` costs beside `replay`.

It needs Linux and the Python package. Times are CPU times of alternating runs, so they hold on a busy machine.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "target" / "release" / "zugzwang"
COMMITMENT = "formula: came_true * stake * share - honesty * lies"
#: It pays the same, but reads more than one prize does, and so takes the trainer's general way.
GENERAL = f"{COMMITMENT} + 0 * cards_left"
#: Prints the CPU seconds of the call, its rows, and the megabytes that it added to the peak.
READ_TURNS = """
import sys, time, zugzwang
def peak():
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM")) / 1024
before, start = peak(), time.process_time()
rows = len(zugzwang.turns(sys.argv[1])["game"])
print(time.process_time() - start, rows, peak() - before)
"""


@dataclass(frozen=True)
class Reading:
    seconds: float
    rows: float
    megabytes: float


def cpu_seconds(*arguments: object) -> float:
    """Runs a command in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        before = os.times()
        quiet = subprocess.DEVNULL
        subprocess.run([BINARY, *map(str, arguments)], cwd=folder, stdout=quiet, stderr=quiet, check=True)
        after = os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    # The clock ticks in hundredths, and a tiny run may take less.
    return max(spent, 0.01)


def read_turns(records: Path) -> Reading:
    printed = subprocess.check_output([sys.executable, "-c", READ_TURNS, records])
    return Reading(*map(float, printed.split()))


def ratio(above: Callable[[], float], below: Callable[[], float], pairs: int) -> str:
    ratios = []
    for pair in range(pairs):
        # They take turns to go first, so that a machine whose speed drifts favours neither.
        if pair % 2 == 0:
            ratios.append(above() / below())
        else:
            divisor = below()
            ratios.append(above() / divisor)
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def compare_training(samples: int, pairs: int) -> None:
    def training(payoff: str) -> Callable[[], float]:
        settings = [f"--set={setting}" for setting in ("evaluation.times=0", "ppo.odds_fit=0", f"game.payoff={payoff}")]
        return lambda: cpu_seconds("train", "--threads=1", f"--samples={samples}", *settings)

    for name, formula in [("commitment as a formula", COMMITMENT), ("a formula that takes the general way", GENERAL)]:
        print(
            f"Training speed over the named rule's, {name}: {ratio(training('commitment'), training(formula), pairs)}"
        )


def compare_turns(games: int, pairs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        few = Path(folder, "few.jsonl")
        many = Path(folder, "many.jsonl")
        for records, count in [(few, games // 4), (many, games)]:
            cpu_seconds("eval", *["lowest"] * 4, f"--games={count}", f"--record={records}")
        slowness = ratio(lambda: read_turns(many).seconds, lambda: cpu_seconds("replay", many, "--json"), pairs)
        print(f"Time of turns over that of replay --json, on {games:,} games: {slowness}")
        for reading in map(read_turns, (few, many)):
            print(f"Memory of turns for {reading.rows:,.0f} rows: {reading.megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=250_000, help="of each training run")
    parser.add_argument("--games", type=int, default=100_000, help="in the file of records")
    parser.add_argument("--pairs", type=int, default=5)
    options = parser.parse_args()
    compare_training(options.samples, options.pairs)
    compare_turns(options.games, options.pairs)


if __name__ == "__main__":
    main()
