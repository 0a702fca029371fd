"""Counts the discards of Fuji Flush, to work out which cards a seat has not seen."""

from collections import Counter

from games.bots.bot import State, StateFollower
from games.engine.fuji_flush.cards import DECKS


class CardCounter(StateFollower):
    def __init__(self) -> None:
        self._discards: list[int] = []

    def _update(self, state: State, *, after_gap: bool) -> None:
        # A missed state may have held a refill.
        if after_gap:
            self._discards = []
        for event in state["view"]["events"]:
            if event["kind"] in ("deal", "refill"):
                self._discards = []
            elif event["kind"] in ("flush", "push"):
                self._discards.append(event["card"])

    def unseen(self, state: State) -> list[int]:
        """Return the cards that may be in the stock or in another seat's hand."""
        view = state["view"]
        deck = Counter(DECKS[state["options"]["deck"]])
        seen = Counter([*view["hands"][state["seat"]], *view["table"], *self._discards])
        return list((deck - seen).elements())
