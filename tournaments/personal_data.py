"""The tournaments' part in downloading and deleting a person's data."""

from django.db.models import F, Q

from accounts.models import User
from games.engine.game import Json
from tournaments.models import AHEAD, Cause, Correction, Reminder, Repeat, Stage, State, Tournament
from tournaments.running.changes import edit_tournament
from tournaments.running.schedule import call_off


def export_tournaments(user: User) -> Json:
    entries = user.entries.values("tournament_id", "state", "place", name=F("tournament__name"))
    return {
        "entered": list(entries),
        "organised": list(Tournament.objects.filter(organiser=user).values("id", "name")),
        "corrections": list(Correction.objects.filter(by=user).values("reason", "made_at")),
        "reminders": list(Reminder.objects.filter(user=user).values_list("series", flat=True)),
    }


def erase_from_tournaments(user: User) -> None:
    """Withdraw a user, and cancel what they were to organise. Results stay."""
    Reminder.objects.filter(user=user).delete()
    involved = Q(organiser=user) | Q(id__in=user.entries.values("tournament_id"))
    ahead = Tournament.objects.filter(involved, status__in=AHEAD).order_by("id")
    for tournament_id in list(ahead.values_list("id", flat=True)):
        with edit_tournament(tournament_id) as tournament:
            own = tournament.entries.filter(user=user)
            if tournament.status != Stage.SCHEDULED:
                own.exclude(state=State.REMOVED).update(state=State.WITHDRAWN)
                continue
            own.delete()
            if tournament.organiser_id == user.pk:
                tournament.repeat = Repeat.ONCE
                call_off(tournament, Cause.ORGANISER)
    user.entries.filter(tournament__status=Stage.CANCELLED, tournament__round=0).delete()
