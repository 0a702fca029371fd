"""When a move is held back, so that a throw is a race between people and not between connections.

- A throw is held for less, the slower its socket is. A preset table has one person, and holds none.
- A move that would cover the target, or end the round, is held until the target has lain its time
  and the throws that are held on this server have been played.
- Bots and the clock also wait for the throws that another server may be holding.
- A table's only person can end that wait for a target, with `no_throw`.
- At a preset table a person's move waits for the bots that come before it, and every move of a bot
  waits for the target, so that it cannot matter how quick a person's throw is.

Holds depend on public facts only, or on a throw that is about to be made, so a wait tells nothing
of a card.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from games.engine import Match
from games.engine.game import AnyMove, Move
from games.tables.state.snapshot import TableSnapshot
from games.tables.state.steps import Step, bot_ready_at, scheduled_steps
from games.tables.state.table_state import TableState

_LOOK_AGAIN_SECONDS = 0.1


class Held(Exception):
    """The move is allowed, but not before the Unix time `until`."""

    def __init__(self, until: float) -> None:
        self.until = until


def throw_hold(table: TableSnapshot, seat: int, round_trip: float) -> float:
    """The seconds that a throw is held. The seat that laid the target saw it first."""
    if table.preset:
        return 0
    knew_first = table.pace.layer_hold if seat == table.timing.target_by else 0
    return max(0, table.pace.throw_hold - round_trip) + knew_first


def check_hold(state: TableState, move: Move, seen_seq: int) -> None:
    """Raise Held if a person's move must wait, or a Refusal if it is illegal."""
    table, match = state.table, state.match
    until = _target_lies_until(table, match, move)
    if table.preset and not match.game.races(move) and _bots_come_first(table, match):
        until = max(until, time.time() + _LOOK_AGAIN_SECONDS)
    if until > time.time():
        # If it was legal when sent, what stands in its way now may be gone by its release.
        if not state.was_legal(move, seen_seq):
            match.play(move, state.dealer)
        raise Held(until)


def _bots_come_first(table: TableSnapshot, match: Match) -> bool:
    return any(step.needs_bot for step in scheduled_steps(table, match))


def earliest_at(table: TableSnapshot, match: Match, step: Step, move: AnyMove) -> float:
    """When a bot, the clock or the table may make the move that it has for this step."""
    if not isinstance(move, Move):
        return 0
    clear_at = _target_lies_until(table, match, move)
    if clear_at and table.timing.no_throw_at is None:
        clear_at += table.pace.throw_hold + table.pace.layer_hold
    if not step.needs_bot:
        return clear_at
    ready_at = bot_ready_at(table, match, move)
    return ready_at if match.game.races(move) else max(ready_at, clear_at)


def _target_lies_until(table: TableSnapshot, match: Match, move: Move) -> float:
    """When the target has lain its time, or 0 if the move would leave it uncovered."""
    game, position = match.game, match.position
    waits_always = table.preset and table.bot_at(move.seat) and not game.races(move)
    if not (game.target(position) and (waits_always or game.covers_target(position, move))):
        return 0
    until, no_throw_at = table.timing.target_at + table.pace.lie, table.timing.no_throw_at
    return until if no_throw_at is None else min(until, no_throw_at + table.pace.after_no_throw)


class Holds:
    """The people's moves that one runner is holding. `play` tries a move, and may raise Held."""

    def __init__(self) -> None:
        self._throws: dict[asyncio.Future[None], int] = {}  # each with its seat
        self._changed = asyncio.Event()

    def try_again(self) -> None:
        """Have the held moves tried now, since the table has changed and their wait may be over."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def hold_throw(
        self, seat: int, seconds: float, play: Callable[[], Awaitable[None]]
    ) -> None:
        played = asyncio.get_running_loop().create_future()
        self._throws[played] = seat
        try:
            if seconds:
                await asyncio.sleep(seconds)
            await play()
        finally:
            del self._throws[played]
            played.set_result(None)

    async def hold_move(
        self, match: Match, seat: int, move: Move | None, play: Callable[[], Awaitable[None]]
    ) -> None:
        """Play any other move after the seat's own throws, or if it covers, after everyone's."""
        covers = move is not None and match.game.covers_target(match.position, move)
        await self._wait_for_throws(None if covers else seat)
        while True:
            try:
                await play()
                return
            except Held as held:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._changed.wait(), held.until - time.time())
                await self._wait_for_throws(None)

    async def _wait_for_throws(self, of_seat: int | None) -> None:
        if held := [throw for throw, seat in self._throws.items() if of_seat in (None, seat)]:
            await asyncio.wait(held)
