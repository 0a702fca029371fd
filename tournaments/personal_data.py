"""The tournaments' part in downloading, deleting and handing over a person's data."""

from typing import Any

from django.db.models import Q

from accounts.models import User
from games.engine.game import Json
from tournaments.entering import resign_from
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
    """Withdraw a user, erase their texts, and cancel what they were to organise. Results stay."""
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


def hand_over_entries(guest: User, account: User) -> None:
    """Move a guest's entries to the account, except where that has entered too.

    An entry takes the account's name only if its tournament has not started.
    """
    for entry in guest.entries.order_by("tournament_id"):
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
    for entry in guest.entries.select_related("tournament").order_by("tournament_id"):
        resign_from(entry.tournament, guest)


def tournaments_kept_by(guest: User, **_: Any) -> list[str]:
    """The tournaments in which `hand_over_entries` has left the entry with the guest."""
    return list(guest.entries.values_list("tournament_id", flat=True))


def _erase_from(tournament: Tournament, user: User) -> None:
    own = tournament.entries.filter(user=user)
    if tournament.status == Stage.SCHEDULED:
        own.delete()
    elif tournament.is_ahead:
        own.exclude(state=State.REMOVED).update(state=State.WITHDRAWN)
    if tournament.co_organiser_id == user.pk:
        tournament.co_organiser = None
    if tournament.organiser_id == user.pk:
        tournament.description, tournament.series_terms, tournament.taken_texts = "", {}, {}
        if tournament.status == Stage.SCHEDULED:
            call_off(tournament, Cause.ORGANISER, of_series=tournament.repeats)
