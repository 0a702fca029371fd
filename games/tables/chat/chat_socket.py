"""One socket's part in its table's chat: the lines that it has been sent, and its requests."""

import asyncio
from typing import Annotated

from django.utils import translation
from django.utils.translation import gettext, gettext_noop
from msgspec import Meta, Struct

from accounts import blocking
from accounts.models import User
from common.database import DatabaseThreads
from common.live.consumer import BaseConsumer, encode
from common.refusals import Refusal
from common.times import iso_time
from games.engine.game import Json
from games.tables.chat.models import PHRASES
from games.tables.chat.reading import HISTORY, BlockMark, ChatLine, MaySend, Transcript
from games.tables.chat.saying import chat_topic, say, unknown_speaker

# Not the tables' readers: a move must never wait behind a chat line.
chat_thread = DatabaseThreads("chat", 1)


class Say(Struct, frozen=True, tag="say"):
    id: Annotated[str, Meta(max_length=64)]
    text: str = ""
    phrase: str = ""


class BlockAuthor(Struct, frozen=True, tag="block"):
    line: str


class ChatSocket:
    def __init__(self, table_id: str, socket: BaseConsumer) -> None:
        self.table_id, self.user_id, self._socket = table_id, socket.user_id, socket
        self.block_mark: BlockMark | None = None
        self._sent: list[ChatLine] = []
        self._rights: tuple[MaySend, str | None] | None = None
        # Keeps its lines in order, and its backlog out of the others' way.
        self._lock = asyncio.Lock()

    async def send_update(self, transcript: Transcript) -> None:
        """Send the new lines, or the whole history if more than that has changed."""
        lines, may_send = transcript.seen_by(self.user_id), transcript.may_send_of(self.user_id)
        self.block_mark = transcript.block_marks.get(self.user_id or 0)
        silenced = transcript.silenced.get(self.user_id or 0)
        added = _added(self._sent, lines) if (may_send, silenced) == self._rights else None
        self._sent, self._rights = lines, (may_send, silenced)
        if added == []:
            return
        with translation.override(self._socket.language):
            if added is None:
                history = {
                    "type": "chat_history",
                    "lines": [self._describe(line) for line in lines],
                    "may_send": may_send,
                    "silenced": silenced and gettext(silenced),
                    "phrases": {key: gettext(text) for key, text in PHRASES.items()},
                }
                messages: list[Json] = [history]
            else:
                messages = [{"type": "chat", "line": self._describe(line)} for line in added]
        for message in messages:
            await self._socket.send_text(encode(message))

    async def receive(self, message: Say | BlockAuthor) -> None:
        async with self._lock:
            try:
                if self.user_id is None:
                    raise unknown_speaker()
                if isinstance(message, Say):
                    await self._say(self.user_id, message)
                else:
                    await self._block(self.user_id, message.line)
            except Refusal as refusal:
                client_id = message.id if isinstance(message, Say) else None
                await self._socket.refuse(client_id, refusal, kind="chat_refused")

    async def _say(self, user_id: int, line: Say) -> None:
        await chat_thread.run(
            say, self.table_id, user_id, line.id, text=line.text, phrase=line.phrase
        )
        await self._socket.send_text(encode({"type": "said", "id": line.id}))

    async def _block(self, user_id: int, line_id: str) -> None:
        # Only a line that it has been shown, or a player could learn which spectators speak.
        line = next((line for line in self._sent if str(line.id) == line_id), None)
        if line is None or line.user_id == user_id:
            raise Refusal("no_such_line", gettext_noop("There is nobody to block on that line."))
        await chat_thread.run(_block, self.table_id, user_id, line.user_id)
        await self._socket.send_text(encode({"type": "blocked", "name": line.name}))

    def _describe(self, line: ChatLine) -> Json:
        return {
            "id": str(line.id),
            "name": line.name,
            "guest": line.guest,
            "bot": line.bot,
            "text": line.text or gettext(PHRASES[line.phrase]),
            "phrase": line.phrase or None,
            "spectator": line.spectator,
            "yours": line.user_id == self.user_id,
            "at": iso_time(line.at.timestamp()),
        }


def _block(table_id: str, user_id: int, other_id: int) -> None:
    users = User.objects.in_bulk([user_id, other_id])
    if len(users) == 2:
        blocking.block(users[user_id], users[other_id])
    chat_topic.publish([table_id])


def _added(sent: list[ChatLine], lines: list[ChatLine]) -> list[ChatLine] | None:
    """The lines that follow those sent, or None if an earlier one has come or gone."""
    last = sent[-1].id if sent else 0
    old = [line for line in lines if line.id <= last]
    new = lines[len(old) :]
    for side in (False, True):
        before, kept = ([one for one in ones if one.spectator == side] for ones in (sent, old))
        # A full history drops its oldest lines to make room, which needs no message.
        is_full = len(kept) + sum(line.spectator == side for line in new) == HISTORY
        if kept != (before[len(before) - len(kept) :] if is_full else before):
            return None
    return new
