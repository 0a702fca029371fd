"""The lobby's lists, and the form for a new table."""

import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.blocking import block
from accounts.models import User
from games.lobby.listing import online_users, read_lists_version, store_visits
from games.lobby.live.notices import read_notices
from games.lobby.models import Seek
from games.tables import rematches, seating
from games.tables.leaving import resign
from games.tables.models import Server, Table

TERMS = {"private": "no", "seats": "3", "pace": "normal"}


def public_table(user, game="fox", **terms):
    return seating.create_table(user, game, 3, **{"private": False, "pace": "normal"} | terms)


def come_online(users):
    server = Server.objects.create(id=uuid.uuid4(), seen_at=timezone.now())
    store_visits(server.id, {user.pk for user in users})
    return server


def listed(client, query=""):
    context = client.get(f"/lobby/{query}").context
    return [[row["id"] for row in context[name]["rows"]] for name in ("open", "playing")]


def test_public_tables_are_listed_by_status_and_game_and_others_never(people, client):
    [ada] = people("Ada")
    fox, fuji = public_table(ada), public_table(ada, "fuji_flush")
    playing = public_table(ada, bots=["easy", "easy"])
    public_table(ada, private=True)
    public_table(ada, private=True, bots=["easy", "easy"])
    seating.leave_table(public_table(ada).id, ada)
    assert listed(client) == [[fox.id, fuji.id], [playing.id]]
    assert listed(client, "?game=fuji_flush") == [[fuji.id], []]
    for query, tables in [("", [fox, fuji]), ("?status=playing&game=fox", [playing])]:
        rows = client.get(f"/api/v1/lobby/{query}").json()["results"]
        assert [row["id"] for row in rows] == [table.id for table in tables]
    assert User.objects.count() == 1


def test_bad_queries_get_a_clear_answer(db, client):
    assert client.get("/lobby/?game=chess").status_code == 404
    assert client.get("/lobby/?open=x&playing=-1&online=99999999999999999999").status_code == 200
    assert list(client.get("/api/v1/lobby/?status=closed").json()["fields"]) == ["status"]
    for cursor in ("x", "cD14", "cD0lMDA="):
        assert client.get(f"/api/v1/lobby/?cursor={cursor}").status_code == 404


def test_a_deserted_table_is_not_listed_until_its_host_is_back(people, client, clock):
    [ada] = people("Ada")
    table = public_table(ada)
    clock.shift(601)
    assert listed(client) == [[], []]
    come_online([ada])
    assert listed(client) == [[table.id], []]


def test_a_rematch_is_listed_only_once_it_has_started(people, client):
    ada, bo = people("Ada", "Bo")
    played = seating.seat_together([ada, bo], "fox", pace="normal", rated=True)
    resign(played.id, bo)
    rematch = rematches.join_rematch(played.id, ada)
    assert listed(client) == [[], []]
    rematches.join_rematch(played.id, bo)
    assert listed(client) == [[], [rematch.id]]


def test_a_table_of_bots_alone_is_there_to_watch(db, client):
    table = seating.seat_together([], "fox", bots=["easy"] * 2, pace="normal", rated=False)
    assert listed(client) == [[], [table.id]]


def test_a_block_hides_each_one_s_tables_from_the_other(people, browser_of):
    ada, bo, cy = people("Ada", "Bo", "Cy")
    tables = [public_table(user).id for user in (ada, bo)]
    block(ada, bo)
    seen = [listed(browser_of(user))[0] for user in (ada, bo, cy)]
    assert seen == [tables[:1], tables[1:], tables]


def test_lists_are_paged_and_their_queries_do_not_grow(people, browser_of, clock):
    viewer = browser_of(*people("Viewer"))
    users = []

    def queries_after_adding(count):
        new = people(*(f"Player{len(users) + number}" for number in range(count)))
        users.extend(new)
        come_online(new)
        for user in new:
            public_table(user)
            public_table(user, bots=["easy", "easy"])
        viewer.get("/lobby/")
        with CaptureQueriesContext(connection) as queries:
            for address in ("/lobby/", "/api/v1/lobby/"):
                assert viewer.get(address).status_code == 200
            read_notices([user.pk for user in users])
        return len(queries)

    assert queries_after_adding(1) == queries_after_adding(51)
    assert [len(rows) for rows in listed(viewer, "?open=5")] == [4, 12]
    assert len(viewer.get("/lobby/?online=2").context["online"]) == 12
    first = viewer.get("/api/v1/lobby/").json()
    second = viewer.get(first["next"]).json()
    assert len({row["id"] for row in first["results"] + second["results"]}) == 52
    assert second["next"] is None


