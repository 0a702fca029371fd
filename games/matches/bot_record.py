"""How a person has done against each level of house bots, and when to try the next."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q

from accounts.models import User
from games.bots import LEVELS

WINS_TO_MOVE_UP = 3


class LevelRecord(NamedTuple):
    level: str
    matches: int
    wins: int


def bot_records(user: User, game: str) -> list[LevelRecord]:
    """Count the matches that the user played alone against bots of one level, easiest first."""
    results = user.results.filter(
        match__game=game,
        match__with_bots=True,
        match__voided=False,
        match__table__preset=False,
        place__isnull=False,
    )
    bots = Q(match__players__user=None)
    met = results.values("pk", "place", "forfeited").annotate(
        people=Count("match__players__user"),
        first=Min("match__players__bot", filter=bots),
        last=Max("match__players__bot", filter=bots),
    )
    alone = [one for one in met if one["people"] == 1 and one["first"] == one["last"]]
    matches = Counter(one["first"] for one in alone)
    wins = Counter(one["first"] for one in alone if one["place"] == 1 and not one["forfeited"])
    return [
        LevelRecord(level, matches[level], wins[level]) for level in LEVELS if level != "random"
    ]


def level_to_try(records: list[LevelRecord]) -> str | None:
    """The level above the hardest that the user has played, after a few wins against that."""
    played = [index for index, record in enumerate(records) if record.matches]
    if played and played[-1] + 1 < len(records) and records[played[-1]].wins >= WINS_TO_MOVE_UP:
        return records[played[-1] + 1].level
    return None
