"""Reading a table's chat, and deciding who may see which lines. No other module does."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal

from django.db.models import Count, Max, Sum
from msgspec import Struct

from accounts.models import Block, User
from common.database import fetch, ids_subquery, strings_subquery
from games.tables.chat.models import Conversation, Line
from games.tables.chat.saying import may_type
from games.tables.chat.silence import read_silence
from games.tables.models import Status
from games.tables.store.queries import find_table, names_of, seats_at

HISTORY = 50

# A table's chat version, epoch and status. While it stands, so does what each reader may see.
Version = tuple[int | None, int, str]
# Until somebody has spoken, the seating changes nothing.
_UNSPOKEN: Version = (None, 0, "")
# Changes when any of one user's blocks does.
BlockMark = tuple[int, int, int]
MaySend = Literal["text", "phrases", "none"]


class ChatLine(Struct, frozen=True):
    id: int
    user_id: int
    name: str
    guest: bool
    bot: bool
    text: str
    phrase: str
    spectator: bool
    at: datetime


class Transcript(Struct, frozen=True):
    version: Version
    lines: list[ChatLine]
    players: set[int]  # empty unless the match is running
    blocks: set[tuple[int, int]]
    block_marks: dict[int, BlockMark]
    may_send: dict[int, MaySend]
    silenced: dict[int, str]  # why, for the readers who may not speak just now

    def seen_by(self, user_id: int | None) -> list[ChatLine]:
        return [
            line
            for line in self.lines
            if not (line.spectator and user_id in self.players)
            and (user_id, line.user_id) not in self.blocks
        ]

    def may_send_of(self, user_id: int | None) -> MaySend:
        return "none" if user_id in self.silenced else self.may_send.get(user_id or 0, "none")


def read_transcript(table_id: str, reader_ids: Collection[int]) -> Transcript:
    # The mark is read first and the seats last, so that neither is too new or too old for a line.
    is_spoken = any(one.version for one in fetch(Conversation, "table_id", [table_id]))
    version = read_versions([table_id])[table_id] if is_spoken else _UNSPOKEN
    block_marks = read_block_marks(reader_ids) if is_spoken else {}
    stored = _latest_lines(table_id) if is_spoken else []
    table = find_table(table_id)
    seats = seats_at([table_id])[table_id] if stored else []
    named = zip(seats, names_of(seats), strict=True)
    names = {seat.user_id: name for seat, name in named if seat.user_id}
    lines = [_chat_line(line, names.get(line.user_id, line.user.name)) for line in stored]
    authors = {line.user_id for line in lines}
    blocks = fetch(Block, "user_id", reader_ids) if authors else []
    users = [(user.pk, user.is_guest) for user in fetch(User, "id", reader_ids)]
    silence = read_silence(reader_ids)
    return Transcript(
        version=version,
        lines=lines,
        players=set(names) if table.status == Status.PLAYING else set(),
        blocks={(one.user_id, one.other_id) for one in blocks},
        block_marks=block_marks,
        may_send={
            pk: "text" if may_type(guest, table.private) else "phrases" for pk, guest in users
        },
        silenced={pk: no.message for pk, guest in users if (no := silence.refusal_for(pk, guest))},
    )


def read_versions(table_ids: Collection[str]) -> dict[str, Version]:
    spoken = Conversation.objects.filter(table_id__in=strings_subquery(table_ids), version__gt=0)
    rows = spoken.values_list("table_id", "version", "table__epoch", "table__status")
    return dict.fromkeys(table_ids, _UNSPOKEN) | {row[0]: row[1:] for row in rows}


def read_block_marks(user_ids: Collection[int]) -> dict[int, BlockMark]:
    """The marks of those of these users who have blocked someone."""
    blocks = Block.objects.filter(user_id__in=ids_subquery(user_ids)).values_list("user_id")
    rows = blocks.annotate(count=Count("pk"), last=Max("pk"), others=Sum("other_id"))
    return {row[0]: row[1:] for row in rows}


def _latest_lines(table_id: str) -> list[Line]:
    """The players' latest lines and the spectators', so that neither crowds out the other."""
    stored = Line.objects.filter(table_id=table_id, hidden=False)
    stored = stored.select_related("user").order_by("-id")
    lines = [line for side in (False, True) for line in stored.filter(spectator=side)[:HISTORY]]
    return sorted(lines, key=lambda line: line.pk)


def _chat_line(line: Line, name: str) -> ChatLine:
    user = line.user
    return ChatLine(
        line.pk,
        user.pk,
        name,
        user.is_guest,
        user.is_bot,
        line.text,
        line.phrase,
        line.spectator,
        line.said_at,
    )
