"""Changing and cancelling a tournament or its series, and telling its entrants."""

from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.test import Client

from accounts.blocking import block
from accounts.deleting import delete_account
from accounts.models import Bar, Sanction
from accounts.personal_data import export_user
from games.moderation.models import Entry as LogEntry
from games.moderation.undoing import undo
from tests.moderation.cast import account
from tests.tables.playing import new_user
from tests.tournaments.events import HOUR, bulletins, client_of, give_address
from tournaments.entering import check_in, join_tournament, set_reminder
from tournaments.models import Tournament
from tournaments.moderating import take_down

WEEK = 7 * 24 * HOUR


def shown_form(cup, user=None, path="edit/"):
    """What a browser would send from the edit page, untouched."""
    form = client_of(user or cup.organiser).get(f"/tournaments/{cup.id}/{path}").context["form"]
    values = {field.name: field.value() for field in form}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def send_form(cup, typed, user=None, path="edit/"):
    return client_of(user or cup.organiser).post(f"/tournaments/{cup.id}/{path}", typed)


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


def test_a_co_organiser_needs_no_role_and_runs_every_date_until_replaced(event):
    cup, helper = event(repeat="weekly"), account("Åsa")
    assert cup.patch(by=helper, name="Mug").status_code == 403
    assert cup.patch(co_organiser="åsa").json()["co_organiser"] == "Åsa"
    assert send_form(cup, shown_form(cup, helper) | {"name": "Mug"}, helper).status_code == 302
    assert client_of(helper).post("/tournaments/new/fox/estimate/").status_code == 200
    assert cup.patch(by=helper, co_organiser=cup.users[0].name).status_code == 403
    assert cup.post("start", by=helper).status_code == 200
    assert cup.coming.co_organiser == helper
    cup.patch(co_organiser=None)
    assert (cup.post("cancel", by=helper).status_code, cup.coming.co_organiser) == (403, None)


def test_a_ban_or_a_deletion_ends_a_co_organisers_say(event):
    helper = account("Åsa")
    cup = event(co_organiser="Åsa")
    cup.post("messages", by=helper, text="Ring 070")
    mine = export_user(helper)["tournaments"]
    assert (mine["co_organised"][0]["id"], mine["messages"][0]["text"]) == (cup.id, "Ring 070")
    Sanction.objects.create(user=helper, bar=Bar.SITE)
    assert cup.patch(by=helper, name="Mug").status_code == 403
    delete_account(helper)
    assert (cup.told["co_organiser"], cup.told["status"]) == (None, "scheduled")
    assert "Ring 070" not in cup.page(cup.users[0])


def test_a_message_reaches_the_entrants_once_as_text_and_nobody_else(event, letters):
    cup = event(description="<i>Room")
    reader, blocker = cup.users[:2]
    address, _ = map(give_address, (reader, blocker))
    block(blocker, cup.organiser)
    for _ in range(2):
        send_form(cup, {"text": "<i>Door\r\nBcc: x"}, path="message/")
    [(to, text)] = letters()
    assert (to, "> <i>Door\\n> Bcc: x" in text) == (address, True)
    assert [(one["message"], one["text"]) for one in bulletins(reader)] == [
        (True, "<i>Door\nBcc: x")
    ]
    page = cup.page(reader)
    assert (page.count("&lt;i&gt;Door"), "&lt;i&gt;Room" in page, "<i>" in page) == (1, True, False)
    assert (bulletins(blocker), "Door" in cup.page(blocker) + cup.page()) == ([], False)
    route = f"/api/v1/tournaments/{cup.id}/messages/"
    assert client_of(reader).get(route).json()["messages"][0]["by"] == cup.organiser.name
    assert client_of(new_user()).get(route).status_code == 403


