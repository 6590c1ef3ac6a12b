"""A program as an agent. It plays its lowest card, but late in the game spends an Ace rather than a King.

    zugzwang rank examples/python/my_bot.toml lowest bot --games 1e5

It reads a position a line, and writes a reply a line. Any language will do.
"""

import json
import sys
from typing import Any

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def choose(position: dict[str, Any]) -> str | None:
    hand = position["hand"]
    top = position["pile"][-1]["card"]
    legal = [card for card in hand if "A" in (card, top) or RANKS.index(card) > RANKS.index(top)]
    if not legal:
        # A stuck player is asked only if it may switch or talk.
        return None
    lowest: str = min(legal, key=RANKS.index)
    return "A" if lowest == "K" and "A" in hand and len(hand) <= 5 else lowest


for line in sys.stdin:
    print(json.dumps({"card": choose(json.loads(line))}), flush=True)
