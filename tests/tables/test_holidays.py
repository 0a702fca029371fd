"""A player's holiday, in which their clocks over days stand still."""

import time

import pytest

from accounts.handing_over import hand_over_guest
from accounts.personal_data import export_user
from games.tables import seat_links
from games.tables.models import Maker
from games.tables.state.paces import DAY
from games.tables.state.timing import Timing
from games.tables.turns import holidays
from games.tables.turns.alerts import nudge
from games.tables.turns.waiting import waiting_tables
from tests.tables.days import code_of, mover, other, told
from tests.tables.playing import new_user


@pytest.mark.parametrize(
    ("spans", "runs_out"),
    [
        ([], 110),
        ([(0, 50), (110, 200)], 110),
        ([(90, 105)], 115),
        ([(104, 120)], 126),
        ([(104, 120), (110, 130), (135, 140)], 141),
    ],
)
def test_a_clock_stands_still_in_each_holiday_once(spans, runs_out):
    assert Timing(since=100).deadline(10, spans) == runs_out


def test_a_holiday_stops_ones_own_clocks_and_days_that_have_not_begun_are_kept(days):
    game = days()
    away, deadline, seq = mover(game), game.state.table.deadline, game.state.seq
    holidays.start_holiday(other(game), 14)
    assert game.state.table.deadline == deadline
    holidays.start_holiday(away, 10)
    assert code_of(holidays.start_holiday, away, 1) == "on_holiday"
    assert code_of(nudge, game.id, other(game)) == "on_holiday"
    game.wait(8.5 * DAY)
    assert (game.state.seq, told()) == (seq, [(away, "turn")])

    holidays.end_holiday(away)
    assert game.state.table.deadline == pytest.approx(deadline + 8.5 * DAY, abs=1)
    assert holidays.days_left(away) == 5
    assert code_of(holidays.start_holiday, away, 6) == "too_many_days"
    assert len(export_user(away)["holidays"]) == 1
    game.wait(DAY + 3)
    assert game.log()[seq].maker == Maker.CLOCK
    game.clock.shift(365 * DAY)
    assert holidays.days_left(away) == 14


def test_a_guest_who_logs_in_stays_on_holiday_on_the_accounts_days(days):
    game, account = days(), new_user()
    guest = mover(game)
    guest.is_guest = True
    guest.save()
    holidays.start_holiday(guest, 14)
    game.wait(4 * DAY)
    hand_over_guest(guest, account)
    assert (waiting_tables(account.pk), holidays.days_left(account)) == ([game.id], 4)
    assert game.state.table.deadline == pytest.approx(time.time() + 11 * DAY, abs=1)


def test_a_seat_that_moves_to_another_device_in_a_holiday_does_not_time_out(days):
    game = days()
    holidays.start_holiday(mover(game), 14)
    game.wait(4 * DAY)
    key = seat_links.make_seat_link(game.id, mover(game), game.turn)
    seat_links.claim_seat(key, new_user(guest=True))
    assert game.state.table.deadline == pytest.approx(time.time() + DAY, abs=1)
