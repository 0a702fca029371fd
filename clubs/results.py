"""Entering, correcting and removing the results of matches with real cards."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from clubs.models import POINT, Club, Member, Result, Score
from clubs.queries import edit_club
from clubs.seasons import recount, season_on, today
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, InvalidInput, NotFound, Refusal
from games.engine import GAMES
from games.engine.game import rank
from games.engine.options import Options
from games.matches.real_cards import Ending, score_match
from tournaments.formats.standings import table_points

MOST_RESULTS_A_DAY = 1000


class Placed(NamedTuple):
    """A member at a match. `place` is among all its seats."""

    member_id: int
    seat: int
    total: int | None
    place: int
    halvings: int
    forfeited: bool = False


def enter_result(club_id: str, user: User, key: str, **played: Any) -> tuple[Result, bool]:
    """Store a match, once for each key, and return it with whether it is new."""
    with edit_club(club_id, user) as author:
        if stored := author.club.results.filter(key=key).first():
            return stored, False
        check_rate_limit("results", user.pk)
        if author.club.results.filter(played_on=today()).count() >= MOST_RESULTS_A_DAY:
            message = gettext("A club can save at most %(most)d results a day. Try again tomorrow.")
            raise Refusal("too_many_results", message % {"most": MOST_RESULTS_A_DAY})
        result = Result(club=author.club, key=key, played_on=today(), author=author)
        store_played(result, **played)
    return result, True


def correct_result(club_id: str, user: User, result_id: int, **played: Any) -> Result:
    with _correcting(club_id, user, result_id) as result:
        if result.is_struck:
            raise Refusal("result_removed", gettext_noop("That result has been removed."))
        store_played(result, **played)
    return result


def strike_result(club_id: str, user: User, result_id: int, *, is_struck: bool = True) -> None:
    """Take a result out of the tables, or put it back."""
    with _correcting(club_id, user, result_id) as result:
        set_struck(result, is_struck)


def find_result(member: Member, result_id: int) -> Result:
    """A result that the member may correct."""
    if (result := member.club.results.filter(pk=result_id).first()) is None:
        raise NotFound("no_such_result", gettext_noop("The club has no such result."))
    if not result.may_be_corrected_by(member):
        message = gettext_noop("Only its author and the leaders can correct a result from the pad.")
        raise Forbidden("not_author", message)
    return result


@contextmanager
def _correcting(club_id: str, user: User, result_id: int) -> Iterator[Result]:
    with edit_club(club_id, user) as member:
        result = find_result(member, result_id)
        check_rate_limit("results", user.pk)
        result.corrector = member
        yield result


def ending_of(result: Result) -> Ending:
    return score_match(result.game, result.seats, result.options, result.rounds)


def store_played(
    result: Result, game: str, members: Sequence[int | None], options: Options, rounds: list[object]
) -> None:
    """`members` is by seat, with None for a visitor."""
    result.game, result.seats, result.options, result.rounds = game, len(members), options, rounds
    end = ending_of(result)
    _require_members(result.club, [member for member in members if member is not None])
    result.is_whole = is_whole(game, end.totals)
    result.save()
    placed = [
        Placed(member, seat, end.totals[seat], end.places[seat], end.halvings[seat])
        for seat, member in enumerate(members)
        if member is not None
    ]
    store_scores(result, placed)


def is_whole(game: str, totals: Sequence[int]) -> bool:
    limit = GAMES[game].options.get("limit")
    return limit is not None and max(totals) >= int(limit.default)


def _require_members(club: Club, ids: list[int]) -> None:
    if len(set(ids)) < len(ids):
        message = gettext_noop("A member can have only one seat.")
    # One who has just left may have played the match, which waited for the network.
    elif not set(ids) <= set(club.members.values_list("pk", flat=True)):
        message = gettext_noop("One of the players is not a member of the club.")
    elif len(ids) < 2:
        message = gettext_noop("A match counts only if at least two members played it.")
    else:
        return
    raise InvalidInput("bad_members", message, "members")


def store_scores(result: Result, placed: Sequence[Placed]) -> None:
    """Give two or more members their points, in place of any earlier. The club must be locked."""
    affected = {*result.scores.values_list("member", flat=True), *(one.member_id for one in placed)}
    places = rank([one.place for one in placed])
    result.scores.all().delete()
    Score.objects.bulk_create(
        Score(
            result=result,
            member_id=one.member_id,
            seat=one.seat,
            total=one.total,
            place=places[index],
            points=0 if one.forfeited else int(POINT * table_points(places, index)),
            halvings=one.halvings,
            won=places[index] == 1 and not one.forfeited,
        )
        for index, one in enumerate(placed)
    )
    _recount_for(result, affected)


def set_struck(result: Result, is_struck: bool) -> None:
    result.is_struck = is_struck
    result.save()
    _recount_for(result, set(result.scores.values_list("member", flat=True)))


def _recount_for(result: Result, member_ids: set[int]) -> None:
    if season := season_on(result.club, result.played_on):
        season.save()
        recount(season, member_ids)
