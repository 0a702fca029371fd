"""What outsiders and moderators see of a club."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from accounts.deleting import delete_account
from accounts.guests import rename_guest
from accounts.personal_data import export_user
from clubs import joining, leading
from games.engine.seal import hash_of
from games.lobby.invitations import invite
from games.matches.finalizing import finalize_match
from games.moderation.models import Entry, Report
from games.moderation.undoing import undo
from games.tables import leaving, seating
from games.tables.models import Table
from games.tables.terms import admit_watcher, find_visible_table
from tests.access.rules import HTTP
from tests.access.test_routes import ask_by_rule
from tests.clubs.test_tournaments import make
from tests.matches.results import beat
from tests.moderation.cast import account, browser_of, guest, said
from tournaments.entering import join_tournament
from tournaments.models import Tournament
from tournaments.organising import cancel_tournament, start_now


def test_a_public_club_shows_its_table_as_text_and_can_be_framed(family):
    family.members.append(family.add("O'Hara").pk)
    family.play(3, 0)
    home = f"/clubs/{family.id}/"
    shown = [home, f"{home}frame/", f"{home}table.csv", f"/api/v1{home}standings/"]
    assert {Client().get(path).status_code for path in shown} == {404}
    family.post("settings/", public="yes")
    page, frame, *_ = answers = [Client().get(path) for path in shown]
    assert all("Hara" in one.text and "Farmor" not in one.text for one in answers)
    assert "O&#x27;Hara" in frame.text
    assert "frame-ancestors *" in frame["Content-Security-Policy"]
    assert ("X-Frame-Options" in frame, "X-Frame-Options" in page) == (False, True)
    assert family.invite not in page.text
    assert Client().get(f"/api/v1{home}").status_code == 404


def test_the_frame_says_which_season_and_game_it_shows(family):
    family.play(0, 1)
    family.post("settings/", public="yes")

    def words(query):
        page = Client().get(f"/clubs/{family.id}/frame/?{query}").text
        return " ".join(strip_tags(page).split())

    assert "Rävarna 1 January 2027 – 31 December 2027 Place" in words("language=en")
    assert "Svälta räv · 1 januari 2027 – 31 december 2027" in words("game=svalta_rav&language=sv")
    assert "No match of FOX! has counted in this season." in words("game=fox&language=en")


def test_checking_a_spectators_socket_takes_no_more_queries_than_checking_their_page(family, bo):
    table = seating.create_table(family.leader, "fox", 2, opened_for=family.id)
    with CaptureQueriesContext(connection) as for_page:
        find_visible_table(table.id, bo)
    with CaptureQueriesContext(connection) as for_socket:
        assert admit_watcher(table.id, bo)
    assert len(for_socket) == len(for_page)


def test_a_reported_club_can_be_taken_down_and_put_back(family, asa, bo):
    family.play(0, 1)
    vera = account("Vera", is_staff=True)
    assert family.page("take-down/", vera).status_code == 404
    family.post("report/", bo, ground="name")
    report = Report.objects.get()
    assert (report.case.subject, report.kind) == (asa, "club")
    assert "Rävarna" in browser_of(vera).get(f"/moderation/cases/{report.case_id}/").text
    assert "Farmor" in family.page("take-down/", vera).text

    family.post("take-down/", vera, reason="Olämpligt namn")
    assert family.page().status_code == Client().get(f"/clubs/join/{family.invite}/").status_code
    assert family.page().status_code == 404
    assert "Club taken down" in browser_of(asa).get("/messages/").text
    undo(vera, Entry.objects.get(action="hide").pk, "Misstag")
    assert family.table() == [("Åsa", 1, 1, 1), ("Bo", 0, 1, 0)]


def test_a_taken_down_club_gives_no_trophy(family, asa, time_machine):
    family.play(0, 1)
    time_machine.shift(timedelta(days=366))
    assert "Rävarna" in browser_of(asa).get("/players/Åsa/").text
    family.post("settings/", public="yes")
    family.post("take-down/", account("Vera", is_staff=True), reason="Olämpligt namn")
    assert "Rävarna" not in browser_of(asa).get("/players/Åsa/").text


def test_the_preview_of_a_link_names_nobody(family):
    _, key = leading.make_member_link(family.id, family.leader, family.members[2])
    for link in (f"/clubs/join/{family.invite}/", f"/clubs/member/{key}/"):
        head = Client().get(link).text.partition("</head>")[0]
        assert "<title>An invitation to a club" in head
        assert not re.search("Rävarna|Farmor", head)


def test_a_guest_who_has_left_keeps_the_name_that_they_played_under(family, bo):
    family.play(1, 0)
    family.post("settings/", public="yes")
    joining.leave_club(family.id, bo)
    rename_guest(bo, "Hemlig")
    assert "Hemlig" not in Client().get(f"/clubs/{family.id}/").text
    assert family.table()[0][0] == "Bo"
    family.add(bo)
    assert family.table()[0][0] == "Hemlig"
    joining.leave_club(family.id, bo)
    delete_account(bo)
    assert family.table()[0][0] not in ("Bo", "Hemlig")


def test_inviting_shows_a_past_opponent_by_the_name_that_they_had(family, asa, bo):
    for one in (bo, passing := guest("Förbi")):
        beat(asa, one, rated=False)
    rename_guest(passing, "Hemlig"), rename_guest(bo, "Bosse")
    table = seating.create_table(asa, "fox", 4)
    offered = browser_of(asa).get(f"/t/{table.id}/invite/").text
    invite(table.id, asa, person=passing.pk)
    invited = browser_of(asa).get(f"/t/{table.id}/invite/").text
    for text in (offered, invited):
        assert set(re.findall("Förbi|Hemlig|Bosse", text)) == {"Förbi", "Bosse"}
    assert export_user(asa)["invitations"][0]["to"] == "Förbi"


def assert_hidden(table, line, *, closed):
    """No route that takes the table's id names a member, and the `closed` ones are 404."""
    values = dict.fromkeys(["table_id", "match_id", "room", "solo", "finished"], table.id)
    values |= {"seat": 0, "number": 0, "move": 1, "line": line.pk, "hash": hash_of(table.secret)}
    routes = [
        one for one in HTTP if re.search("(table|match)_id>", one) and "tournament" not in one
    ]
    assert len(routes) > 30
    assert set(closed) <= set(routes)
    for user in (None, account(f"Utanför{len(closed)}")):
        for route in routes:
            for method in HTTP[route].methods:
                if route.endswith("join/") and table.status == "open":
                    continue
                answer = ask_by_rule(user, method, route, values)
                assert not re.search(r"Åsa|\bBo\b|Rävarna|Hej", answer.text), route
                assert route not in closed or answer.status_code == 404, route


