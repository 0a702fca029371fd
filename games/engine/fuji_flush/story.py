"""The moves of Fuji Flush in words, with every card open."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.engine.events import Event
from games.engine.fuji_flush.rules import FujiPosition


def tell_move(before: FujiPosition, after: FujiPosition, names: Sequence[str]) -> Iterator[str]:
    for event in after.events:
        if event.kind == "deal":
            for name, hand in zip(names, after.hands, strict=True):
                yield f"{name} is dealt {', '.join(map(str, hand))}."
            yield f"{names[after.turn]} starts."
        elif event.kind == "refill":
            yield "The discards are shuffled into a new stock."
        else:
            assert event.seat is not None
            yield names[event.seat] + _deed(event, event.seat, before, after)


def _deed(event: Event, seat: int, before: FujiPosition, after: FujiPosition) -> str:
    if event.kind == "play":
        assert isinstance(event.card, int)
        allies = before.table.count(event.card)
        joined = f", joining forces for {event.card * (allies + 1)}" if allies else ""
        return f" plays {event.card}{joined}."
    if event.kind == "draw":
        [drawn] = Counter(after.hands[seat]) - Counter(before.hands[seat])
        return f" draws {drawn}."
    return f"'s {event.card} is {'flushed' if event.kind == 'flush' else 'pushed through'}."
