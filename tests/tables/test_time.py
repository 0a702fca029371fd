"""Clocks, bots' pace and due times, at full length on a moved clock."""

import threading
import time
import uuid
from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from games.engine import GAMES, Refusal
from games.engine.game import write_move
from games.tables import hosting, seating
from games.tables.models import Maker, Server, Status, Table
from games.tables.runner import bot_seats
from games.tables.runner.holds import throw_hold
from games.tables.state.paces import DAY
from games.tables.store.changes import edit_table
from games.tables.store.due import LEASE, RETRY_AFTER_ERROR, claim_overdue
from games.tables.store.heartbeats import forget_server, store_heartbeat
from games.tables.store.presence import tap_score_sheet
from tests.tables.playing import SERVER
from tests.tables.serving import run_sweep, run_task


class Broken:
    def observe(self, state):
        raise KeyError(f"I saw {state['view']['hands']}")


class Endless:
    stopped = threading.Event()

    def observe(self, state):
        try:
            while True:
                pass
        finally:
            self.stopped.set()


def makers(game):
    return [(row.maker, row.move["type"]) for row in game.log()]


@pytest.mark.parametrize(("pace", "step", "turn"), [("blitz", 8, 12), ("normal", 20, 40)])
def test_the_clock_moves_two_seconds_after_the_deadline(evening, pace, step, turn):
    game = evening(pace=pace)
    assert game.state.table.deadline == pytest.approx(time.time() + step, abs=0.01)
    game.get_ready()
    assert game.state.table.deadline == pytest.approx(time.time() + turn, abs=0.01)
    game.wait(turn + 1.9)
    assert game.table.seq == 3
    game.wait(0.2)
    assert makers(game)[3:5] == [("clock", "draw"), ("clock", "discard")]


def test_one_clock_covers_a_whole_turn_and_a_throw_does_not_restart_it(evening):
    game = evening(pace="normal")
    game.get_ready()
    game.move(game.turn, "draw")
    game.move(game.turn, "replace", slot=0)
    deadline = game.state.table.deadline
    game.wait(10)
    game.move(game.turn, "draw")
    game.move(game.turn, "throw", owner=game.turn, slot=1, target=1)
    assert game.state.table.deadline == deadline


def test_a_bot_holds_the_seat_after_two_timeouts_in_a_row_until_its_owner_acts(evening):
    game = evening(pace="blitz")
    silent = game.state.match.setup.first_seat
    game.move(1 - silent, "ready")
    game.wait(10.1)
    assert game.state.table.bot_at(silent) is None
    game.wait(14.1)
    assert game.state.table.bot_at(silent) == "medium"
    game.wait(6)
    game.move(silent, "throw", owner=silent, slot=0, target=1)
    assert game.state.table.bot_at(silent) is None


def test_a_move_between_two_timeouts_keeps_the_seat(evening):
    game = evening(pace="blitz")
    game.wait(10.1)
    seat = game.turn
    game.move(seat, "draw")
    game.wait(14.1)
    assert makers(game)[-1][0] == "clock"
    assert game.state.table.bot_at(seat) is None


@pytest.mark.parametrize(("pace", "seconds"), [("blitz", 6), ("normal", 12)])
def test_the_score_sheet_stays_its_time(evening, pace, seconds):
    game = evening(pace=pace)
    game.get_ready()
    game.move(game.turn, "fox")
    game.wait(seconds - 0.1)
    assert game.table.seq == 4
    game.wait(0.2)
    assert makers(game)[-1] == ("table", "deal")


def test_a_relaxed_score_sheet_waits_when_nobody_is_there(evening):
    game = evening(people=1, bots=["easy"])
    game.get_ready()
    game.move(game.turn, "fox")
    game.wait(DAY)
    game.present(game.host, on_pages=[game.host])
    game.wait(60)
    assert game.table.seq == 4
    tap_score_sheet(game.id, game.host.pk, 4)
    game.wait(0)
    assert game.table.seq == 5


@pytest.mark.parametrize(("pace", "lie", "throw"), [("normal", 1.5, 1.1), ("relaxed", 4, 4)])
def test_bots_take_a_persons_time_and_let_targets_lie(evening, pace, lie, throw):
    game = evening(people=1, bots=["medium"] * 3, pace=pace, options={"max_rounds": 3})
    game.present(game.host)
    while not game.table.ended_at:
        if (match := game.state.match).legal(0):
            move = write_move(match.harmless(0))
            game.move(move.pop("seat"), move.pop("type"), **move)
        game.wait(10)

    laid_at, throws = None, 0
    for before, row in pairwise(game.log()):
        kind, at = row.move["type"], row.made_at.timestamp()
        if row.maker == "bot" and kind != "ready":
            assert at - before.made_at.timestamp() >= 0.89
        if row.maker == "bot" and kind == "throw":
            assert at - laid_at >= throw - 0.002
            throws += 1
        if kind in ("replace", "discard", "take", "fox"):
            assert row.maker != "bot" or laid_at is None or at - laid_at >= lie + 0.448
            laid_at = None if kind == "fox" else at
    assert throws


