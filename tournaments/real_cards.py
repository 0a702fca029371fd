"""A tournament with real cards, in which each table sends its own result."""

from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from accounts.sanctions import require_unbarred
from common.refusals import Forbidden, Refusal
from games.matches.real_cards import score_match
from tournaments.models import Heat, State, Tournament
from tournaments.organising import find_heat, may_run, set_places
from tournaments.running.changes import edit_tournament


def find_own_heat(tournament: Tournament, user: User, table_id: str) -> Heat:
    """A table with real cards whose result the user may send."""
    heat = find_heat(tournament, table_id)
    seated = tournament.entries.filter(user=user, pk__in=heat.lineup).exclude(state=State.REMOVED)
    if not (tournament.real_cards and (seated.exists() or may_run(tournament, user))):
        message = gettext_noop("Only the table's players and the organiser can send its result.")
        raise Forbidden("not_at_table", message)
    return heat


def send_result(tournament_id: str, user: User, table_id: str, rounds: list[object]) -> Tournament:
    """Score a table by its rounds. To send the same again is no error."""
    require_unbarred(user.pk)
    with edit_tournament(tournament_id) as tournament:
        heat = find_own_heat(tournament, user, table_id)
        if heat.rounds == rounds:
            return tournament
        if heat.scored and not may_run(tournament, user):
            message = gettext_noop("This table has a result already. The organiser can correct it.")
            raise Refusal("already_scored", message)
        ending = score_match(tournament.game, len(heat.lineup), tournament.options, rounds)
        heat.rounds = rounds
        set_places(tournament, heat, user, ending.places, gettext("Sent again from the score pad."))
    return tournament
