"""Doing what a table owes. Any worker may, at any time and any number of times."""

import threading
import time
from functools import lru_cache, partial

from common.times import as_datetime
from games.engine.game import AnyMove, Json, Move
from games.tables.models import LIVE, Maker, Seat, Table
from games.tables.runner.bot_seats import BotSeats
from games.tables.runner.follow_ups import follow_ups
from games.tables.runner.metrics import BOT_LATE_SECONDS
from games.tables.runner.time_limits import press_on
from games.tables.state.results import called_off, ranked_result
from games.tables.state.steps import Step, bot_moves_at, clear_at, scheduled_steps, table_move
from games.tables.state.table_state import TableState, ValidatedMove
from games.tables.store.changes import edit_table, end_early
from games.tables.store.due import claim_overdue, postponing_on_error
from games.tables.store.move_log import load_state, read_update, store_moves
from games.tables.store.notify import announce_move, enqueue_finalizing, enqueue_run_due
from games.tables.store.presence import site_is_up
from games.tables.store.queries import find_table

_MOVES_AT_A_TIME = 25  # then the table goes to the back of the queue
# A follow-up acts on the position that it left, and the log refuses its move if that is old.
# Who is present is not checked in that way, so it reads the table at least this often, and
# always before a deal, which may be waiting for them.
_TRUSTED_SECONDS = 10
MAKERS = {
    "deal": Maker.TABLE,
    "forced": Maker.TABLE,
    "bot": Maker.BOT,
    "race": Maker.BOT,
    "timeout": Maker.CLOCK,
}


def attend_table(table_id: str, seq: int | None = None, *, with_bots: bool = True) -> None:
    """Do what is due. With a seq, do nothing if the table has moved on since.

    A web server attends without bots, and sends their work to a worker.
    """
    _attendant(table_id, with_bots).attend(seq)


def sweep_tables() -> None:
    """Time-outs, and whatever a dead process left undone."""
    for table in claim_overdue(*LIVE):
        attend_table(table.id, with_bots=False)


def move_for(step: Step, state: TableState, bots: BotSeats) -> AnyMove | None:
    match = state.match
    if step.needs_no_player:
        return table_move(step, state.table, match)
    if step.kind == "timeout":
        return match.harmless(step.seat)
    move = bots.choose(state, step.seat)
    return move if move and (step.kind == "bot" or match.game.races(move)) else None


@lru_cache(maxsize=1000)
def _attendant(table_id: str, with_bots: bool) -> "_Attendant":
    return _Attendant(table_id, with_bots)


