"""Notifying other processes of a table: hints to the web servers, and tasks to the workers.

Both only make things quick. A server polls the log every second in case a hint is lost, and the
sweep finds the work of a lost task.
"""

from collections.abc import Iterable

import msgspec
from django.db.models import F
from msgspec import Struct

from common.live.pubsub import Message, Topic
from common.queues import INSTANT, PACED, SLOW, enqueue
from games.engine.game import Json, write_move
from games.tables.models import Table
from games.tables.state.table_state import ValidatedMove


class MoveStored(Struct, frozen=True, array_like=True):
    """A move in the log. A runner that has its epoch and the move before needs no query for it."""

    table_id: str
    seq: int
    epoch: int
    move: Json
    maker: str
    at: float


# A table's id says that it has changed in some other way, and must be read again.
Hint = str | MoveStored


class _TablesTopic(Topic[Hint]):
    def encode(self, hints: list[Hint]) -> list[Message]:
        return [{"type": "changed", "news": msgspec.json.encode(hints)}]

    def decode(self, message: Message) -> list[Hint]:
        try:
            return msgspec.json.decode(message["news"], type=list[Hint])
        except msgspec.DecodeError:
            # From another version, during an upgrade. Polling makes up for it.
            return []


tables_topic = _TablesTopic("tables")


def publish_move(stored: ValidatedMove) -> None:
    """Publish a committed move to the other processes. Call it on the event loop."""
    if tables_topic.others_listen:
        table, match = stored.table, stored.match
        assert match.move is not None
        move, at = write_move(match.move), table.timing.moved_at
        hint = MoveStored(table.id, match.seq, table.epoch, move, stored.maker.value, at)
        tables_topic.send_to_others([hint])


def bump_revision(table_ids: Iterable[str]) -> None:
    """Have these tables sent to their sockets again, after a change that no move depends on."""
    for table_id in sorted(table_ids):
        Table.objects.filter(id=table_id).update(revision=F("revision") + 1)
        tables_topic.publish([table_id])


def enqueue_run_due(table_id: str, pace: str, seq: int | None = None, at: float = 0) -> None:
    """Have a worker run the table's due step. With a seq, only if the table is still there."""
    enqueue("tables.attend", [table_id, seq], INSTANT if pace == "instant" else PACED, at)


def enqueue_finalizing(table_id: str) -> None:
    enqueue("matches.finalize", [table_id], SLOW)
