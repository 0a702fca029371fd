"""A club's seasons, which follow each other by themselves, and the table of each."""

from bisect import insort
from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from itertools import takewhile
from typing import NamedTuple

from dateutil.relativedelta import relativedelta
from django.utils.translation import gettext_noop

from accounts.models import User
from clubs.models import ALL_GAMES, POINT, Club, Member, Period, Score, Season, Standing
from clubs.queries import edit_club, members_of, names_of
from common.refusals import InvalidInput, NotFound
from common.times import site_day

LONGEST_SEASON = timedelta(days=5 * 366)
_FURTHEST_AHEAD = timedelta(days=366)
_MONTHS = {Period.QUARTER.value: 3, Period.YEAR.value: 12}
_DAY = timedelta(days=1)
_FORM_LENGTH = 5


class Row(NamedTuple):
    place: int
    member: Member
    name: str
    points: float
    matches: int
    wins: int
    average: float
    form: list[int]


class _Played(NamedTuple):
    day: date
    is_whole: bool
    points: int
    place: int
    won: bool
    total: int  # in a whole match, there is one
    halvings: int


def season_on(club: Club, day: date) -> Season:
    """The season that a day is in. One that nothing has happened in yet is not stored."""
    last = club.seasons.filter(starts_on__lte=day).first()
    if last and day <= last.ends_on:
        return last
    following = club.seasons.filter(starts_on__gt=day).last()
    period = last.period if last else Period.YEAR
    dates = _repeat(last, day) if last and period == Period.OWN else _calendar_dates(period, day)
    season = Season(club=club, period=period, best_of=last.best_of if last else None)
    season.starts_on, season.ends_on = _between(last, following, *dates)
    return season


def present_season(club: Club) -> Season:
    return season_on(club, site_day())


def find_season(club: Club, starts_on: date | None) -> Season:
    """The season that starts on a day, or with no day the present one."""
    present = present_season(club)
    if starts_on in (None, present.starts_on):
        return present
    if (season := club.seasons.filter(starts_on=starts_on).first()) is None:
        raise NotFound("no_such_season", gettext_noop("No season of the club starts on that day."))
    return season


def planned_season(club: Club) -> Season | None:
    """The coming season whose dates a leader has set."""
    return club.seasons.filter(starts_on__gt=site_day()).last()


def _calendar_dates(period: str, day: date) -> tuple[date, date]:
    months = _MONTHS[period]
    first = day.replace(month=day.month - (day.month - 1) % months, day=1)
    return first, first + relativedelta(months=months) - _DAY


def _between(
    before: Season | None, after: Season | None, start: date, end: date
) -> tuple[date, date]:
    """The part of these dates that two other seasons leave free."""
    return (
        max(start, before.ends_on + _DAY) if before else start,
        min(end, after.starts_on - _DAY) if after else end,
    )


def _repeat(last: Season, day: date) -> tuple[date, date]:
    """The dates of a later season that is as long as the last, in whole months if that was."""
    first = last.ends_on + _DAY
    length = relativedelta(first, last.starts_on)
    if length.days:
        length = relativedelta(days=(first - last.starts_on).days)
    skipped = 0
    while first + length * (skipped + 1) <= day:
        skipped += 1
    return first + length * skipped, first + length * (skipped + 1) - _DAY


def change_season(
    club_id: str,
    user: User,
    period: str,
    starts_on: date | None = None,
    ends_on: date | None = None,
    best_of: int | None = None,
) -> Season:
    """Change the present season, and so those that follow. The dates are for `Period.OWN`.

    Dates that start after today are the next season's instead.
    """
    with edit_club(club_id, user, as_leader=True) as leader:
        club, today = leader.club, site_day()
        season, planned = present_season(club), planned_season(club)
        earlier = list(club.seasons.filter(ends_on__lt=season.starts_on))
        split_off = list(takewhile(lambda one: one.is_split_off, earlier))
        before = next(iter(earlier[len(split_off) :]), None)
        if period == Period.OWN:
            start, end = _checked_dates(starts_on, ends_on, before, planned)
        else:
            start, end = _between(before, planned, *_calendar_dates(period, today))
        if start > today:
            _drop_plan(club)
            season = present_season(club)
            season.ends_on = min(season.ends_on, start - _DAY)
            season.save()
            return club.seasons.create(period=period, starts_on=start, ends_on=end, best_of=best_of)
        for part in (season, *split_off):
            _keep_days_before(part, start)
        changed = club.seasons.create(period=period, starts_on=start, ends_on=end, best_of=best_of)
        recount(changed)
    return changed


