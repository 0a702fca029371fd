"""A person's challenges: their name in results, the download, deletion, and a guest's log-in."""

from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext

from accounts.models import User
from games.challenges.deals import POINT
from games.challenges.models import SentChallenge
from games.challenges.playing import add_to_field
from games.engine.game import Json


def export_challenges(user: User) -> Json:
    attempts = user.attempts.order_by("pk").values(
        *("challenge", "scores", "finished_at", "is_practice", "kept_name"),
        game=F("challenge__game"),
        day=F("challenge__day"),
    )
    return {
        "made": list(user.challenges.order_by("ends_at").values("id", "game", "ends_at")),
        "played": [one | {"scores": [part / POINT for part in one["scores"]]} for one in attempts],
        "received": list(user.received_challenges.values("challenge", "declined")),
    }


def erase_from_challenges(user: User) -> None:
    """The scores stay under the user's anonymous name, so that the others' places hold."""
    user.challenges.update(maker=None)
    SentChallenge.objects.filter(Q(sender=user) | Q(recipient=user)).delete()


def describe_keeping() -> str:
    return gettext(
        "Your scores in challenges and daily deals are shown to anyone, with your name. "
        "After a deletion they stay, with no name."
    )


def hand_over_challenges(guest: User, account: User) -> None:
    """Move a guest's challenges and attempts. Where both have tried, only the account's counts."""
    guest.challenges.update(maker=account)
    tried = account.attempts.values("challenge")
    # By challenge, so that two log-ins lock the counts of scores in the same order.
    for attempt in guest.attempts.select_for_update(no_key=True).order_by("challenge_id"):
        if tried.filter(challenge=attempt.challenge_id).exists():
            add_to_field(attempt, -attempt.is_counted)
            attempt.is_practice = True
        else:
            attempt.user, attempt.kept_name = account, ""
        attempt.save()
    known = account.received_challenges.values("challenge")
    guest.received_challenges.exclude(challenge__in=known).update(recipient=account)
    SentChallenge.objects.filter(sender=guest).update(sender=account)
    account.received_challenges.filter(Q(challenge__in=tried) | Q(sender=account)).delete()


def keep_guest_name(user: User, chosen: bool, **_: Any) -> None:
    """Let a guest's results keep the name that they were played under, if the guest chose it."""
    if chosen and not user.is_nameless:
        user.attempts.filter(kept_name="", score__isnull=False).update(kept_name=user.name)


def drop_kept_names(user: User, **_: Any) -> None:
    user.attempts.exclude(kept_name="").update(kept_name="")
