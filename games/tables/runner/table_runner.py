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
from games.tables.state.results import called_off, ranked
from games.tables.state.steps import Chore, bot_moves_at, chores, clear_at, table_move
from games.tables.state.table_state import Entry, Sitting
from games.tables.store.changes import changing, end_early
from games.tables.store.due import claim_due, putting_off_on_error
from games.tables.store.move_log import load_sitting, read_update, store
from games.tables.store.notify import announce_move, hurry_finalizing, hurry_table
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
    for table in claim_due(*LIVE):
        attend_table(table.id, with_bots=False)


def move_for(chore: Chore, sitting: Sitting, bots: BotSeats) -> AnyMove | None:
    match = sitting.match
    if chore.needs_no_player:
        return table_move(chore, sitting.table, match)
    if chore.kind == "timeout":
        return match.harmless(chore.seat)
    move = bots.choose(sitting, chore.seat)
    return move if move and (chore.kind == "bot" or match.game.races(move)) else None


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
        self._sitting: Sitting | None = None
        self._bots = BotSeats()

    def attend(self, seq: int | None, *, is_follow_up: bool = False) -> None:
        with self._lock, putting_off_on_error(self._table_id):
            try:
                self._attend(seq, is_follow_up)
            except Exception:
                self._forget()
                raise

    def _attend(self, seq: int | None, is_follow_up: bool) -> None:
        if seq is not None and self._sitting and self._sitting.seq > seq:
            return
        sitting = (is_follow_up and self._trusted()) or self._read()
        if seq is not None and sitting.seq != seq:
            return
        if sitting.table.status in LIVE:
            self._make_due_moves(sitting)
        # Only a match in play has a position that is worth keeping.
        if sitting.table.status not in LIVE or not sitting.table.started:
            self._forget()

    def _make_due_moves(self, sitting: Sitting) -> None:
        for _ in range(_MOVES_AT_A_TIME):
            entry = self._next_entry(sitting)
            # Whoever changed the table first has also seen to what it owes next.
            if entry is None or not store([entry]):
                return
            sitting.advance(entry)
            announce_move(entry)
            if entry.next_chore is None or entry.next_chore.at > time.time():
                break
        assert entry is not None
        if entry.next_chore:
            self._hurry(entry.next_chore, sitting)
        else:
            hurry_finalizing(self._table_id)

    def _hurry(self, chore: Chore, sitting: Sitting) -> None:
        if not chore.is_hurried:
            return
        pace = sitting.table.pace_name
        # Tables at `instant` take turns in the broker's queue.
        if follow_ups.running and self._with_bots and pace != "instant":
            follow_ups.call_at(chore.at, partial(self.attend, sitting.seq, is_follow_up=True))
        else:
            hurry_table(self._table_id, pace, sitting.seq, chore.at)

    def _trusted(self) -> Sitting | None:
        if self._sitting is None or self._sitting.table.timing.wait == "deal":
            return None
        return self._sitting if time.monotonic() < self._read_at + _TRUSTED_SECONDS else None

    def _read(self) -> Sitting:
        self._read_at = time.monotonic()
        if self._sitting is None:
            self._sitting = load_sitting(find_table(self._table_id))
        else:
            update = read_update(self._sitting.table, self._sitting.seq)
            self._sitting.update(update.table)
            for logged in update.moves:
                self._sitting.follow(logged)
        return self._sitting

    def _next_entry(self, sitting: Sitting) -> Entry | None:
        """The first move that is due. If there is none, the next due time is stored."""
        now, later, for_a_worker = time.time(), [], False
        for chore in chores(sitting.table, sitting.match):
            # Most bots have nothing to throw. Asking them all now saves coming back for each.
            if chore.at > now and not (chore.kind == "race" and self._with_bots):
                later.append(chore)
            elif chore.kind in ("timeout", "expire", "press") and not site_is_up():
                # Nobody could have moved. The first server to come back restarts the clocks.
                later.append(Chore(now + 1, chore.kind))
            elif chore.kind == "expire":
                self._end(sitting, _abandoned(sitting))
                return None
            elif chore.kind == "press":
                press_on(self._table_id)
                return None
            elif chore.kind in ("bot", "race") and not self._with_bots:
                for_a_worker = True
            elif move := move_for(chore, sitting, self._bots):
                if (earliest := _earliest(move, chore, sitting)) <= now:
                    if MAKERS[chore.kind] == Maker.BOT:
                        late = time.time() - earliest
                        BOT_LATE_SECONDS.labels(sitting.table.pace_name).observe(late)
                    return self._judge(move, chore, sitting)
                later.append(Chore(earliest, chore.kind, chore.seat))
        if for_a_worker:
            # The sweep's claim stands, so the table comes due again if this task is lost too.
            hurry_table(self._table_id, sitting.table.pace_name, sitting.seq)
        else:
            self._come_back(min(later), sitting)
        return None

    def _judge(self, move: AnyMove, chore: Chore, sitting: Sitting) -> Entry | None:
        entry = sitting.judge(move, MAKERS[chore.kind], time.time())
        if chore.kind == "timeout" and _is_no_show(entry, chore.seat):
            self._end(sitting, called_off("no_show"))
            return None
        return entry

    def _come_back(self, chore: Chore, sitting: Sitting) -> None:
        table = sitting.table
        unchanged = Table.objects.filter(id=table.id, seq=sitting.seq, epoch=table.epoch)
        if unchanged.update(due_at=as_datetime(chore.at), hurried=chore.is_hurried):
            self._hurry(chore, sitting)

    def _end(self, sitting: Sitting, result: Json) -> None:
        with changing(self._table_id) as table:
            known = sitting.seq, sitting.table.epoch, sitting.table.revision
            if (table.seq, table.epoch, table.revision) == known:
                end_early(table, result)


def _abandoned(sitting: Sitting) -> Json:
    """Calling a rated match off would let its losers dodge the loss."""
    if sitting.table.rated and sitting.table.started:
        return ranked(sitting.match, "abandoned", sitting.table.timing.stand_ins)
    return called_off("abandoned")


def _is_no_show(timeout: Entry, seat: int) -> bool:
    """Whether a rated table is to be called off: the seat is lost, and its owner never came."""
    if timeout.table.tournament or not timeout.table.rated:
        return False
    absent = Seat.objects.filter(table_id=timeout.table.id, number=seat, arrived=False)
    return seat in timeout.table.timing.stand_ins and absent.exists()


def _earliest(move: AnyMove, chore: Chore, sitting: Sitting) -> float:
    if not isinstance(move, Move):
        return 0
    by_bot = MAKERS[chore.kind] == Maker.BOT
    return (bot_moves_at if by_bot else clear_at)(sitting.table, sitting.match, move)
