"""A tournament with real cards, in which each table sends its result and some need no device."""

from collections.abc import Collection

from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from accounts.sanctions import require_unbarred
from common.refusals import Forbidden, Refusal
from games.matches.real_cards import new_version, require_unchanged, score_match
from games.tables.store.queries import number_duplicates
from tournaments.entering import make_ready, require_room, withdraw_entries
from tournaments.models import AHEAD, GONE, Entry, Heat, State, Tournament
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


def send_result(
    tournament_id: str,
    user: User,
    table_id: str,
    rounds: list[object],
    version: str = "",
    replaces: Collection[str] | None = None,
) -> Tournament:
    """Score a table by its rounds. To send what it has already is no error."""
    require_unbarred(user.pk)
    with edit_tournament(tournament_id) as tournament:
        heat = find_own_heat(tournament, user, table_id)
        if heat.rounds == rounds and is_placed_by_rounds(tournament, heat):
            return tournament
        if heat.scored and not may_run(tournament, user):
            message = gettext_noop("This table has a result already. The organiser can correct it.")
            raise Refusal("already_scored", message)
        require_unchanged(heat.version, replaces)
        ending = score_match(tournament.game, len(heat.lineup), tournament.options, rounds)
        heat.rounds, heat.version = rounds, new_version(version)
        set_places(tournament, heat, user, ending.places, gettext("Sent again from the score pad."))
    return tournament


def is_placed_by_rounds(tournament: Tournament, heat: Heat) -> bool:
    """Whether a table has rounds, and the places that they give."""
    if not heat.rounds:
        return False
    ending = score_match(tournament.game, len(heat.lineup), tournament.options, heat.rounds)
    return bool(heat.places == ending.places)


def enter_member(tournament: Tournament, member_id: int, name: str) -> None:
    """Enter a club's member who has no device in a locked tournament, and check them in."""
    if not tournament.real_cards:
        raise Refusal("no_device", gettext_noop("Playing online takes a device."))
    entry = tournament.entries.filter(member=member_id).first()
    if entry is None:
        taken = tournament.entries.values_list("name", flat=True)
        name = number_duplicates([*taken, name])[-1]
        entry = Entry(tournament=tournament, member=member_id, name=name, state=State.WITHDRAWN)
    if entry.state in GONE:
        require_room(tournament)
    make_ready(tournament, entry)


def withdraw_member(member_id: int) -> None:
    """Take a former member who had no device out of the tournaments that are not over."""
    ahead = Entry.objects.filter(member=member_id, tournament__status__in=AHEAD)
    for tournament_id in sorted(ahead.values_list("tournament_id", flat=True)):
        with edit_tournament(tournament_id) as tournament:
            if tournament.is_ahead:
                withdraw_entries(tournament, tournament.entries.filter(member=member_id))


def hand_over_member(member_id: int, user: User, becomes: int) -> None:
    """Give a user the entries of a member who had no device, and is now the member `becomes`."""
    entered = Entry.objects.filter(member=member_id).order_by("tournament_id")
    for tournament_id in list(entered.values_list("tournament_id", flat=True)):
        with edit_tournament(tournament_id) as tournament:
            own = tournament.entries.filter(member=member_id)
            if not tournament.entries.filter(user=user).exists():
                own.update(user=user, member=None)
                continue
            if tournament.is_ahead:
                withdraw_entries(tournament, own)
            own.update(member=becomes)
