"""The version of a tournament's live part, and the changes that its own row does not count."""

from django.db.models import QuerySet

from accounts.sanctions import in_force
from games.moderation.tables import ENDED
from games.tables.models import Seat
from tournaments.models import Heat, Tournament


def version_of(tournament: Tournament) -> str:
    """A text that changes with the live part. It reads counts only, however large the field is."""
    awaited = awaited_seats(tournament).count() if tournament.in_round else 0
    held = reopenable_heats(tournament).count() if tournament.in_round else 0
    barred = in_force(*tournament.bars).filter(user__entries__tournament=tournament).count()
    return f"{tournament.sequence}.{tournament.revision}-{awaited}-{held}-{barred}"


def has_other_terms(tournament: Tournament, seen: str) -> bool:
    """Whether the name or terms, which stand outside the live part, have changed since `seen`."""
    return bool(seen) and not seen.startswith(f"{tournament.sequence}.")


def awaited_seats(tournament: Tournament) -> QuerySet[Seat]:
    """The seats in play whose owners have not come."""
    in_play = tournament.heats.filter(round=tournament.round, scored=False).values("table_id")
    return Seat.objects.filter(table__in=in_play, arrived=False, user__isnull=False)


def reopenable_heats(tournament: Tournament) -> QuerySet[Heat]:
    """The heats whose tables a moderator has ended, and can still reopen."""
    in_play = tournament.heats.filter(round=tournament.round, scored=False)
    return in_play.filter(table__result__reason=ENDED)
