"""What a person has chosen to be told, and their quiet hours by their own clock."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from accounts.models import NotificationSettings, Push, User
from accounts.notifications.notifying import MAIL_WAIT


def choices_of(user: User) -> NotificationSettings:
    return NotificationSettings.objects.filter(user=user).first() or NotificationSettings()


@transaction.atomic
def save_choices(user: User, **choices: object) -> None:
    """Store fields of `NotificationSettings`. What waits for quiet hours to end is judged anew."""
    NotificationSettings.objects.update_or_create(user=user, defaults=choices)
    now = timezone.now()
    Push.objects.filter(subscription__user=user, attempts=0).update(due_at=now)
    user.notifications.filter(mail_at__gt=now + MAIL_WAIT).update(mail_at=now)


def after_quiet_hours(chosen: NotificationSettings, moment: datetime) -> datetime:
    """The moment itself, or the end of the quiet hours that it falls in."""
    start, end = chosen.quiet_from, chosen.quiet_until
    if start is None or end is None:
        return moment
    zone = ZoneInfo(chosen.time_zone)
    local = moment.astimezone(zone)
    if not _is_between(local.time(), start, end):
        return moment
    wall = datetime.combine(local.date() + timedelta(days=local.time() >= end), end, zone)
    # When summer time ends, an hour comes twice, and the moment may be in the second.
    first, second = (wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
    return first if first > moment else second


def _is_between(now: time, start: time, end: time) -> bool:
    return start <= now < end if start <= end else not end <= now < start
