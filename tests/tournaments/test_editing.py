"""Changing a tournament or its series."""

from datetime import UTC, datetime

import pytest

from tests.tables.playing import new_user
from tests.tournaments.events import (
    HOUR,
    WEEK,
    bulletins,
    client_of,
    give_address,
    send_form,
    shown_form,
)
from tournaments.entering import check_in, join_tournament, set_reminder


def states(cup):
    return {entry["state"] for entry in cup.told["entries"]}


def test_a_moved_tournament_keeps_its_entrants_tells_them_and_starts_at_the_new_time(
    event, letters
):
    cup, follower = event(time_zone="Europe/Stockholm"), new_user()
    addresses = [give_address(user) for user in (cup.users[0], follower)]
    set_reminder(cup.id, follower, wanted=True)
    cup.skip(HOUR)
    answer = cup.patch(starts_at="2027-01-15T14:00", rounds=2).json()
    assert (answer["id"], answer["planned_rounds"], len(answer["entries"])) == (cup.id, 2, 4)
    told = [
        to for to, text in letters() if "new time: 15 Jan 2027, 14:00 (Europe/Stockholm)" in text
    ]
    assert sorted(told) == sorted(addresses)
    [bulletin] = bulletins(cup.users[1])
    assert (bulletin["moved"], bulletin["text"]) == (True, "2027-01-15T13:00:00+00:00")
    join_tournament(cup.skip(1).id, follower)
    assert not bulletins(follower)
    assert cup.skip(3 * HOUR).told["status"] == "scheduled"
    assert sum("starts soon" in text for _, text in letters()) == 2
    assert cup.skip(HOUR).told["status"] == "running"


def test_a_change_that_keeps_the_time_tells_nobody(event, letters):
    cup = event()
    give_address(cup.users[0])
    assert cup.patch(name="Mug", starts_at=cup.told["starts_at"]).json()["name"] == "Mug"
    assert (letters(), bulletins(cup.users[0])) == ([], [])


def test_an_empty_change_changes_nothing(event):
    cup = event(private=True, final_table=True, cap_minutes=5)
    before = cup.told
    assert client_of(cup.organiser).patch(f"/api/v1/tournaments/{cup.id}/").json() == before


def test_one_date_changes_alone_and_the_series_changes_from_here_on(event):
    cup = event(repeat="weekly")
    cup.patch(name="Gala", game="fuji_flush", starts_at="2027-01-15T09:00Z")
    cup.patch(rounds=5, apply_to="series")
    assert (cup.now.name, cup.now.game, cup.now.rounds) == ("Gala", "fuji_flush", 5)
    coming = cup.start().coming
    assert (coming.name, coming.game, coming.rounds) == ("Cup", "fox", 5)
    assert (f"{coming.starts_at:%d %H}", "limit" in coming.options) == ("22 10", True)
    cup.id = coming.id
    cup.patch(starts_at="2027-01-21T18:00Z", apply_to="series")
    assert f"{cup.start().coming.starts_at:%d %H}" == "28 18"


def test_a_series_that_is_moved_back_passes_over_its_cancelled_date(event):
    cup = event(0, repeat="weekly", starts_at=datetime(2027, 1, 22, 10, tzinfo=UTC))
    cup.post("cancel")
    cup.id = cup.coming.id
    assert "already has a date" in cup.patch(starts_at="2027-01-22T10:00Z").text
    cup.patch(starts_at="2027-01-15T10:00Z", apply_to="series")
    assert cup.start().coming.starts_at.day == 29


def test_a_series_ends_with_its_last_date(event):
    cup = event(repeat="weekly")
    assert cup.patch(last_date="2027-01-22").json()["last_date"] == "2027-01-22"
    assert cup.start().coming.starts_at.day == 22
    assert cup.skip(WEEK).coming is None


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"starts_at": "2027-01-15T07:00Z"}, "starts_at"),
        ({"starts_at": "0001-01-01T00:00+09:00"}, "starts_at"),
        ({"starts_at": "2027-01-22T10:00Z"}, "starts_at"),
        ({"time_zone": "Europe/Narnia"}, "time_zone"),
        ({"last_date": "2027-01-14"}, "last_date"),
        ({"max_players": 3}, "max_players"),
        ({"rated": True}, "rated"),
        ({"table_size": 7}, "table_size"),
        ({"options": {"limit": 7}}, "options"),
        ({"description": "x" * 1001}, "description"),
        ({"description": "a\u202eb"}, "description"),
        ({"co_organiser": "Nobody"}, "co_organiser"),
        ({"apply_to": "all"}, "apply_to"),
    ],
)
def test_a_bad_change_names_its_field_and_changes_nothing(event, terms, field):
    cup = event(3, repeat="weekly")
    join_tournament(cup.id, new_user(guest=True))
    before = cup.told
    answer = cup.patch(name="Mug", **terms)
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])
    assert cup.told == before


