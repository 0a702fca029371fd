"""Counts the cards of Fuji Flush that a seat has seen go."""

from collections import Counter

from games.bots.bot import State
from games.engine.fuji_flush.cards import DECKS


class Count:
    def __init__(self) -> None:
        self.discards: list[int] = []
        self._seq: int | None = None

    def observe(self, state: State) -> None:
        if state["seq"] == self._seq:
            return
        # A missed state may have held a refill.
        if state["seq"] - 1 != self._seq:
            self.discards = []
        self._seq = state["seq"]
        for event in state["view"]["events"]:
            if event["kind"] in ("deal", "refill"):
                self.discards = []
            elif event["kind"] in ("flush", "push"):
                self.discards.append(event["card"])


def unseen_cards(state: State, discards: list[int]) -> list[int]:
    """The cards that may be in the stock or in another seat's hand."""
    view = state["view"]
    deck = Counter(DECKS[state["options"]["deck"]])
    seen = Counter([*view["hands"][state["seat"]], *view["table"], *discards])
    return list((deck - seen).elements())
