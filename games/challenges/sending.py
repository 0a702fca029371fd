"""Sending a challenge to a player or a club, and telling its maker who has finished."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.blocking import blocks_between
from accounts.models import Bar, Kind, User
from accounts.names import find_account, translated_name
from accounts.notifications.notifying import ids_in_keys, notify
from accounts.sanctions import in_force
from accounts.switches import require_welcome
from common.rate_limits import check_rate_limit
from common.refusals import InvalidInput, NotFound, Refusal
from common.signals import collect
from games.challenges.models import Attempt, Challenge, SentChallenge
from games.challenges.signals import Group, groups_requested
from games.lobby.invitations import acquaintances_of


def groups_of(user: User) -> list[Group]:
    return list(chain(*collect(groups_requested, user=user)))


def send_to_player(
    challenge: Challenge, user: User, name: str = "", *, person: int | None = None
) -> User:
    """Send a challenge to an account by name, or to one of the user's acquaintances by id."""
    _require_sendable(challenge, user)
    known = acquaintances_of(user)
    recipient = known.filter(pk=person).first() if person else find_account(name.strip())
    if recipient is None:
        raise InvalidInput("no_such_player", gettext_noop("No player has that name."), "player")
    if recipient == user:
        raise InvalidInput("own_name", gettext_noop("That is your own name."), "player")
    _send(challenge, user, [recipient.pk])
    return recipient


def send_to_group(challenge: Challenge, user: User, group_id: str) -> Group:
    _require_sendable(challenge, user)
    if (group := next((one for one in groups_of(user) if one.id == group_id), None)) is None:
        message = gettext_noop("You are in no such club. Ask one of its leaders for an invitation.")
        raise NotFound("no_such_club", message)
    _send(challenge, user, group.user_ids)
    return group


def _require_sendable(challenge: Challenge, user: User) -> None:
    require_welcome(user)
    check_rate_limit("invitations", user.pk)
    if challenge.has_ended:
        raise Refusal("ended", gettext_noop("This challenge is over. Make a new one."))


@transaction.atomic
def _send(challenge: Challenge, sender: User, user_ids: Iterable[int]) -> None:
    """Skip, without a word, those who have begun it or have a block with the sender."""
    new = User.objects.filter(pk__in=user_ids, is_active=True).exclude(pk=sender.pk)
    new = new.exclude(attempts__challenge=challenge).exclude(
        received_challenges__challenge=challenge
    )
    new = new.exclude(Exists(blocks_between(OuterRef("pk"), [sender.pk])))
    ids = list(new.values_list("pk", flat=True))
    SentChallenge.objects.bulk_create(
        (SentChallenge(challenge=challenge, sender=sender, recipient_id=pk) for pk in ids),
        ignore_conflicts=True,
    )
    notify(
        ids,
        Kind.CHALLENGE,
        key=f"challenge:{challenge.id}",
        url=challenge.get_absolute_url(),
        write=lambda: (gettext("%(name)s challenges you") % {"name": sender.name}, challenge.title),
        actor_id=sender.pk,
    )


def decline_challenge(challenge: Challenge, user: User) -> None:
    challenge.sendings.filter(recipient=user).update(declined=True)


def waiting_sendings() -> QuerySet[SentChallenge]:
    """The sent challenges that their recipients should see now."""
    return SentChallenge.objects.filter(
        ~Exists(blocks_between(OuterRef("sender"), OuterRef("recipient"))),
        ~Exists(in_force(Bar.SITE).filter(user=OuterRef("sender"))),
        declined=False,
        challenge__ends_at__gt=timezone.now(),
    )


def outdated_sendings(readers: Mapping[str, set[int]], **_: Any) -> set[tuple[str, int]]:
    """The notifications of challenges that no longer wait to be played."""
    keys = ids_in_keys(readers, "challenge")
    waiting = waiting_sendings().filter(challenge__in=keys).values_list("challenge", "recipient")
    told = {(key, user) for key in keys.values() for user in readers[key]}
    return told - {(keys[challenge_id], user) for challenge_id, user in waiting}


def tell_maker(attempt: Attempt) -> None:
    challenge = attempt.challenge
    if challenge.maker_id is None or challenge.maker_id == attempt.user_id:
        return

    def write() -> tuple[str, str]:
        named = {"name": translated_name(attempt.name), "game": challenge.title}
        body = gettext("See how it went in %(game)s.") % named
        return gettext("%(name)s has played your challenge") % named, body

    notify(
        [challenge.maker_id],
        Kind.CHALLENGE,
        key=f"attempt:{attempt.pk}",
        url=challenge.get_absolute_url(),
        write=write,
        actor_id=attempt.user_id,
    )
