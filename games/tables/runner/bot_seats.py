"""The bots of one table, in a worker. They are told their own seat's states and nothing else."""

import logging
import traceback
from functools import partial

from django.conf import settings

from games.bots import Bot, make_bot
from games.engine import Match
from games.engine.game import Json, Move
from games.tables.runner.time_limit import within
from games.tables.state.table_state import TableState

logger = logging.getLogger(__name__)


class BotSeats:
    """Only a cache: a bot that is missing is rebuilt from the positions since the last deal."""

    def __init__(self) -> None:
        self._bots: dict[tuple[int, str], tuple[Bot, int]] = {}
        self._choices: dict[tuple[int, str], tuple[int, Move | None]] = {}

    def choose(self, state: TableState, seat: int) -> Move | None:
        """The move of the seat's bot. One that fails or overruns makes a harmless move instead."""
        level = state.table.bot_at(seat)
        assert level is not None
        seq, move = self._choices.get((seat, level), (-1, None))
        if seq != state.seq:
            move = self._think(state, seat, level)
            self._choices[seat, level] = state.seq, move
        return move

    def _think(self, state: TableState, seat: int, level: str) -> Move | None:
        # Put back only once it has answered, so that a broken bot is never asked again.
        bot, told_seq = self._bots.pop((seat, level), (None, -1))
        deal_seq = state.history[0].seq
        try:
            if bot is None or told_seq < deal_seq:
                seed = state.dealer.number(f"bot {seat}")
                bot, told_seq = make_bot(state.table.game, level, seed), deal_seq - 1
            states = [match.state(seat) for match in state.history[told_seq + 1 - deal_seq :]]
            choice = within(settings.BOT_SECONDS, partial(_ask, bot, states))
            move = _checked(choice, state, seat)
        except Exception as error:
            _log_failure(error, state, seat, level)
            return _harmless(state.match, seat)
        self._bots[seat, level] = bot, state.seq
        return move


def _ask(bot: Bot, states: list[Json]) -> object:
    for state in states:
        bot.observe(state)
    return bot.choose()


def _checked(choice: object, state: TableState, seat: int) -> Move | None:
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


def _log_failure(error: Exception, state: TableState, seat: int, level: str) -> None:
    # The error's own text is left out: it may hold a card that the bot has seen.
    logger.error(
        "The %s bot in seat %d at table %s failed after move %d with %s:\n%s",
        level,
        seat,
        state.table.id,
        state.seq,
        type(error).__name__,
        "".join(traceback.format_tb(error.__traceback__)),
    )
