"""Changing a tournament's terms, for one date or for the rest of its series."""

from copy import copy
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import Bar, User
from accounts.sanctions import require_unbarred
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, InvalidInput, Refusal
from tournaments import creating
from tournaments.announcing import announce_move
from tournaments.models import GONE, Scope, Stage, State, Tournament
from tournaments.moderating import log_if_staff, require_not_taken_down
from tournaments.organising import is_only_co_organiser, require_in_charge, step_down
from tournaments.running.changes import (
    REMINDER_AHEAD,
    check_in_at,
    edit_tournament,
    find_tournament,
    lock_series,
)
from tournaments.running.mail import send_appointment
from tournaments.running.recurrence import later_dates

# These change neither a result nor how the matches are played.
HARMLESS = ("name", "description", "co_organiser", "break_seconds", "max_players")
# One date cannot have a value of its own for these.
_OF_THE_SERIES = ("repeat", "last_date", "co_organiser", "private")
_TEXTS = ("name", "description")


@transaction.atomic
def change_tournament(
    tournament_id: str, user: User, *, apply_to: str = Scope.DATE, **given: Any
) -> Tournament:
    """Change any of `create_tournament`'s terms. A date that has started takes only `HARMLESS`."""
    found = find_tournament(tournament_id)
    if found.co_organiser_id == user.pk and given in ({"co_organiser": None}, {"co_organiser": ""}):
        return step_down(found.id, user)
    require_in_charge(found, user)
    check_rate_limit("tables", user.pk)
    dates = lock_series(found.series)
    with edit_tournament(found.id) as tournament:
        require_editable(tournament, user)
        before, terms = copy(tournament), _read_terms(tournament, user, given)
        if tournament.status == Stage.SCHEDULED:
            _change_coming(tournament, user, terms, apply_to)
        else:
            _change_started(tournament, terms)
        if tournament.co_organiser_id not in (None, before.co_organiser_id):
            tournament.appointed_at = timezone.now()
            send_appointment(tournament)
    if apply_to == Scope.SERIES and tournament.status != Stage.SCHEDULED:
        harmless = {name: value for name, value in terms.items() if name in HARMLESS}
        for date in dates:
            if date.status == Stage.SCHEDULED:
                with edit_tournament(date.id) as coming:
                    _change_coming(coming, user, harmless, apply_to)
    if tournament.co_organiser_id != before.co_organiser_id:
        others = Tournament.objects.filter(series=tournament.series).exclude(id=tournament.id)
        others.update(
            co_organiser=tournament.co_organiser, appointed_at=None, revision=F("revision") + 1
        )
    if terms:
        log_if_staff(user, before, gettext_noop("Changed the tournament."), text=", ".join(terms))
    return tournament


def terms_to_spread(tournament: Tournament) -> dict[str, Any]:
    """The arguments of `change_tournament` that make the later dates like this one."""
    if tournament.status != Stage.SCHEDULED:
        names = [name for name in HARMLESS if name not in _OF_THE_SERIES]
    else:
        # Options and the cut depend on other terms, and would otherwise be worked out anew.
        names = [*tournament.series_terms, "options", "advance"] if tournament.series_terms else []
        names += ["starts_at"] if tournament.planned_at else []
    return {name: getattr(tournament, name) for name in names}


def require_editable(tournament: Tournament, user: User) -> None:
    require_in_charge(tournament, user)
    require_not_taken_down(tournament)
    if tournament.status == Stage.CANCELLED:
        raise Refusal("tournament_over", gettext_noop("The tournament was cancelled."))


def _read_terms(tournament: Tournament, user: User, given: dict[str, Any]) -> dict[str, Any]:
    terms = creating.read_texts(given, tournament.organiser, tournament.club)
    if any(terms.get(text) not in (None, "", getattr(tournament, text)) for text in _TEXTS):
        require_unbarred(user.pk, Bar.CHAT)
    is_new = terms.get("co_organiser") not in (None, tournament.co_organiser)
    if is_new and is_only_co_organiser(tournament, user):
        message = gettext_noop("Only the organiser can change the co-organiser.")
        raise Forbidden("not_organiser", message)
    zone = creating.read_zone(terms.get("time_zone", tournament.time_zone))
    if start := terms.get("starts_at"):
        # The API writes times to the millisecond, and an unchanged one may have passed.
        moved_by = (start if start.tzinfo else start.replace(tzinfo=zone)) - tournament.starts_at
        is_same = abs(moved_by.total_seconds()) < 0.001
        if not is_same and tournament.status != Stage.SCHEDULED:
            raise _has_started()
        terms["starts_at"] = (
            tournament.starts_at if is_same else creating.read_start(start, zone.key)
        )
    return terms


