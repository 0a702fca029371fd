"""What is counted in FOX!"""

from collections.abc import Iterator

from games.engine.figures import Figure, Tick
from games.engine.fox.cards import SHEEP
from games.engine.fox.position import FoxPosition
from games.engine.refusal import gettext_noop

FIGURES = (
    Figure("calls_held", gettext_noop("Calls of FOX! that held"), "calls"),
    Figure("throws_hit", gettext_noop("Throws that hit"), "throws"),
    Figure("throws_missed", gettext_noop("Throws that missed"), "throws"),
    Figure("halvings", gettext_noop("Totals halved")),
    Figure("sheep_turned", gettext_noop("Black sheep turned up by mistake")),
    Figure("sheep_kept", gettext_noop("Rounds ended with the black sheep"), "rounds"),
)
_KEYS_OF_EVENT = {
    "hit": ("throws", "throws_hit"),
    "miss": ("throws", "throws_missed"),
    "sheep": ("sheep_turned",),
}


def count(after: FoxPosition) -> Iterator[Tick]:
    for event in after.events:
        if event.seat is not None:
            yield from ((event.seat, key) for key in _KEYS_OF_EVENT.get(event.kind, ()))
    if (reckoning := after.reckoning) is None:
        return
    if reckoning.caller is not None:
        yield reckoning.caller, "calls"
        if reckoning.bonus < 0:
            yield reckoning.caller, "calls_held"
    yield from ((seat, "halvings") for played, seat in after.halved if played == after.round - 1)
    yield from ((seat, "sheep_kept") for seat, hand in enumerate(after.hands) if SHEEP in hand)