def test_a_throw_is_held_less_its_round_trip_and_more_for_the_layer(evening):
    game = evening(pace="normal")
    game.get_ready()
    layer = game.turn
    game.move(layer, "draw")
    game.move(layer, "replace", slot=0)
    table = game.state.table
    holds = [throw_hold(table, 1 - layer, round_trip) for round_trip in (0, 0.02, 0.14, 0.5)]
    assert holds == pytest.approx([0.15, 0.13, 0.01, 0])
    assert throw_hold(table, layer, 0.02) == pytest.approx(0.43)


def test_nobody_runs_out_of_time_while_no_server_is_up(evening, time_machine):
    game = evening(pace="blitz")
    time_machine.shift(timedelta(hours=1))
    run_task(game.runner)
    assert game.table.seq == 1
    store_heartbeat(SERVER)
    assert game.state.table.deadline == time.time() + 8


@pytest.mark.parametrize("hours", [-1, 1])
def test_a_step_of_the_clock_gives_a_turn_its_full_time_and_no_more(evening, time_machine, hours):
    game = evening(pace="blitz")
    game.get_ready()
    full_time = game.state.table.deadline - time.time()
    game.wait(5)
    seq = game.table.seq
    time_machine.shift(timedelta(hours=hours))
    run_task(game.runner)
    store_heartbeat(SERVER)
    assert game.state.table.deadline == pytest.approx(time.time() + full_time, abs=0.001)
    game.wait(full_time - 0.1)
    assert game.table.seq == seq
    game.wait(2.2)
    assert game.log()[seq].maker == Maker.CLOCK


@pytest.mark.parametrize("site", ["running", "killed", "stopped"])
def test_bots_move_on_when_the_clock_has_stepped_back(evening, time_machine, site):
    game = evening(people=1, bots=["easy", "easy"], pace="relaxed")
    game.move(0, "ready")
    seq = game.table.seq
    if site == "stopped":
        forget_server(SERVER)
    time_machine.shift(timedelta(hours=-1))
    store_heartbeat(SERVER if site == "running" else uuid.uuid4(), is_first=site != "running")
    game.wait(10)
    assert game.table.seq > seq


def test_a_server_whose_clock_is_behind_anothers_restarts_no_clock(evening, time_machine):
    game, behind = evening(pace="blitz"), uuid.uuid4()
    epoch = game.table.epoch
    for _ in range(3):
        time_machine.shift(timedelta(seconds=-15))
        store_heartbeat(behind)
        time_machine.shift(timedelta(seconds=16))
        store_heartbeat(SERVER)
    assert game.table.epoch == epoch


def test_a_heartbeats_rest_is_no_outage(evening, time_machine):
    game = evening(pace="blitz")
    deadline = game.state.table.deadline
    time_machine.shift(timedelta(seconds=6))
    store_heartbeat(SERVER, rested=5)
    assert game.state.table.deadline == deadline


def test_a_dead_servers_players_stop_being_present(evening, time_machine):
    game = evening()
    game.present(game.host)
    assert game.state.table.seats[0].present
    time_machine.shift(timedelta(seconds=11))
    store_heartbeat(uuid.uuid4())
    assert not game.state.table.seats[0].present
    assert Server.objects.count() == 1


@pytest.mark.parametrize("paused", [False, True])
def test_a_relaxed_or_paused_table_waits_seven_days(evening, paused):
    game = evening(pace="blitz" if paused else "relaxed")
    if paused:
        hosting.pause_table(game.id, game.host)
    game.wait(7 * DAY - 1)
    assert (game.table.status, game.table.seq) == (Status.PLAYING, 1)
    game.wait(2)
    assert game.table.result == {"reason": "abandoned", "places": None, "forfeited": []}


def test_a_table_that_never_fills_is_closed_after_seven_days(evening):
    game = evening()
    game.id = seating.create_table(game.host, "fox", 3).id
    game.wait(7 * DAY + 1)
    assert (game.table.status, game.table.due_at) == (Status.CLOSED, None)


def test_late_and_repeated_work_does_nothing(evening, time_machine):
    game = evening(people=1, bots=["easy"])
    time_machine.shift(timedelta(seconds=2))
    run_task(game.runner, 0)
    assert game.table.seq == 1
    for _ in range(3):
        run_task(game.runner, 1)
    assert makers(game) == [("table", "deal"), ("bot", "ready")]


