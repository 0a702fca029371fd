"""Asking a player, by name, to sit down at an open table."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop

from accounts.blocking import block, blocked_by, blocks_between
from accounts.models import Kind, User
from accounts.names import find_account
from accounts.notifications.notifying import ids_in_keys, notify
from common.rate_limits import check_rate_limit
from common.refusals import NotFound, Refusal
from common.signals import collect
from games.engine import GAMES
from games.engine.game import Json
from games.lobby.listing import online_users
from games.lobby.models import Invitation
from games.lobby.signals import acquaintances_requested, notices_topic
from games.lobby.timed_matches import has_rating_at_stake, playing_on_a_clock
from games.matches.models import Player
from games.tables import seating
from games.tables.models import Seat, Status, Table
from games.tables.store.notify import bump_revision
from games.tables.store.queries import find_table
from games.tables.terms import require_eligible, require_open, seat_of

_RECENT, _SUGGESTED = 20, 12  # matches, and people


def invite(table_id: str, user: User, name: str = "", *, person: int | None = None) -> Invitation:
    """Invite an account by name to the user's table, or one of their acquaintances by id.

    If the recipient has blocked the user, it is stored and never shown, so the block stays secret.
    """
    check_rate_limit("invitations", user.pk)
    with transaction.atomic():
        table = find_table(table_id, lock=True)
        seat_of(table, user)
        require_open(table)
        if person is None:
            recipient = find_account(name.strip())
        else:
            recipient = acquaintances_of(user).filter(pk=person).first()
        if recipient is None:
            raise NotFound("no_such_player", gettext_noop("No player has that name."))
        _require_invitable(table, user, recipient)
        invitation, _ = Invitation.objects.get_or_create(
            table=table, recipient=recipient, defaults={"sender": user}
        )
        if invitation.declined:
            raise Refusal("declined", gettext_noop("That player has already said no."))
        if not waiting_invitations().filter(pk=invitation.pk).exists():
            # Its first sender may have left, or be blocked.
            invitation.sender = user
            invitation.save(update_fields=["sender"])
        _publish(invitation)
        is_rematch = Seat.objects.filter(table__rematch=table, user=recipient).exists()
        _notify_recipients(table, invitation.sender, [recipient.pk], is_rematch=is_rematch)
        return _unaccepted().get(pk=invitation.pk)


def acquaintances_of(user: User) -> QuerySet[User]:
    """The user's recent opponents, guests too, and those whom the apps above add."""
    played = user.results.filter(match__table__preset=False).order_by("-ended_at")
    recent = list(played.values_list("match", flat=True)[:_RECENT])
    known = Q(pk__in=Player.objects.filter(match__in=recent).values("user"))
    people = User.objects.filter(
        known | _fellows_of(user), is_active=True, is_demo=False, is_bot=False
    )
    return people.exclude(pk__in=[user.pk, *blocked_by(user.pk)])


def _fellows_of(user: User) -> Q:
    fellows = Q(pk__in=[])
    for more in collect(acquaintances_requested, user=user):
        fellows |= more
    return fellows


def names_known_to(user: User, people: Collection[User]) -> dict[int, str]:
    """The names, by id. A guest who is only a past opponent has the one that they last met by."""
    guests = User.objects.filter(pk__in=[one.pk for one in people if one.is_guest])
    met = Player.objects.filter(
        user__in=guests.exclude(_fellows_of(user)), match__players__user=user
    )
    kept = met.exclude(kept_name="").order_by("ended_at").values_list("user", "kept_name")
    return {one.pk: one.name for one in people} | dict(kept)


def name_recipients(invitations: Collection[Invitation]) -> list[tuple[Invitation, str]]:
    """Each invitation with its recipient's name, as its sender knows it."""
    names = {
        sender: names_known_to(
            sender, [one.recipient for one in invitations if one.sender == sender]
        )
        for sender in {one.sender for one in invitations}
    }
    return [(one, names[one.sender][one.recipient_id]) for one in invitations]


def suggest_people(table: Table, user: User) -> QuerySet[User]:
    """Some acquaintances who are not yet seated or invited, those who are online first."""
    asked = Invitation.objects.filter(table=table).values("recipient")
    free = acquaintances_of(user).exclude(pk__in=asked).exclude(seats__table=table)
    is_online = Exists(online_users().filter(pk=OuterRef("pk")))
    return free.order_by(is_online.desc(), "-seen_at", "pk")[:_SUGGESTED]


def invite_all(table: Table, user: User, recipients: Iterable[User]) -> None:
    """Invite these to the user's table, unless they are invited. Blocks hide it as usual."""
    invitations = [Invitation(table=table, sender=user, recipient=one) for one in recipients]
    Invitation.objects.bulk_create(invitations, ignore_conflicts=True)
    notices_topic.publish([one.recipient_id for one in invitations])


def invite_to_rematch(table: Table, played: Table, **_: Any) -> None:
    """Invite the others to a rematch over days, since they are not at the table to see it."""
    if table.turn_hours and table.host:
        others = User.objects.filter(seats__table=played, is_active=True).exclude(pk=table.host.pk)
        invite_all(table, table.host, others)
        _notify_recipients(table, table.host, [one.pk for one in others], is_rematch=True)


def withdraw_invitations(tables: QuerySet[Table], recipient: User) -> None:
    Invitation.objects.filter(table__in=tables, recipient=recipient).delete()
    notices_topic.publish([recipient.pk])


def move_invitations(invitations: QuerySet[Invitation], guest: User, user: User) -> None:
    """Give the user those of these invitations that the guest has sent or received."""
    sent, received = invitations.filter(sender=guest), invitations.filter(recipient=guest)
    notices_topic.publish([user.pk, *sent.values_list("recipient_id", flat=True)])
    known = Invitation.objects.filter(recipient=user).values("table")
    received.filter(Q(table__in=known) | Q(sender=user)).delete()
    sent.filter(recipient=user).delete()
    received.update(recipient=user)
    sent.update(sender=user)


