"""What is counted in Svälta räv."""

from collections.abc import Iterator

from games.engine.figures import Figure, Tick
from games.engine.refusal import gettext_noop
from games.engine.svalta_rav.rules import SvaltaPosition

FIGURES = (
    Figure("went_out", gettext_noop("Rounds won with an empty hand"), "rounds"),
    Figure("blocked", gettext_noop("Rounds that were blocked"), "rounds"),
    Figure("draws_caused", gettext_noop("Cards forced on the next player")),
)


def count(before: SvaltaPosition, after: SvaltaPosition) -> Iterator[Tick]:
    for event in after.events:
        if event.kind == "penalty":
            yield before.turn, "draws_caused"
        elif event.kind == "blocked":
            yield None, "blocked"
    yield from ((seat, "went_out") for seat, hand in enumerate(after.hands) if not hand)
