"""An example bot for all three games. It reads a state a line, and answers with a move or null."""

import json
import random
import sys
from typing import Any

Json = dict[str, Any]


def choose(state: Json) -> Json | None:
    legal: list[Json] = state["legal"]
    if not legal:
        return None
    if state["game"] == "fuji_flush":
        return join_forces(legal, state["view"])
    if state["game"] == "fox":
        return keep_low_cards(legal, state["view"])
    return random.choice(legal)


def join_forces(legal: list[Json], view: Json) -> Json:
    """Play a card that is already on the table, or else the lowest."""
    joining = [move for move in legal if move["card"] in view["table"]]
    return min(joining or legal, key=lambda move: move["card"])


def keep_low_cards(legal: list[Json], view: Json) -> Json:
    """Keep a low card that is drawn, and call now and then."""
    wanted = "replace" if view["drawn"] in (-1, 0, 1, 2, 3, 4) else "discard"
    if view["phase"] == "turn":
        wanted = "fox" if random.random() < 0.1 else "draw"
    return random.choice([move for move in legal if move["type"] == wanted] or legal)


for line in sys.stdin:
    # Without the flush, the answer would wait in a buffer.
    print(json.dumps(choose(json.loads(line))), flush=True)
