"""What would hold up a tournament's round at one table, and how long it is put up with."""

from typing import Literal

from msgspec import Struct

from games.engine import Match
from games.tables.state.snapshot import TableSnapshot


class Delay(Struct, frozen=True, order=True):
    at: float
    kind: Literal["cap", "deserted", "idle", "no_show", "sheet", "time_up"]
    seat: int = 0


def delays(table: TableSnapshot, match: Match) -> list[Delay]:
    """Earliest first."""
    pace, timing, wait = table.pace, table.timing, match.wait()
    if _is_played_out(table, match):
        return [Delay(timing.moved_at, "time_up")]
    found = []
    if table.cap_at and not table.last_deal:
        found.append(Delay(table.cap_at, "cap"))
    playing = [person for person in table.people if person.seat not in timing.stand_ins]
    # Or one could keep a table standing by leaving it again and again.
    quiet_since = min(timing.person_at, timing.moved_at)
    if not any(person.arrived for person in table.people):
        return sorted([*found, Delay(quiet_since + pace.arrival, "deserted")])
    if not playing:
        found.append(Delay(quiet_since + pace.idle, "deserted"))
    unread = any(person.seat not in timing.tapped for person in playing)
    if unread and wait.kind == "deal" and pace.waits_for_taps and match.seq:
        found.append(Delay(timing.since + pace.arrival, "sheet"))
    deadline = table.deadline()
    for person in playing:
        if person.seat not in wait.seats:
            continue
        if not person.arrived:
            found.append(Delay(deadline or timing.since + pace.arrival, "no_show"))
        elif deadline is None:
            found.append(Delay(timing.since + pace.idle, "idle", person.seat))
    return sorted(found)


def stands_still(table: TableSnapshot, match: Match) -> bool:
    """Whether no move is to be made. With no clock, bots alone would finish at once."""
    all_left = all(person.seat in table.timing.stand_ins for person in table.people)
    return _is_played_out(table, match) or (all_left and not table.pace.has_clock)


def _is_played_out(table: TableSnapshot, match: Match) -> bool:
    return table.last_deal and match.seq > 0 and match.wait().kind == "deal"
