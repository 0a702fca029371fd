"""The routes, and who may use them."""

import pytest
from django.core.management import call_command

from tests.tables.playing import new_user
from tests.tournaments.events import client_of, new_organiser

ROUTE = "/api/v1/tournaments/"
TERMS = {
    "name": "Thursday",
    "game": "fox",
    "format": "swiss",
    "rounds": 3,
    "table_size": 4,
    "starts_at": "2027-01-15T08:00:02Z",
    "pace": "instant",
    "check_in_minutes": 0,
    "break_seconds": 0,
}


def post(user, route="", **body):
    return client_of(user).post(ROUTE + route, body, content_type="application/json")


def test_staff_and_organisers_make_tournaments_and_nobody_else(event, client):
    user, moderator = new_user(), new_user()
    moderator.is_staff = True
    moderator.save()
    assert client.post(ROUTE).status_code == 401
    assert post(user, **TERMS).status_code == 403
    made = post(moderator, **TERMS)
    assert (made.status_code, made.json()["standings"]) == (201, [])
    call_command("make_organiser", user.username)
    user.refresh_from_db()
    assert post(user, **TERMS).status_code == 201
    call_command("make_organiser", user.username, "--revoke")
    assert post(user, **TERMS).status_code == 403


@pytest.mark.parametrize(
    ("terms", "field", "words"),
    [
        ({"starts_at": "2027-01-15T07:59:00Z"}, "starts_at", "passed"),
        ({"starts_at": "0001-01-01T00:00:00+09:00"}, "starts_at", "passed"),
        ({"starts_at": "9999-12-31T23:59:59-09:00"}, "starts_at", "two years"),
        ({"starts_at": "2027-02-30T19:00:00Z"}, "starts_at", "like 2027"),
        ({"starts_at": 5}, "starts_at", "like 2027"),
        ({"starts_at": "2027-03-28T02:30", "time_zone": "Europe/Stockholm"}, "starts_at", "exist"),
        ({"time_zone": "Europe/Narnia"}, "time_zone", "no such time zone"),
        ({"table_size": 7}, "table_size", "tables of 2 to 6"),
        ({"table_size": 2, "game": "fuji_flush"}, "table_size", "tables of 3 to 8"),
        ({"rounds": 0}, "rounds", "from 1 to 30"),
        ({"rounds": True}, "rounds", "integer"),
        ({"break_seconds": -1}, "break_seconds", "from 0"),
        ({"format": "knockout", "advance": 4}, "advance", "Fewer"),
        ({"rated": True}, "pace", "clock"),
        ({"options": {"limit": 7}}, "options", "limit"),
        ({"name": "x" * 81}, "name", "80"),
        ({"name": "a\u202eb"}, "name", "printable"),
        ({"min_rating": 10**30}, "min_rating", "4000"),
    ],
)
def test_bad_terms_get_a_message_that_names_the_cause(event, terms, field, words):
    answer = post(new_organiser(), **TERMS | terms)
    assert answer.status_code == 400
    assert words in answer.json()["fields"][field][0]


def test_the_list_is_paged_and_leaves_out_those_by_link(event, client):
    listed, hidden = {event(0).id, event(0).id}, event(0, private=True)
    first = client.get(ROUTE, {"limit": 1, "status": "scheduled"}).json()
    second = client.get(first["next"]).json()
    assert {one["id"] for one in first["results"] + second["results"]} == listed
    assert second["next"] is None
    assert client.get(f"{ROUTE}{hidden.id}/").status_code == 200
    assert client.get(f"{ROUTE}no%00such/").status_code == 404


def test_joining_twice_is_one_entry_and_a_limit_holds(event):
    cup, late = event(2, max_players=2), new_user()
    assert post(cup.users[0], f"{cup.id}/join/").status_code == 200
    assert post(late, f"{cup.id}/join/").json()["code"] == "tournament_full"
    assert len(post(cup.users[0], f"{cup.id}/withdraw/").json()["entries"]) == 1
    assert post(late, f"{cup.id}/join/").status_code == 200


def test_a_rated_tournament_takes_no_guests_and_a_range_holds(event):
    guest = new_user(guest=True)
    assert post(guest, f"{event(0).id}/join/").status_code == 200
    assert post(guest, f"{event(0, rated=True).id}/join/").json()["code"] == "not_verified"
    assert post(guest, f"{event(0, min_rating=1600).id}/join/").json()["code"] == "out_of_range"


def test_only_its_own_organiser_runs_a_tournament(event):
    cup = event().start().decide()
    entry = cup.entry_of(cup.users[0]).pk
    body = {"places": [1, 2, 3, 4], "reason": "A reason", "seconds": 5}
    routes = [f"tables/{cup.tables[0].id}/correct", "extend", "start", "end-series"]
    for route in [*routes, f"entries/{entry}/check-in", f"entries/{entry}/remove", "cancel"]:
        for other in (cup.users[0], new_organiser()):
            assert post(other, f"{cup.id}/{route}/", **body).status_code == 403
        assert post(cup.organiser, f"{cup.id}/{route}/", **body).status_code == 200, route


def test_a_correction_needs_every_place_and_a_reason(event):
    cup = event().start().decide()
    route = f"{cup.id}/tables/{cup.tables[0].id}/correct/"
    assert "places" in post(cup.organiser, route, places=[1, 2], reason="Why").json()["fields"]
    no_first = post(cup.organiser, route, places=[3, 3, 2, 4], reason="Why")
    assert "place 1" in no_first.json()["fields"]["places"][0]
    assert "reason" in post(cup.organiser, route, places=[1, 2, 3, 4], reason=" ").json()["fields"]
