import pytest
from django.db import transaction

from games.engine.records import read_record
from games.matches.demo import play_demo
from games.matches.models import FinishedMatch


@pytest.fixture
def match(db, settings):
    settings.GAMES_OFF = ["fox", "svalta_rav"]
    with transaction.atomic():
        list(play_demo(1))
    return FinishedMatch.objects.get()


def states(client, match, query):
    return client.get(f"/api/v1/matches/{match.pk}/states/?{query}")


def test_a_seat_is_shown_what_it_saw(match, client):
    saw = [position.view(1) for position in read_record(match.record).positions()]
    assert [state["view"] for state in states(client, match, "seat=1").json()["results"]] == saw


def test_with_all_cards_open_none_is_hidden(match, client):
    assert "?" not in states(client, match, "seat=open").text
    assert "?" in states(client, match, "seat=0").text


def test_the_pages_of_states_follow_each_other(match, client, monkeypatch):
    monkeypatch.setattr("games.matches.api.routes._STATES_AT_A_TIME", 7)
    seqs, url = [], f"/api/v1/matches/{match.pk}/states/"
    while url:
        page = client.get(url).json()
        seqs, url = seqs + [state["seq"] for state in page["results"]], page["next"]
    assert seqs == list(range(len(match.record["moves"]) + 1))


def test_a_bad_query_is_refused_by_the_api_and_forgiven_by_the_page(match, client):
    assert list(states(client, match, "seat=9").json()["fields"]) == ["seat"]
    assert list(states(client, match, "from=-1").json()["fields"]) == ["from"]
    for query in ("seat=9&move=²", "move=" + "9" * 5000):
        assert client.get(f"/matches/{match.pk}/?{query}").context["replay"]["wanted"] == 1


def test_a_running_match_has_no_replay(match, client):
    running = type(match.table).objects.get(status="playing")
    for path in (f"/matches/{running.pk}/", f"/api/v1/matches/{running.pk}/states/"):
        assert client.get(path).status_code == 404
