"""Undoing a decision. Its entry stays, and a new one says that it was undone."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext_noop

from accounts.models import Bar, Sanction, User
from accounts.sanctions import is_barred
from common.refusals import Refusal
from common.spelling import lookalike_key
from games.engine.game import Json
from games.matches.models import Player
from games.matches.voiding import restore_match
from games.moderation import people, tables
from games.moderation.cases import claim_case_about
from games.moderation.log import write_entry
from games.moderation.models import Action, Entry
from games.moderation.roles import require_power_at, require_power_over
from games.moderation.signals import take_down_undone
from games.tables import managing
from games.tables.models import Status
from games.tables.state.seat_changes import SeatChangeKind


@transaction.atomic
def undo(actor: User, entry_id: int, reason: str) -> Entry:
    entry = Entry.objects.select_for_update(no_key=True).get(pk=entry_id)
    if entry.action not in _UNDOERS or entry.is_undone:
        raise Refusal("not_undoable", gettext_noop("There is nothing to undo there."))
    if entry.subject:
        require_power_over(actor, entry.subject)
        claim_case_about(actor, subject=entry.subject)
    else:
        assert entry.table is not None
        require_power_at(actor, entry.table)
        claim_case_about(actor, table=entry.table)
    _UNDOERS[entry.action](entry)
    notify = User.objects.filter(pk__in=entry.messages.values("user"))
    about = {"subject": entry.subject, "table": entry.table, "undoes": entry}
    return write_entry(actor, Action.UNDO, reason, notify=notify, **about)


def can_undo(entry: Entry) -> bool:
    is_late = entry.action == Action.END and not tables.can_reopen(entry)
    return entry.action in _UNDOERS and not entry.is_undone and not is_late


def matches_lost_to(entry: Entry) -> list[Player]:
    """The forfeits, not yet voided, of the seats that a suspension or a ban took."""
    if entry.subject is None or "seats" not in entry.details:
        return []
    account = entry.subject.logged_in_as
    lost = Player.objects.filter(user=account or entry.subject, forfeited=True, match__voided=False)
    seats = set(entry.details["seats"])
    if account:
        # A guest's ban also takes the seats of the account that the guest logs in to.
        later = lost.filter(ended_at__gte=entry.made_at)
        rows = later.values_list("match", "seat", "match__table__seat_changes")
        seats |= {table for table, seat, changes in rows if _was_unseated(seat, changes)}
    counting = lost.filter(match__in=seats).select_related("match").defer("match__record")
    return list(counting.order_by("ended_at", "pk"))


def _was_unseated(seat: int, changes: list[Json]) -> bool:
    return any((one["kind"], one["seat"]) == (SeatChangeKind.UNSEATED, seat) for one in changes)


def _lift(entry: Entry) -> None:
    Sanction.objects.filter(pk=entry.sanction_id or 0).delete()


def _lift_ban(entry: Entry) -> None:
    assert entry.subject is not None
    _lift(entry)
    user = entry.subject.logged_in_as or entry.subject
    if not user.is_deleted and not is_barred(user.pk, Bar.SITE):
        managing.offer_seats_back(user, _seats_taken_from(user))


def _seats_taken_from(user: User) -> set[str]:
    """The tables where a sanction, and not their own resigning, has cost the user a seat."""
    # An earlier sanction may have taken the seats, and have been lifted under this one.
    shut_outs = Entry.objects.filter(subject=user, details__has_key="seats")
    taken = {table for one in shut_outs for table in one.details["seats"]}
    # Reopening a table takes seats too, and someone who was let back may have resigned since.
    playing = user.seats.filter(table__status=Status.PLAYING)
    for table_id, number, changes in playing.values_list("table", "number", "table__seat_changes"):
        for kind in (change["kind"] for change in changes if change["seat"] == number):
            if kind == SeatChangeKind.UNSEATED:
                taken.add(table_id)
            elif kind == SeatChangeKind.RESIGNED:
                taken.discard(table_id)
    return taken


def _unhide(entry: Entry) -> None:
    if entry.hides_tournament or entry.hides_club:
        take_down_undone.send(Entry, entry=entry)
    else:
        tables.show_line(entry)


def _give_name_back(entry: Entry) -> None:
    assert entry.subject is not None
    assert entry.old_name is not None
    name, user = entry.old_name.name, entry.subject
    if user.is_deleted:
        raise Refusal("deleted", gettext_noop("That account has been deleted."))
    renamings = Entry.objects.filter(subject=user, action=Action.RENAME, undoing=None)
    if renamings.filter(pk__gt=entry.pk).exists():
        raise Refusal("renamed_since", gettext_noop("Undo the later change of name first."))
    _lift(entry)
    # Only a guest's name is locked. One who has signed up since keeps the name to log in with.
    if entry.sanction_id and not user.is_guest:
        return
    if User.objects.filter(name_shape=lookalike_key(name)).exclude(pk=user.pk).exists():
        raise Refusal("name_taken", gettext_noop("Someone else has taken the old name."))
    people.set_name(user, name)


_UNDOERS: dict[str, Callable[[Entry], object]] = {
    Action.WARN: lambda entry: None,
    Action.MUTE: _lift,
    Action.UNRATE: _lift,
    Action.SUSPEND: _lift_ban,
    Action.BAN: _lift_ban,
    Action.RENAME: _give_name_back,
    Action.HIDE: _unhide,
    Action.END: tables.reopen_table,
    Action.VOID: lambda entry: restore_match(str(entry.table_id)),
}
