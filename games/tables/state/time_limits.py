"""When a table with time limits stops waiting, and for what."""

from typing import Literal

from msgspec import Struct

from games.engine import Match
from games.tables.state.snapshot import TableSnapshot


class TimeLimit(Struct, frozen=True, order=True):
    """A moment at which the table stops waiting. `runner/endings.py` says what then happens."""

    at: float
    kind: Literal["cap", "deserted", "idle", "no_show", "sheet", "time_up"]
    seat: int = 0


def coming_limits(table: TableSnapshot, match: Match) -> list[TimeLimit]:
    """The limits that the table will reach if nobody acts, earliest first."""
    if (limits := table.terms.time_limits) is None:
        return []
    timing, wait = table.timing, match.wait()
    if _is_played_out(table, match):
        return [TimeLimit(timing.moved_at, "time_up")]
    found = []
    if table.cap_at and not table.last_deal:
        found.append(TimeLimit(table.cap_at, "cap"))
    playing = [person for person in table.people if person.seat not in timing.stand_ins]
    # Leaving moves `person_at`, so by that alone one could stall by leaving again and again.
    quiet_since = min(timing.person_at, timing.moved_at)
    if not any(person.arrived for person in table.people):
        patience = max(limits.arrival, 0 if match.seq else wait_for_arrivals(table))
        return sorted([*found, TimeLimit(quiet_since + patience, "deserted")])
    if not playing:
        found.append(TimeLimit(quiet_since + limits.idle, "deserted"))
    unread = any(person.seat not in timing.tapped for person in playing)
    if unread and wait.kind == "deal" and table.pace.waits_for_taps and match.seq:
        found.append(TimeLimit(timing.since + limits.arrival, "sheet"))
    deadline = table.deadline
    for person in playing:
        if person.seat not in wait.seats:
            continue
        if not person.arrived:
            found.append(TimeLimit(deadline or timing.since + limits.arrival, "no_show"))
        elif deadline is None:
            found.append(TimeLimit(timing.since + limits.idle, "idle", person.seat))
    return sorted(found)


def wait_for_arrivals(table: TableSnapshot) -> float:
    """How long after the start the first deal, which starts the clock, waits for those on the way.

    People are brought to such a table from other pages. One whose browser has asked for the
    table's page is surely coming, and is waited for longer.
    """
    limits, timing = table.terms.time_limits, table.timing
    if limits is None or not table.pace.has_clock:
        return 0
    awaited = {
        person.user_id
        for person in table.people
        if not (person.arrived or person.seat in timing.stand_ins)
    }
    if awaited & timing.loading:
        return limits.idle
    return table.pace.page_wait if awaited else 0


def stands_still(table: TableSnapshot, match: Match) -> bool:
    """Whether no move is to be made: the last deal is over, or all have left and no clock runs.

    With no clock, the bots alone would finish the match before anyone could come back.
    """
    all_left = all(person.seat in table.timing.stand_ins for person in table.people)
    return _is_played_out(table, match) or (all_left and not table.pace.has_clock)


def _is_played_out(table: TableSnapshot, match: Match) -> bool:
    return table.last_deal and match.seq > 0 and match.wait().kind == "deal"
