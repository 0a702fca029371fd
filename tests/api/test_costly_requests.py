"""Requests that could cost the server much: a late page of states, and a long list."""

import time

import pytest

from accounts.tokens import issue_token
from games.engine import GAMES, Match
from games.engine.records import read_record
from games.matches.api.states import states_of
from games.matches.finalizing import finalize_match
from games.matches.models import FinishedMatch
from games.tables.runner.demo import play_in_the_past
from games.tables.seating import create_table
from tests.matches.results import beat
from tests.tables.playing import new_user

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", [key for key in GAMES if "max_rounds" in GAMES[key].options])
def test_states_are_played_from_their_rounds_deal_and_are_those_of_a_whole_replay(
    game, monkeypatch
):
    # A full table runs out of stock, and so also shuffles in mid-round.
    bots = ["easy"] * GAMES[game].seats[-1]
    table = create_table(new_user(), game, len(bots), options={"max_rounds": 3}, bots=bots[1:])
    play_in_the_past(table, bots, time.time() - 86400)
    finalize_match(table.id)
    match = FinishedMatch.objects.get()
    moves = match.record["moves"]
    deals = [index for index, move in enumerate(moves) if move["type"] == "deal"]
    assert len(deals) > 1
    whole = {seat: states_of(match, seat, 0, len(moves) + 1) for seat in (0, "open")}
    assert [one["view"] for one in whole[0]] == [
        one.view(0) for one in read_record(match.record).positions()
    ]
    played, play = [], Match.play
    monkeypatch.setattr(Match, "play", lambda *given: played.append(given[0].seq) or play(*given))
    for first in [deal + step for deal in deals[1:] for step in (0, 1, 2)] + [len(moves) + 1]:
        for seat, states in whole.items():
            played.clear()
            assert states_of(match, seat, first, 4) == states[first : first + 4]
            assert played[0] == max(deal for deal in deals if deal < first)


def test_states_are_limited_by_address_and_in_ipv6_by_network(client, settings):
    settings.RATES_PER_MINUTE = settings.RATES_PER_MINUTE | {"states": 1}
    url = f"/api/v1/matches/{beat(new_user(), new_user())}/states/"
    expected = {
        "192.0.2.1": 200,
        "::ffff:192.0.2.1": 429,
        "::ffff:192.0.2.2": 200,
        "2001:db8:0:1::1": 200,
        "2001:db8:0:1::2": 429,
        "2001:db8:0:2::1": 200,
    }
    assert {one: client.get(url, REMOTE_ADDR=one).status_code for one in expected} == expected


def test_a_long_list_is_refused_once_and_not_item_by_item(client):
    token = {"Authorization": f"Bearer {issue_token(new_user())}"}
    table = {"game": "fox", "seats": 2, "bots": [0] * 20_000}
    answer = client.post("/api/v1/tables/", table, "application/json", headers=token)
    assert answer.status_code == 400
    assert answer.json()["fields"] == {"bots": ["A list here can have at most 8 items."]}


def test_every_list_that_a_route_takes_has_a_longest_length(client):
    document = client.get("/api/v1/schema/").json()

    def lists_in(part):
        if isinstance(part, dict):
            if "$ref" in part:
                part = document["components"]["schemas"][part["$ref"].rpartition("/")[2]]
            if part.get("type") == "array":
                yield part
            part = list(part.values())
        for inner in part if isinstance(part, list) else ():
            yield from lists_in(inner)

    operations = [one for path in document["paths"].values() for one in path.values()]
    taken = list(lists_in([[one.get("requestBody"), one.get("parameters")] for one in operations]))
    assert taken
    assert [one for one in taken if "maxItems" not in one] == []
