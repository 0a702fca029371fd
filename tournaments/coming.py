"""The next tournaments, for the moderators' overview."""

from django.db.models import Count, Q

from games.moderation.overview import Coming
from tournaments.models import GONE, Stage, Tournament

_MOST = 10


def coming_tournaments() -> list[Coming]:
    scheduled = Tournament.objects.filter(status=Stage.SCHEDULED).order_by("starts_at")
    counted = scheduled.annotate(players=Count("entries", filter=~Q(entries__state__in=GONE)))
    return [
        Coming(one.name, one.get_absolute_url(), one.starts_at, one.players)
        for one in counted[:_MOST]
    ]
