"""The kinds of mistake, by key. The labels are translated where they are shown."""

from games.engine.refusal import gettext_noop

KINDS = {
    "early_call": gettext_noop("Calling FOX! too soon"),
    "late_call": gettext_noop("Waiting too long to call FOX!"),
    "pile": gettext_noop("Choosing between the stock and the pile"),
    "keep": gettext_noop("Keeping or discarding the card that you drew"),
    "slot": gettext_noop("Choosing which card to replace"),
    "power": gettext_noop("Using a card's power"),
    "gift": gettext_noop("Choosing what to give away"),
    "join": gettext_noop("Not joining forces"),
    "too_high": gettext_noop("Playing a high card too soon"),
    "too_low": gettext_noop("Playing too low a card"),
    "court": gettext_noop("Timing a jack, queen or king"),
    "direction": gettext_noop("Choosing between up and down"),
}
