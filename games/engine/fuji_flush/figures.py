"""What is counted in Fuji Flush."""

from collections.abc import Iterator

from games.engine.figures import Figure, Tick
from games.engine.fuji_flush.rules import FujiPosition
from games.engine.refusal import gettext_noop

FIGURES = (
    Figure("pushed", gettext_noop("Cards pushed through"), "plays"),
    Figure("joins", gettext_noop("Cards that joined forces"), "plays"),
    Figure("flushes", gettext_noop("Others' cards flushed")),
    Figure("flushed_by_rank", gettext_noop("Cards flushed, by number"), by_rank=True),
    Figure("pushed_by_rank", gettext_noop("Cards pushed through, by number"), by_rank=True),
)


def count(before: FujiPosition, after: FujiPosition) -> Iterator[Tick]:
    for event in after.events:
        if event.seat is None:
            continue
        if event.kind == "play":
            yield event.seat, "plays"
            if event.card in before.table:
                yield event.seat, "joins"
        elif event.kind == "flush":
            yield before.turn, "flushes"
            yield event.seat, f"flushed_by_rank/{event.card}"
        elif event.kind == "push":
            yield event.seat, "pushed"
            yield event.seat, f"pushed_by_rank/{event.card}"