def test_a_claimed_table_comes_due_again_if_its_task_is_lost(evening, time_machine):
    game = evening(people=1, bots=["easy"])
    time_machine.shift(timedelta(seconds=2))
    assert claim_overdue(Status.PLAYING) == [game.table]
    assert claim_overdue(Status.PLAYING) == []
    time_machine.shift(timedelta(seconds=3.5))
    assert claim_overdue(Status.PLAYING) == [game.table]


def test_the_sweep_leaves_a_task_or_timer_half_a_second_and_a_time_out_none(evening, time_machine):
    with_bot, people = evening(people=1, bots=["easy"]), evening(people=2)
    for game, grace in ((with_bot, 0.5), (people, 0)):
        time_machine.move_to(game.table.due_at + timedelta(seconds=grace - 0.01), tick=False)
        assert game.table not in claim_overdue(Status.PLAYING)
        time_machine.shift(timedelta(seconds=0.02))
        assert game.table in claim_overdue(Status.PLAYING)


def test_a_bot_that_fails_makes_a_harmless_move_and_logs_no_card(evening, monkeypatch, caplog):
    monkeypatch.setattr(bot_seats, "make_bot", lambda *_: Broken())
    game = evening(people=1, bots=["easy"])
    game.wait(2)
    assert makers(game)[-1] == ("bot", "ready")
    assert "KeyError" in caplog.text
    assert "'?'" not in caplog.text


def test_a_bot_that_overruns_is_stopped_and_makes_a_harmless_move(
    evening, monkeypatch, caplog, settings
):
    settings.BOT_SECONDS = 0.5
    monkeypatch.setattr(bot_seats, "make_bot", lambda *_: Endless())
    game = evening(people=1, bots=["easy"])
    game.wait(2)
    assert makers(game)[-1] == ("bot", "ready")
    assert "TimeoutError" in caplog.text
    assert Endless.stopped.wait(30)


def test_the_table_passes_for_a_seat_that_can_do_nothing_else(evening):
    game = evening(people=5, bots=["hard"], game="svalta_rav", options={"limit": 5})
    game.present(game.host)
    while not game.table.ended_at:
        match = game.state.match
        for seat in set(match.wait().seats) - {1}:
            if (move := write_move(match.harmless(seat)))["type"] != "pass":
                game.move(move.pop("seat"), move.pop("type"), **move)
        game.wait(2)
    assert {maker for maker, kind in makers(game) if kind == "pass"} == {"table"}


@pytest.mark.parametrize("key", GAMES)
def test_clocks_and_stand_ins_carry_every_game_on(evening, key):
    game = evening(people=3, game=key, pace="blitz")
    game.present(game.host)
    game.wait(200)
    assert {"clock", "bot"} <= {maker for maker, _ in makers(game)}


def test_the_host_can_be_replaced_after_a_minute_away(evening):
    game = evening()
    game.present(game.host)
    game.wait(100)
    game.present()
    game.wait(59)
    with pytest.raises(Refusal, match="away for a minute"):
        hosting.claim_host(game.id, game.users[1])
    game.wait(1.1)
    assert hosting.claim_host(game.id, game.users[1]).host == game.users[1]


def test_patience_runs_from_when_the_last_person_went(evening):
    game = evening(pace="normal")
    game.present(game.host)
    for user in game.users:
        seating.leave_table(game.id, user)
    with edit_table(game.id) as table:
        table.timing["person_at"] -= 3600
    game.present()
    game.wait(5)
    assert game.table.status == Status.PLAYING


def test_a_server_makes_timeouts_itself_and_leaves_bots_to_a_worker(evening, time_machine):
    game = evening(people=1, bots=["easy"], pace="blitz")
    time_machine.shift(timedelta(seconds=11))
    Server.objects.update(seen_at=timezone.now())
    run_sweep()
    assert makers(game) == [("table", "deal"), ("clock", "ready")]
    assert game.table.due_at <= timezone.now() + LEASE


def test_a_broken_table_is_put_off_and_holds_up_no_other(evening, time_machine, caplog):
    broken, sound = evening(pace="blitz"), evening(pace="blitz")
    Table.objects.filter(id=broken.id).update(epoch=99, timing={"since": "never"})
    time_machine.shift(timedelta(seconds=11))
    Server.objects.update(seen_at=timezone.now())
    run_sweep()
    assert sound.table.seq == 3
    assert broken.table.due_at == timezone.now() + RETRY_AFTER_ERROR
    assert "put off" in caplog.text