def test_messages_and_new_times_are_limited_and_a_mute_stops_a_message(event):
    cup = event()
    assert cup.post("messages", text="x" * 501).status_code == 400
    answers = [cup.post("messages", text=f"No. {number}") for number in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 5 + [429]
    assert "60 min" in send_form(cup, {"text": "More"}, path="message/").text
    moves = [cup.patch(starts_at=f"2027-01-16T{hour}:00Z").status_code for hour in range(10, 21)]
    assert moves == [200] * 10 + [429]
    assert cup.skip(HOUR).post("messages", text="Later").status_code == 200
    Sanction.objects.create(user=cup.organiser, bar=Bar.CHAT)
    assert cup.post("messages", text="Muted").json()["code"] == "muted"


def test_a_take_down_hides_the_texts_and_stops_editing_until_it_is_undone(event):
    cup, staff = event(repeat="weekly", description="Rude"), account("Vera", is_staff=True)
    cup.patch(name="Gala")
    cup.post("messages", text="Rude too")
    decision = take_down(staff, cup.id, "Why")
    assert "Rude" not in cup.page(cup.users[0]) + str(bulletins(cup.users[0]))
    assert cup.patch(name="Gala").json()["code"] == "taken_down"
    assert cup.post("messages", text="Again").json()["code"] == "taken_down"
    undo(staff, decision.pk, "Why")
    assert (cup.now.name, cup.now.description, cup.start().coming.name) == ("Gala", "Rude", "Cup")


def test_cancelling_a_series_asks_says_what_is_left_and_tells_its_followers(event, letters):
    cup, follower = event(repeat="weekly"), new_user()
    address, desk = give_address(follower), client_of(cup.organiser)
    set_reminder(cup.id, follower, wanted=True)
    assert "This date, or all?" in cup.skip(HOUR).page(cup.organiser, "cancel/")
    page = desk.post(f"/tournaments/{cup.id}/cancel/", {"apply_to": "date"}, follow=True)
    assert "The series goes on, next on 22 Jan 2027, 10:00" in page.text
    assert [(to, "is cancelled" in text) for to, text in letters()] == [
        (address, False),
        (address, True),
    ]
    page = desk.post(f"/tournaments/{cup.coming.id}/cancel/", {"apply_to": "series"}, follow=True)
    assert ("No later date is left" in page.text, cup.coming) == (True, None)
    assert "So are all later dates" in letters()[-1][1]


def test_cancelling_all_from_a_date_in_play_takes_the_next_too(event):
    cup = event(repeat="weekly").start()
    answer = cup.post("cancel", apply_to="series").json()
    assert [one["status"] for one in (answer, *answer["other_dates"])] == ["cancelled"] * 2
    assert cup.post("cancel", apply_to="series").json()["code"] == "tournament_over"


def test_a_series_links_its_past_dates_but_a_public_one_none_by_link(event):
    cup = event(repeat="weekly", rounds=1).start().decide()
    past, cup.id = cup.id, cup.coming.id
    assert f'href="/tournaments/{past}/"' in cup.page()
    cup.patch(private=True)
    hidden, cup.id = cup.id, past
    assert hidden not in cup.page() + cup.page(name="calendar.ics") + str(cup.told)


def test_what_staff_do_at_the_desk_is_logged_and_what_an_organiser_does_is_not(event):
    cup, staff = event(5, repeat="weekly"), account("Vera", is_staff=True)
    entry = f"entries/{cup.entry_of(cup.users[0]).pk}"
    cup.patch(name="Mug")
    assert cup.post("extend", by=staff).status_code == 409
    assert not LogEntry.objects.exists()
    cup.patch(by=staff, rounds=4)
    for route in (
        f"{entry}/check-in",
        f"{entry}/hide",
        f"{entry}/show",
        f"{entry}/remove",
        "start",
    ):
        cup.post(route, by=staff)
    correct = f"tables/{cup.decide().tables[0].id}/correct"
    for route in (correct, "extend", "messages", "end-series", "cancel"):
        cup.post(route, by=staff, places=[1, 1, 1, 1], reason="A slip", text="Hello")
    assert LogEntry.objects.filter(actor=staff).count() == 11
    log = client_of(staff).get("/moderation/log/").text
    for words in (
        "Removed a player.",
        cup.users[0].name,
        "A slip",
        "Mug",
        "tournament&#x27;s desk",
    ):
        assert words in log


@pytest.mark.parametrize("private", [True, False])
def test_by_link_only_is_a_term_of_the_whole_series(event, client, private):
    cup = event(repeat="weekly", private=not private)
    cup.patch(private=private, apply_to="date")
    listed = client.get("/tournaments/calendar.ics").text.count("BEGIN:VEVENT")
    assert (listed, cup.start().coming.private) == (0 if private else 26, private)


def test_a_co_organiser_is_told_once_by_mail_and_for_a_week_on_any_page(event, letters):
    first, second = account("Åsa"), account("Cilla")
    addresses = [give_address(user) for user in (first, second)]
    cup = event(co_organiser="Åsa", repeat="weekly")
    assert [one["appointed"] for one in bulletins(first)] == [True]
    for _ in range(2):
        cup.patch(co_organiser="Cilla")
    assert [to for to, text in letters() if "now the co-organiser of Cup" in text] == addresses
    cup.start()
    assert (len(bulletins(first)), len(bulletins(second))) == (0, 1)
    cup.skip(WEEK)
    assert not bulletins(second)


def test_a_co_organiser_steps_down_from_every_date_by_the_api_or_the_button(event):
    helper = account("Åsa")
    cup = event(co_organiser="Åsa", repeat="weekly").start()
    assert cup.patch(by=helper, co_organiser=None).json()["co_organiser"] is None
    assert cup.coming.co_organiser is None
    cup.patch(co_organiser="Åsa")
    assert "step-down/" in cup.page(helper)
    assert "step-down/" not in cup.page(cup.organiser)
    assert cup.post("step-down", by=cup.users[0]).status_code == 403
    assert send_form(cup, {}, helper, "step-down/").status_code == 302
    assert (cup.now.co_organiser, cup.coming.co_organiser) == (None, None)


def test_a_banned_organisers_co_organiser_can_only_step_down(event):
    helper = account("Åsa")
    cup = event(co_organiser="Åsa", repeat="weekly")
    Sanction.objects.create(user=cup.organiser, bar=Bar.SITE)
    assert cup.patch(by=helper, repeat="daily").status_code == 403
    assert cup.post("messages", by=helper, text="Hello").status_code == 403
    assert "step-down/" in cup.page(helper)
    assert cup.patch(by=helper, co_organiser=None).json()["co_organiser"] is None


def test_a_muted_organiser_publishes_no_new_text_but_changes_the_rest(event):
    cup = event(description="Room 2")
    Sanction.objects.create(user=cup.organiser, bar=Bar.CHAT)
    for text in ("name", "description"):
        assert cup.patch(**{text: "Rude"}).json()["code"] == "muted"
    new = {"name": "Rude", "game": "fox", "starts_at": "2027-02-01T10:00Z"}
    made = client_of(cup.organiser).post("/api/v1/tournaments/", new, "application/json")
    assert made.json()["code"] == "muted"
    assert cup.patch(name="Cup", description="Room 2", rounds=2).status_code == 200
    assert cup.patch(description="").json()["description"] == ""


def test_the_log_holds_no_message_or_description_and_a_deletion_erases_them(event):
    cup, staff = event(repeat="weekly", description="Ring 070"), account("Vera", is_staff=True)
    cup.patch(description="Ring 073")
    cup.post("messages", by=staff, text="Ring 076")
    decision = take_down(staff, cup.id, "Why")
    assert "Ring" not in str(list(LogEntry.objects.values()))
    assert "Ring 073" in str(export_user(cup.organiser))
    delete_account(cup.organiser)
    assert "Ring" not in str(list(Tournament.objects.values()))
    undo(staff, decision.pk, "Why")
    assert (cup.now.name, cup.now.description) == ("Cup", "")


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


@pytest.mark.parametrize(
    ("body", "kind", "goes_on"),
    [
        ("a=1", "application/x-www-form-urlencoded", True),
        ("apply_to=series", "application/x-www-form-urlencoded", False),
        ("please", "text/plain", True),
        ("{", "application/json", True),
        ("[]", "application/json", True),
    ],
)
def test_cancelling_takes_any_body(event, body, kind, goes_on):
    cup = event(0, repeat="weekly")
    assert cup.post("cancel", apply_to="all").status_code == 400
    answer = client_of(cup.organiser).post(f"/api/v1/tournaments/{cup.id}/cancel/", body, kind)
    assert (answer.json()["status"], cup.coming is not None) == ("cancelled", goes_on)


def test_cancelling_reads_a_form_that_comes_with_a_session_and_its_csrf_token(event):
    cup, browser = event(0, repeat="weekly"), Client(enforce_csrf_checks=True)
    browser.force_login(cup.organiser)
    browser.get(f"/tournaments/{cup.id}/cancel/")
    headers = {"X-CSRFToken": browser.cookies[settings.CSRF_COOKIE_NAME].value}
    path = f"/api/v1/tournaments/{cup.id}/cancel/"
    answer = browser.post(path, {"apply_to": "series"}, headers=headers)
    assert (answer.status_code, cup.coming) == (200, None)
