"""The REST routes of tables, and the actions behind them."""

from datetime import timedelta

import pytest
from rest_framework.test import APIClient

from accounts.tokens import issue_token
from games.engine import Refusal
from games.tables.models import Table
from games.tables.seat_links import claim_seat, find_seat_link
from tests.tables.playing import new_user

pytestmark = pytest.mark.django_db


class Caller:
    def __init__(self, **kind):
        self.user = new_user(**kind)
        self.client = APIClient(headers={"Authorization": f"Bearer {issue_token(self.user)}"})

    def post(self, route, **body):
        return self.client.post(f"/api/v1/tables/{route}", body, format="json")

    def make(self, **body):
        response = self.post("", **{"game": "fox", "seats": 2} | body)
        assert response.status_code == 201, response.json()
        return response.json()["id"]

    def refusal(self, route, **body):
        response = self.post(route, **body)
        return response.status_code, response.json().get("code")


@pytest.fixture
def host():
    return Caller()


@pytest.fixture
def friend():
    return Caller()


def names(response):
    return [seat["name"] for seat in response.json()["seats"]]


def test_a_table_is_public_at_normal_pace_and_starts_when_full(host, friend, client):
    table = host.make(seats=3, bots=["easy"])
    shown = client.get(f"/api/v1/tables/{table}/").json()
    assert (shown["status"], shown["private"], shown["pace"]) == ("open", False, "normal")
    assert Table.objects.get().secret not in str(shown)
    for _ in range(2):
        joined = friend.post(f"{table}/join/")
        assert (joined.status_code, joined.json()["status"]) == (200, "playing")
    assert names(joined) == [host.user.name, "Mickel", friend.user.name]
    assert Caller().refusal(f"{table}/join/") == (409, "table_full")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"game": "poker"}, "game"),
        ({"seats": 7}, "seats"),
        ({"seats": "2"}, "seats"),
        ({"private": "no"}, "private"),
        ({"options": {"limit": 75}}, "options"),
        ({"options": {"memory_aid": 1}}, "options"),
        ({"options": {"<b>": 1}}, "options"),
        ({"options": []}, "options"),
        ({"bots": ["easy", "easy"]}, "bots"),
        ({"bots": ["run:true"]}, "bots"),
        ({"pace": "fast"}, "pace"),
        ({"rated": True, "pace": "relaxed"}, "pace"),
    ],
)
def test_a_bad_table_is_refused_by_its_field(host, body, field):
    response = host.post("", **{"game": "fox", "seats": 2} | body)
    assert (response.status_code, list(response.json()["fields"])) == (400, [field])
    assert not Table.objects.exists()


@pytest.mark.parametrize("body", ["{", "[]", "null", "[" * 5000, '{"game": "\\ud800"}', "NaN"])
def test_a_body_that_is_no_table_gets_the_same_shape_of_error(host, body):
    response = host.client.post("/api/v1/tables/", body, content_type="application/json")
    assert response.status_code == 400
    assert {"code", "message"} <= response.json().keys()


def test_writing_needs_a_valid_token_and_a_cookie_needs_csrf(host):
    assert APIClient().post("/api/v1/tables/").status_code == 401
    wrong = APIClient(headers={"Authorization": "Bearer rav_wrong"})
    assert wrong.post("/api/v1/tables/").status_code == 401
    browser = APIClient(enforce_csrf_checks=True)
    browser.force_login(host.user)
    assert browser.post("/api/v1/tables/").status_code == 403


def test_unknown_tables_and_routes_are_not_found(host):
    assert host.refusal("nosuch/join/") == host.refusal("%00/join/") == (404, "no_such_table")
    assert host.refusal("nosuch/join") == (404, "not_found")


def test_a_guest_has_five_tables_and_leaving_one_makes_room():
    guest = Caller(guest=True)
    tables = [guest.make(bots=["easy"]) for _ in range(5)]
    assert guest.refusal("", game="fox", seats=2) == (409, "too_many_tables")
    assert Table.objects.count() == 5
    guest.post(f"{tables[0]}/leave/")
    assert guest.make()


