"""Who signs up, and who comes back. Bot accounts, demo accounts and the deleted are left out."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import TruncDate

from accounts.models import User
from games.matches.models import Player
from games.moderation.overview import count_by_day, first_charted_day


class Growth(NamedTuple):
    """All but `accounts` are of the last 30 days, in UTC."""

    accounts: int
    players: int  # accounts and guests who finished a match
    returning: int  # those of them who did so on a later day than their first
    sign_ups_a_day: dict[date, int]
    returning_a_day: dict[date, int]

    @property
    def sign_ups(self) -> int:
        return sum(self.sign_ups_a_day.values())


def growth() -> Growth:
    accounts = _people().filter(is_guest=False)
    results = Player.objects.filter(user__in=_people(), ended_at__gte=first_charted_day())
    first = Player.objects.filter(user=OuterRef("user")).order_by("ended_at").values("ended_at")
    returns = results.alias(first_day=TruncDate(Subquery(first[:1]))).filter(
        ended_at__date__gt=F("first_day")
    )
    people = Count("user", distinct=True)
    return Growth(
        accounts=accounts.count(),
        players=results.aggregate(count=people)["count"],
        returning=returns.aggregate(count=people)["count"],
        sign_ups_a_day=count_by_day(accounts, "date_joined", Count("*")),
        returning_a_day=count_by_day(returns, "ended_at", people),
    )


def _people() -> QuerySet[User]:
    return User.objects.filter(is_bot=False, is_demo=False, is_deleted=False)
