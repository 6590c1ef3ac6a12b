"""Rules that a person can follow at a table, each measured against three `lowest`.

Every rule plays its lowest card except where it says otherwise, with loyalty 0.3 and no spite.
"""

import argparse
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import zugzwang

QUEEN, KING, ACE, WIN, HELP = 10, 11, 12, 13, 14
Numbers = NDArray[np.int64]


class Turns:
    """What the rules look at, read from a batch of observations."""

    def __init__(self, observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> None:
        self.masks, self.rows = masks, np.arange(len(masks))
        self.copies = observations[:, :52].reshape(-1, 4, 13).sum(1)
        self.cards = observations[:, 77:125].reshape(-1, 4, 12).argmax(2) + 1
        self.held = WIN + observations[:, 270:275].argmax(1)
        self.lowest: Numbers = masks.argmax(1)

    def instead(self, card: Numbers | int, wanted: NDArray[np.bool_] | bool) -> Numbers:
        return np.where(wanted & self.masks[self.rows, card], card, self.lowest)


def skip_to_a_pair(turns: Turns) -> Numbers:
    above = np.minimum(turns.lowest + 1, KING)
    return turns.instead(above, turns.copies[turns.rows, above] > turns.copies[turns.rows, turns.lowest])


def give_up(behind: int) -> Callable[[Turns], Numbers]:
    def rule(turns: Turns) -> Numbers:
        own, others = turns.cards[:, 0], turns.cards[:, 1:]
        quits = (turns.held == WIN) & (own - others.min(1) >= behind)
        return np.where(turns.masks[:, WIN], np.where(quits, HELP + others.argmin(1), turns.held), turns.lowest)

    return rule


CARD_RULES: dict[str, Callable[[Turns], Numbers]] = {
    "lowest": lambda turns: turns.lowest,
    "an Ace in place of a King, with five cards or fewer": lambda turns: turns.instead(
        ACE, (turns.lowest == KING) & (turns.cards[:, 0] <= 5)
    ),
    "an Ace in place of a King, always": lambda turns: turns.instead(ACE, turns.lowest == KING),
    "an Ace in place of a Queen or King, always": lambda turns: turns.instead(ACE, turns.lowest >= QUEEN),
    "an Ace as soon as possible": lambda turns: turns.instead(ACE, True),
    "skip one rank to play from a longer run of copies": skip_to_a_pair,
}
SWITCHING_RULES = {f"back the leader when {behind} behind": give_up(behind) for behind in (1, 2, 3)}


def measure(name: str, rule: Callable[[Turns], Numbers], games: int, seed: int) -> None:
    def policy(observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> Numbers:
        return rule(Turns(observations, masks))

    player = (policy, "temperament" if name in SWITCHING_RULES else "win")
    report = zugzwang.evaluate([player, *["lowest"] * 3], games, seed, temperament={"loyalty": 0.3}, talk=False)
    first = report["players"][0]
    print(f"{first['payoff']:.4f} [{first['payoff_ci95'][0]:.4f}, {first['payoff_ci95'][1]:.4f}]  {name}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1001)
    options = parser.parse_args()
    for name, rule in (CARD_RULES | SWITCHING_RULES).items():
        measure(name, rule, options.games, options.seed)
