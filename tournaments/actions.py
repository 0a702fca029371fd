"""The actions that need no input, by the name that they have in the API and on the pages."""

from collections.abc import Callable
from functools import partial

from accounts.models import User
from tournaments import entering, organising
from tournaments.models import Tournament

ACTIONS: dict[str, Callable[[str, User], Tournament]] = {
    "join": entering.join_tournament,
    "check-in": entering.check_in,
    "withdraw": entering.withdraw,
    "start": organising.start_now,
    "end-series": organising.end_series,
    "step-down": organising.step_down,
}
ON_ENTRIES: dict[str, Callable[[str, User, str], Tournament]] = {
    "check-in": organising.check_player_in,
    "remove": organising.remove_player,
    "hide": organising.hide_name,
    "show": partial(organising.hide_name, hidden=False),
}
