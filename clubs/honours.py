"""What stands out in a season: the race at the top, the records, and its champions' trophies."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.models import User
from clubs.models import ALL_GAMES, POINT, Season, Standing
from clubs.queries import members_of, names_of
from clubs.seasons import Row
from common.times import site_day
from frontend.charts import ticks_for

_RACERS, _MOST_TROPHIES = 5, 24


class Race(NamedTuple):
    lines: list[tuple[str, str]]  # a name, and its points in a square of 100
    ticks: list[int]
    days: list[date]  # at its left and right edges


class Record(NamedTuple):
    value: int
    names: list[str]


def race_of(season: Season, game: str, rows: list[Row]) -> Race | None:
    """The best few members' points by day, once there are two days to compare."""
    best = rows[:_RACERS]
    stored = Standing.objects.filter(game=game, member__in=[row.member for row in best])
    races = dict(stored.filter(season=season.pk).values_list("member", "race")) if best else {}
    days = sorted({day for race in races.values() for day, _ in race})
    if len(days) < 2:
        return None
    ticks = ticks_for(0, best[0].points)

    def line(race: list[list[int]]) -> str:
        points, spots = {pair[0]: pair[1] for pair in race}, []
        height = 100.0
        for day in days:
            height = 100 - 100 * points[day] / POINT / ticks[0] if day in points else height
            spots.append(f"{100 * (day - days[0]) / (days[-1] - days[0]):.1f},{height:.1f}")
        return " ".join(spots)

    lines = [(row.name, line(races.get(row.member.pk, []))) for row in best]
    return Race(lines, ticks, [date.fromordinal(days[0]), date.fromordinal(days[-1])])


def records_of(season: Season) -> dict[str, Record]:
    """The season's `lowest_total` in a whole match of FOX!, and its most `halvings` in all."""
    stored = season.standings.filter(game="fox") if season.pk else Standing.objects.none()
    rows = list(stored.values("member", "lowest_total", "halvings"))
    totals = [row["lowest_total"] for row in rows if row["lowest_total"] is not None]
    best = {
        "lowest_total": min(totals, default=None),
        "halvings": max((row["halvings"] for row in rows), default=0) or None,
    }
    names = names_of(members_of(season.club)) if rows else {}
    return {
        key: Record(value, [names[row["member"]] for row in rows if dict(row)[key] == value])
        for key, value in best.items()
        if value is not None
    }


def trophies_panel(request: HttpRequest, player: User, **_: Any) -> str | None:
    """Render the seasons that a player has won. Clubs are private, so only the player sees them."""
    if request.user != player:
        return None
    points, wins = OuterRef("points"), OuterRef("wins")
    better = Standing.objects.filter(
        Q(points__gt=points)
        | Q(points=points, wins__gt=wins)
        | Q(points=points, wins=wins, matches__lt=OuterRef("matches")),
        season=OuterRef("season"),
        game=ALL_GAMES,
    )
    won = Standing.objects.filter(
        ~Exists(better), member__user=player, game=ALL_GAMES, season__ends_on__lt=site_day()
    )
    won = won.filter(season__club__is_taken_down=False)
    trophies = won.select_related("season__club").order_by("-season__ends_on")[:_MOST_TROPHIES]
    return render_to_string("clubs/trophies.html", {"trophies": trophies}, request)
