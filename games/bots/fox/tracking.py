"""Tracks every card that a seat has seen through a round of FOX!, without forgetting any."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from games.bots.bot import State, StateFollower
from games.bots.fox.moves import Slot


@dataclass(frozen=True, slots=True)
class Sighting:
    """The last time that a card's face was seen.

    Its `repr` seeds what a bot forgets, so renaming the class or a field changes the bots' moves.
    """

    face: int
    seq: int
    turn: int


@dataclass(frozen=True, slots=True)
class TrackedCard:
    """What a seat knows about one face-down card."""

    seen: Sighting | None = None
    moves: int = 0  # how often it has changed slots since it was seen
    chosen: bool = False  # somebody looked at it and kept it


class Tracker(StateFollower):
    def __init__(self) -> None:
        self.cards: dict[Slot, TrackedCard] = {}
        self.turns = 0
        self._turn: int | None = None
        self._drawn: Sighting | None = None
        self._discard_top: int | None = None

    def _update(self, state: State, *, after_gap: bool) -> None:
        seq, view = state["seq"], state["view"]
        dealt = any(event["kind"] == "deal" for event in view["events"])
        # After a missed state, any card may be anywhere.
        if dealt or after_gap:
            self.cards, self.turns = {}, 0
        else:
            self.turns += self._turn not in (None, view["turn"])
            self._follow_moves(view["events"], seq)
        self._read_view(view, seq)
        self._turn = view["turn"]

    def _follow_moves(self, events: list[dict[str, Any]], seq: int) -> None:
        # Read every source before writing any slot, since two can trade places in one move.
        arrivals = {
            _slot(event["to"]): self._card_from(event["from"], seq)
            for event in events
            if "to" in event and event["to"]["at"] == "slot"
        }
        self.cards.update(arrivals)

    def _card_from(self, place: Mapping[str, Any], seq: int) -> TrackedCard:
        """Return what is known about the card that an event moves from `place`."""
        match place["at"]:
            case "slot":
                card = self.cards.get(_slot(place), TrackedCard())
                return replace(card, moves=card.moves + 1, chosen=False)
            case "drawn":
                return TrackedCard(self._drawn, chosen=True)
            case "discard" if self._discard_top is not None:
                return TrackedCard(Sighting(self._discard_top, seq, self.turns), chosen=True)
        return TrackedCard()

    def _read_view(self, view: Mapping[str, Any], seq: int) -> None:
        """Record the faces that the view shows, and drop the slots that are now empty."""
        cards = {}
        for seat, hand in enumerate(view["hands"]):
            for slot, face in enumerate(hand):
                card = self.cards.get((seat, slot)) or TrackedCard()
                if isinstance(face, int):
                    card = TrackedCard(Sighting(face, seq, self.turns), chosen=card.chosen)
                if face is not None:
                    cards[seat, slot] = card
        self.cards = cards
        drawn = view["drawn"]
        self._drawn = Sighting(drawn, seq, self.turns) if isinstance(drawn, int) else None
        self._discard_top = view["discard_top"]


def _slot(place: Mapping[str, Any]) -> Slot:
    return place["seat"], place["slot"]
