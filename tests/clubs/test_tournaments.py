"""A club's leaders hold its tournaments, online or with real cards, and their tables count."""

from datetime import timedelta

import pytest
from django.utils import timezone

from clubs.joining import claim_member
from clubs.leading import make_member_link, remove_member
from games.matches.voiding import restore_match, void_match
from tests.access.rules import HTTP
from tests.access.test_routes import ask_by_rule
from tests.clubs.family import Family
from tests.moderation.cast import account, browser_of, guest
from tests.tournaments.events import Event
from tests.tournaments.test_live_part import push, watcher
from tournaments.entering import join_tournament
from tournaments.models import Tournament
from tournaments.organising import start_now


def make(user, **terms):
    starts_at = (timezone.now() + timedelta(hours=2)).isoformat()
    body = {"name": "Cup", "game": "svalta_rav", "starts_at": starts_at, "rounds": 1} | terms
    return browser_of(user).post("/api/v1/tournaments/", body, "application/json")


@pytest.fixture
def hold(family, asa, bo, time_machine):
    """Starts a tournament of the club for Åsa and Bo."""

    def start(**terms):
        cup = Event.__new__(Event)
        cup.id = make(asa, club=family.id, **terms).json()["id"]
        cup.clock, cup.organiser, cup.users = time_machine, asa, [asa, bo]
        for user in cup.users:
            join_tournament(cup.id, user)
        start_now(cup.id, asa)
        return cup

    return start


def by_name(cup, **values):
    return [values[name] for name in cup.told["rounds"][-1]["tables"][0]["players"]]


def test_only_a_leader_makes_one_and_every_leader_runs_it(family, asa):
    cia = account("Cia", is_organiser=True)
    member = family.add(cia)
    assert make(asa).status_code == make(cia, club=family.id).status_code == 403
    made = make(asa, club=family.id, private=False).json()
    assert (made["club"], made["private"]) == (family.id, True)
    desk = f"/tournaments/{made['id']}/desk/"
    assert browser_of(cia).get(desk).status_code == 403
    family.post(f"members/{member.pk}/", action="promote")
    assert browser_of(cia).get(desk).status_code == 200
    assert f"/tournaments/{made['id']}/" in family.page().text
    family.post("settings/", delete="")
    assert Tournament.objects.get().status == "cancelled"


def test_no_route_and_no_socket_shows_it_to_an_outsider(hold, bo):
    cup, outsider = hold(real_cards=True), account("Utanför", is_organiser=True)
    values = {"tournament_id": cup.id, "entry_id": 1, "heat": "1x1", "game_key": "fox"}
    routes = [route for route in HTTP if "tournament_id>" in route]
    assert len(routes) > 30
    for route in routes:
        for method in HTTP[route].methods:
            answer = ask_by_rule(outsider, method, route, values)
            assert answer.status_code == 404, route
            assert "Åsa" not in answer.text
    assert [bool(html) for html in push(cup, watcher(outsider), watcher(), watcher(bo))] == [
        False,
        False,
        True,
    ]


def test_its_tables_count_once_and_follow_corrections_and_voiding(hold, family):
    cup = hold().decide()
    assert family.table() == [("Åsa", 1, 1, 1), ("Bo", 0, 1, 0)]
    [table] = cup.tables
    void_match(table.id)
    assert family.table() == []
    cup.post(f"tables/{table.id}/correct", places=by_name(cup, Åsa=2, Bo=1), reason="Fel")
    for change in (restore_match, void_match):
        assert family.table() == [("Bo", 1, 1, 1), ("Åsa", 0, 1, 0)]
        change(table.id)
    assert family.table() == [("Bo", 1, 1, 1), ("Åsa", 0, 1, 0)]
    assert {row["username"]: row["points"] for row in cup.told["standings"]} == {"Bo": 1, "Åsa": 0}


def test_with_real_cards_each_table_sends_its_result_and_the_site_pairs(hold, family, asa, bo):
    cup = hold(real_cards=True, rounds=2, options={"max_rounds": 1})
    assert "You play at table 1." in cup.page(bo)
    asked = browser_of(bo).get(f"/pad/?tournament={cup.id}&table=1x1").context["given"]["asked"]
    assert (asked["options"]["max_rounds"], sorted(asked["names"])) == (1, ["Bo", "Åsa"])

    def send(user, **left):
        rounds = [{"cards_left": by_name(cup, **left)}]
        return cup.post("tables/1x1/result", user, rounds=rounds).status_code

    family.add(onlooker := account("Cia"))
    assert send(onlooker, Åsa=0, Bo=3) == 403
    assert send(bo, Åsa=0, Bo=99) == 400
    assert send(bo, Åsa=3, Bo=0) == send(bo, Åsa=3, Bo=0) == 200
    assert send(bo, Åsa=9, Bo=0) == 409
    assert (cup.now.in_break, family.table()[0]) == (True, ("Bo", 1, 1, 1))
    assert send(asa, Åsa=0, Bo=3) == 200
    assert len(cup.told["rounds"][0]["tables"][0]["corrections"]) == 1

    cup.skip(60)
    assert "Give places" in cup.page(asa, "desk/")
    cup.post("tables/2x1/correct", places=by_name(cup, Åsa=1, Bo=2), reason="Ingen telefon")
    assert (cup.now.status, cup.entry_of(asa).place) == ("finished", 1)
    assert family.table() == [("Åsa", 2, 2, 2), ("Bo", 0, 2, 0)]


def test_real_cards_are_never_rated_and_can_be_called_off(hold, family, asa):
    assert "rated" in make(asa, club=family.id, real_cards=True, rated=True).json()["fields"]
    cup = hold(real_cards=True)
    assert cup.post("cancel").json()["status"] == "cancelled"