class _Attendant:
    def __init__(self, table_id: str, with_bots: bool) -> None:
        self._with_bots = with_bots
        self._lock = threading.Lock()
        self._table_id = table_id
        self._read_at = 0.0
        self._forget()

    def _forget(self) -> None:
        self._sitting: TableState | None = None
        self._bots = BotSeats()

    def attend(self, seq: int | None, *, is_follow_up: bool = False) -> None:
        with self._lock, postponing_on_error(self._table_id):
            try:
                self._attend(seq, is_follow_up)
            except Exception:
                self._forget()
                raise

    def _attend(self, seq: int | None, is_follow_up: bool) -> None:
        if seq is not None and self._sitting and self._sitting.seq > seq:
            return
        state = (is_follow_up and self._trusted()) or self._read()
        if seq is not None and state.seq != seq:
            return
        if state.table.status in LIVE:
            self._make_due_moves(state)
        # Only a match in play has a position that is worth keeping.
        if state.table.status not in LIVE or not state.table.started:
            self._forget()

    def _make_due_moves(self, state: TableState) -> None:
        for _ in range(_MOVES_AT_A_TIME):
            validated = self._next_entry(state)
            # Whoever changed the table first has also seen to what it owes next.
            if validated is None or not store_moves([validated]):
                return
            state.advance(validated)
            announce_move(validated)
            if validated.next_step is None or validated.next_step.at > time.time():
                break
        assert validated is not None
        if validated.next_step:
            self._hurry(validated.next_step, state)
        else:
            enqueue_finalizing(self._table_id)

    def _hurry(self, step: Step, state: TableState) -> None:
        if not step.has_timer:
            return
        pace = state.table.pace_name
        # Tables at `instant` take turns in the broker's queue.
        if follow_ups.running and self._with_bots and pace != "instant":
            follow_ups.call_at(step.at, partial(self.attend, state.seq, is_follow_up=True))
        else:
            enqueue_run_due(self._table_id, pace, state.seq, step.at)

    def _trusted(self) -> TableState | None:
        if self._sitting is None or self._sitting.table.timing.wait == "deal":
            return None
        return self._sitting if time.monotonic() < self._read_at + _TRUSTED_SECONDS else None

    def _read(self) -> TableState:
        self._read_at = time.monotonic()
        if self._sitting is None:
            self._sitting = load_state(find_table(self._table_id))
        else:
            update = read_update(self._sitting.table, self._sitting.seq)
            self._sitting.update(update.table)
            for logged in update.moves:
                self._sitting.follow(logged)
        return self._sitting

    def _next_entry(self, state: TableState) -> ValidatedMove | None:
        """The first move that is due. If there is none, the next due time is stored."""
        now, later, for_a_worker = time.time(), [], False
        for step in scheduled_steps(state.table, state.match):
            # Most bots have nothing to throw. Asking them all now saves coming back for each.
            if step.at > now and not (step.kind == "race" and self._with_bots):
                later.append(step)
            elif step.kind in ("timeout", "expire", "press") and not site_is_up():
                # Nobody could have moved. The first server to come back restarts the clocks.
                later.append(Step(now + 1, step.kind))
            elif step.kind == "expire":
                self._end(state, _abandoned(state))
                return None
            elif step.kind == "press":
                press_on(self._table_id)
                return None
            elif step.kind in ("bot", "race") and not self._with_bots:
                for_a_worker = True
            elif move := move_for(step, state, self._bots):
                if (earliest := _earliest(move, step, state)) <= now:
                    if MAKERS[step.kind] == Maker.BOT:
                        late = time.time() - earliest
                        BOT_LATE_SECONDS.labels(state.table.pace_name).observe(late)
                    return self._judge(move, step, state)
                later.append(Step(earliest, step.kind, step.seat))
        if for_a_worker:
            # The sweep's claim stands, so the table comes due again if this task is lost too.
            enqueue_run_due(self._table_id, state.table.pace_name, state.seq)
        else:
            self._come_back(min(later), state)
        return None

    def _judge(self, move: AnyMove, step: Step, state: TableState) -> ValidatedMove | None:
        validated = state.validate(move, MAKERS[step.kind], time.time())
        if step.kind == "timeout" and _is_no_show(validated, step.seat):
            self._end(state, called_off("no_show"))
            return None
        return validated

    def _come_back(self, step: Step, state: TableState) -> None:
        table = state.table
        unchanged = Table.objects.filter(id=table.id, seq=state.seq, epoch=table.epoch)
        if unchanged.update(due_at=as_datetime(step.at), hurried=step.has_timer):
            self._hurry(step, state)

    def _end(self, state: TableState, result: Json) -> None:
        with edit_table(self._table_id) as table:
            known = state.seq, state.table.epoch, state.table.revision
            if (table.seq, table.epoch, table.revision) == known:
                end_early(table, result)


def _abandoned(state: TableState) -> Json:
    """Calling a rated match off would let its losers dodge the loss."""
    if state.table.rated and state.table.started:
        return ranked_result(state.match, "abandoned", state.table.timing.stand_ins)
    return called_off("abandoned")


def _is_no_show(timeout: ValidatedMove, seat: int) -> bool:
    """Whether a rated table is to be called off: the seat is lost, and its owner never came."""
    if timeout.table.tournament or not timeout.table.rated:
        return False
    absent = Seat.objects.filter(table_id=timeout.table.id, number=seat, arrived=False)
    return seat in timeout.table.timing.stand_ins and absent.exists()


def _earliest(move: AnyMove, step: Step, state: TableState) -> float:
    if not isinstance(move, Move):
        return 0
    by_bot = MAKERS[step.kind] == Maker.BOT
    return (bot_moves_at if by_bot else clear_at)(state.table, state.match, move)
