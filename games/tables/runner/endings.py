"""What happens when a table has waited long enough: it alerts, expires or reaches a limit."""

import time

from msgspec.structs import replace

from games.engine.game import Json
from games.tables.models import Maker, Seat, Status, Table
from games.tables.state.results import called_off, ranked_result, result_with_forfeits
from games.tables.state.steps import Step
from games.tables.state.table_state import TableState
from games.tables.state.time_limits import TimeLimit, coming_limits
from games.tables.state.timing import Timing
from games.tables.store.changes import edit_table, end_early, update_timing
from games.tables.store.move_log import load_state
from games.tables.turns.alerts import alert_player


def stop_waiting(state: TableState, step: Step) -> bool:
    """Take a step that has waited for people in vain. Returns False if it needs a move instead."""
    if step.kind == "timeout":
        return _call_off_no_show(state, step.seat)
    if step.kind in ("alert", "remind"):
        alert_player(state, step)
    elif step.kind == "expire":
        _expire(state)
    else:
        _apply_time_limit(state.table.id)
    return True


def _expire(state: TableState) -> None:
    """End a table that all have left. A rated match is ranked, or its losers could dodge it."""
    if state.table.preset:
        _have_stand_in_finish(state)
    elif state.table.rated and state.table.started:
        _end(state, ranked_result(state.match, "abandoned", state.table.timing))
    else:
        _end(state, called_off("abandoned"))


def _have_stand_in_finish(state: TableState) -> None:
    [person] = state.table.people
    with edit_table(state.table.id) as table:
        if table.status == Status.PLAYING:
            table.pace = "instant"
            update_timing(table, lambda timing, now: timing.with_resigned(person.seat, now))


def _call_off_no_show(state: TableState, seat: int) -> bool:
    """Call a rated match off if this time-out costs the seat of someone who never came."""
    table = state.table
    if not (table.rated and table.terms.no_show_calls_off):
        return False
    timeout = state.validate(state.match.harmless(seat), Maker.CLOCK, time.time())
    absent = Seat.objects.filter(table_id=table.id, number=seat, arrived=False)
    if is_no_show := seat in timeout.table.timing.stand_ins and absent.exists():
        _end(state, called_off("no_show"))
    return is_no_show


def _end(state: TableState, result: Json) -> None:
    """End the table, unless it has changed since `state` was read."""
    with edit_table(state.table.id) as table:
        if (table.seq, table.epoch, table.revision) == state.progress:
            end_early(table, result)


def _apply_time_limit(table_id: str) -> None:
    """Act on the first limit that has passed. It reads afresh, since no cache knows who came."""
    with edit_table(table_id) as table:
        if table.status != Status.PLAYING:
            return
        state = load_state(table)
        first = next(iter(coming_limits(state.table, state.match)), None)
        if first and first.at <= time.time():
            _apply(first, table, state)


def _apply(limit: TimeLimit, table: Table, state: TableState) -> None:
    people = state.table.people
    absent = {person.seat for person in people if not person.arrived}
    everyone = frozenset(range(table.size))
    match limit.kind:
        case "no_show":
            update_timing(table, lambda timing, _: timing.with_stand_ins(absent))
        case "idle":
            limits = coming_limits(state.table, state.match)
            idle = {one.seat for one in limits if (one.kind, one.at) == ("idle", limit.at)}
            update_timing(table, lambda timing, _: timing.with_stand_ins(idle))
        case "sheet":
            update_timing(table, lambda timing, _: replace(timing, tapped=everyone))
        case "cap":
            assert state.table.terms.time_limits is not None
            table.last_deal = True
            if table.pace != (capped := state.table.terms.time_limits.capped_pace):
                table.pace = capped
                update_timing(table, Timing.restarted)
        case "time_up":
            end_early(table, result_with_forfeits(state.table, state.match, "time_cap"))
        case "deserted" if len(absent) == len(people):
            end_early(table, called_off("no_show"))
        case "deserted":
            end_early(table, result_with_forfeits(state.table, state.match, "abandoned"))
