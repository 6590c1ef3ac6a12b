"""Times one command in two builds of zugzwang, in alternating pairs.

    python benchmarks/pairs.py OLD NEW eval bot bot bot bot --games 2e5

Each run starts in an empty folder, so give any file by its absolute path.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def seconds(binary: Path, arguments: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        done = subprocess.run([binary.resolve(), *arguments], cwd=folder, capture_output=True, encoding="utf-8")
        if done.returncode != 0:
            sys.exit(f"{binary} failed:\n{done.stderr}")
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pairs", type=int, default=7, choices=range(1, 101), metavar="N", help="default: 7")
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()

    ratios = []
    for pair in range(options.pairs):
        # They take turns to go first, so that a machine whose speed drifts favours neither.
        order = ["old", "new"] if pair % 2 == 0 else ["new", "old"]
        times = {build: seconds(getattr(options, build), options.arguments) for build in order}
        ratios.append(times["old"] / times["new"])
    spread = f"{min(ratios):.2f} to {max(ratios):.2f} in {options.pairs} pairs"
    print(f"The new build is {statistics.median(ratios):.2f} times as fast ({spread})")


if __name__ == "__main__":
    main()
