"""A time is read rightly or refused, by the API and by the forms."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone
from rest_framework import serializers

from common.time_fields import MomentField, WallTimeField, WallTimeFormField
from tests.tournaments.events import client_of, new_organiser
from tournaments.models import Tournament


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2027-03-04 19.30", "2027-03-04T19:30:00"),
        ("2027-03-04T19.30.15", "2027-03-04T19:30:15"),
        (" 2027-03-04 kl. 9.05 ", "2027-03-04T09:05:00"),
        ("2027-3-4 19:00", "2027-03-04T19:00:00"),
        ("2027-W09-4T19:00", "2027-03-04T19:00:00"),
        ("2027-03-04 19", "2027-03-04T19:00:00"),
        ("2027-03-04T19:30", "2027-03-04T19:30:00"),
        ("2027-03-04 19.30 +01:00", "2027-03-04T19:30:00+01:00"),
        ("2027-03-04t19:30:15.25z", "2027-03-04T19:30:15.250000+00:00"),
        ("20270304T193015-0500", "2027-03-04T19:30:15-05:00"),
    ],
)
def test_a_time_is_read_as_it_was_meant(typed, meant):
    assert WallTimeField().run_validation(typed).isoformat() == meant
    assert WallTimeFormField().clean(typed).isoformat() == meant


@pytest.mark.parametrize(
    "typed",
    [
        *(f"2027-03-04 {clock}" for clock in ("19.5", "19,30", "19:30.5", "19:30.50", "7:30 pm")),
        *(f"2027-03-04 {clock}" for clock in ("19:00-21:00", "930", "25.00", "19:30 CET")),
        *("2027-03-04+01:00", "04/03/2027 19:30", "2027-02-30 19:30", 1804188600),
    ],
)
def test_a_time_that_could_be_misread_is_refused(typed):
    with pytest.raises(serializers.ValidationError):
        WallTimeField().run_validation(typed)
    with pytest.raises(ValidationError):
        WallTimeFormField().clean(typed)


def test_the_api_takes_a_date_as_its_midnight_and_a_form_asks_for_the_time():
    assert WallTimeField().run_validation("2027-03-04").isoformat() == "2027-03-04T00:00:00"
    with pytest.raises(ValidationError):
        WallTimeFormField().clean("2027-03-04")


def test_a_filter_takes_a_date_too_and_is_in_utc():
    read = [MomentField().run_validation(one) for one in ("2027-03-04", "2027-03-04 19.30")]
    assert [f"{one:%d %H:%M %Z}" for one in read] == ["04 00:00 UTC", "04 19:30 UTC"]


@pytest.mark.parametrize("bound", ["since", "until"])
def test_the_filters_of_matches_refuse_a_doubtful_time(db, client, bound):
    assert client.get("/api/v1/matches/", {bound: "2027-03-04 19.30"}).status_code == 200
    for typed in ("2027-03-04 19.5", "0001-01-01T00:00+14:00"):
        assert list(client.get("/api/v1/matches/", {bound: typed}).json()["fields"]) == [bound]


def test_a_tournament_starts_at_the_swedish_spelling_of_its_time(db):
    day = f"{timezone.now().year + 1}-03-04"
    terms = {"name": "Cup", "game": "fox", "time_zone": "Europe/Stockholm"}
    organiser = client_of(new_organiser())
    organiser.post(
        "/api/v1/tournaments/", terms | {"starts_at": f"{day} 19.30"}, "application/json"
    )
    assert Tournament.objects.get().starts_at.isoformat() == f"{day}T18:30:00+00:00"
