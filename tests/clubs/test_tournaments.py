"""A club's leaders hold its tournaments, online or with real cards, and their tables count."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches.voiding import void_match
from tests.access.rules import HTTP
from tests.access.test_routes import ask_by_rule
from tests.moderation.cast import account, browser_of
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
    assert family.table() == [("Bo", 1, 1, 1), ("Åsa", 0, 1, 0)]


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