def _change_started(tournament: Tournament, terms: dict[str, Any]) -> None:
    before = copy(tournament)
    _set_terms(tournament, terms)
    if any(getattr(before, name) != getattr(tournament, name) for name in terms.keys() - HARMLESS):
        raise _has_started()
    creating.require_within_limits(tournament)
    _require_room_for_entrants(before, tournament)


def _change_coming(tournament: Tournament, user: User, terms: dict[str, Any], scope: str) -> None:
    before = copy(tournament)
    _set_terms(tournament, terms)
    creating.require_playable(tournament)
    _require_room_for_entrants(before, tournament)
    if before.repeats:
        series = before.new_date()
        shared = {name: value for name, value in terms.items() if name in _OF_THE_SERIES}
        _set_terms(series, terms if scope == Scope.SERIES else shared)
        if scope == Scope.SERIES:
            creating.require_playable(series)
    else:
        series = copy(tournament)
    own = tournament.terms()
    tournament.series_terms = {
        name: value for name, value in series.terms().items() if value != own[name]
    }
    moves_series = "starts_at" in terms and (scope == Scope.SERIES or not before.repeats)
    _reschedule(before, tournament, series, tournament.starts_at if moves_series else None)
    _reopen_check_in(before, tournament)
    if (tournament.starts_at, tournament.series_time) != (before.starts_at, before.series_time):
        announce_move(tournament, user, of_series=moves_series and tournament.repeats)


def _set_terms(tournament: Tournament, terms: dict[str, Any]) -> None:
    """Set the terms, and those that depend on them and are not given."""
    options = tournament.options if terms.get("game", tournament.game) == tournament.game else {}
    half_goes_on = tournament.advance == tournament.half_a_table
    for name, value in terms.items():
        setattr(tournament, name, value)
    tournament.private |= bool(tournament.club)
    tournament.options = options | terms.get("options", {})
    if terms.get("advance") is None and (half_goes_on or "advance" in terms):
        tournament.advance = tournament.half_a_table


def _require_room_for_entrants(before: Tournament, after: Tournament) -> None:
    entries = after.entries.exclude(state__in=GONE)
    if after.max_players not in (None, before.max_players):
        assert after.max_players is not None
        if (count := entries.count()) > after.max_players:
            message = gettext("%(count)d players have already entered.") % {"count": count}
            raise InvalidInput("too_many_entered", message, "max_players")
    if after.rated and not before.rated and entries.filter(user__is_verified=False).exists():
        message = gettext("Some who have entered cannot play rated: it takes a confirmed account.")
        raise InvalidInput("entrants_not_verified", message, "rated")
    if not after.real_cards and entries.filter(user=None).exists():
        message = gettext("Some who have entered have no device, and cannot play online.")
        raise InvalidInput("entrants_with_no_device", message, "real_cards")


def _reschedule(
    before: Tournament, after: Tournament, series: Tournament, series_time: datetime | None
) -> None:
    """Place a changed date in its series. `series_time` is given if the later dates follow it."""
    time = series_time or before.series_time
    after.planned_at = None if time == after.starts_at else time
    rule_was = (before.series_time, before.repeat, before.new_date().time_zone)
    if (time, series.repeat, series.time_zone) != rule_was:
        after.series_starts_at = time
    creating.check_last_date(series, time)
    after.last_date = series.last_date
    others = Tournament.objects.filter(series=after.series).exclude(id=after.id)
    if others.filter(starts_at=after.starts_at).exists():
        message = gettext("The series already has a date at that time, which may be cancelled.")
        raise InvalidInput("time_taken", message, "starts_at")
    if (following := next(later_dates(after), None)) and following.starts_at <= after.starts_at:
        message = gettext("One date cannot be moved past the next. Cancel it, or move the series.")
        raise InvalidInput("past_next_date", message, "starts_at")
    if after.starts_at != before.starts_at:
        after.next_round_at = after.starts_at
        after.reminded &= after.starts_at - REMINDER_AHEAD <= timezone.now()


def _reopen_check_in(before: Tournament, after: Tournament) -> None:
    """Open or close the check-in for the new time. A check-in counts only while it stays open."""
    if (opens_at := check_in_at(after)) == check_in_at(before):
        return
    after.check_in_open = opens_at is not None and opens_at <= timezone.now()
    if opens_at is None:
        after.entries.filter(state=State.ENTERED).update(state=State.READY)
    elif not after.check_in_open and (before.check_in_open or not before.check_in_minutes):
        after.entries.filter(state=State.READY).update(state=State.ENTERED)


def _has_started() -> Refusal:
    message = gettext_noop(
        "The tournament has started. Only its name, description, co-organiser, break and most "
        "players can change."
    )
    return Refusal("tournament_started", message)
