"""Tracks which cards of Svälta räv are unseen, and which ranks each hidden card cannot have."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from games.bots.bot import State, StateFollower
from games.engine.svalta_rav.cards import DECK, RANK

Ranks = frozenset[int]
_NONE: Ranks = frozenset()


class CardCounter(StateFollower):
    def __init__(self) -> None:
        self._shown: set[str] = set()
        self._fits: Ranks = _NONE
        # For each seat and each of its cards, oldest first: the ranks that the card cannot have.
        self.ruled_out: list[list[Ranks]] = []

    def _update(self, state: State, *, after_gap: bool) -> None:
        view = state["view"]
        if after_gap or state["move"]["type"] == "deal":
            self._shown = set()
            self.ruled_out = [[_NONE] * len(hand) for hand in view["hands"]]
        else:
            self._follow_move(state["move"], view["events"])
        self._shown.add(view["fox"])
        self._fits = frozenset(view["fits"])

    def unseen(self, hand: list[str]) -> Counter[int]:
        """Return how many of each rank may be in the stock or in another seat's hand."""
        seen = self._shown.union(hand)
        return Counter(RANK[card] for card in DECK if card not in seen)

    def _follow_move(self, move: Mapping[str, Any], events: list[Mapping[str, Any]]) -> None:
        cards = self.ruled_out[move["seat"]]
        if move["type"] == "play":
            # Remove the oldest card that can have the rank: another might rule out too much.
            rank = RANK[move["card"]]
            del cards[next(n for n, ranks in enumerate(cards) if rank not in ranks)]
        else:
            # A seat that can play must, so none of the cards that it keeps fits the fox.
            if move["type"] == "draw" and all(event["kind"] != "play" for event in events):
                cards.append(_NONE)
            cards[:] = [ranks | self._fits for ranks in cards]
        for event in events:
            if event["kind"] == "penalty":
                self.ruled_out[event["seat"]].append(_NONE)
