"""A club's tournaments: who belongs there, counting their tables, and calling them off."""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from clubs.models import Member, Result
from clubs.queries import lock_club
from clubs.results import Placed, is_whole, store_scores
from common.database import ids_subquery
from games.matches.models import Player
from games.matches.real_cards import Ending, score_match
from games.tables.models import is_id
from tournaments.models import AHEAD, Cause, Heat, Tournament
from tournaments.running.changes import edit_tournament
from tournaments.running.schedule import call_off


def roles_of(club: str, user_ids: Collection[int], **_: Any) -> dict[int, bool]:
    if not is_id(club):
        return {}
    present = Member.objects.filter(club=club, club__is_taken_down=False, has_left=False)
    return dict(present.filter(user__in=ids_subquery(user_ids)).values_list("user", "is_leader"))


def coming_tournaments(club_id: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(status__in=AHEAD, club=club_id).order_by("starts_at")


def call_off_tournaments(club_id: str) -> None:
    """Call it before the club is locked."""
    for tournament_id in sorted(coming_tournaments(club_id).values_list("id", flat=True)):
        with edit_tournament(tournament_id) as tournament:
            if tournament.is_ahead:
                call_off(tournament, Cause.ORGANISER, of_series=tournament.repeats)


def count_heat(tournament: Tournament, heat: Heat, **_: Any) -> None:
    """Count a table that has got its places, or new ones, if at least two members sat at it."""
    if not (tournament.club and heat.places and (club := lock_club(tournament.club))):
        return
    users = dict(tournament.entries.filter(pk__in=heat.lineup).values_list("pk", "user"))
    members = dict(club.members.filter(user__in=users.values()).values_list("user", "pk"))
    ending = _ending_of(tournament, heat)
    placed = [
        Placed(
            members[users[entry]],
            seat,
            ending.totals[seat] if ending else None,
            heat.places[seat],
            ending.halvings[seat] if ending else 0,
            seat in heat.forfeited,
        )
        for seat, entry in enumerate(heat.lineup)
        if users.get(entry) in members
    ]
    if len(placed) >= 2:
        match_id = heat.table_id if ending else None
        first = {"game": tournament.game, "played_on": timezone.now().date(), "match_id": match_id}
        result = Result.objects.get_or_create(club=club, heat=heat, defaults=first)[0]
        result.is_struck = False  # a correction stands, whatever has become of the match
        result.is_whole = ending is not None and is_whole(tournament.game, ending.totals)
        result.save()
        store_scores(result, placed)


def _ending_of(tournament: Tournament, heat: Heat) -> Ending | None:
    """None for a table that has only the places that the organiser gave it."""
    if heat.rounds:
        return score_match(tournament.game, len(heat.lineup), tournament.options, heat.rounds)
    players = list(Player.objects.filter(match=heat.table_id)) if heat.table_id else []
    halvings = [one.figures.get("halvings", 0) for one in players]
    return Ending([one.total for one in players], heat.places, halvings) if players else None