def test_the_organiser_sends_the_same_rounds_to_take_back_the_places_given(hold, family, asa, bo):
    cup = hold(real_cards=True, options={"max_rounds": 1})
    sent = {"rounds": [{"cards_left": by_name(cup, Åsa=0, Bo=3)}], "version": "a"}
    cup.post("tables/1x1/result", asa, replaces=[""], **sent)
    cup.post("tables/1x1/correct", places=by_name(cup, Åsa=2, Bo=1), reason="Fel")
    assert cup.post("tables/1x1/result", asa, replaces=[""], **sent).status_code == 409
    assert cup.post("tables/1x1/result", bo, **sent).status_code == 409
    assert family.table()[0][0] == "Bo"

    pad, page = f"/pad/?tournament={cup.id}&table=1x1", cup.page(asa, "correct/1x1/")
    assert (pad.replace("&", "&amp;") in page, "Replay" in page) == (True, False)
    asked = browser_of(asa).get(pad).context["given"]["asked"]
    assert asked["savedRounds"] == ""
    cup.post("tables/1x1/result", asa, replaces=asked["versions"], **sent)
    assert family.table()[0][0] == "Åsa"
    assert cup.now.held_at == timezone.now() < cup.now.starts_at


@pytest.mark.parametrize("form", ["swiss", "knockout"])
def test_a_leader_enters_members_with_no_device(
    family, asa, bo, form, django_capture_on_commit_callbacks
):
    terms = {"real_cards": True, "format": form, "options": {"max_rounds": 1}}
    cup = Event.__new__(Event)
    cup.id, cup.organiser = make(asa, club=family.id, **terms).json()["id"], asa
    route, farmor, farfar = f"entrants/{cup.id}/", family.members[2], family.add("Farfar").pk
    assert route in cup.page(asa, "desk/")
    assert family.post(route, bo, member=farmor).status_code == 403
    for member in (farmor, farmor, farfar, family.members[1]):
        family.post(route, member=member)
    family.post(route, member=farfar, withdraw="yes")
    assert [entry["username"] for entry in cup.told["entries"]] == ["Farmor"]
    family.post(route, member=(morfar := family.add("Morfar").pk))
    assert len(cup.told["entries"]) == 2
    remove_member(family.id, asa, morfar)
    assert [entry["username"] for entry in cup.told["entries"]] == ["Farmor"]
    address = f"/api/v1/tournaments/{cup.id}/"
    online = browser_of(asa).patch(address, {"real_cards": False}, "application/json")
    assert "no device" in online.json()["fields"]["real_cards"][0]

    family.post(route, member=farfar)
    join_tournament(cup.id, bo)
    start_now(cup.id, asa)
    with django_capture_on_commit_callbacks(execute=True):
        claim_member(make_member_link(family.id, asa, farfar)[1], phone := guest("Farfar"))
    rounds = [{"cards_left": by_name(cup, Farmor=0, Farfar=2, Bo=3)}]
    assert cup.post("tables/1x1/result", phone, rounds=rounds).status_code == 200
    assert family.table() == [("Farmor", 1, 1, 1), ("Farfar", 0.5, 1, 0), ("Bo", 0, 1, 0)]
    for page in ("", "desk/", "projector/", "results.csv"):
        assert "Farmor" in cup.page(asa, page)


def test_real_cards_drop_the_forms_choices_that_apply_online(family, asa):
    typed = {"name": "Cup", "starts_at": "2027-03-01T19:00", "time_zone": "UTC", "repeat": "once"}
    typed |= {"format": "swiss", "table_size": 4, "club": family.id, "real_cards": "on"}
    typed |= {"pace": "blitz", "rated": "on", "cap_minutes": 30, "min_rating": 1600}
    typed |= {"check_in_minutes": 0, "rounds": 1, "break_minutes": 1}
    typed |= {"option_limit": 100, "option_max_rounds": 100, "option_memory_aid": "on"}
    assert browser_of(asa).post("/tournaments/new/fox/", typed).status_code == 302
    cup = Tournament.objects.get()
    assert (cup.pace, cup.rated, cup.cap_minutes, cup.min_rating) == ("normal", False, None, None)
    assert not cup.options["memory_aid"]


def test_a_rescued_guest_goes_on_at_their_table_in_the_tournament(hold, family, asa, bo):
    [table] = hold().tables
    claim_member(make_member_link(family.id, asa, family.members[1])[1], phone := guest("Mobil"))
    assert {(seat.user, seat.name) for seat in table.seats.all()} == {(asa, "Åsa"), (phone, "Bo")}


def test_a_program_enters_and_withdraws_a_member_with_no_device(family, asa, bo):
    cup, online = (make(asa, club=family.id, real_cards=one).json()["id"] for one in (True, False))
    _, with_device, farmor = family.members

    def call(method, event=cup, member=farmor, by=asa):
        return family.call(method, f"entrants/{event}/{member}/", by).status_code

    def entered():
        entries = browser_of(asa).get(f"/api/v1/tournaments/{cup}/").json()["entries"]
        return [entry["username"] for entry in entries]

    elsewhere = make(asa, club=Family(asa).id, real_cards=True).json()["id"]
    refused = [call("post", by=bo), call("post", member=with_device), call("post", elsewhere)]
    assert (refused, call("post", online), entered()) == ([403, 404, 404], 409, [])
    assert (call("post"), call("post"), entered()) == (204, 204, ["Farmor"])
    assert (call("delete"), entered()) == (204, [])