ALWAYS = ["api/v1/tables/<str:table_id>/"]
STARTED = [*ALWAYS, "t/<table_id>/"]
FINISHED = [*STARTED, *(route for route in HTTP if "match_id>" in route)]


def test_the_link_to_a_clubs_table_offers_a_seat_and_shows_nothing_more(family, asa, bo):
    table = seating.create_table(asa, "fox", 3, opened_for=family.id)
    invite(table.id, asa, person=bo.pk)
    page, line = f"/t/{table.id}/", said(table, asa, "Hej")
    assert_hidden(table, line, closed=ALWAYS)
    assert f'<a href="/clubs/{family.id}/"><bdi>Rävarna' in browser_of(bo).get(page).text

    visitor = Client()
    assert "Sit down" in visitor.get(page).text
    assert "Åsa" not in visitor.post(f"{page}join/", {"name": ""}).text
    room = visitor.post(f"{page}join/", {"name": "Gäst"}, follow=True).text
    assert set(re.findall(r"Åsa|\bBo\b|Rävarna", room)) == {"Åsa"}

    seating.start_table(table.id, asa)
    assert_hidden(Table.objects.get(), line, closed=STARTED)
    assert "Rävarna" in browser_of(bo).get(page).text
    leaving.resign(table.id, asa)
    finalize_match(table.id)
    assert_hidden(Table.objects.get(), line, closed=FINISHED)
    readers = [visitor, browser_of(bo), browser_of(account("Vera", is_staff=True))]

    def replays():
        return [one.get(f"/matches/{table.id}/").status_code for one in (*readers, Client())]

    assert replays() == [200, 200, 200, 404]
    family.post("settings/", delete="")
    assert replays() == [200, 404, 200, 404]


def test_the_tables_of_a_clubs_tournament_are_hidden_too(family, asa, bo):
    cup = make(asa, club=family.id).json()["id"]
    join_tournament(cup, asa), join_tournament(cup, bo)
    start_now(cup, asa)
    table = Table.objects.get()
    assert_hidden(table, said(table, asa, "Hej"), closed=STARTED)
    family.add(cia := account("Cia"))
    for page in (f"/t/{table.id}/", f"/tournaments/{cup}/"):
        assert f'href="/clubs/{family.id}/"><bdi>Rävarna' in browser_of(cia).get(page).text


@pytest.mark.parametrize("scope", ["date", "series"])
def test_no_date_of_a_clubs_series_can_be_made_public(family, asa, scope):
    cup = make(asa, club=family.id, repeat="weekly").json()["id"]
    change = {"private": False, "apply_to": scope}
    answer = browser_of(asa).patch(f"/api/v1/tournaments/{cup}/", change, "application/json")
    assert answer.json()["private"]
    cancel_tournament(cup, asa)
    assert list(Tournament.objects.values_list("private", flat=True)) == [True, True]


def test_a_calendar_reads_the_feed_by_a_members_own_address(family, asa, bo):
    cup, other = (make(asa, club=family.id, name="Hemliga").json()["id"] for _ in range(2))
    feed = browser_of(bo).get(f"/tournaments/{cup}/").context["feed"]
    assert "Hemliga" in Client().get(feed).text
    for wrong in (feed.partition("?")[0], feed + "x", feed.replace(cup, other)):
        assert Client().get(wrong).status_code == 404
    joining.leave_club(family.id, bo)
    assert Client().get(feed).status_code == 404


def test_a_clubs_matches_are_not_rated_and_null_is_no_club(family, asa):
    def table(**terms):
        body = {"game": "fox", "seats": 2} | terms
        return browser_of(asa).post("/api/v1/tables/", body, "application/json")

    for refused in (table(club=family.id, rated=True), make(asa, club=family.id, rated=True)):
        assert refused.json()["fields"] == {"rated": ["A club's matches are not rated."]}
    assert not Table.objects.exists()
    assert 'name="rated"' not in browser_of(asa).get(f"/tournaments/new/fox/?club={family.id}").text
    organiser = account("Olle", is_organiser=True)
    for none in (None, ""):
        assert table(club=none).json()["private"] is False
        assert make(organiser, club=none).json()["club"] is None