def cancel_planned_season(club_id: str, user: User) -> None:
    with edit_club(club_id, user, as_leader=True) as leader:
        _drop_plan(leader.club)


def _drop_plan(club: Club) -> None:
    """Delete the planned season, and give a quarter or a year that it cut short its end back."""
    club.seasons.filter(starts_on__gt=site_day()).delete()
    season = present_season(club)
    if season.pk and season.period != Period.OWN:
        season.ends_on = _calendar_dates(season.period, site_day())[1]
        season.save()


def _keep_days_before(season: Season, start: date) -> None:
    """Make a past season of the days before a new start, or delete it if they have no result."""
    season.ends_on, season.is_split_off = min(season.ends_on, start - _DAY), True
    if season.club.results.filter(played_on__range=(season.starts_on, season.ends_on)).exists():
        season.save()
        recount(season)
    elif season.pk:
        season.delete()


def _checked_dates(
    start: date | None, end: date | None, before: Season | None, planned: Season | None
) -> tuple[date, date]:
    if start is None or end is None:
        field = "starts_on" if start is None else "ends_on"
        raise InvalidInput("no_date", gettext_noop("Choose a date."), field)
    today = site_day()
    faults = [
        (end < start, "ends_on", gettext_noop("The season cannot end before it starts.")),
        (
            start - today > _FURTHEST_AHEAD,
            "starts_on",
            gettext_noop("The next season must start within a year."),
        ),
        (end < today, "ends_on", gettext_noop("The season must end today or later.")),
        (
            end - start > LONGEST_SEASON,
            "ends_on",
            gettext_noop("A season lasts five years at most."),
        ),
        (
            before is not None and start <= before.ends_on,
            "starts_on",
            gettext_noop("The season must start after the last one has ended."),
        ),
        (
            planned is not None and start <= today and end >= planned.starts_on,
            "ends_on",
            gettext_noop("The season must end before the next one starts."),
        ),
    ]
    for is_fault, field, message in faults:
        if is_fault:
            raise InvalidInput("bad_season", message, field)
    return start, end


def recount(season: Season, member_ids: Collection[int] | None = None) -> None:
    """Work out the standings of these members again, or of all. The club must be locked."""
    scores = Score.objects.filter(
        result__is_struck=False, result__played_on__range=(season.starts_on, season.ends_on)
    )
    if member_ids is None:
        scores, outdated = scores.filter(result__club=season.club_id), season.standings.all()
    else:
        scores = scores.filter(member__in=member_ids)
        outdated = season.standings.filter(member__in=member_ids)
    played = defaultdict(list)
    columns = (
        "member",
        "result__game",
        "result__played_on",
        "result__is_whole",
        *_Played._fields[2:],
    )
    for member_id, game, *row in scores.order_by("result__played_on", "result").values_list(
        *columns
    ):
        for table in (game, ALL_GAMES):
            played[member_id, table].append(_Played(*row))
    outdated.delete()
    Standing.objects.bulk_create(
        _sum_up(season, member_id, game, own) for (member_id, game), own in played.items()
    )


def _sum_up(season: Season, member_id: int, game: str, own: list[_Played]) -> Standing:
    race, worst_first = {}, list[int]()
    for one in own:
        insort(worst_first, one.points)
        race[one.day.toordinal()] = sum(worst_first[-(season.best_of or 0) :])
    return Standing(
        season=season,
        game=game,
        member_id=member_id,
        points=race[own[-1].day.toordinal()],
        all_points=sum(worst_first),
        matches=len(own),
        wins=sum(one.won for one in own),
        form=[one.place for one in own[-_FORM_LENGTH:]],
        race=list(race.items()),
        lowest_total=min((one.total for one in own if one.is_whole), default=None),
        halvings=sum(one.halvings for one in own),
    )


def table_of(season: Season, game: str = ALL_GAMES) -> list[Row]:
    """Those who have played, best first: by points, then wins, then fewer matches."""
    stored = season.standings.filter(game=game) if season.pk else Standing.objects.none()
    members = members_of(season.club)
    names, rows, last = names_of(members), list[Row](), None
    for one in stored.defer("race").order_by("-points", "-wins", "matches", "member"):
        is_tied, last = (
            (one.points, one.wins, one.matches) == last,
            (one.points, one.wins, one.matches),
        )
        rows.append(
            Row(
                place=rows[-1].place if is_tied else len(rows) + 1,
                member=members[one.member_id],
                name=names[one.member_id],
                points=one.points / POINT,
                matches=one.matches,
                wins=one.wins,
                average=one.all_points / POINT / one.matches,
                form=one.form,
            )
        )
    return rows
