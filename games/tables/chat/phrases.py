"""The ready-made phrases. Their keys are stored, so a key must never change or go."""

from django.utils.translation import gettext_noop

PHRASES = {
    "hello": gettext_noop("Hello!"),
    "good_luck": gettext_noop("Good luck!"),
    "well_played": gettext_noop("Well played!"),
    "oops": gettext_noop("Oops!"),
    "close": gettext_noop("That was close!"),
    "one_moment": gettext_noop("One moment, please."),
    "thanks": gettext_noop("Thanks for the game!"),
    "again": gettext_noop("One more?"),
}
