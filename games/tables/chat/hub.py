"""Keeps the sockets of this server in step with their tables' stored chat."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from common.live.loops import repeat
from games.tables.chat.chat_socket import Listener, chat_thread
from games.tables.chat.reading import Version, read_transcript, read_versions
from games.tables.chat.saying import chat_topic
from games.tables.chat.silence import Silence, read_all_mutes


class Relay:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._marks: dict[str, Version] = {}
        self._silence = Silence()
        self._stale: dict[str, None] = {}  # in order, so that a busy table holds up no other
        self._wake = asyncio.Event()
        self._duties: list[asyncio.Task[None]] = []

    @contextmanager
    def serving(self, listener: Listener) -> Iterator[None]:
        if not self._duties:
            duties = [(self._listen, 1), (self._look, 1), (self._pass_on, 0.5)]
            self._duties = [asyncio.create_task(repeat(*duty)) for duty in duties]
        table_id = listener.table_id
        self._listeners.setdefault(table_id, set()).add(listener)
        self._refresh([table_id])
        try:
            yield
        finally:
            self._listeners[table_id].discard(listener)
            if not self._listeners[table_id]:
                del self._listeners[table_id]
                self._marks.pop(table_id, None)

    def _refresh(self, table_ids: list[str]) -> None:
        self._stale |= {table_id: None for table_id in table_ids if table_id in self._listeners}
        self._wake.set()

    async def _listen(self) -> None:
        await chat_topic.listen(self._refresh)

    async def _look(self) -> None:
        """Makes up for lost news, and notices a match's end or a seat changing hands."""
        if self._listeners:
            marks = await chat_thread.run(read_versions, list(self._listeners))
            self._refresh([table for table in marks if marks[table] != self._marks.get(table)])
            await self._look_for_silence()

    async def _look_for_silence(self) -> None:
        """A mute or a closed chat changes no table, and a mute also ends by itself."""
        before, self._silence = self._silence, await chat_thread.run(read_all_mutes)
        if self._silence == before:
            return
        listeners = [listener for group in self._listeners.values() for listener in group]
        self._refresh(
            [one.table_id for one in listeners if self._silence.differs_for(before, one.user_id)]
        )

    async def _pass_on(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            while self._stale:
                table_id = next(iter(self._stale))
                del self._stale[table_id]
                await self._tell(table_id)

    async def _tell(self, table_id: str) -> None:
        # With no mark, a reading that fails is tried again at the next look.
        self._marks.pop(table_id, None)
        listeners = list(self._listeners.get(table_id, ()))
        if not listeners:
            return
        readers = {listener.user_id for listener in listeners if listener.user_id}
        transcript = await chat_thread.run(read_transcript, table_id, readers)
        if table_id in self._listeners:
            self._marks[table_id] = transcript.version
        for listener in listeners:
            await listener.follow(transcript)


relay = Relay()
