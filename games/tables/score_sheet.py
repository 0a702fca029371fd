"""Tapping the score sheet, which the next deal waits for at a table with no clock."""

from msgspec.structs import replace

from games.tables.changes import changing, retime
from games.tables.timing import Timing


def tap_sheet(table_id: str, user_id: int, seq: int) -> None:
    """The user has read the score sheet that was shown at seq."""
    with changing(table_id) as table:
        seat = table.seats.filter(user_id=user_id).first()
        if seat and table.seq == seq:
            tapped = Timing.read(table.timing).tapped | {seat.number}
            retime(table, lambda timing, now: replace(timing, tapped=tapped, person_at=now))
