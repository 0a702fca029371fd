"""A worker's own timers act on the position that it left, which may be old by then."""

import math
from contextlib import closing

import pytest

from games.engine.fox.moves import Call
from games.tables import hosting
from games.tables.runner import table_runner
from games.tables.runner.bot_seats import BotSeats
from games.tables.store import notify
from tests.tables.serving import SteppedProcess


@pytest.fixture
def worker(monkeypatch, time_machine):
    monkeypatch.setattr(table_runner, "_TRUSTED_SECONDS", math.inf)
    with closing(SteppedProcess(time_machine)) as worker:
        yield worker


def run_task(worker, game):
    worker.run(game.runner.run_due(in_worker=True))


async def call_in_turn(bots, state, seat):
    return next((move for move in state.match.legal(seat) if isinstance(move, Call)), None)


def test_a_timer_makes_the_bots_move_with_no_task(evening, worker, monkeypatch):
    game = evening(people=1, bots=["easy"], pace="normal")
    monkeypatch.setattr(notify, "enqueue", lambda *task: pytest.fail(f"sent {task}"))
    run_task(worker, game)
    assert [row.maker for row in game.log()] == ["table"]
    worker.wait(2)
    assert [row.maker for row in game.log()] == ["table", "bot"]


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda game: game.move(0, "ready"), id="move"),
        pytest.param(lambda game: hosting.pause_table(game.id, game.host), id="pause"),
        pytest.param(lambda game: hosting.end_table(game.id, game.host), id="end"),
    ],
)
def test_a_timer_on_an_old_position_stores_nothing(evening, worker, change):
    game = evening(people=1, bots=["easy"], pace="normal")
    run_task(worker, game)
    change(game)
    log, due_at = game.log(), game.table.due_at
    worker.wait(2)
    assert (game.log(), game.table.due_at) == (log, due_at)


def test_a_timer_deals_for_a_program_that_came_since_the_table_was_read(
    evening, worker, monkeypatch
):
    game = evening(people=1, bots=["easy"])
    game.get_ready()
    # The bot calls FOX!, which ends the round. A visit before that raises no epoch.
    monkeypatch.setattr(BotSeats, "choose", call_in_turn)
    if game.turn == 0:
        game.move(0, "draw")
        game.move(0, "replace", slot=0)
    run_task(worker, game)
    game.present(game.host)
    worker.wait(5)
    worker.wait(1.1)
    assert [row.move["type"] for row in game.log()][-2:] == ["fox", "deal"]
