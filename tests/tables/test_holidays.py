"""A player's holiday, in which their clocks over days stand still."""

import time

import pytest

from accounts.handing_over import hand_over_guest
from accounts.personal_data import export_user
from games.tables import hosting, seat_links, seating
from games.tables.models import LIVE, Maker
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


def standing_table(days, *, is_paused):
    """A match over days that its host has paused, or a table that waits for a third player."""
    game = days()
    if is_paused:
        hosting.pause_table(game.id, game.host)
    else:
        game.id = seating.create_table(game.users[1], "svalta_rav", 3, pace="days").id
        seating.join_table(game.id, game.host)
    return game


@pytest.mark.parametrize("is_paused", [True, False], ids=["paused", "open"])
@pytest.mark.parametrize(("away", "lasts"), [((), 30), ((0,), 44), ((0, 1), 46)])
def test_a_table_that_stands_still_waits_30_days_and_all_holidays(days, is_paused, away, lasts):
    game = standing_table(days, is_paused=is_paused)
    game.wait(20 * DAY)
    for index in range(2):
        if index in away:
            holidays.start_holiday(game.users[index], 14)
        game.wait(2 * DAY)
    game.wait((lasts - 24) * DAY - 1)
    assert game.table.status in LIVE
    game.wait(2)
    assert game.table.status not in LIVE


@pytest.mark.parametrize("is_paused", [True, False], ids=["paused", "open"])
@pytest.mark.parametrize("by_link", [True, False], ids=["seat link", "log-in"])
def test_a_table_that_a_holiday_has_kept_outlasts_a_change_of_device(days, is_paused, by_link):
    game = standing_table(days, is_paused=is_paused)
    guest = game.host
    guest.is_guest = True
    guest.save()
    holidays.start_holiday(guest, 14)
    game.wait(40 * DAY)
    if by_link:
        number = game.state.table.seat_of(guest.pk)
        seat_links.claim_seat(seat_links.make_seat_link(game.id, guest, number), new_user())
    else:
        hand_over_guest(guest, new_user())
    game.wait(29 * DAY)
    assert game.table.status in LIVE
