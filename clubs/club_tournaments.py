"""A club's tournaments: who belongs there, counting their tables, and calling them off."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop

from accounts.models import User
from clubs.models import Club, Member, Result, Score
from clubs.queries import find_membership, lock_club, no_such_club
from clubs.results import Placed, is_whole, store_scores
from common.database import ids_subquery
from common.refusals import NotFound
from common.times import site_day
from games.matches.models import Player
from games.matches.real_cards import Ending, score_match
from games.tables.models import is_id
from tournaments.entering import withdraw_entries
from tournaments.models import AHEAD, Cause, Entry, Heat, Tournament
from tournaments.organising import as_organiser
from tournaments.real_cards import enter_member
from tournaments.running.changes import edit_tournament, find_tournament
from tournaments.running.schedule import call_off
from tournaments.running.scoreboard import voided_heats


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
    """Count a table as its tournament does, if at least two members sat at it."""
    if not (tournament.club and heat.places and (club := lock_club(tournament.club))):
        return
    ending = _ending_of(tournament, heat)
    placed = [
        Placed(
            member_id,
            seat,
            ending.totals[seat] if ending else None,
            heat.places[seat],
            ending.halvings[seat] if ending else 0,
            seat in heat.forfeited,
        )
        for member_id, seat in _seats_of_members(club, heat).items()
    ]
    if len(placed) >= 2:
        match_id = heat.table_id if ending else None
        # With real cards, a table's result may be sent the day after.
        day = site_day(tournament.held_at if tournament.real_cards else None)
        first = {"game": tournament.game, "played_on": day, "match_id": match_id}
        result = Result.objects.get_or_create(club=club, heat=heat, defaults=first)[0]
        result.is_struck = heat.pk in voided_heats(tournament)
        result.is_whole = ending is not None and is_whole(tournament.game, ending.totals)
        result.save()
        store_scores(result, placed)


def _seats_of_members(club: Club, heat: Heat) -> dict[int, int]:
    """By member's id. A table that is counted keeps its members, who may have changed devices."""
    if counted := dict(Score.objects.filter(result__heat=heat).values_list("member", "seat")):
        return counted
    seats = {}
    for entry in Entry.objects.filter(pk__in=heat.lineup):
        is_theirs = Q(user=entry.user_id) if entry.user_id else Q(pk=entry.member)
        if member := club.members.filter(is_theirs).first():
            seats[member.pk] = heat.lineup.index(entry.pk)
    return seats


def members_with_no_device(club_id: str) -> QuerySet[Member]:
    return Member.objects.filter(club=club_id, user=None, has_left=False)


def find_club_tournament(club: Club, tournament_id: str) -> Tournament:
    if (tournament := find_tournament(tournament_id)).club != club.id:
        raise no_such_club()
    return tournament


def set_playing(
    club_id: str, tournament_id: str, user: User, member_id: int, *, is_playing: bool
) -> None:
    """As an organiser, enter a member who has no device, or withdraw them."""
    find_club_tournament(find_membership(club_id, user).club, tournament_id)
    with as_organiser(tournament_id, user) as tournament:
        lock_club(tournament.club)
        if (member := members_with_no_device(tournament.club).filter(pk=member_id).first()) is None:
            raise NotFound("no_such_member", gettext_noop("The club has no such member."))
        if is_playing:
            enter_member(tournament, member.pk, member.name)
        else:
            withdraw_entries(tournament, tournament.entries.filter(member=member.pk))


def _ending_of(tournament: Tournament, heat: Heat) -> Ending | None:
    """None for a table that has only the places that the organiser gave it."""
    if heat.rounds:
        return score_match(tournament.game, len(heat.lineup), tournament.options, heat.rounds)
    players = list(Player.objects.filter(match=heat.table_id)) if heat.table_id else []
    halvings = [one.figures.get("halvings", 0) for one in players]
    return Ending([one.total for one in players], heat.places, halvings) if players else None
