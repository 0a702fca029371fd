"""Lists, filters and what all public routes have in common."""

import json
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from games.engine.records import read_record
from games.tables.models import Table
from tests.matches.results import beat
from tests.tables.playing import new_user


@pytest.fixture
def users(db):
    return [new_user() for _ in range(3)]


def listed(client, route):
    rows, url = [], f"/api/v1/{route}"
    while url:
        page = client.get(url).json()
        rows, url = rows + page["results"], page["next"]
    return rows


def ids(client, route):
    return [row["id"] for row in listed(client, route)]


@async_to_sync
async def read_lines(response):
    text = b"".join([part async for part in response.streaming_content])
    return [json.loads(line) for line in text.splitlines()]


def test_matches_are_filtered_by_game_player_and_date(users, client, time_machine):
    first, second, third = users
    time_machine.move_to("2027-03-01T12:00:00Z", tick=False)
    old = beat(first, second)
    time_machine.shift(timedelta(days=1))
    other_game = beat(second, third, game="svalta_rav")
    time_machine.shift(timedelta(days=1))
    new = beat(third, first)
    assert ids(client, "matches/?limit=1") == [new, other_game, old]
    assert ids(client, "matches/?game=fox") == [new, old]
    assert ids(client, "matches/?since=2027-03-02&until=2027-03-03") == [other_game]
    assert ids(client, f"matches/?player={second.username}&game=fox") == [old]
    assert ids(client, f"players/{first.username}/matches/?since=2027-03-01T12:00:01Z") == [new]


def test_matches_are_filtered_by_tournament(users, client):
    inside, _ = beat(*users[:2]), beat(*users[:2])
    Table.objects.filter(id=inside).update(tournament="cup")
    assert ids(client, "matches/?tournament=cup") == [inside]
    assert ids(client, f"matches/?tournament=cup&player={users[2].username}") == []


def test_matches_that_end_at_one_moment_are_each_listed_once(users, client, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    played = sorted(beat(*users[:2]) for _ in range(5))
    assert ids(client, "matches/?limit=2") == played
    assert ids(client, f"players/{users[0].username}/matches/?limit=2") == played


@pytest.mark.django_db(transaction=True)
def test_nothing_public_names_an_unlisted_table_or_an_address(client):
    winner, loser = new_user(), new_user()
    winner.email = "private@ravspel.test"
    winner.save()
    public, unlisted = beat(winner, loser), beat(winner, loser, private=True)
    client.force_login(winner)
    own = ["", "matches/", "rating-history/", "head-to-head/"]
    routes = ["matches/", "leaderboards/fox/", "stats/fox/", "lobby/"]
    routes += [f"players/{winner.username}/{route}" for route in own]
    answers = [client.get(f"/api/v1/{route}").json() for route in routes]
    text = json.dumps([answers, read_lines(client.get("/api/v1/records/"))])
    assert (public in text, unlisted in text, "@" in text) == (True, False, False)
    history = listed(client, f"players/{winner.username}/rating-history/?limit=1")
    assert [entry["match"] for entry in history] == [None, public]
    assert history[0]["before"] == history[1]["rating"] == 1520
    assert listed(client, f"players/{loser.username}/head-to-head/?opponent={winner.username}") == [
        {"opponent": winner.username, "ahead": 0, "level": 0, "behind": 1}
    ]


@pytest.mark.django_db(transaction=True)
def test_records_come_one_a_line_with_a_link_to_the_rest(client, settings):
    played = [beat(new_user(), new_user()) for _ in range(3)]
    first = client.get("/api/v1/records/?limit=2", headers={"Accept": "application/x-ndjson"})
    rest = client.get(first["Link"].split(">")[0].removeprefix("<"))
    records = read_lines(first) + read_lines(rest)
    assert ([record["id"] for record in records], "Link" in rest) == (played[::-1], False)
    assert all(read_record(record).seal_fault() is None for record in records)
    assert records[0] == client.get(f"/api/v1/matches/{played[-1]}/record/").json()


def test_too_many_bulk_reads_are_told_when_to_come_back(db, client, settings):
    settings.RATES_PER_MINUTE = settings.RATES_PER_MINUTE | {"bulk": 1}
    client.get("/api/v1/records/")
    answer = client.get("/api/v1/records/")
    assert (answer.status_code, answer.json()["code"]) == (429, "throttled")
    assert 0 < int(answer["Retry-After"]) <= 60


def test_an_unchanged_answer_is_not_sent_again(users, client):
    tag = {"If-None-Match": client.get("/api/v1/matches/")["ETag"]}
    assert client.get("/api/v1/matches/", headers=tag).status_code == 304
    assert client.head("/api/v1/matches/", headers=tag).status_code == 304
    beat(*users[:2])
    assert client.get("/api/v1/matches/", headers=tag).status_code == 200


@pytest.mark.parametrize(
    "route", ["matches/", "matches/{}/", "matches/{}/record/", "records/", "results.csv", "lobby/"]
)
def test_head_has_the_headers_of_get(users, client, route):
    path = "/api/v1/" + route.format(beat(*users[:2]))
    got, head = client.get(path), client.head(path)
    assert (head.status_code, dict(head.headers)) == (200, dict(got.headers))


def test_head_does_nothing_where_a_path_has_several_methods(users, client):
    assert client.head("/api/v1/invitations/").status_code == 401
    client.force_login(users[0])
    assert client.head("/api/v1/invitations/").status_code == 200
    assert client.head("/api/v1/account/bot/").status_code == 405


def test_other_sites_may_read_but_not_as_the_visitor(db, client):
    origin = {"Origin": "https://other.test"}
    answer = client.get("/api/v1/stats/fox/", headers=origin)
    assert answer["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in answer
    asked = client.options(
        "/api/v1/tables/", headers=origin | {"Access-Control-Request-Method": "POST"}
    )
    assert asked["Access-Control-Allow-Methods"] == "GET, HEAD"
    assert "Access-Control-Allow-Origin" not in client.get("/settings/", headers=origin)


@pytest.mark.parametrize(
    ("route", "field"),
    [
        ("matches/?game=chess", "game"),
        ("matches/?since=yesterday", "since"),
        ("matches/?until=0001-01-01T00:00:00%2B23:00", "until"),
        ("records/?player=%00", "player"),
        ("leaderboards/fox/?limit=0", "limit"),
    ],
)
def test_a_bad_query_is_refused_by_its_field(db, client, route, field):
    answer = client.get(f"/api/v1/{route}")
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])


def test_the_queries_of_a_list_do_not_grow_with_its_rows(users, client, count_queries):
    own = ("matches", "rating-history", "head-to-head")
    paths = ["/api/v1/matches/", *(f"/api/v1/players/{users[0].username}/{one}/" for one in own)]
    beat(*users[:2])
    few = [count_queries(client, path) for path in paths]
    for _ in range(5):
        beat(users[0], new_user())
    assert [count_queries(client, path) for path in paths] == few
