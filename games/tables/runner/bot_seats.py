"""The bots of one table, in a worker. They get their own seat's states and nothing else."""

import asyncio
import logging
import pickle
from typing import NamedTuple

from anyio import BrokenWorkerProcess, CapacityLimiter, to_process
from django.conf import settings

from games.bots import make_bot
from games.engine import Match
from games.engine.game import Json, Move
from games.tables.runner.bot_process import Answer, BotFailed, think, without_text
from games.tables.state.table_state import TableState

logger = logging.getLogger(__name__)

# Tables at `instant` may use only one of the child processes, so that they hold up no people.
_CHILDREN, _PACED_LANE, _INSTANT_LANE = CapacityLimiter(3), CapacityLimiter(2), CapacityLimiter(1)
_SECONDS_TO_START = 5


class _Thought(NamedTuple):
    bot: bytes | None  # pickled. None after a failure, so that a broken bot is never asked again
    move: Move | None


class _Thinking(NamedTuple):
    seq: int
    thought: asyncio.Task[_Thought]


class BotSeats:
    """Caches a table's bots. A missing one is rebuilt from the positions since the last deal."""

    def __init__(self) -> None:
        self._latest: dict[tuple[int, str], _Thinking] = {}  # by seat and level

    async def choose(self, state: TableState, seat: int) -> Move | None:
        """The move of the seat's bot. One that fails or overruns makes a harmless move instead."""
        level = state.table.bot_at(seat)
        assert level is not None
        latest = self._latest.get((seat, level))
        if latest and latest.seq > state.seq:
            return _harmless(state.match, seat)  # the table has moved on, so it will not be made
        if latest is None or latest.seq < state.seq:
            thought = asyncio.create_task(_think(state, seat, level, latest))
            latest = self._latest[seat, level] = _Thinking(state.seq, thought)
        return (await latest.thought).move


async def _think(state: TableState, seat: int, level: str, earlier: _Thinking | None) -> _Thought:
    deal_seq = state.history[0].seq
    bot, seen_seq = None, deal_seq - 1
    if earlier and earlier.seq >= deal_seq and (bot := (await earlier.thought).bot):
        seen_seq = earlier.seq
    try:
        if bot is None:
            seed = state.dealer.number(f"bot {seat}")
            bot = pickle.dumps(make_bot(state.table.game, level, seed))
        states = [match.state(seat) for match in state.history[seen_seq + 1 - deal_seq :]]
        async with _INSTANT_LANE if state.table.pace_name == "instant" else _PACED_LANE:
            try:
                answer = await _ask_child(bot, states)
            except BrokenWorkerProcess:  # it was killed, which is no fault of the bot's
                answer = await _ask_child(bot, states)
        return _Thought(answer.pickled_bot, _checked(answer.choice, state, seat))
    except Exception as error:
        fault = str(error) if isinstance(error, BotFailed) else without_text(error)
        message = "The %s bot in seat %d at table %s failed after move %d with %s"
        logger.error(message, level, seat, state.table.id, state.seq, fault)
        return _Thought(None, _harmless(state.match, seat))


async def _ask_child(bot: bytes, states: list[Json]) -> Answer:
    """Have a child process think. One that its own alarm does not stop is killed."""
    async with asyncio.timeout((seconds := settings.BOT_SECONDS) + _SECONDS_TO_START):
        return await to_process.run_sync(
            think, bot, states, seconds, cancellable=True, limiter=_CHILDREN
        )


def _checked(choice: object, state: TableState, seat: int) -> Move | None:
    """Read a bot's choice as a move. Raises an error unless it is legal for its seat."""
    match = state.match
    if choice is None:
        if match.legal(seat):
            raise ValueError("the bot made no move on its turn")
        return None
    move = match.game.parse_move(choice)
    if not isinstance(move, Move) or move.seat != seat:
        raise ValueError("the bot moved for another seat")
    match.play(move, state.dealer)
    return move


def _harmless(match: Match, seat: int) -> Move | None:
    return match.harmless(seat) if match.legal(seat) else None
