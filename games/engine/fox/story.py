"""The moves of FOX! in words, with every card open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.engine.events import Event, Place
from games.engine.fox import moves
from games.engine.fox.cards import SHEEP
from games.engine.fox.position import FoxPosition
from games.engine.game import AnyMove

_QUIET_MOVES = {
    moves.Ready: "is ready",
    moves.Skip: "skips the power",
    moves.Keep: "gives no card",
}


def tell_move(
    before: FoxPosition, move: AnyMove, after: FoxPosition, names: Sequence[str]
) -> Iterator[str]:
    if move.seat is not None and (words := _QUIET_MOVES.get(type(move))):
        yield f"{names[move.seat]} {words}."
    telling = _Telling(before, after, names)
    # A swap is two events, and one sentence.
    for event in after.events[1:] if isinstance(move, moves.Swap) else after.events:
        yield from telling.event(event)
    if not after.in_round:
        yield from telling.reckoning()


@dataclass(frozen=True)
class _Telling:
    before: FoxPosition
    after: FoxPosition
    names: Sequence[str]

    def event(self, event: Event) -> Iterator[str]:
        if event.kind == "deal":
            for seat, name in enumerate(self.names):
                yield f"{name} is dealt {self._hand(seat)}."
            yield f"{self.names[self.after.turn]} starts."
        elif event.kind == "refill":
            yield "The discards are shuffled into a new stock."
        elif event.kind == "stalled":
            yield "The round has run out of turns, and is scored with no caller."
        else:
            assert event.seat is not None
            yield f"{self.names[event.seat]} {self._deed(event)}"

    def reckoning(self) -> Iterator[str]:
        after, reckoning = self.after, self.after.reckoning
        assert reckoning is not None
        for seat, name in enumerate(self.names):
            line = f"{name} has {self._hand(seat)}: sum {reckoning.sums[seat]}"
            if seat == reckoning.caller:
                outcome = "held" if reckoning.bonus < 0 else "failed"
                line += f", {reckoning.bonus:+} as the call {outcome}"
            if (after.round - 1, seat) in after.halved:
                line += f". The total of {after.totals[seat] * 2} is halved to {after.totals[seat]}"
            yield f"{line}."

    def _deed(self, event: Event) -> str:
        source, destination = event.source, event.destination
        card = _face(self._card_moved(event))
        origin = self._where(source, event.seat)
        goal = self._where(destination, event.seat)
        match event.kind:
            case "draw":
                return f"draws {card}."
            case "discard":
                return f"discards {card} from {origin}." if origin else f"discards {card}."
            case "place":
                return f"lays {card} in {goal}."
            case "take":
                return f"takes {card} from the pile into {goal}."
            case "peek":
                return f"looks at {origin}: {card}."
            case "swap":
                other = _face(_card_at(self.before, destination))
                return f"swaps {other} in {goal} with {card} in {origin}."
            case "hit":
                return f"throws in {card} from {origin}. The pile is sour."
            case "miss":
                why = "the pile is sour" if self.before.sour else "it does not match"
                return f"throws {card} from {origin}, but {why}."
            case "sheep":
                return f"turns up the black sheep in {origin}, where it stays."
            case "penalty":
                return f"takes {card} as a penalty card into {goal}."
            case "waived":
                return "gets no penalty card, as there is none left."
            case "give":
                return f"gives {card} from {origin} to {goal}."
            case "lapse":
                return "has nothing to use the power on."
            case "call":
                return "calls FOX!"
        raise ValueError(f"no words for the event {event.kind}")

    def _card_moved(self, event: Event) -> int | None:
        if event.source and event.source.at == "stock":
            return _card_at(self.after, event.destination)
        return _card_at(self.before, event.source)

    def _where(self, place: Place | None, mover: int | None) -> str:
        if place is None or place.seat is None or place.slot is None:
            return ""
        owner = "" if place.seat == mover else f"{self.names[place.seat]}'s "
        return f"{owner}slot {place.slot}"

    def _hand(self, seat: int) -> str:
        cards = [str(card) for card in self.after.hands[seat] if card is not None]
        return ", ".join(cards) or "no cards"


def _card_at(position: FoxPosition, place: Place | None) -> int | None:
    match place:
        case Place("slot", int(seat), int(slot)):
            return position.hands[seat][slot]
        case Place("drawn"):
            return position.drawn
        case Place("discard"):
            return position.discards[-1]
    return None


def _face(card: int | None) -> str:
    if card == SHEEP:
        return "the black sheep"
    return f"an {card}" if card in (8, 11) else f"a {card}"
