"""Results and rounds as CSV."""

import csv
import json
from datetime import timedelta
from io import StringIO
from itertools import pairwise

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from games.engine import GAMES
from games.engine.records import read_record
from games.matches.finalizing import finalize_match
from games.matches.models import FinishedMatch
from games.matches.voiding import void_match
from tests.matches.results import beat
from tests.moderation.cast import account
from tests.tables.conftest import evening  # noqa: F401
from tests.tables.playing import new_user

pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def rows_of(response):
    text = b"".join([part async for part in response.streaming_content]).decode()
    return list(csv.DictReader(StringIO(text)))


def test_results_have_a_row_for_each_seat(client, time_machine):
    time_machine.move_to("2027-03-01T12:00:00Z", tick=False)
    match_id = beat(account("Åsa"), account("Bo"))
    void_match(match_id)
    answer = client.get("/api/v1/results.csv", headers={"Accept": "text/csv"})
    assert answer["Content-Type"] == "text/csv; charset=utf-8"
    moment = "2027-03-01T12:00:00.000Z"
    assert [",".join(row.values()) for row in rows_of(answer)] == [
        f"{match_id},fox,{moment},{moment},2,true,true,false,resigned,{own}"
        for own in (
            "0,Åsa,account,false,0,1,false,1500.0,20.0",
            "1,Bo,account,false,0,2,true,1500.0,-20.0",
        )
    ]


def test_rounds_have_a_row_for_each_seat_and_round(client, evening):  # noqa: F811
    game = evening(options={"max_rounds": 2}, pace="normal", private=False)
    for _ in range(2):
        game.get_ready()
        game.move(game.turn, "fox")
        game.wait(12.1)
    finalize_match(game.id)
    first, second = game.state.match.position.scores
    totals = game.state.match.position.totals
    rows = rows_of(client.get("/api/v1/rounds.csv"))
    assert [[int(row[key]) for key in ("round", "seat", "score", "total")] for row in rows] == [
        *([1, seat, first[seat], first[seat]] for seat in (0, 1)),
        *([2, seat, second[seat], totals[seat]] for seat in (0, 1)),
    ]
    FinishedMatch.objects.update(private=True)
    assert rows_of(client.get("/api/v1/rounds.csv")) == []


def test_the_rounds_of_every_game_are_those_of_its_record(demo):
    def text_at(route):
        return httpx.get(f"{demo.url}/api/v1/{route}?until={until}", trust_env=False).text

    until = (timezone.now() - timedelta(hours=1)).strftime("%Y-%m-%dT%H:%MZ")
    expected = []
    for record in map(json.loads, text_at("records/").splitlines()):
        for before, after in pairwise(one.position for one in read_record(record).positions()):
            if len(after.scores) > len(before.scores):
                seats = zip(after.scores[-1], after.totals, strict=True)
                expected += [(record["id"], score, total) for score, total in seats]
    rows = list(csv.DictReader(StringIO(text_at("rounds.csv"))))
    assert [(row["match"], int(row["score"]), int(row["total"])) for row in rows] == expected
    assert {row["game"] for row in rows} == set(GAMES)


def test_the_filters_and_pages_are_those_of_the_matches(client):
    user = new_user()
    old, new = (beat(user, new_user()) for _ in range(2))
    beat(user, new_user(), private=True)
    beat(user, new_user(), game="svalta_rav")
    beat(new_user(), new_user())
    first = client.get(f"/api/v1/results.csv?game=fox&player={user.username}&limit=1")
    rest = client.get(first["Link"].split(">")[0].removeprefix("<"))
    assert [row["match"] for row in rows_of(first) + rows_of(rest)] == [new, new, old, old]
    assert "Link" not in rest
    refused = client.get("/api/v1/rounds.csv?game=chess")
    assert (refused.status_code, list(refused.json()["fields"])) == (400, ["game"])


def test_a_name_stays_text_in_a_spreadsheet(client):
    beat(account("-1-2"), account("007"))
    rows = rows_of(client.get("/api/v1/results.csv"))
    assert [row["player"] for row in rows] == ["'-1-2", "'007"]


def test_the_files_share_the_limit_of_the_records(client, settings):
    settings.RATES_PER_MINUTE = settings.RATES_PER_MINUTE | {"bulk": 2}
    routes = ["records/", "results.csv", "rounds.csv", "results.csv"]
    assert [client.get(f"/api/v1/{one}").status_code for one in routes] == [200, 200, 429, 429]
