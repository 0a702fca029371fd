"""The steps that a tournament takes by itself."""

from datetime import UTC, datetime
from itertools import islice

import pytest

from accounts.blocking import block
from accounts.deleting import delete_account
from accounts.personal_data import export_user
from games.engine import Refusal
from games.tables.models import Table
from games.tables.seating import create_table
from games.tables.store.heartbeats import store_heartbeat
from tests.tables.playing import SERVER
from tests.tournaments.events import HOUR, bulletins, give_address
from tournaments import organising
from tournaments.entering import check_in, set_reminder
from tournaments.models import Tournament
from tournaments.running.recurrence import later_dates


def dates(event, wall, repeat, count):
    cup = event(0, starts_at=wall, time_zone="Europe/Stockholm", repeat=repeat).now
    later = (date.starts_at for date in islice(later_dates(cup), count))
    return [f"{date:%m-%d %H:%M}" for date in (cup.starts_at, *later)]


def wall(text):
    return datetime.fromisoformat(text)


def test_it_starts_at_its_time_and_once(event):
    cup = event(11).skip(2 * HOUR - 0.1)
    assert (cup.told["status"], cup.told["rounds"]) == ("scheduled", [])
    cup.skip(0.1).skip(1)
    assert cup.told["status"] == "running"
    assert sorted(table.size for table in Table.objects.all()) == [3, 4, 4]


def test_a_series_keeps_to_the_wall_clock_over_daylight_saving(event):
    assert dates(event, wall("2027-03-25T19:00"), "weekly", 1) == ["03-25 18:00", "04-01 17:00"]
    assert dates(event, wall("2027-10-28T19:00"), "weekly", 1) == ["10-28 17:00", "11-04 18:00"]


def test_a_skipped_time_comes_an_hour_later_and_a_doubled_one_once(event):
    spring = ["03-27 01:30", "03-28 01:30", "03-29 00:30"]
    assert dates(event, wall("2027-03-27T02:30"), "daily", 2) == spring
    autumn = ["10-30 00:30", "10-31 00:30", "11-01 01:30"]
    assert dates(event, wall("2027-10-30T02:30"), "daily", 2) == autumn


def test_a_monthly_series_keeps_its_weekday(event):
    assert dates(event, wall("2027-02-04T19:00"), "monthly", 1) == ["02-04 18:00", "03-04 18:00"]
    assert dates(event, wall("2027-01-29T19:00"), "monthly", 1) == ["01-29 18:00", "02-26 18:00"]


def test_a_series_goes_on_after_a_start_and_a_cancellation_until_it_is_ended(event):
    cup = event(repeat="weekly").start().skip(7 * 24 * HOUR)
    dates = Tournament.objects.order_by("starts_at")
    assert [one.status for one in dates.all()] == ["running", "cancelled", "scheduled"]
    organising.end_series(cup.id, cup.organiser)
    cup.skip(7 * 24 * HOUR)
    assert [one.status for one in dates.all()] == ["running", "cancelled", "cancelled"]


def test_only_those_who_check_in_play(event):
    cup = event(check_in_minutes=10)
    with pytest.raises(Refusal, match="not opened"):
        check_in(cup.id, cup.users[0])
    cup.skip(2 * HOUR - 600)
    assert bulletins(cup.users[0])[0]["check_in"]
    check_in(cup.id, cup.users[0])
    organising.check_player_in(cup.id, cup.organiser, str(cup.entry_of(cup.users[1]).pk))
    assert not bulletins(cup.users[0])
    assert cup.start().paired == set(cup.users[:2])
    assert len(cup.told["standings"]) == 2
    assert bulletins(cup.users[2])[0]["away"]


def test_too_few_players_cancels_it_and_tells_them(event, letters):
    cup = event(2, game="fuji_flush", site_url="http://club.test")
    address = give_address(cup.users[0])
    assert (cup.start().told["status"], cup.told["cause"]) == ("cancelled", "too_few")
    [(to, text)] = letters()
    assert to == address
    assert "Too few players" in text
    assert f"http://club.test/tournaments/{cup.id}/" in text
    assert bulletins(cup.users[1])[0]["too_few"]


def test_a_house_bot_fills_a_table_if_the_organiser_allows_it(event):
    cup = event(2, game="fuji_flush", house_bots=True, rounds=1).start()
    assert [bool(seat.bot) for seat in cup.tables[0].seats.all()] == [False, False, True]
    assert [line["points"] for line in cup.decide().told["standings"]] == [1, 0.5]


def test_a_reminder_comes_once_for_each_date_to_those_who_want_it(event, letters):
    cup = event(repeat="daily")
    wanted, _ = map(give_address, cup.users[:2])
    set_reminder(cup.id, cup.users[0], wanted=True)
    cup.skip(HOUR - 1)
    assert not letters()
    cup.skip(1).start().skip(23 * HOUR)
    assert [to for to, _ in letters()] == [wanted, wanted]


def test_after_an_outage_it_starts_late_unless_its_start_is_long_past(event):
    assert event().skip(2 * HOUR + 600).told["status"] == "running"
    missed = event(repeat="daily").skip(50 * HOUR + 1)
    assert (missed.told["status"], missed.told["cause"]) == ("cancelled", "missed")
    following = Tournament.objects.get(series=missed.id, status="scheduled")
    assert following.starts_at > datetime.now(UTC)


def test_an_outage_that_swallows_the_check_in_leaves_time_for_it(event):
    cup = event(check_in_minutes=10).skip(2 * HOUR + 60)
    for user in cup.users:
        check_in(cup.id, user)
    assert cup.skip(299).told["status"] == "scheduled"
    assert cup.skip(1).told["status"] == "running"


def test_a_broken_tournament_holds_up_no_other_and_is_tried_again(event, caplog):
    broken, sound = event(), event()
    Tournament.objects.filter(id=broken.id).update(table_size=0)
    assert (sound.start().told["status"], broken.told["status"]) == ("running", "scheduled")
    assert caplog.text.count("is put off") == 1
    Tournament.objects.filter(id=broken.id).update(table_size=4)
    assert broken.skip(30).told["status"] == "running"


def test_no_player_can_keep_a_table_from_opening(event, settings):
    settings.MAX_TABLES_PER_ACCOUNT = 1
    cup = event(5)
    busy, blocker, blocked, early, late = cup.users
    create_table(busy, "fox", 2)
    block(blocker, blocked)
    delete_account(early)
    assert cup.start().paired == {busy, blocker, blocked, late}
    cup.decide()
    assert export_user(late)["tournaments"]["entered"][0]["name"] == "Cup"
    delete_account(late)
    assert cup.skip(60).paired == {busy, blocker, blocked}
    assert cup.told["standings"][-1]["username"].startswith("Anonymous")


def test_a_series_ends_with_its_organisers_account(event):
    cup = event(repeat="weekly")
    delete_account(cup.organiser)
    assert [one.status for one in Tournament.objects.all()] == ["cancelled"]


def test_a_break_keeps_its_length_when_the_clock_steps_back(event, time_machine):
    cup = event().start().decide().skip(20)
    time_machine.shift(-HOUR)
    store_heartbeat(SERVER)
    assert len(cup.skip(39).told["rounds"]) == 1
    assert len(cup.skip(2).told["rounds"]) == 2
