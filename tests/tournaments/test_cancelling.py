"""Cancelling a tournament or its series."""

import pytest
from django.conf import settings
from django.test import Client

from tests.tables.playing import new_user
from tests.tournaments.events import HOUR, client_of, give_address
from tournaments.entering import set_reminder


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
