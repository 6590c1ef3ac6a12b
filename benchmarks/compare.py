"""Times Zugzwang and its peers in turn on one core, and prints the medians and their ratios.

    cargo build --release && pip install -r benchmarks/requirements.txt && python benchmarks/compare.py

Each peer is first tried in several settings, and keeps its best. Pinning to a core needs Linux.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ONE_THREAD = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
# The first setting of a peer is always tried; `--quick` leaves out the rest.
PEERS = {
    "JAX": ("jax_ppo.py", ["float32", "bfloat16"]),
    "PyTorch": ("torch_ppo.py", ["float32", "bfloat16", "bfloat16-compiled"]),
    "PyTorch move": ("torch_ppo.py", ["move-bare", "move-module"]),
    "Pgx": (
        "pgx_steps.py",
        [
            "kuhn_poker:1024:threefry2x32",
            "kuhn_poker:8192:threefry2x32",
            "kuhn_poker:1024:unsafe_rbg",
            "leduc_holdem:1024:threefry2x32",
        ],
    ),
}
RATIOS = [
    ("Training", "JAX"),
    ("Training", "PyTorch"),
    ("Training, two threads", "Training"),
    ("Environment, u8", "Pgx"),
    ("Environment, f32", "Pgx"),
    ("Moves", "PyTorch move"),
]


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


def train(binary: Path, threads: int) -> tuple[Any, bytes]:
    with tempfile.TemporaryDirectory() as out:
        config = HERE.parent / "configs" / "bench.toml"
        summary = run([binary, "train", config, "--out", out, "--threads", threads, "--json"], threads)
        return summary, Path(summary["checkpoint"]).read_bytes()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--binary", type=Path, default=HERE.parent / "target" / "release" / "zugzwang")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--quick", action="store_true", help="try one setting for each peer")
    options = parser.parse_args()

    rates: dict[str, list[float]] = {}
    settings = {name: known[:1] if options.quick else known for name, (_, known) in PEERS.items()}
    for _ in range(options.repeats):
        (one, weights), (two, same_weights) = train(options.binary, 1), train(options.binary, 2)
        if weights != same_weights:
            sys.exit("one thread and two gave different weights")
        own = run([options.binary, "bench", "--json", "--no-training"])
        round_ = {
            "Training": one["samples_per_second"],
            "Training, two threads": two["samples_per_second"],
            "Environment, u8": own["steps_per_second_u8"],
            "Environment, f32": own["steps_per_second_f32"],
            "Moves": own["moves_per_second"],
        }
        for name, (script, _known) in PEERS.items():
            actor = own["move_network"] if name == "PyTorch move" else one["networks"][0]
            work = {"actor": actor, "critic": one["networks"][1]}
            tried = {
                setting: run([sys.executable, HERE / script, json.dumps({**work, "setting": setting})])
                for setting in settings[name]
            }
            print(name, tried, file=sys.stderr)
            settings[name] = [max(tried, key=tried.__getitem__)]
            round_[name] = tried[settings[name][0]]
        for name, rate in round_.items():
            rates.setdefault(name, []).append(rate)

    medians = {name: statistics.median(measured) for name, measured in rates.items()}
    print("| A second | Median | Range | Setting |\n|---|--:|--:|---|")
    for name, measured in rates.items():
        spread = f"{min(measured):,.0f} to {max(measured):,.0f}"
        print(f"| {name} | {medians[name]:,.0f} | {spread} | {settings.get(name, [''])[0]} |")
    print()
    for ours, theirs in RATIOS:
        print(f"{ours} / {theirs}: {medians[ours] / medians[theirs]:.2f}")


if __name__ == "__main__":
    main()
