"""Looking at the people of each finished match, and keeping what the signals find."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.matches.models import FinishedMatch, Player
from games.moderation.fair_play import histories, signals
from games.moderation.models import Examined, Reactions, Signal, SignalKind

logger = logging.getLogger(__name__)

# So that finalizing, on the same thread, never waits long.
_AT_A_TIME = 500
# The matches behind a dismissed signal stay in its window for a while.
DISMISSED_FOR = timedelta(days=14)


def examine_new_matches() -> None:
    """Look for signals in new results. Any number of workers may run this at once."""
    up_to = Examined.objects.get_or_create(pk=1)[0].up_to
    people = Player.objects.filter(pk__gt=up_to, user__isnull=False).order_by("pk")
    people = people.select_related("user", "match__table").defer("figures", "match__record")
    results = list(people[:_AT_A_TIME])
    if not results or not Examined.objects.filter(up_to=up_to).update(up_to=results[-1].pk):
        return
    reactions: dict[str, dict[int, list[float]]] = {}
    for result in results:
        if result.user is None or result.user.is_deleted or result.user.is_demo:
            continue
        try:
            if not result.user.is_bot:
                if result.match_id not in reactions:
                    reactions[result.match_id] = histories.reactions_in(result.match)
                _examine_throws(result.user, reactions[result.match_id].get(result.seat, []))
            _examine_results(result.user, result.match)
        except Exception:
            logger.exception("Match %s could not be examined", result.match_id)


def signals_for(actor: User) -> QuerySet[Signal]:
    found = Signal.objects.select_related("user").order_by("-seen_at", "-pk")
    staff = {} if actor.is_superuser else {"user__is_staff": False, "user__is_superuser": False}
    return found.filter(**staff)


def dismiss_signal(actor: User, signal_id: int) -> None:
    signals_for(actor).filter(pk=signal_id).update(dismissed_at=timezone.now())


def _examine_results(user: User, latest: FinishedMatch) -> None:
    if latest.rated:
        _store_signal(
            user, SignalKind.TRADING, signals.trading(user.pk, histories.meetings_of(user.pk))
        )
    # Nobody has left a match that was played to its end with no forfeit.
    if latest.result:
        _store_signal(user, SignalKind.LEAVING, signals.leaving(histories.departures_of(user.pk)))


def _examine_throws(user: User, seconds: list[float]) -> None:
    if seconds:
        with transaction.atomic():
            row, _ = Reactions.objects.select_for_update().get_or_create(user=user)
            row.seconds = [*row.seconds, *seconds][-signals.THROWS_WINDOW :]
            row.save()
        _store_signal(user, SignalKind.REFLEXES, signals.reflexes(row.seconds))


def _store_signal(user: User, kind: SignalKind, figures: signals.Figures | None) -> None:
    if figures:
        now = timezone.now()
        found = {"figures": figures, "seen_at": now}
        signal, _ = Signal.objects.update_or_create(user=user, kind=kind, defaults=found)
        long_dismissed = Signal.objects.filter(pk=signal.pk, dismissed_at__lt=now - DISMISSED_FOR)
        long_dismissed.update(dismissed_at=None)
