"""Tracks every card of a round for `hard`: where it lies, who has seen it, and what is left."""

from collections.abc import Mapping
from typing import Any

from games.bots.bot import State
from games.bots.fox.hard.cards import Card, Pool
from games.bots.fox.hard.opponent_model import OpponentModel, haste_of
from games.bots.fox.hard.weights import LEARNED, Weights
from games.engine.fox.cards import DECK, NEAR_SLOTS, SHEEP

Json = Mapping[str, Any]


class CardCounter:
    """Starts from any state. `follow` must then be given each later view of the round."""

    def __init__(self, state: State, weights: Weights = LEARNED) -> None:
        view = state["view"]
        self.weights = weights
        self.seat: int = state["seat"]
        self.seats = range(len(view["hands"]))
        self.pool = Pool(DECK)  # the pool that the stock belongs to
        self.hands = [
            {
                slot: Card(self.pool, seen_by={owner} if slot in NEAR_SLOTS else set())
                for slot, face in enumerate(hand)
                if face is not None
            }
            for owner, hand in enumerate(view["hands"])
        ]
        self.opponents = [
            OpponentModel(seat, view["scores"], weights.middling_score) for seat in self.seats
        ]
        self.haste = haste_of(view["scores"], self.seat)
        self.turns = 0
        self._view: Json = view
        self._pile: list[int] = []
        self._saw_whole_pile = view["discards"] <= 1
        self._drawn = Card(self.pool, seen_by={view["turn"]})
        if view["discard_top"] is not None:
            self._put_on_pile(Card(self.pool), view["discard_top"])
        if isinstance(view["drawn"], int):
            self._drawn.reveal(view["drawn"])
        for owner, hand in enumerate(self.hands):
            for slot, card in hand.items():
                if isinstance(face := view["hands"][owner][slot], int):
                    card.reveal(face)

    def follow(self, view: Json) -> None:
        events = view["events"]
        for event in events:
            match event["kind"]:
                case "draw":
                    self._draw(event["seat"], view["drawn"])
                case "take":
                    self._take(event["seat"])
                case "discard":
                    self._discard(event["seat"], event["from"], view["discard_top"])
                case "place":
                    self._put(event["to"], self._drawn)
                case "peek":
                    self._look_at(event["from"], view).seen_by.add(event["seat"])
                    self.opponents[event["seat"]].has_changed = True
                case "miss" | "sheep":
                    self._look_at(event["from"], view).seen_by.update(self.seats)
                case "swap" if event is events[0]:
                    one, other = self._remove(event["from"]), self._remove(event["to"])
                    self._move_card(event["seat"], one, event["from"], event["to"])
                    self._move_card(event["seat"], other, event["to"], event["from"])
                case "give":
                    card = self._remove(event["from"])
                    self._move_card(event["seat"], card, event["from"], event["to"])
                case "hit":
                    self._put_on_pile(self._remove(event["from"]), view["discard_top"])
                    self.opponents[event["seat"]].threw()
                case "penalty":
                    self._put(event["to"], Card(self.pool))
                case "refill":
                    self._refill()
        self.turns += self._view["turn"] not in (None, view["turn"])
        self._view = view

    def _draw(self, seat: int, face: int | str) -> None:
        self._drawn, self.opponents[seat].has_changed = Card(self.pool, seen_by={seat}), False
        if isinstance(face, int):
            self._drawn.reveal(face)
        top = None if self._view["sour"] else self._view["discard_top"]
        self.opponents[seat].drew(self._private_cards(seat), top)

    def _take(self, seat: int) -> None:
        """Treat the taken card as drawn, until the one that it replaces is discarded."""
        face = self._pile.pop()
        self._drawn = Card(self.pool, face, set(self.seats))
        self.opponents[seat].took(face)

    def _discard(self, seat: int, source: Json, face: int) -> None:
        before, opponent = self._view, self.opponents[seat]
        if before["discard_top"] is not None and not before["sour"]:
            for other in self.seats:
                self.opponents[other].did_not_throw(
                    self._private_cards(other), before["discard_top"]
                )
        if source["at"] == "drawn":
            opponent.discarded(self._private_cards(seat), face)
            self._put_on_pile(self._drawn, face)
            return
        old = self._remove(source)
        opponent.replaced(self._private_cards(seat), self._drawn, face, seat in old.seen_by)
        self._put_on_pile(old, face)
        self._put(source, self._drawn)

    def _move_card(self, mover: int, card: Card, source: Json, destination: Json) -> None:
        if mover in card.seen_by and mover == source["seat"]:
            self.opponents[mover].gave_away(card)
        elif mover in card.seen_by and mover == destination["seat"]:
            self.opponents[mover].fetched(card)
        self._put(destination, card)

    def _refill(self) -> None:
        anything = (face for face in DECK if face != SHEEP)
        self.pool = Pool(self._pile[:-1] if self._saw_whole_pile else anything)
        self._pile, self._saw_whole_pile = self._pile[-1:], True

    def _private_cards(self, seat: int) -> list[Card]:
        """Return the cards of `seat` that it has seen and this bot has not."""
        return [c for c in self.hands[seat].values() if c.face is None and seat in c.seen_by]

    def _look_at(self, place: Json, view: Json) -> Card:
        card = self.hands[place["seat"]][place["slot"]]
        if isinstance(face := view["hands"][place["seat"]][place["slot"]], int):
            card.reveal(face)
        return card

    def _remove(self, place: Json) -> Card:
        self.opponents[place["seat"]].has_changed = True
        return self.hands[place["seat"]].pop(place["slot"])

    def _put(self, place: Json, card: Card) -> None:
        self.hands[place["seat"]][place["slot"]] = card

    def _put_on_pile(self, card: Card, face: int) -> None:
        card.reveal(face)
        self._pile.append(face)
