"""The REST routes of clubs. Each checks its input and calls one action."""

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.visits import visitor_of
from clubs import club_tournaments, joining, leading, results
from clubs.api import serializers
from clubs.api.serializers import ClubResultSerializer, MembershipSerializer, NameSerializer
from clubs.models import Member, Result
from clubs.queries import describe_club, find_membership, find_shown_club
from clubs.seasons import find_season, table_of
from common.api import on_one_path, route
from games.engine.game import Json


@route("POST", serializers.NewClubSerializer, NameSerializer, status=201)
def clubs(request: Request, sent: Json) -> Member:
    """Make a club, and lead it."""
    return leading.create_club(caller(request), sent["name"])


@route("GET", serializers.ClubSerializer)
def club(request: Request, club_id: str) -> Json:
    """A club that you are a member of."""
    return describe_club(find_membership(club_id, visitor_of(request)).club)


@route("POST", MembershipSerializer, serializers.InviteSerializer)
def join(request: Request, sent: Json, club_id: str) -> Member:
    """Join by the club's invitation. It is no error to be a member already."""
    return joining.join_club(club_id, caller(request), sent["invite"])


@route("POST", MembershipSerializer, NameSerializer, status=201)
def members(request: Request, sent: Json, club_id: str) -> Member:
    """As a leader, add someone who has no device."""
    return leading.add_member(club_id, caller(request), sent["name"])


@route("POST", None, status=204)
def enter_member(request: Request, club_id: str, event: str, member_id: int) -> None:
    """As an organiser, enter a member who has no device in a tournament with real cards."""
    club_tournaments.set_playing(club_id, event, caller(request), member_id, is_playing=True)


@route("DELETE", None, status=204)
def withdraw_member(request: Request, club_id: str, event: str, member_id: int) -> None:
    """As an organiser, withdraw a member who has no device from a tournament."""
    club_tournaments.set_playing(club_id, event, caller(request), member_id, is_playing=False)


@route("POST", ClubResultSerializer, serializers.NewClubResultSerializer, status=201)
def enter(request: Request, played: Json, club_id: str) -> Response:
    """Save a match with real cards. A key that is stored already gets 200, and changes nothing."""
    result, is_new = results.enter_result(club_id, caller(request), **played)
    return Response(ClubResultSerializer.write(_describe(result)), 201 if is_new else 200)


@route("PATCH", ClubResultSerializer, serializers.CorrectedClubResultSerializer)
def correct(request: Request, played: Json, club_id: str, result_id: int) -> Json:
    """As its author or a leader, give a match with real cards anew."""
    return _describe(results.correct_result(club_id, caller(request), result_id, **played))


@route("DELETE", None, status=204)
def remove(request: Request, club_id: str, result_id: int) -> None:
    """As its author or a leader, take a match with real cards out of the tables."""
    results.strike_result(club_id, caller(request), result_id)


@route(
    "GET",
    None,
    serializers.StandingsQuerySerializer,
    responses=serializers.ClubStandingSerializer(many=True),
)
def standings(request: Request, wanted: Json, club_id: str) -> Response:
    """A season's table, best first, of those who have played. It may be public."""
    season = find_season(find_shown_club(club_id, visitor_of(request)), wanted.get("season"))
    rows = table_of(season, wanted["game"])
    return Response([serializers.ClubStandingSerializer.write(row) for row in rows])


def _describe(result: Result) -> Json:
    end = results.ending_of(result)
    return {
        "id": result.pk,
        "totals": end.totals,
        "places": end.places,
        "rounds": result.rounds,
        "played_on": result.played_on,
        "version": result.version,
    }


urlpatterns = [
    path("", clubs),
    path("<str:club_id>/", club),
    path("<str:club_id>/join/", join),
    path("<str:club_id>/members/", members),
    path(
        "<str:club_id>/entrants/<str:event>/<int:member_id>/",
        on_one_path(enter_member, withdraw_member),
    ),
    path("<str:club_id>/results/", enter),
    path("<str:club_id>/results/<int:result_id>/", on_one_path(correct, remove)),
    path("<str:club_id>/standings/", standings),
]