def test_those_on_a_dead_server_are_not_online(people, clock):
    ada, bo = people("Ada", "Bo")
    come_online([ada, bo])
    clock.shift(11)
    server = come_online([ada, bo])
    store_visits(server.id, {bo.pk})
    assert list(online_users()) == [bo]


def test_the_mark_changes_with_everything_that_is_listed(people):
    ada, bo = people("Ada", "Bo")
    marks = [read_lists_version()]
    table = public_table(ada)
    for change in (
        lambda: None,
        lambda: seating.join_table(table.id, bo),
        lambda: seating.change_table(table.id, ada, pace="blitz"),
        lambda: come_online([bo]),
        lambda: seating.add_bot(table.id, ada, "easy"),
    ):
        change()
        assert read_lists_version() not in marks
        marks.append(read_lists_version())


def test_the_form_makes_the_table_that_was_asked_for(people, browser_of):
    terms = TERMS | {"rated": "on", "min_rating": "1400", "pace": "blitz"}
    host = browser_of(*people("Ada"))
    answer = host.post("/lobby/new/svalta_rav/", terms)
    table = Table.objects.get(game="svalta_rav", size=3, pace="blitz", private=False, rated=True)
    assert (answer.url, table.min_rating, table.max_rating) == (f"/t/{table.id}/", 1400, None)
    room = host.get(answer.url).text
    assert ("<b>Rated</b>" in room, "Rating from 1400" in room) == (True, True)
    assert 'name="bot"' not in room


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"seats": "7"}, "seats"),
        ({"private": "maybe"}, "private"),
        ({"pace": "instant"}, "pace"),
        ({"pace": "relaxed", "rated": "on"}, "pace"),
        ({"rated": "on"}, "rated"),
        ({"min_rating": "high"}, "min_rating"),
        ({"min_rating": "4001"}, "min_rating"),
        ({"min_rating": "1700"}, "max_rating"),
    ],
)
def test_bad_terms_are_answered_beside_their_field_and_kept(db, client, typed, field):
    terms = TERMS | {"max_rating": "1600"} | typed
    answer = client.post("/lobby/new/fox/", terms)
    assert list(answer.context["form"].errors) == [field]
    assert 'value="1600"' in answer.text
    assert not Table.objects.exists()


def test_one_tap_makes_a_stranger_a_guest_who_seeks(db, client):
    assert client.post("/lobby/quick-match/", {"game": "chess"}).status_code == 404
    assert client.post("/lobby/quick-match/", {"game": "fox"}).url == "/lobby/"
    assert Seek.objects.get(game="fox", rated=False).user.is_guest


def test_nobody_is_offered_a_seat_that_they_cannot_take(people, browser_of, client):
    ada, bo = people("Ada", "Bo")
    rated, ranged = public_table(ada, rated=True), public_table(ada, min_rating=1600)
    for visitor, joinable in [(client, []), (browser_of(bo), [rated])]:
        for table in (rated, ranged):
            for page in ("/lobby/", f"/t/{table.id}/"):
                assert (f"/t/{table.id}/join/" in visitor.get(page).text) == (table in joinable)
    assert "Rated play needs an account" in client.get(f"/t/{rated.id}/").text
    assert "Your rating is outside" in browser_of(bo).get(f"/t/{ranged.id}/").text


def test_a_rated_room_offers_only_settings_that_can_be_saved(people, browser_of):
    [ada] = people("Ada")
    table, host = public_table(ada, rated=True), browser_of(ada)
    form = host.get(f"/t/{table.id}/").context["settings_form"]
    assert (list(form.fields), len(form.fields["pace"].choices)) == (["size", "pace"], 2)
    host.post(f"/t/{table.id}/settings/", {"size": "4", "pace": "blitz"})
    assert Table.objects.values_list("size", "pace").get() == (4, "blitz")


def test_another_games_form_keeps_the_choices_that_it_has_too(db, client):
    form = client.get("/lobby/new/fuji_flush/", {"pace": "blitz", "seats": "2"}).context["form"]
    assert (form["pace"].value(), form["seats"].value()) == ("blitz", 4)
