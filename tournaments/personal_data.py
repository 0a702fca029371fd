"""The tournaments' part in downloading, deleting and handing over a person's data."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games.engine.game import Json
from tournaments.entering import resign_from
from tournaments.membership import heir_of
from tournaments.models import (
    AHEAD,
    Announcement,
    Cause,
    Correction,
    Reminder,
    Stage,
    State,
    Tournament,
)
from tournaments.running.changes import edit_tournament
from tournaments.running.names import free_name
from tournaments.running.schedule import call_off


def export_tournaments(user: User) -> Json:
    entries = user.entries.values_list(
        "tournament_id", "state", "place", "tournament__name", "name"
    )
    keys = ("tournament_id", "state", "place", "name", "played_as")
    organised = Tournament.objects.filter(organiser=user)
    messages = Announcement.objects.filter(by=user, is_move=False)
    return {
        "entered": [dict(zip(keys, entry, strict=True)) for entry in entries],
        "organised": list(organised.values("id", "name", "description", "taken_texts")),
        "co_organised": list(Tournament.objects.filter(co_organiser=user).values("id", "name")),
        "messages": list(messages.values("tournament_id", "text", "made_at")),
        "corrections": list(Correction.objects.filter(by=user).values("reason", "made_at")),
        "reminders": list(Reminder.objects.filter(user=user).values_list("series", flat=True)),
    }


def erase_from_tournaments(user: User) -> None:
    """Withdraw a user, erase their texts, and cancel what they were to organise. Results stay.

    A club's tournament goes on under one of its leaders.
    """
    Reminder.objects.filter(user=user).delete()
    messages = Announcement.objects.filter(by=user, is_move=False)
    involved = Tournament.objects.filter(
        Q(organiser=user)
        | Q(co_organiser=user)
        | Q(id__in=user.entries.values("tournament_id"), status__in=AHEAD)
        | Q(id__in=messages.values("tournament_id"))
    )
    for tournament_id in list(involved.order_by("id").values_list("id", flat=True)):
        with edit_tournament(tournament_id) as tournament:
            _erase_from(tournament, user)
    messages.delete()
    user.entries.filter(tournament__status=Stage.CANCELLED, tournament__round=0).delete()


def leave_tournaments_of(club: str, user: User) -> None:
    """Take a former member out of a club's tournaments. Call it with no club locked."""
    own = Tournament.objects.filter(club=club)
    involved = own.filter(
        Q(co_organiser=user)
        | Q(Q(organiser=user) | Q(id__in=user.entries.values("tournament_id")), status__in=AHEAD)
    )
    with transaction.atomic():
        Reminder.objects.filter(user=user, series__in=own.values("series")).delete()
        for tournament_id in list(involved.order_by("id").values_list("id", flat=True)):
            with edit_tournament(tournament_id) as tournament:
                _withdraw_from(tournament, user)
    for tournament in own.filter(status=Stage.RUNNING):
        resign_from(tournament, user)


def hand_over_entries(guest: User, account: User, *, club: str = "") -> None:
    """Move a guest's entries, or those in a club, to the account, unless that has entered too.

    An entry takes the account's name only if its tournament has not started.
    """
    entries = guest.entries.filter(tournament__club=club) if club else guest.entries.all()
    for entry in entries.order_by("tournament_id"):
        with edit_tournament(entry.tournament_id) as tournament:
            own = tournament.entries.filter(pk=entry.pk)
            if not tournament.entries.filter(user=account).exists():
                own.update(user=account)
                if tournament.status == Stage.SCHEDULED:
                    own.update(name=free_name(tournament.id, account))
            elif tournament.round == 0:
                own.delete()
            elif tournament.is_ahead:
                own.exclude(state=State.REMOVED).update(state=State.WITHDRAWN)
    for entry in entries.select_related("tournament").order_by("tournament_id"):
        resign_from(entry.tournament, guest)


def tournaments_kept_by(guest: User, **_: Any) -> list[str]:
    """The tournaments in which `hand_over_entries` has left the entry with the guest."""
    return list(guest.entries.values_list("tournament_id", flat=True))


def _withdraw_from(tournament: Tournament, user: User) -> None:
    own = tournament.entries.filter(user=user)
    if tournament.status == Stage.SCHEDULED:
        own.delete()
    elif tournament.is_ahead:
        own.exclude(state=State.REMOVED).update(state=State.WITHDRAWN)
    if tournament.organiser_id == user.pk and tournament.is_ahead:
        tournament.organiser = heir_of(user, tournament.club) or user
    if tournament.co_organiser_id in (user.pk, tournament.organiser_id):
        tournament.co_organiser = None


def _erase_from(tournament: Tournament, user: User) -> None:
    was_organiser = tournament.organiser_id == user.pk
    _withdraw_from(tournament, user)
    if was_organiser:
        tournament.description, tournament.taken_texts = "", {}
        tournament.series_terms.pop("description", None)
    if tournament.organiser_id == user.pk:
        tournament.series_terms = {}
        if tournament.status == Stage.SCHEDULED or (tournament.club and tournament.is_ahead):
            call_off(tournament, Cause.ORGANISER, of_series=tournament.repeats)
