"""Choosing which of a table's scheduled steps to take now, and with which move."""

import time
from typing import NamedTuple

from prometheus_client import Histogram

from common.database import readers
from games.engine.game import DEAL, AnyMove
from games.tables.runner.bot_seats import BotSeats
from games.tables.runner.holds import earliest_at
from games.tables.state.steps import Step, forced_move, scheduled_steps, sheet_is_read
from games.tables.state.table_state import TableState
from games.tables.store.heartbeats import site_is_up


class Choice(NamedTuple):
    step: Step
    move: AnyMove | None = None
    is_due: bool = True


async def find_due_step(state: TableState, bots: BotSeats | None) -> Choice:
    """The first step that can be taken now, with its move if it has one. Else the next to come.

    With no `bots`, a bot's step comes last and has no move, so that a dead worker stops no clock.
    """
    table, match, now, others = state.table, state.match, time.time(), []
    for step in scheduled_steps(table, match):
        # Most bots have nothing to throw. Asking them all now saves coming back for each.
        is_early = step.at > now and step.kind != "race"
        if is_early or (step.needs_bot and bots is None):
            others.append(step)
        elif step.waits_for_people and not await readers.run(site_is_up):
            # Nobody could have moved. The first server to come back restarts the clocks.
            others.append(Step(now + 1, step.kind))
        elif step.kind in ("alert", "remind", "expire", "time_limit", "unthrown"):
            return Choice(step)
        elif move := await _move_for(step, state, bots):
            if (earliest := earliest_at(table, match, step, move)) <= now:
                if step.needs_bot:
                    BOT_LATE_SECONDS.labels(table.pace_name).observe(time.time() - earliest)
                return Choice(step, move)
            others.append(Step(earliest, step.kind, step.seat))
            if table.preset:
                break  # no later step may overtake it
    return Choice(first := min(others), is_due=first.at <= now)


async def _move_for(step: Step, state: TableState, bots: BotSeats | None) -> AnyMove | None:
    match = state.match
    if step.kind == "deal":
        return DEAL if sheet_is_read(state.table, match) else None
    if step.kind == "forced":
        return forced_move(state.table, match)
    if step.kind == "timeout":
        return match.harmless(step.seat)
    assert bots is not None
    move = await bots.choose(state, step.seat)
    return move if move and (step.kind == "bot" or match.game.races(move)) else None


BOT_LATE_SECONDS = Histogram(
    "ravspel_bot_late_seconds",
    "From when a bot's move was due to when it was chosen.",
    ["pace"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15),
)