def test_making_tables_is_throttled(host, settings):
    settings.RATES_PER_MINUTE = settings.RATES_PER_MINUTE | {"tables": 2}
    host.make(), host.make()
    response = host.post("", game="fox", seats=2)
    assert (response.status_code, response.json()["code"]) == (429, "throttled")
    assert 0 < int(response["Retry-After"]) <= 60


def test_starting_with_those_who_are_here_closes_the_gaps(host, friend):
    table = host.make(seats=5)
    assert host.refusal(f"{table}/start/") == (409, "too_few_players")
    host.post(f"{table}/bots/", level="easy")
    friend.post(f"{table}/join/")
    host.post(f"{table}/seats/1/remove/")
    assert friend.refusal(f"{table}/start/") == (403, "not_host")
    started = host.post(f"{table}/start/").json()
    assert (started["status"], started["size"]) == ("playing", 2)
    assert [seat["seat"] for seat in started["seats"]] == [0, 1]


def test_the_next_person_is_host_when_the_host_leaves_and_an_empty_table_closes(host, friend):
    table = host.make(seats=4, bots=["easy"])
    friend.post(f"{table}/join/")
    assert host.post(f"{table}/leave/").json()["host"] == 2
    assert friend.post(f"{table}/leave/").json()["status"] == "closed"
    assert host.refusal(f"{table}/join/") == (409, "table_closed")


def test_a_removed_player_cannot_sit_down_again(host, friend):
    table = host.make(seats=3)
    friend.post(f"{table}/join/")
    host.post(f"{table}/seats/1/remove/")
    assert friend.refusal(f"{table}/join/") == (403, "removed")


@pytest.mark.parametrize("action", ["pause", "resume", "end", "seats/1/remove", "seats/1/link"])
def test_a_hosts_powers_are_for_the_host_and_among_friends_only(host, friend, action):
    private, public = host.make(private=True), host.make()
    for table in (private, public):
        friend.post(f"{table}/join/")
    assert Caller().refusal(f"{private}/{action}/") == (403, "not_host")
    assert host.refusal(f"{public}/{action}/") == (403, "public_table")
    assert host.post(f"{private}/{action}/").status_code == 200


def test_a_rematch_is_for_the_players_of_a_match_that_is_over(host):
    table = host.make(bots=["easy"], private=True)
    assert host.refusal(f"{table}/rematch/") == (409, "match_not_over")
    host.post(f"{table}/end/")
    assert Caller().refusal(f"{table}/rematch/") == (403, "not_seated")
    assert (
        host.post(f"{table}/rematch/").json()["id"] == host.post(f"{table}/rematch/").json()["id"]
    )


def link_key(caller, table, seat):
    return caller.post(f"{table}/seats/{seat}/link/").json()["url"].split("/")[-2]


def test_a_seat_link_moves_the_seat_its_name_and_the_hosts_role_once():
    host, phone = Caller(guest=True), new_user(guest=True)
    key = link_key(host, host.make(bots=["easy"], private=True), 0)
    table = claim_seat(key, phone)
    assert (table.host, table.seats.get(number=0).name) == (phone, host.user.name)
    assert host.refusal(f"{table.id}/leave/") == (403, "not_seated")
    with pytest.raises(Refusal, match="has been used"):
        claim_seat(key, new_user())


def test_a_seat_link_ends_with_a_newer_one_or_after_an_hour(host, friend, time_machine):
    table = host.make(private=True)
    friend.post(f"{table}/join/")
    assert friend.refusal(f"{table}/seats/0/link/") == (403, "not_host")
    old, new = link_key(friend, table, 1), link_key(host, table, 1)
    with pytest.raises(Refusal, match="already has a seat"):
        claim_seat(new, host.user)
    with pytest.raises(Refusal, match="too old"):
        find_seat_link(old)
    time_machine.move_to(find_seat_link(new).link_expires_at + timedelta(seconds=1))
    with pytest.raises(Refusal, match="too old"):
        find_seat_link(new)


def test_two_guests_of_one_name_are_told_apart():
    one, other = Caller(guest=True), Caller(guest=True)
    for guest in (one, other):
        guest.user.guest_name = "Åsa"
        guest.user.save()
    assert names(other.post(f"{one.make()}/join/")) == ["Åsa", "Åsa (2)"]
