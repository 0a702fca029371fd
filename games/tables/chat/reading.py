"""Reading a table's chat, and deciding who may see which lines. No other module does."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal

from msgspec import Struct

from accounts.models import Block, User
from common.database import strings_subquery
from games.tables.chat.models import Conversation, Line
from games.tables.chat.saying import may_type
from games.tables.chat.silence import read_silence
from games.tables.models import Seat, Status, Table
from games.tables.store.queries import names_of

HISTORY = 50

# A table's chat version, epoch and status. While it stands, so does what each reader may see.
Version = tuple[int | None, int, str]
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
    version = read_versions([table_id])[table_id]
    stored = _latest_lines(table_id) if version[0] else []
    private, status = Table.objects.values_list("private", "status").get(id=table_id)
    seated = Seat.objects.filter(table_id=table_id).select_related("user", "removed_user")
    seats = list(seated) if stored else []
    named = zip(seats, names_of(seats), strict=True)
    names = {seat.user_id: name for seat, name in named if seat.user_id}
    lines = [_chat_line(line, names.get(line.user_id, line.user.name)) for line in stored]
    authors = {line.user_id for line in lines}
    blocks = Block.objects.filter(user_id__in=reader_ids, other_id__in=authors)
    users = User.objects.filter(pk__in=reader_ids).values_list("pk", "is_guest")
    silence = read_silence(reader_ids)
    return Transcript(
        version=version,
        lines=lines,
        players=set(names) if status == Status.PLAYING else set(),
        blocks=set(blocks.values_list("user_id", "other_id")),
        may_send={pk: "text" if may_type(guest, private) else "phrases" for pk, guest in users},
        silenced={pk: no.message for pk, guest in users if (no := silence.refusal_for(pk, guest))},
    )


def read_versions(table_ids: Collection[str]) -> dict[str, Version]:
    spoken = Conversation.objects.filter(table_id__in=strings_subquery(table_ids), version__gt=0)
    rows = spoken.values_list("table_id", "version", "table__epoch", "table__status")
    # Until somebody has spoken, the seating changes nothing.
    versions: dict[str, Version] = dict.fromkeys(table_ids, (None, 0, ""))
    return versions | {row[0]: row[1:] for row in rows}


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
