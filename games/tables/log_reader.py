"""Reading a table and its moves from the database."""

import re

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from common.database import among
from games.engine.match import Checkpoint
from games.engine.records import Recorder
from games.engine.seal import sealed_dealer
from games.tables.log_writer import storable_id
from games.tables.models import ID_PATTERN, LoggedMove, Table
from games.tables.refusals import no_such_table
from games.tables.sitting import Logged, Sitting, first_position
from games.tables.snapshot import Snapshot, take_snapshot
from games.tables.timing import Timing


class Update(Struct, frozen=True):
    """The table now, and the moves that a sitting has not seen."""

    table: Snapshot
    moves: list[Logged]


def find_table(table_id: str, *, lock: bool = False) -> Table:
    tables = Table.objects.select_for_update(no_key=True) if lock else Table.objects
    table = tables.filter(id=table_id).first() if re.fullmatch(ID_PATTERN, table_id) else None
    if table is None:
        raise no_such_table()
    return table


def seal_values_of(table: Table) -> list[str | None]:
    """For a table that has started."""
    return [value or None for value in table.seats.values_list("seal_value", flat=True)]


def load_sitting(table: Table) -> Sitting:
    """Rebuild the position from the last deal."""
    checkpoint = msgspec.convert(table.checkpoint, Checkpoint)
    sitting = Sitting(take_snapshot(table), table.secret, checkpoint)
    for logged in read_moves(table.id, checkpoint.seq, table.seq):
        sitting.follow(logged)
    return sitting


def read_update(known: Snapshot, seq: int) -> Update:
    table = find_table(known.id)
    if (table.epoch, table.revision) == (known.epoch, known.revision):
        timing = Timing.read(table.timing)
        snapshot = replace(known, timing=timing, status=table.status, result=table.result)
    else:
        snapshot = take_snapshot(table)
    return Update(snapshot, read_moves(table.id, seq, table.seq))


def read_moves(table_id: str, after: int, up_to: int) -> list[Logged]:
    if after >= up_to:
        return []
    moves = LoggedMove.objects.filter(table_id=table_id, seq__gt=after, seq__lte=up_to)
    return [Logged(*row) for row in moves.order_by("seq").values_list("seq", "move", "maker")]


def seq_of_accepted(table_id: str, seat: int, client_id: str) -> int | None:
    moves = LoggedMove.objects.filter(
        table_id=table_id, seat=seat, client_id=storable_id(client_id)
    )
    return next(iter(moves.values_list("seq", flat=True)), None)


def read_progress(table_ids: list[str]) -> dict[str, tuple[int, int, int]]:
    """Each table's seq, epoch and revision."""
    rows = Table.objects.filter(id__in=among(table_ids))
    return {row[0]: row[1:] for row in rows.values_list("id", "seq", "epoch", "revision")}


def replay_whole(table: Table, seal_values: list[str | None] | None = None) -> Recorder:
    """Play the whole log again. The result holds every card, so it is for a match that is over."""
    dealer = sealed_dealer(table.secret, seal_values or seal_values_of(table))
    start = first_position(table, dealer)
    recorder = Recorder(start.game, start.setup, dealer)
    for logged in read_moves(table.id, 0, table.seq):
        recorder.play(start.game.parse_move(logged.move))
    return recorder
