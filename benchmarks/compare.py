"""Times Zugzwang and its peers in turn on one core, and prints the medians and their ratios.

    cargo build --release && pip install -r benchmarks/requirements.txt && python benchmarks/compare.py

Each peer is first tried in several settings, and keeps its best. It takes about a quarter of an hour.
Pinning to a core needs Linux.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import tomllib
from collections import defaultdict
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ONE_THREAD = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
PRECISIONS = ["float32", "bfloat16"]
TRAINERS = {
    "JAX in float32": ("jax_ppo.py", PRECISIONS[:1]),
    "JAX in bfloat16": ("jax_ppo.py", PRECISIONS[1:]),
    "PyTorch": ("torch_ppo.py", [precision + way for precision in PRECISIONS for way in ("", "-compiled")]),
}
PGX = ["kuhn_poker:1024:threefry2x32", "kuhn_poker:8192:threefry2x32", "kuhn_poker:1024:unsafe_rbg"]
CONFIGS = {"The default run": "default", "The plain game": "bench"}


def run(command: list[Any], cores: int = 1) -> Any:
    """The last line that `command` prints, as JSON, when it is held to `cores` cores."""
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    output = subprocess.run(
        [str(word) for word in command],
        check=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "XLA_FLAGS": ONE_THREAD, "JAX_PLATFORMS": "cpu"},
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )
    return json.loads(output.stdout.splitlines()[-1])


def train(binary: Path, config: str, threads: int, flags: list[str]) -> tuple[float, dict[str, Any], bytes]:
    """Its samples a second in collecting, teaching and updating, the work for a peer, and its checkpoint."""
    with tempfile.TemporaryDirectory() as out:
        flags = [*flags, "--set=evaluation.times=0", "--set=ppo.odds_fit=0", f"--threads={threads}"]
        summary = run([binary, "train", config, "--out", out, "--json", *flags], threads)
        ppo = tomllib.loads(Path(out, "config.toml").read_text(encoding="utf-8"))["ppo"]
        rollouts = Path(out, "metrics.jsonl").read_text(encoding="utf-8").splitlines()
        work = {
            "actor": summary["networks"][0],
            "critic": summary["networks"][1],
            "minibatches": ppo["rollout"] // ppo["minibatch"],
            "kept": statistics.mean(json.loads(line)["train/kept"] for line in rollouts),
        }
        return summary["samples_per_second"], work, Path(summary["checkpoint"]).read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--binary", type=Path, default=HERE.parent / "target" / "release" / "zugzwang")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--samples", help="shorten our runs, to try it out")
    options = parser.parse_args()
    flags = [f"--samples={options.samples}"] if options.samples else []

    # For each kind of work and each peer: our rate and the peer's in each turn, and the peer's best setting.
    rates: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
    best: dict[tuple[str, str], str] = {}

    def compare(row: tuple[str, str], ours: float, script: str, settings: list[str], work: dict[str, Any]) -> None:
        tried = {
            setting: run([sys.executable, HERE / script, json.dumps({**work, "setting": setting})])
            for setting in ([best[row]] if row in best else settings)
        }
        print(*row, work, tried, file=sys.stderr)
        best[row] = max(tried, key=tried.__getitem__)
        rates[row].append((ours, tried[best[row]]))

    for _ in range(options.repeats):
        for name, config in CONFIGS.items():
            on_two, _, same_weights = train(options.binary, config, 2, flags)
            on_one, work, weights = train(options.binary, config, 1, flags)
            if weights != same_weights:
                sys.exit("one thread and two gave different weights")
            for peer, (script, settings) in TRAINERS.items():
                compare((name, peer), on_one, script, settings, work)
            rates[f"{name}, two threads", "One thread"].append((on_two, on_one))
        own = run([options.binary, "bench", "--json", "--no-training"])
        moving = {**work, "actor": own["move_network"]}
        compare(
            ("Single moves", "PyTorch"), own["moves_per_second"], "torch_ppo.py", ["move-bare", "move-module"], moving
        )
        compare(("Batched steps", "Pgx"), own["steps_per_second_u8"], "pgx_steps.py", PGX, work)

    print("| A second | Zugzwang | Beside | Its rate | Ratio |\n|---|--:|---|--:|--:|")
    for row, turns in rates.items():
        ours, theirs = map(statistics.median, zip(*turns, strict=True))
        ratios = [one / other for one, other in turns]
        ratio = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        peer = row[1] if best.get(row, "") in row[1] else f"{row[1]}, {best[row]}"
        print(f"| {row[0]} | {ours:,.0f} | {peer} | {theirs:,.0f} | {ratio} |")


if __name__ == "__main__":
    main()
