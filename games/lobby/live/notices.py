"""What a user should know on whichever page they are: invitations, their seek, waiting tables."""

from collections.abc import Collection
from typing import TypedDict

from accounts.notifications.mail import undelivered_addresses
from accounts.switches import read_switches
from common.database import ids_subquery
from common.signals import collect
from games.engine import GAMES
from games.engine.game import Json
from games.lobby.api.serializers import InvitationSerializer, SeekSerializer
from games.lobby.invitations import waiting_invitations
from games.lobby.models import Invitation, Seek
from games.lobby.quick_match import note_paused
from games.lobby.signals import bulletins_requested, unread_requested
from games.lobby.timed_matches import timed_seats
from games.tables.state.timing import Timing
from games.tables.turns.waiting import turns_of


class Notices(TypedDict):
    invitations: list[Json]
    seek: Json | None
    calls: list[Json]
    your_turn: list[str]
    bulletins: list[Json]
    announcement: dict[str, str]
    unread: bool
    undelivered: dict[str, str] | None


def read_notices(user_ids: Collection[int]) -> dict[int, Notices]:
    """Read these users' notices, with a few queries however many they are."""
    texts = read_switches().announcements
    unread = set[int]().union(*collect(unread_requested, user_ids=user_ids))
    undelivered, turns = undelivered_addresses(user_ids), turns_of(user_ids)
    notices = {
        user: Notices(
            invitations=[],
            seek=None,
            calls=[],
            your_turn=sorted(turn.table_id for turn in turns[user]),
            bulletins=[],
            announcement=texts,
            unread=user in unread,
            undelivered=undelivered.get(user),
        )
        for user in user_ids
    }
    users = ids_subquery(user_ids)
    # The full query takes far longer to write than this one, and mostly finds nothing.
    if Invitation.objects.filter(recipient_id__in=users, declined=False).exists():
        for one in waiting_invitations().filter(recipient_id__in=users):
            notices[one.recipient_id]["invitations"].append(InvitationSerializer.write(one))
    for seek in note_paused(Seek.objects.filter(user_id__in=users, table=None)):
        notices[seek.user_id]["seek"] = SeekSerializer.write(seek)
    for user, call in _calls(user_ids):
        notices[user]["calls"].append(call)
    for bulletins in collect(bulletins_requested, user_ids=user_ids):
        for user, bulletin in bulletins:
            notices[user]["bulletins"].append(bulletin)
    return notices


def _calls(user_ids: Collection[int]) -> list[tuple[int, Json]]:
    """The tables whose clocks run for someone who has not come yet."""
    seats = timed_seats(user_ids).filter(arrived=False).order_by("pk")
    columns = ("table_id", "table__game", "table__host_id", "table__timing", "table__tournament")
    rows = seats.values_list("user_id", "number", *columns)
    return [
        (
            user,
            {"table": table, "game": game, "title": GAMES[game].title}
            | {"paired": host is None, "tournament": event or None},
        )
        for user, number, table, game, host, timing, event in rows
        # In a tournament a latecomer is still wanted, to take the seat back from the bot.
        if number not in (Timing.read(timing).resigned if event else Timing.read(timing).stand_ins)
    ]
