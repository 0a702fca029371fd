"""This server's chat sockets, kept in step with their tables' stored lines."""

from common.live.hub import Hub
from games.tables.chat.chat_socket import ChatSocket, chat_thread
from games.tables.chat.reading import Version, read_block_marks, read_transcript, read_versions
from games.tables.chat.saying import chat_topic
from games.tables.chat.silence import Silence, read_all_mutes


class ChatHub(Hub[str, ChatSocket]):
    """Sockets by table id."""

    batch_size = 1

    def __init__(self) -> None:
        super().__init__(chat_topic)
        self._sent: dict[str, Version] = {}
        self._silence = Silence()

    async def refresh(self, keys: list[str]) -> None:
        [table_id] = keys
        # With no version, a reading that fails is tried again at the next poll.
        self._sent.pop(table_id, None)
        sockets = list(self.sockets[table_id])
        reader_ids = {socket.user_id for socket in sockets if socket.user_id}
        transcript = await chat_thread.run(read_transcript, table_id, reader_ids)
        self._sent[table_id] = transcript.version
        for socket in sockets:
            await socket.send_update(transcript)

    async def poll(self) -> None:
        """Find lost hints, and what has none: a match's end, a new seating, a mute, a block."""
        self._sent = {key: sent for key, sent in self._sent.items() if key in self.sockets}
        if not self.sockets:
            return
        stored = await chat_thread.run(read_versions, list(self.sockets))
        self.mark_stale(key for key in stored if stored[key] != self._sent.get(key))
        await self._poll_blocks([key for key in stored if stored[key][0]])
        before, self._silence = self._silence, await chat_thread.run(read_all_mutes)
        if self._silence != before:
            self.mark_stale(
                key
                for key, sockets in self.sockets.items()
                if any(self._silence.differs_for(before, one.user_id) for one in sockets)
            )

    async def _poll_blocks(self, table_ids: list[str]) -> None:
        """Refresh the tables where a reader has blocked or unblocked someone, on any page."""
        readers = [
            (one, one.user_id)
            for key in table_ids
            for one in self.sockets.get(key, ())
            if one.user_id
        ]
        if readers:
            marks = await chat_thread.run(read_block_marks, {user for _, user in readers})
            self.mark_stale(
                one.table_id for one, user in readers if one.block_mark != marks.get(user)
            )


chat_hub = ChatHub()
