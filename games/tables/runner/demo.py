"""Playing a whole match at once for `ravspel demo`, on a clock that jumps to each move's time."""

from collections.abc import Sequence

from msgspec.structs import replace

from common.times import as_datetime
from games.bots import Bot, make_bot
from games.engine.game import DEAL, AnyMove, Deal
from games.tables.models import Table
from games.tables.state.steps import Step, scheduled_steps
from games.tables.state.table_state import TableState
from games.tables.state.timing import Timing
from games.tables.store.move_log import load_state, store_moves


def play_in_the_past(table: Table, levels: Sequence[str], now: float) -> None:
    """Have bots of these levels play the seats of a new table, from the Unix time `now`.

    It needs no runner: call it in the transaction that made the table, which nobody else sees.
    """
    table.created_at = table.started_at = as_datetime(now)
    table.timing = Timing().restarted(now).write()
    table.save()
    state, bots = load_state(table), list[Bot]()
    seats = tuple(replace(one, bot=levels[one.seat]) for one in state.table.seats)
    state.update(replace(state.table, seats=seats))
    while not state.match.finished:
        steps = scheduled_steps(state.table, state.match)
        step, move = next((one, move) for one in steps if (move := _move_for(one, state, bots)))
        now = max(now, step.at)
        validated = state.validate(move, step.maker, now)
        store_moves([validated])
        state.advance(validated)
        if isinstance(move, Deal):
            seeds = (state.dealer.number(f"bot {seat}") for seat in range(table.size))
            bots = [make_bot(table.game, *pair) for pair in zip(levels, seeds, strict=True)]
        for seat, bot in enumerate(bots):
            bot.observe(state.match.state(seat))


def _move_for(step: Step, state: TableState, bots: list[Bot]) -> AnyMove | None:
    game = state.match.game
    if not step.needs_bot:
        return DEAL if step.kind == "deal" else game.forced(state.match.position)
    move = (choice := bots[step.seat].choose()) and game.parse_move(choice)
    is_throw = move and not isinstance(move, Deal) and game.races(move)
    return move if move and (step.kind == "bot" or is_throw) else None
