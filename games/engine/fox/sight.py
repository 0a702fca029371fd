"""Which faces a seat may see in FOX!, and the view that is built from them."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from games.engine.events import Event, Place
from games.engine.fox.cards import NEAR_SLOTS
from games.engine.fox.position import QUIET_TURNS, FoxPosition, slot_of
from games.engine.game import HIDDEN, Json

_MISTAKES = ("miss", "sheep")


def view(position: FoxPosition, seat: int | None) -> Json:
    gift, quiet = position.gift, position.quiet_turns
    return {
        **_public(position),
        **({} if quiet is None else {"quiet_turns_left": QUIET_TURNS - quiet}),
        "hands": _hands(position, seat),
        "drawn": position.drawn if position.drawn is None or seat == position.turn else HIDDEN,
        "phase": "gift" if gift else position.phase,
        "ready": sorted(position.ready),
        "power": position.power,
        "gift": msgspec.structs.asdict(gift) if gift else None,
        "target": position.target,
        "discards": len(position.discards),
        "throwers": position.throwers(),
        "misses": list(position.misses),
        "reckoning": _reckoning(position),
        "halved": [list(halving) for halving in position.halved],
    }


def faces_shown(position: FoxPosition, seat: int) -> list[Json]:
    """Return the faces that the last move showed the seat, each with its owner and slot."""
    # The two nearest cards stay up while others get ready, but it was the deal that showed them.
    places = _shown(position, seat) if position.events else []
    return [
        {"owner": place.seat, "slot": place.slot, "card": position.hands[place.seat][place.slot]}
        for place in places
        if place.seat is not None and place.slot is not None
    ]


def reveal(position: FoxPosition) -> Json:
    return {
        **_public(position),
        "hands": [list(hand) for hand in position.hands],
        "drawn": position.drawn,
    }


def _public(position: FoxPosition) -> Json:
    return {
        "turn": None if position.phase in ("ready", "over") else position.turn,
        "stock": len(position.stock),
        "discard_top": position.discards[-1] if position.discards else None,
        "sour": position.sour,
    }


def _reckoning(position: FoxPosition) -> Json | None:
    if (reckoning := position.reckoning) is None:
        return None
    return {"caller": reckoning.caller, "sums": list(reckoning.sums), "bonus": reckoning.bonus}


def _hands(position: FoxPosition, seat: int | None) -> list[list[int | str | None]]:
    if not position.in_round:
        return [list(hand) for hand in position.hands]
    hands: list[list[int | str | None]] = [
        [None if card is None else HIDDEN for card in hand] for hand in position.hands
    ]
    remembered = (place for viewer, place in position.remembered if viewer == seat)
    for place in (*_shown(position, seat), *remembered):
        assert place.seat is not None
        assert place.slot is not None
        hands[place.seat][place.slot] = position.hands[place.seat][place.slot]
    return hands


def _shown(position: FoxPosition, seat: int | None) -> list[Place]:
    """The slots whose faces the rules show to the seat at this moment."""
    if position.phase == "ready" and seat is not None and seat not in position.ready:
        return [slot_of(seat, slot) for slot in NEAR_SLOTS]
    return [
        event.source
        for event in position.events
        if event.source and (event.kind in _MISTAKES or (event.kind, event.seat) == ("peek", seat))
    ]


def remember(position: FoxPosition) -> FoxPosition:
    """For the memory aid: let what each seat has seen follow the cards through the last move."""
    if not position.setup.options["memory_aid"]:
        return position
    remembered: set[tuple[int, Place]] = set()
    for seat in range(position.setup.seats):
        before = {place for viewer, place in position.remembered if viewer == seat}
        known = _follow(before, position.events, seat) | set(_shown(position, seat))
        remembered.update((seat, place) for place in known)
    return replace(position, remembered=frozenset(remembered))


def _follow(known: set[Place], events: Iterable[Event], seat: int) -> set[Place]:
    stayed, arrived = set(known), set()
    for event in events:
        if event.source is None or event.destination is None:
            continue
        stayed -= {event.source, event.destination}
        seen_on_its_way = event.kind == "take" or (event.kind, event.seat) == ("place", seat)
        if event.destination.at == "slot" and (seen_on_its_way or event.source in known):
            arrived.add(event.destination)
    return stayed | arrived
