"""What a player does: enters, checks in, withdraws, comes back and asks for a reminder."""

from contextlib import suppress

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.notifications.mail import confirmed_address
from accounts.sanctions import require_unbarred
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, Refusal
from games.tables.leaving import resign
from games.tables.store.queries import open_tables_of
from games.tables.terms import require_eligible
from tournaments.membership import roles_in
from tournaments.models import GONE, MOST_PLAYERS, Entry, Reminder, Stage, State, Tournament
from tournaments.running.changes import edit_tournament, find_tournament, require_ahead
from tournaments.running.names import free_name


def join_tournament(tournament_id: str, user: User) -> Tournament:
    """Enter, or come back. Once check-in has opened, this checks in too."""
    check_rate_limit("joins", user.pk)
    if user.is_bot:
        raise Forbidden("no_bot_accounts", gettext_noop("A bot account cannot enter a tournament."))
    with edit_tournament(tournament_id) as tournament:
        require_unbarred(user.pk, *tournament.bars)
        if tournament.club and not roles_in(tournament.club, [user.pk]):
            raise Forbidden("not_member", gettext_noop("Only the club's members can enter."))
        entry = tournament.entries.filter(user=user).first()
        if entry and entry.state == State.REMOVED:
            message = gettext_noop("The organiser has removed you from this tournament.")
            raise Forbidden("removed", message)
        if entry is None or entry.state == State.WITHDRAWN:
            _require_admitted(tournament, user)
            entry = entry or Entry(tournament=tournament, user=user)
            if not entry.pk or tournament.status == Stage.SCHEDULED:
                entry.name = free_name(tournament.id, user)
        waits = tournament.status == Stage.SCHEDULED and not tournament.check_in_open
        if waits and tournament.check_in_minutes and entry.state != State.READY:
            entry.state, entry.confirmed_at = State.ENTERED, timezone.now()
            entry.save()
        else:
            make_ready(tournament, entry)
    return tournament


def check_in(tournament_id: str, user: User) -> Tournament:
    tournament = find_tournament(tournament_id)
    is_early = tournament.status == Stage.SCHEDULED and not tournament.check_in_open
    if is_early and tournament.check_in_minutes:
        raise Refusal("check_in_closed", gettext_noop("Check-in has not opened yet."))
    return join_tournament(tournament_id, user)


def withdraw(tournament_id: str, user: User) -> Tournament:
    """Leave a tournament. The points so far stay, and a match in play is resigned."""
    with edit_tournament(tournament_id) as tournament:
        withdraw_entries(tournament, tournament.entries.filter(user=user))
    resign_from(tournament, user)
    return tournament


def withdraw_entries(tournament: Tournament, entries: QuerySet[Entry]) -> None:
    """Withdraw these entries of a locked tournament."""
    require_ahead(tournament)
    staying = entries.exclude(state=State.REMOVED)
    if tournament.status == Stage.SCHEDULED:
        # A name that is off the wall stays off if its owner enters again.
        staying.filter(hidden=False).delete()
    staying.update(state=State.WITHDRAWN)


def set_reminder(tournament_id: str, user: User, *, wanted: bool) -> Tournament:
    """Turn the reminder by mail on or off for the whole series, entered or not."""
    tournament = find_tournament(tournament_id)
    if not wanted:
        Reminder.objects.filter(series=tournament.series, user=user).delete()
    elif can_be_reminded(user):
        Reminder.objects.get_or_create(series=tournament.series, user=user)
    else:
        raise Refusal("no_address", gettext_noop("A reminder needs a confirmed e-mail address."))
    return tournament


def can_be_reminded(user: User) -> bool:
    return bool(settings.MAIL_URL and confirmed_address(user))


def make_ready(tournament: Tournament, entry: Entry) -> None:
    """Check an entry in, at a locked tournament."""
    if entry.state != State.READY:
        require_ahead(tournament)
        if entry.state != State.AWAY or tournament.is_knockout:
            _require_open(tournament)
    entry.state, entry.confirmed_at = State.READY, timezone.now()
    entry.save()


def resign_from(tournament: Tournament, user: User) -> None:
    for table in open_tables_of(user).filter(tournament=tournament.id):
        # The match may have ended since, or the player may have resigned already.
        with suppress(Refusal):
            resign(table.id, user)


def _require_open(tournament: Tournament) -> None:
    require_ahead(tournament)
    if not tournament.takes_entries:
        raise Refusal("entries_closed", gettext_noop("It is too late to enter this tournament."))


def _require_admitted(tournament: Tournament, user: User) -> None:
    _require_open(tournament)
    try:
        require_eligible(tournament.new_table(), user)
    except Forbidden as refusal:
        if refusal.code != "out_of_range":
            raise
        message = gettext_noop("Your rating is outside this tournament's range.")
        raise Forbidden(refusal.code, message) from None
    require_room(tournament)


def require_room(tournament: Tournament) -> None:
    entered = tournament.entries.exclude(state__in=GONE).count()
    if entered >= (tournament.max_players or MOST_PLAYERS):
        raise Refusal("tournament_full", gettext_noop("The tournament is full."))