def accept_invitation(invitation_id: str, user: User, *, unless_playing: bool = False) -> Table:
    invitation = _addressed_to(user, invitation_id)
    if unless_playing:
        _require_nothing_at_stake(user)
    table = seating.join_table(invitation.table_id, user)
    invitation.delete()
    notices_topic.publish([user.pk])
    return table


def decline_invitation(invitation_id: str, user: User) -> None:
    with transaction.atomic():
        invitation = _addressed_to(user, invitation_id)
        _publish(invitation)
        Invitation.objects.filter(pk=invitation.pk).update(declined=True)


def block_sender(invitation_id: str, user: User) -> None:
    """Block an invitation's sender. To them it still looks unanswered, so the block is secret."""
    block(user, _addressed_to(user, invitation_id).sender)
    notices_topic.publish([user.pk])


def waiting_invitations() -> QuerySet[Invitation]:
    """The invitations that their recipients should see now."""
    sender = OuterRef("sender")
    apart = blocks_between(sender, OuterRef("recipient"))
    seats = Seat.objects.filter(table=OuterRef("table"))
    return (
        _unaccepted()
        .filter(declined=False, table__status=Status.OPEN)
        .filter(Exists(seats.filter(user=sender)), ~Exists(apart))
        .select_related("table", "sender")
        .order_by("pk")
    )


def outdated_invitations(readers: Mapping[str, set[int]], **_: Any) -> set[tuple[str, int]]:
    """The notifications of invitations that no longer wait for an answer."""
    keys = ids_in_keys(readers, "invitation")
    waiting = waiting_invitations().filter(table__in=keys).values_list("table", "recipient")
    told = {(key, user) for key in keys.values() for user in readers[key]}
    return told - {(keys[table_id], user) for table_id, user in waiting}


def invited_to(table: Table) -> QuerySet[Invitation]:
    """A table's unaccepted invitations, as those at the table see them."""
    return _unaccepted().filter(table=table).select_related("sender", "recipient").order_by("pk")


def delete_old_invitations() -> None:
    Invitation.objects.exclude(table__status=Status.OPEN).delete()


def export_invitations_of(user: User) -> list[Json]:
    shown = waiting_invitations().filter(recipient=user).values("pk")
    own = Invitation.objects.filter(Q(sender=user) | Q(pk__in=shown))
    return [
        {
            "table": one.table_id,
            "from": one.sender.name,
            "to": name,
            "at": one.created_at,
        }
        for one, name in name_recipients(own.select_related("sender", "recipient").order_by("pk"))
    ]


def erase_invitations_of(user: User) -> None:
    Invitation.objects.filter(Q(sender=user) | Q(recipient=user)).delete()


def _unaccepted() -> QuerySet[Invitation]:
    """The invitations whose recipient has neither sat down, by any way, nor been removed.

    Each has `is_rematch`: whether its recipient played the match that its table follows.
    """
    table, recipient = OuterRef("table"), OuterRef("recipient")
    seated = Seat.objects.filter(table=table, user=recipient)
    removed = Table.removed.through.objects.filter(table=table, user=recipient)
    played = Seat.objects.filter(table__rematch=table, user=recipient)
    unaccepted = Invitation.objects.filter(~Exists(seated), ~Exists(removed))
    return unaccepted.annotate(is_rematch=Exists(played))


def _addressed_to(user: User, invitation_id: str) -> Invitation:
    own = Invitation.objects.filter(recipient=user)
    found = (
        own.filter(pk=invitation_id).first() if re.fullmatch("[0-9]{1,18}", invitation_id) else None
    )
    if found is None:
        raise NotFound("no_such_invitation", gettext_noop("You have no such invitation."))
    return found


def _require_nothing_at_stake(user: User) -> None:
    if has_rating_at_stake(user.pk):
        message = gettext_noop(
            "You are in a rated match. It goes on without you, and you may lose rating."
        )
        raise Refusal("already_playing", message)
    if playing_on_a_clock([user.pk]):
        message = gettext_noop("You are in a match with a clock. It goes on without you.")
        raise Refusal("already_playing", message)


def _require_invitable(table: Table, user: User, recipient: User) -> None:
    if recipient.is_demo:
        raise Refusal("demo_account", gettext_noop("That is a demo account, which cannot answer."))
    if table.seats.filter(user=recipient).exists():
        raise Refusal("already_seated", gettext_noop("That player is already at the table."))
    if table.removed.filter(pk=recipient.pk).exists():
        raise Refusal("removed", gettext_noop("That player has been removed from this table."))
    if recipient.pk in blocked_by(user.pk):
        raise Refusal("blocked", gettext_noop("You have blocked that player."))
    try:
        require_eligible(table, recipient)
    except Refusal:
        message = gettext_noop("That player does not meet this table's terms for rating.")
        raise Refusal("not_eligible", message) from None


def _publish(invitation: Invitation) -> None:
    bump_revision([invitation.table_id])
    notices_topic.publish([invitation.recipient_id])


def _notify_recipients(
    table: Table, sender: User, user_ids: Collection[int], *, is_rematch: bool
) -> None:
    def write() -> tuple[str, str]:
        if is_rematch:
            title = gettext("%(name)s wants a rematch")
        else:
            title = gettext("%(name)s invites you to play")
        return title % {"name": sender.name}, GAMES[table.game].title

    notify(
        user_ids,
        Kind.INVITATION,
        key=f"invitation:{table.id}",
        url=reverse("table", args=[table.id]),
        write=write,
        actor_id=sender.pk,
    )
