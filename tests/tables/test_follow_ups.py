"""A worker's own timers act on the position that it left, which may be old by then."""

import math
import time

import pytest

from games.engine.fox.moves import Call
from games.tables import hosting
from games.tables.runner import table_runner
from games.tables.runner.bot_seats import BotSeats
from games.tables.runner.follow_ups import follow_ups


class Timers(list):
    def __init__(self, clock):
        self._clock = clock

    def fire(self):
        """The one that was set last."""
        at, work = self.pop()
        self._clock.move_to(max(at + 1e-5, time.time()), tick=False)
        work()


@pytest.fixture
def timers(monkeypatch, time_machine):
    timers = Timers(time_machine)
    monkeypatch.setattr(follow_ups, "running", True)
    monkeypatch.setattr(follow_ups, "call_at", lambda *timer: timers.append(timer))
    monkeypatch.setattr(table_runner, "_TRUSTED_SECONDS", math.inf)
    return timers


def call_in_turn(bots, state, seat):
    return next((move for move in state.match.legal(seat) if isinstance(move, Call)), None)


def test_a_follow_up_makes_the_bots_move(evening, timers):
    game = evening(people=1, bots=["easy"], pace="normal")
    timers.fire()
    assert [row.maker for row in game.log()] == ["table", "bot"]


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda game: game.move(0, "ready"), id="move"),
        pytest.param(lambda game: hosting.pause_table(game.id, game.host), id="pause"),
        pytest.param(lambda game: hosting.end_table(game.id, game.host), id="end"),
    ],
)
def test_a_follow_up_on_an_old_position_stores_nothing(evening, timers, change):
    game = evening(people=1, bots=["easy"], pace="normal")
    change(game)
    log, due_at = game.log(), game.table.due_at
    timers.fire()
    assert (game.log(), game.table.due_at) == (log, due_at)


def test_a_follow_up_deals_for_a_program_that_came_since_the_table_was_read(
    evening, timers, monkeypatch
):
    game = evening(people=1, bots=["easy"])
    game.get_ready()
    # The bot calls FOX!, which ends the round. A visit before that raises no epoch.
    monkeypatch.setattr(BotSeats, "choose", call_in_turn)
    if game.turn == 0:
        game.move(0, "draw")
        game.move(0, "replace", slot=0)
    table_runner.attend_table(game.id)
    game.present(game.host)
    while timers:
        timers.fire()
    assert [row.move["type"] for row in game.log()][-2:] == ["fox", "deal"]
