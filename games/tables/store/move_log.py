"""Writing and reading the move log. The database alone decides which of two rivals was first.

A move is stored only if its table still has the seq and epoch that it was validated on, and its id
is new. The time of the table's next step is stored with it, in the same commit.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
import psycopg
from django.db import connection, transaction
from msgspec.structs import replace

from common.times import as_datetime
from games.engine.game import Json, write_move
from games.engine.match import Checkpoint
from games.engine.records import Recorder
from games.engine.seal import sealed_dealer
from games.engine.tally import Tally
from games.tables.models import LoggedMove, Maker, Status, Table
from games.tables.state.snapshot import TableSnapshot
from games.tables.state.table_state import LogRow, TableState, ValidatedMove, first_position
from games.tables.state.timing import Timing
from games.tables.store.queries import find_table, seal_values_of, take_snapshot

# One statement, so one round trip and one commit, for the moves of many tables. The rows are
# locked in order, so that two writers cannot wait for each other. Planning it costs more than
# running it, so it is prepared, and written so that any plan finds the tables by their keys.
_POSTGRESQL = """
WITH offered AS (
    SELECT * FROM jsonb_to_recordset(%s::jsonb) AS offered (
        table_id text, seq int, epoch int, seat smallint, move jsonb, maker text, client_id text,
        made_at timestamptz, status text, timing jsonb, checkpoint jsonb, due_at timestamptz,
        hurried boolean, ended_at timestamptz, result jsonb)
    ORDER BY table_id
), current AS (
    SELECT offered.* FROM offered, LATERAL (
        SELECT FROM tables_table AS t
        WHERE t.id = offered.table_id AND t.seq = offered.seq - 1 AND t.epoch = offered.epoch
        FOR NO KEY UPDATE) AS locked
), stored AS (
    INSERT INTO tables_loggedmove (table_id, seq, seat, move, maker, client_id, made_at)
    SELECT table_id, seq, seat, move, maker, client_id, made_at FROM current
    ON CONFLICT DO NOTHING RETURNING table_id
)
UPDATE tables_table AS t
SET seq = offered.seq, status = offered.status, timing = offered.timing, due_at = offered.due_at,
    checkpoint = coalesce(offered.checkpoint, t.checkpoint), ended_at = offered.ended_at,
    hurried = offered.hurried, result = offered.result
FROM offered WHERE t.id = offered.table_id AND t.id = ANY (ARRAY (SELECT table_id FROM stored))
RETURNING t.id
"""
_MOVE_COLUMNS = ("table_id", "seq", "seat", "move", "maker", "client_id", "made_at")
LONGEST_RECAP = 60  # moves
_PAST: Json = {"recap": True, "legal": [], "deadline": None, "clock_seconds": None}


def store_moves(moves: Sequence[ValidatedMove]) -> set[str]:
    """Commit moves, at most one for each table. Returns the tables whose move was stored."""
    rows = [_row(validated) for validated in moves]
    if connection.vendor == "postgresql":
        return _store_at_once(rows)
    # SQLite's transactions begin by taking the one write lock.
    with transaction.atomic():
        return {row["table_id"] for row in rows if _store_under_lock(row)}


def storable_id(client_id: str) -> str:
    """Escape a client's id, which may hold a NUL that PostgreSQL cannot."""
    return client_id.encode("unicode_escape").decode()


def _row(validated: ValidatedMove) -> dict[str, Any]:
    table, move = validated.table, validated.match.move
    assert move is not None
    now = as_datetime(table.timing.moved_at)
    return {
        "table_id": table.id,
        "seq": validated.match.seq,
        "epoch": table.epoch,
        "seat": move.seat,
        "move": write_move(move),
        "maker": validated.maker.value,
        "client_id": None if validated.client_id is None else storable_id(validated.client_id),
        "made_at": now,
        "status": table.status,
        "timing": table.timing.write(),
        "checkpoint": msgspec.to_builtins(validated.checkpoint),
        "due_at": as_datetime(validated.next_step.at) if validated.next_step else now,
        "hurried": validated.next_step is None or not validated.next_step.waits_for_people,
        "ended_at": now if table.status == Status.OVER else None,
        "result": table.result,
    }


