"""Do bots from different runs understand each other?

Two of each sit alternately, and play the same deals hearing and deaf. If remarks carry a shared
meaning, hearing pays as well between runs as within one.
"""

import argparse
import itertools
import json
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import zugzwang


def payoffs(agents: tuple[Path, Path], listener: str, games: int, seed: int) -> NDArray[np.float64]:
    """The table's mean payoff in each game."""
    with tempfile.TemporaryDirectory() as scratch:
        players, record = [], Path(scratch, "games.jsonl")
        for index, agent in enumerate(agents):
            file = Path(scratch, f"{index}.toml")
            file.write_text(f"cards = {json.dumps(str(agent.resolve()))}\nlistener = '{listener}'")
            players.append((file, "temperament"))
        zugzwang.evaluate(players * 2, games, seed, fixed_seats=True, record=record)
        with record.open() as lines:
            return np.array([sum(zugzwang.replay(line)["payoffs"]) / 4 for line in lines])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1001)
    options = parser.parse_args()
    for pair in itertools.combinations_with_replacement(options.runs, 2):
        hearing, deaf = (payoffs(pair, listener, options.games, options.seed) for listener in ("attentive", "deaf"))
        gain = hearing - deaf
        reach = 1.96 * gain.std(ddof=1) / len(gain) ** 0.5
        print(f"{gain.mean():+.5f} ± {reach:.5f}  {pair[0]} with {pair[1]}", flush=True)
