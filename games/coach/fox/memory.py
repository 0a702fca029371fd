"""Follows the cards that a seat has seen, to find its slips and the throws that it knew of."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Match
from games.engine.events import Event, Place
from games.engine.fox.cards import NEAR_SLOTS
from games.engine.fox.position import FoxPosition, slot_of
from games.engine.game import Json


class Sighting(NamedTuple):
    seen_at: int  # the index of the latest move that showed the card
    seen_in: Place  # where it lay then


Known = dict[Place, Sighting]


def follow_memory(positions: Sequence[Match], seat: int) -> dict[str, list[Json]]:
    slips, throws, raced_for = [], dict[int, Json](), set[int]()
    known: Known = {}
    for before, match in zip([positions[0], *positions], positions, strict=False):
        position, index = _fox(match), match.seq - 1
        for event in position.events:
            if event.seat != seat or event.source is None:
                continue
            if event.kind in ("miss", "sheep") and event.source in known:
                slip = _note(_fox(before), index, event.source, known)
                is_late = event.kind == "miss" and slip["card"] == _fox(before).discards[-1]
                slips.append(slip | {"kind": event.kind, "late": is_late})
                if is_late:
                    raced_for.add(position.target)
            elif event.kind == "hit" and position.target in throws:
                throws[position.target] |= {"made": True, "move": index}
        known = _known_after(known, match, seat, _drawn_at(positions, match))
        if position.target not in throws and (place := _worth_throwing(match, seat, known)):
            throws[position.target] = _note(position, index, place, known) | {"made": False}
    # A race that was lost is told once, as a slip.
    told = [one for target, one in throws.items() if one["made"] or target not in raced_for]
    return {"slips": slips, "throws": told}


def faces_known(positions: Sequence[Match], seat: int) -> dict[Place, int]:
    """The faces that the seat has seen and could have followed, at the last of these positions."""
    known: Known = {}
    for match in positions:
        known = _known_after(known, match, seat, _drawn_at(positions, match))
    return {place: _face(_fox(positions[-1]), place) for place in known}


def _known_after(known: Known, match: Match, seat: int, drawn_at: int) -> Known:
    """What the seat knows once the move that led to this position is made."""
    events, index = match.position.events, match.seq - 1
    if events and events[0].kind == "deal":
        return {(place := slot_of(seat, slot)): Sighting(index, place) for slot in NEAR_SLOTS}
    moves = [(e, e.source, e.destination) for e in events if e.source and e.destination]
    gone = {place for _, *ends in moves for place in ends}
    after = {place: sighting for place, sighting in known.items() if place not in gone}
    for event, source, destination in moves:
        if destination.at != "slot":
            continue
        if source in known:
            after[destination] = known[source]
        elif event.kind == "take" or (event.kind, event.seat) == ("place", seat):
            after[destination] = Sighting(index if event.kind == "take" else drawn_at, destination)
    return after | {
        e.source: Sighting(index, e.source) for e in events if e.source and _shows(e, seat)
    }


def _shows(event: Event, seat: int) -> bool:
    return event.kind in ("miss", "sheep") or (event.kind, event.seat) == ("peek", seat)


def _drawn_at(positions: Sequence[Match], match: Match) -> int:
    """The index of the draw before a move. Only throws and gifts can come between the two."""
    at = match.seq - positions[0].seq
    while at and _fox(positions[at - 1]).drawn is not None:
        at -= 1
    return positions[at].seq - 1


def _worth_throwing(match: Match, seat: int, known: Known) -> Place | None:
    """A known twin of the target that would lower the seat's sum, by itself or by the gift."""
    position = _fox(match)
    if seat not in match.game.racers(position):
        return None
    own = [slot_of(seat, slot) for slot in position.slots(seat)]
    has_gift = any(place not in known or _face(position, place) > 0 for place in own)
    face = position.discards[-1]
    twins = [place for place in known if _face(position, place) == face]
    return next((one for one in twins if (face > 0 if one.seat == seat else has_gift)), None)


def _note(position: FoxPosition, index: int, place: Place, known: Known) -> Json:
    seen_at, seen_in = known[place]
    where = {"owner": place.seat, "slot": place.slot, "card": _face(position, place)}
    return {"move": index, **where, "seen_at": seen_at, "seen_in": [seen_in.seat, seen_in.slot]}


def _face(position: FoxPosition, place: Place) -> int:
    assert place.seat is not None
    assert place.slot is not None
    face = position.hands[place.seat][place.slot]
    assert face is not None
    return face


def _fox(match: Match) -> FoxPosition:
    assert isinstance(match.position, FoxPosition)
    return match.position
