"""The runner of a table: one for each table in a process, in web servers and workers alike.

`submit` is the only way to commit a move, and `schedule` the only place that decides what comes
next. Between processes the log is the arbiter: it refuses a move that was validated on an old copy.
"""

import asyncio
import copy
import time
from contextlib import suppress
from contextvars import Context
from functools import partial
from operator import gt
from weakref import WeakValueDictionary

from prometheus_client import Histogram

from common.database import OUTAGE_ERRORS, DatabaseThreads, readers
from common.live.loops import spawn, wake_loops
from common.refusals import Refusal
from games.engine.game import AnyMove, Move
from games.tables.models import LIVE, Maker, Status
from games.tables.runner.audience import Audience, MoveRequest, Subscriber, send_accepted
from games.tables.runner.bot_seats import BotSeats
from games.tables.runner.due_step import find_due_step
from games.tables.runner.endings import stop_waiting
from games.tables.runner.holds import Holds, check_hold, throw_hold
from games.tables.runner.writer import writer
from games.tables.state.refusals import not_seated
from games.tables.state.steps import Step
from games.tables.state.table_state import Progress, TableState
from games.tables.store import due, move_log, notify
from games.tables.store.changes import store_unthrown
from games.tables.store.queries import find_table

# A timer acts on the copy that the runner has, since the log refuses its move if that is old. Who
# is present is not checked in that way, so it reads the table at least this often.
_TRUSTED_SECONDS = 10
_MOST_KEPT = 1000
_LINGER_SECONDS = 10

# Not the readers: these write, and so may wait for a lock.
step_threads = DatabaseThreads("steps", 2)
# A runner lives while a socket, a held move or a timer needs it.
_runners: WeakValueDictionary[str, "TableRunner"] = WeakValueDictionary()
# And these, oldest first, are kept between two tasks, with their positions and their bots.
_kept: dict[str, "TableRunner"] = {}


def runner_for(table_id: str) -> "TableRunner":
    """This process's runner of the table. Call it on the event loop."""
    if (runner := _runners.get(table_id)) is None:
        runner = _runners[table_id] = TableRunner(table_id)
    return runner