def test_check_in_follows_a_change(event):
    cup = event(check_in_minutes=10).skip(2 * HOUR - 60)
    check_in(cup.id, cup.users[0])
    cup.patch(starts_at="2027-01-15T10:05Z")
    assert (cup.now.check_in_open, states(cup)) == (True, {"ready", "entered"})
    cup.patch(starts_at="2027-01-16T10:00Z")
    assert (cup.now.check_in_open, states(cup)) == (False, {"entered"})
    cup.patch(check_in_minutes=0)
    assert cup.start().paired == set(cup.users)


def test_once_started_only_what_is_harmless_changes(event):
    cup = event(repeat="weekly").start()
    for terms in ({"rounds": 9}, {"rated": True}, {"starts_at": "2027-01-16T10:00Z"}):
        assert cup.patch(**terms).json()["code"] == "tournament_started"
    cup.patch(description="Room 2", break_seconds=5, rounds=3, starts_at=cup.told["starts_at"])
    cup.patch(name="Mug", apply_to="series")
    assert (cup.now.description, cup.coming.description, cup.coming.name) == ("Room 2", "", "Mug")
    assert "rounds" not in (typed := shown_form(cup))
    assert send_form(cup, typed | {"name": "Jug"}).status_code == 302
    assert (cup.now.name, len(cup.decide().skip(5).told["rounds"])) == ("Jug", 2)


def test_the_form_changes_only_what_was_typed_so_two_tabs_do_not_undo_each_other(event):
    terms = {"pace": "instant", "break_seconds": 45, "cap_minutes": 9, "description": "a\nb"}
    cup = event(repeat="weekly", private=True, time_zone="Europe/Stockholm", **terms).skip(0.5)
    typed, before = shown_form(cup), cup.told
    send_form(cup, typed | {"description": "a\r\nb"})
    assert (cup.told, cup.now.sequence) == (before, 0)
    cup.patch(name="Mug", starts_at="2027-01-15T12:00Z")
    del typed["private"]
    send_form(cup, typed | {"cap_minutes": "", "option_limit": "50", "last_date": "2027-03-01"})
    now = cup.now
    assert (now.name, now.starts_at.hour, now.break_seconds) == ("Mug", 12, 45)
    assert (now.cap_minutes, now.private, now.options["limit"]) == (None, False, 50)
    assert str(now.last_date) == "2027-03-01"


def test_the_form_changes_the_game_and_reads_the_time_in_a_new_zone(event):
    cup, path = event(), "edit/svalta_rav/"
    typed = shown_form(cup, path=path) | {"time_zone": "America/New_York"}
    assert send_form(cup, typed, path=path).status_code == 302
    assert (cup.now.game, cup.now.starts_at.hour) == ("svalta_rav", 15)


def test_a_series_links_its_past_dates_but_a_public_one_none_by_link(event):
    cup = event(repeat="weekly", rounds=1).start().decide()
    past, cup.id = cup.id, cup.coming.id
    assert f'href="/tournaments/{past}/"' in cup.page()
    cup.patch(private=True)
    hidden, cup.id = cup.id, past
    assert hidden not in cup.page() + cup.page(name="calendar.ics") + str(cup.told)


@pytest.mark.parametrize("private", [True, False])
def test_by_link_only_is_a_term_of_the_whole_series(event, client, private):
    cup = event(repeat="weekly", private=not private)
    cup.patch(private=private, apply_to="date")
    listed = client.get("/tournaments/calendar.ics").text.count("BEGIN:VEVENT")
    assert (listed, cup.start().coming.private) == (0 if private else 26, private)


def test_an_untouched_form_for_all_later_dates_makes_them_like_this_one(event):
    cup = event(repeat="weekly")
    cup.patch(table_size=2, description="Room 2", starts_at="2027-01-15T12:00Z")
    assert send_form(cup, shown_form(cup) | {"apply_to": "series"}).status_code == 302
    assert cup.now.announcements.filter(is_move=True).count() == 2
    coming = cup.start().coming
    assert (coming.table_size, coming.description, coming.starts_at.hour) == (2, "Room 2", 12)
    cup.patch(description="Room 3")
    send_form(cup, shown_form(cup) | {"apply_to": "series"})
    assert cup.coming.description == "Room 3"
