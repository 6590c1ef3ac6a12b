"""A player that opens with a false hand, and plays as `lowest` does.

It calls its lowest card the lowest rank that it lacks. Low cards are played last, so the lie is slow to come out.
"""

import json
import sys
from typing import Any

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def turn(position: dict[str, Any]) -> dict[str, str | None]:
    hand = sorted(position["hand"], key=RANKS.index)
    top = position["pile"][-1]["card"]
    legal = [card for card in hand if "A" in (card, top) or RANKS.index(card) > RANKS.index(top)]
    reply = {"card": legal[0] if legal else None}
    if len(position["pile"]) <= 4:
        if legal:
            hand.remove(legal[0])
        made_up = next(rank for rank in RANKS if rank not in position["hand"])
        reply["say"] = "hand:" + ",".join([made_up, *hand[1:]])
    return reply


for line in sys.stdin:
    print(json.dumps(turn(json.loads(line))), flush=True)