class TableRunner:
    """Runs one table. Its state changes and is sent under one lock, so no socket misses a move."""

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.audience = Audience()
        self._state: TableState | None = None
        self._read_at = 0.0
        self._is_stale = False
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._holds = Holds()
        self._bots = BotSeats()

    @property
    def state(self) -> TableState:
        assert self._state is not None, "the table has not been read"
        return self._state

    # Committing a move

    async def submit(
        self,
        move: AnyMove,
        maker: Maker,
        *,
        sender: tuple[Subscriber, str] | None = None,
        in_worker: bool = False,
    ) -> bool:
        """Validate, store, advance, notify and schedule. The caller holds the lock.

        `sender` is a client's socket and its id for the move. Returns False if the log refused it.
        """
        validated = self.state.validate(move, maker, time.time(), sender[1] if sender else None)
        if not await writer.store(validated):
            return False
        self.state.advance(validated)
        notify.publish_move(validated)
        if sender:
            await send_accepted(*sender, self.state.seq)
        await self.audience.send_move(self.state)
        self.schedule(validated.next_step, in_worker=in_worker)
        return True

    def schedule(self, step: Step | None, *, in_worker: bool) -> None:
        """Set a timer or send a task for the next step. With no step, have the match finalized."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        seq = self.state.seq
        wake_loops()  # the sweep must see the new due time
        if step is None:
            _kept.pop(self.table_id, None)
            notify.enqueue_finalizing(self.table_id)
        elif step.needs_bot and not in_worker:
            notify.enqueue_run_due(self.table_id, self.state.table.pace_name, seq, step.at)
        elif (seconds := step.at - time.time()) <= 0 or not step.waits_for_people:
            # A task through the broker would cost several times as much as the move.
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(seconds, self._on_timer, seq, in_worker)
        elif self.state.table.pace.over_days:
            _kept.pop(self.table_id, None)  # a table that waits for hours holds no memory

    def _on_timer(self, seq: int, in_worker: bool) -> None:
        self._timer = None
        spawn(self.run_due(seq, in_worker=in_worker, by_timer=True))

    # People's moves

    async def subscribe(self, socket: Subscriber) -> None:
        """Accept a socket, and send it the table as it stands and then every move."""
        async with self._lock:
            await self._catch_up()
            await self.audience.add(socket, self.state)

    def linger(self) -> None:
        """Stay for a while after a socket has gone, so that a reload replays no moves."""
        if self._state:
            asyncio.get_running_loop().call_later(_LINGER_SECONDS, lambda: self, context=Context())

    async def play(self, socket: Subscriber, request: MoveRequest, round_trip: float) -> None:
        """Hold a client's move as long as it must wait, and submit it. Raises a Refusal."""
        if socket.user_id is not None and self.audience.seat_of(socket) is None:
            await self._read_for(socket)
        state = self.state
        if (seat := state.table.seat_of(socket.user_id)) is None:
            raise not_seated()
        move = None
        with suppress(Refusal):  # `play` refuses it, unless its id has been accepted
            if isinstance(parsed := state.match.game.parse_move(request.move), Move):
                move = parsed
        play = partial(self._play_now, socket, seat, request)
        if move is None or not state.match.game.races(move):
            await self._holds.hold_move(state.match, seat, move, play)
            return
        if request.seq > state.seq:
            await self._read_for(socket)  # its hold depends on who laid the target
        seconds = 0 if request.seq > state.seq else throw_hold(state.table, seat, round_trip)
        await self._holds.hold_throw(seat, seconds, play)

    async def _play_now(self, socket: Subscriber, seat: int, request: MoveRequest) -> None:
        began = time.perf_counter()
        async with socket.move_lock, self._lock:
            state = self.state
            while True:
                progress, refusal = state.progress, None
                try:
                    move = state.check_request(socket.user_id, seat, request.move, request.seq)
                    check_hold(state, move, request.seq)
                    if await self.submit(move, Maker.PERSON, sender=(socket, request.id)):
                        MOVE_SECONDS.observe(time.perf_counter() - began)
                        return
                except Refusal as raised:
                    refusal = raised
                # This copy may have been behind, or the move may have been stored already.
                seq = await readers.run(move_log.find_accepted_seq, self.table_id, seat, request.id)
                await self._catch_up()
                if seq is not None:
                    await send_accepted(socket, request.id, seq)
                    return
                if refusal and state.progress == progress:
                    raise refusal

    async def _read_for(self, socket: Subscriber) -> None:
        """Read the log now, for a socket that may know more than this copy does."""
        async with socket.move_lock, self._lock:
            await self._catch_up()

    # The table's own steps

    async def run_due(
        self, seq: int | None = None, *, in_worker: bool = False, by_timer: bool = False
    ) -> None:
        """Take the step that is due, if any. It is safe at any time, and any number of times.

        With a seq, nothing is done if the table has moved on. Bots think only `in_worker`: in a
        Celery task, and in the timers that follow from one.
        """
        try:
            async with self._lock:
                if seq is not None and self._state and self._state.seq > seq:
                    return
                if not (by_timer and self._is_trusted()):
                    await self._catch_up()
                if in_worker and not by_timer:
                    self._keep()
                state = copy.copy(self.state)
            if seq in (None, state.seq):
                await self._take_due_step(state, in_worker)
        except OUTAGE_ERRORS:
            raise
        except Exception as error:
            _kept.pop(self.table_id, None)
            self._bots = BotSeats()
            await step_threads.run(due.postpone, self.table_id, error)

    async def _take_due_step(self, state: TableState, in_worker: bool) -> None:
        if state.table.status not in LIVE:
            if state.table.status == Status.OVER:
                self.schedule(None, in_worker=in_worker)
            return
        # Outside the lock, so that no person's move waits while a bot thinks.
        step, move, is_due = await find_due_step(state, self._bots if in_worker else None)
        async with self._lock:
            # Whoever changed the table first has also scheduled what comes next.
            if (self.state.seq, self.state.table.epoch) != (state.seq, state.table.epoch):
                return
            if not is_due:
                if await step_threads.run(due.store_next_step, state, step):
                    self.schedule(step, in_worker=in_worker)
            elif step.waits_for_people and await step_threads.run(stop_waiting, state, step):
                pass  # that changed the table, which wakes a runner again
            elif step.kind == "unthrown" and in_worker:
                await step_threads.run(store_unthrown, self.table_id, state.seq)
            elif move:
                await self.submit(move, step.maker, in_worker=in_worker)
            else:
                # A bot's. The sweep's claim stands, in case this task is lost too.
                self.schedule(step, in_worker=in_worker)

    def _keep(self) -> None:
        _kept.pop(self.table_id, None)
        if self.state.table.status == Status.PLAYING:
            _kept[self.table_id] = self
            if len(_kept) > _MOST_KEPT:
                del _kept[next(iter(_kept))]

    def _is_trusted(self) -> bool:
        """Whether a timer may act without reading. A deal that waits for taps reads who is here."""
        table = self.state.table
        if table.pace.waits_for_taps and table.timing.wait == "deal":
            return False
        return time.monotonic() < self._read_at + _TRUSTED_SECONDS

    # Following the log

    async def follow(self, stored: notify.MoveStored) -> None:
        """Play a move that another process has stored. If one is missing before it, read."""
        async with self._lock:
            if (state := self._state) is None or stored.seq <= state.seq:
                return
            if (stored.seq, stored.epoch) == (state.seq + 1, state.table.epoch):
                move = state.match.game.parse_move(stored.move)
                state.advance(state.validate(move, Maker(stored.maker), stored.at))
                await self.audience.send_move(state)
            else:
                await self._catch_up()

    def is_behind(self, stored: Progress) -> bool:
        return self._state is not None and any(map(gt, stored, self._state.progress))

    async def catch_up_to(self, stored: Progress) -> None:
        """Read the log, if this copy is still behind it once the move on its way has been sent."""
        async with self._lock:
            if self.is_behind(stored):
                await self._catch_up()

    async def refresh(self) -> None:
        """Read the log. The calls that come while one waits for the lock share its reading."""
        if not self._is_stale:
            self._is_stale = True
            async with self._lock:
                if self._is_stale:
                    await self._catch_up()

    async def _catch_up(self) -> None:
        self._is_stale, began = False, time.monotonic()
        if (state := self._state) is None:
            self._state = await readers.run(_load, self.table_id)
        else:
            before = state.table
            table, moves = await readers.run(move_log.read_update, before, state.seq)
            # Before this copy changes, so that the next reading does it if this one fails.
            await self.audience.mark_arrivals(before, table)
            state.update(table)
            if table.epoch != before.epoch:
                self._holds.try_again()
            await self.audience.send_new_seats(before, state)
            for row in moves:
                state.follow(row)
                await self.audience.send_state(state)
            await self.audience.send_table(table, with_result=not before.result)
        self._read_at = began


def _load(table_id: str) -> TableState:
    return move_log.load_state(find_table(table_id))


MOVE_SECONDS = Histogram(
    "ravspel_move_seconds",
    "From taking up a client's move to having stored it and told this server's sockets.",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
