"""How time and memory change with the work and the threads, and what Python costs.

It needs Linux and the Python package.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import zugzwang

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "target" / "release" / "zugzwang"
REPEATS = 3


def cost(*arguments: object) -> tuple[float, float]:
    """The median seconds and peak megabytes of a command, run in an empty folder."""
    runs = []
    for _ in range(REPEATS):
        with tempfile.TemporaryDirectory() as folder:
            quiet, start, peak = subprocess.DEVNULL, time.perf_counter(), 0.0
            process = subprocess.Popen([BINARY, *map(str, arguments)], cwd=folder, stdout=quiet, stderr=quiet)
            # Not getrusage, which would count this interpreter's memory from before the exec.
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
                peak = next((int(line.split()[1]) / 1024 for line in status if line.startswith("VmHWM")), peak)
                time.sleep(0.005)
            if process.returncode != 0:
                sys.exit(f"zugzwang {arguments} failed")
            runs.append((time.perf_counter() - start, peak))
    return statistics.median(seconds for seconds, _ in runs), statistics.median(peak for _, peak in runs)


def python_over_rust() -> float:
    """The batched environment's steps a second, with the choosing of actions left out in Python."""
    rust = json.loads(subprocess.check_output([BINARY, "bench", "--json", "--no-training"]))["steps_per_second_u8"]
    batch, seconds, steps = zugzwang.BatchEnv(1024), 0.0, 5000
    state = batch.reset()
    for _ in range(steps):
        actions, start = state.masks.argmax(1), time.perf_counter()
        state = batch.step(actions)
        seconds += time.perf_counter() - start
    return float(1024 * steps / seconds / rust)


def two_threads_over_one() -> float:
    """One short run of each, back to back, so that both meet the same load on the machine."""
    rates = []
    for threads in (1, 2):
        with tempfile.TemporaryDirectory() as out:
            config = ROOT / "configs" / "bench.toml"
            rates.append(zugzwang.train(config, out=out, samples=1_500_000, threads=threads)["samples_per_second"])
    return float(rates[1] / rates[0])


def main() -> None:
    train, match = ["train", ROOT / "configs" / "bench.toml"], ["eval", "bot", "lowest", "lowest", "lowest"]
    wide = [["--samples", 20 * rollout, "--set", f"ppo.rollout={rollout}"] for rollout in (16_384, 163_840)]
    for name, small, large in [
        ("games in eval", [*match, "--games", 200_000], [*match, "--games", 2_000_000]),
        ("games in each rollout", [*train, *wide[0]], [*train, *wide[1]]),
        ("rollouts", [*train, "--samples", 600_000], [*train, "--samples", 6_000_000]),
    ]:
        (seconds, peak), (more_seconds, more_peak) = cost(*small), cost(*large)
        print(f"Ten times the {name}: {more_seconds / seconds:.1f} times the time, {peak:.0f} to {more_peak:.0f} MB")
    for name, measure in [("BatchEnv / Rust", python_over_rust), ("Two threads / one", two_threads_over_one)]:
        ratios = [measure() for _ in range(3 * REPEATS)]
        print(f"{name}: {statistics.median(ratios):.2f}, from {min(ratios):.2f} to {max(ratios):.2f}")


if __name__ == "__main__":
    main()