def _store_at_once(rows: list[dict[str, Any]]) -> set[str]:
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    # Django's own cursors cannot prepare a statement, and so take no notice of this.
    connection.connection.prepare_threshold = 0
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        cursor.execute(_POSTGRESQL, [msgspec.json.encode(rows).decode()])
        return {table_id for (table_id,) in cursor.fetchall()}


def _store_under_lock(row: dict[str, Any]) -> bool:
    if row["client_id"] is not None:
        same_id = {column: row[column] for column in ("table_id", "seat", "client_id")}
        if LoggedMove.objects.filter(**same_id).exists():
            return False
    current = Table.objects.filter(id=row["table_id"], seq=row["seq"] - 1, epoch=row["epoch"])
    changed = {key: row[key] for key in row if key not in _MOVE_COLUMNS and row[key] is not None}
    if not current.update(seq=row["seq"], **changed):
        return False
    LoggedMove.objects.create(**{column: row[column] for column in _MOVE_COLUMNS})
    return True


def load_state(table: Table) -> TableState:
    """Rebuild the position from the last deal."""
    checkpoint = msgspec.convert(table.checkpoint, Checkpoint)
    state = TableState(take_snapshot(table), table.secret, checkpoint)
    for row in read_moves(table.id, checkpoint.seq, table.seq):
        state.follow(row)
    return state


def read_update(known: TableSnapshot, seq: int) -> tuple[TableSnapshot, list[LogRow]]:
    """Read the table as it is now, and its moves after seq."""
    table = find_table(known.id)
    if (table.epoch, table.revision) == (known.epoch, known.revision):
        timing = Timing.read(table.timing)
        snapshot = replace(known, timing=timing, status=table.status, result=table.result)
    else:
        snapshot = take_snapshot(table)
    return snapshot, read_moves(table.id, seq, table.seq)


def read_moves(table_id: str, after: int, up_to: int) -> list[LogRow]:
    if after >= up_to:
        return []
    moves = LoggedMove.objects.filter(table_id=table_id, seq__gt=after, seq__lte=up_to)
    return [LogRow(*row) for row in moves.order_by("seq").values_list("seq", "move", "maker")]


def read_recap(state: TableState, seat: int, seen_seq: int) -> list[Json]:
    """The seat's `state` messages from its person's latest move, or from `seen_seq` if later.

    The first has the round's log, and the last is the present. With nothing to show there is none.
    """
    rows = read_moves(state.table.id, 0, state.seq)
    own = (row.seq for row in rows if row.maker == Maker.PERSON and row.move["seat"] == seat)
    start = max(seen_seq, state.seq - LONGEST_RECAP, *own)
    if start >= state.seq:
        return []
    past = state.rewound()
    for row in rows[:start]:
        past.follow(row)
    messages = [past.message(seat) | _PAST | {"log": past.round_so_far()}]
    for row in rows[start:-1]:
        past.follow(row)
        messages.append(past.message(seat) | _PAST)
    return [*messages, state.message(seat) | {"recap": True}]


def find_accepted_seq(table_id: str, seat: int, client_id: str) -> int | None:
    moves = LoggedMove.objects.filter(
        table_id=table_id, seat=seat, client_id=storable_id(client_id)
    )
    return next(iter(moves.values_list("seq", flat=True)), None)


def replay_log(
    table: Table, seal_values: list[str | None] | None = None, figures: Tally | None = None
) -> Recorder:
    """Play the whole log again, and count its moves into `figures`.

    The result holds every card, so it is for a match that is over.
    """
    dealer = sealed_dealer(table.secret, seal_values or seal_values_of(table))
    start = first_position(table, dealer)
    recorder = Recorder(start.game, start.setup, dealer)
    for row in read_moves(table.id, 0, table.seq):
        before, after = recorder.match, recorder.play(start.game.parse_move(row.move))
        if figures:
            figures.add_move(before, after)
    return recorder
