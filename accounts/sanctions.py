"""What a person may not do just now. `games.moderation` imposes, explains and lifts it."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import Bar, Sanction, User
from common.database import fetch
from common.refusals import Forbidden

_WHY = {
    Bar.CHAT: ("muted", gettext_noop("You are muted. “Messages from the moderators” says why.")),
    Bar.RATED: (
        "barred_from_rated",
        gettext_noop("You are barred from rated play. “Messages from the moderators” says why."),
    ),
    Bar.NAME: ("name_locked", gettext_noop("A moderator has chosen your name, and it stays.")),
    Bar.SITE: (
        "shut_out",
        gettext_noop("You are suspended or banned. “Messages from the moderators” says why."),
    ),
}


def in_force(*bars: Bar) -> QuerySet[Sanction]:
    """The sanctions that apply now: those of these bars, or all."""
    running = Sanction.objects.filter(Q(until=None) | Q(until__gt=timezone.now()))
    return running.filter(bar__in=bars) if bars else running


def bars_of(user_ids: Collection[int]) -> set[tuple[int, str]]:
    """The bars that these users have now, each with its user."""
    now, sanctions = timezone.now(), fetch(Sanction, "user_id", user_ids)
    return {(one.user_id, one.bar) for one in sanctions if one.until is None or one.until > now}


def is_barred(user_id: int, bar: Bar) -> bool:
    return (user_id, bar) in bars_of([user_id])


def require_unbarred(user_id: int, *bars: Bar) -> None:
    """Refuse a user who has one of these bars, or is shut out of the site."""
    found = bars_of([user_id])
    for bar in (Bar.SITE, *bars):
        if (user_id, bar) in found:
            raise refusal_of(bar)


def refusal_of(bar: Bar) -> Forbidden:
    return Forbidden(*_WHY[bar])


def may_play_rated(user: User) -> bool:
    return user.is_verified and not is_barred(user.pk, Bar.RATED)
