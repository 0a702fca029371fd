"""The terms of a tournament's tables, which let nobody hold up a round."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext_noop

from games.tables.models import Table
from games.tables.state.special_terms import SpecialTerms, TimeLimits

CAPPED_PACE = "blitz"
# By pace, the seconds that a table waits for someone who has never come, and for one who has.
_WAITS = {"relaxed": (120, 300), "brisk": (120, 300), "normal": (60, 120)}
_SHORTEST_WAITS = (30, 60)


def terms_of_table(table: Table, **_: Any) -> SpecialTerms | None:
    if not table.tournament:
        return None
    arrival, idle = (wait * settings.TIME_SCALE for wait in _WAITS.get(table.pace, _SHORTEST_WAITS))
    return SpecialTerms(
        time_limits=TimeLimits(arrival, idle, CAPPED_PACE),
        hints=False,
        no_show_calls_off=False,
        # A shared last place would be a shared first too, and earn points for not playing.
        total_forfeit_calls_off=True,
        hosting_refusal=("tournament_table", gettext_noop("That cannot be done in a tournament.")),
    )
