"""Finalizing rated matches, and what profiles show of them."""

import pytest
from django.core.management import call_command

from accounts.deleting import delete_account
from accounts.personal_data import export_all
from games.matches.finalizing import finalize_match
from games.matches.models import Career, FinishedMatch
from games.ratings.models import Rating, RatingChange
from games.tables import seating
from games.tables.models import Seat
from tests.matches.results import beat
from tests.tables.playing import Evening, new_user


@pytest.fixture
def users(db):
    return [new_user() for _ in range(3)]


def ratings():
    return {row.user: row.standing for row in Rating.objects.all()}


def test_a_rated_match_changes_ratings_once(users, client):
    match_id = beat(*users[:2])
    finalize_match(match_id)
    assert ratings() == {users[0]: (1520, 1), users[1]: (1480, 1)}
    shown = client.get(f"/api/v1/matches/{match_id}/").json()
    assert (shown["rated"], shown["places"]) == (True, [1, 2])
    assert shown["ratings"] == [{"before": 1500, "change": 20}, {"before": 1500, "change": -20}]


def test_a_failure_in_rating_stores_no_result(users, monkeypatch):
    monkeypatch.setattr(Rating.objects, "bulk_update", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        beat(*users[:2])
    assert not any(model.objects.exists() for model in (FinishedMatch, RatingChange, Career))


def test_a_no_show_leaves_ratings_and_careers_alone(db, time_machine):
    game = Evening(time_machine, rated=True, pace="blitz")
    Seat.objects.update(arrived=False)
    game.wait(60)
    finalize_match(game.id)
    assert not FinishedMatch.objects.get().rated
    assert (Rating.objects.count(), Career.objects.count()) == (0, 0)


def test_rebuilding_gets_the_same_numbers_and_mends_wrong_ones(users, capsys):
    for number in range(25):
        beat(users[number % 3], users[(number + 1 + number // 7 % 2) % 3])
    beat(*users[:2], rated=False)
    right, ledger = ratings(), list(RatingChange.objects.order_by("id").values_list("change"))
    call_command("rebuild_ratings")
    assert capsys.readouterr().out == "Rated matches: 25. Ratings: 3. Changed: 0.\n"
    Rating.objects.filter(user=users[0]).update(rating=3000)
    RatingChange.objects.all().delete()
    call_command("rebuild_ratings")
    assert ratings() == right
    assert list(RatingChange.objects.order_by("id").values_list("change")) == ledger


def test_a_deleted_account_leaves_the_others_history_whole(users, client):
    winner, loser, _ = users
    name, match_id = loser.username, beat(winner, loser)
    assert export_all(loser)["ratings"]["now"] == [{"game": "fox", "rating": 1480, "matches": 1}]
    running = seating.seat_together([winner, loser], "fox", pace="blitz", rated=True)
    delete_account(loser)
    finalize_match(running.id)
    assert ratings()[winner].matches == 2
    for path in (f"/players/{winner.username}/", f"/api/v1/matches/{match_id}/record/"):
        answer = client.get(path)
        assert (answer.status_code, name in answer.text) == (200, False)


def test_an_unlisted_match_shows_only_to_those_who_played_it(users, client):
    match_id, path = beat(*users[:2], private=True), f"/players/{users[0].username}/"
    for viewer, sees in [(None, False), (users[2], False), (users[1], True), (users[0], True)]:
        if viewer:
            client.force_login(viewer)
        answer = client.get(path)
        assert (match_id in answer.text, bool(answer.context["rivalries"])) == (sees, sees)


def test_head_to_head_counts_each_opponent(users, client):
    first, second, third = users
    for pair in [(first, second), (first, second), (second, first), (third, first)]:
        beat(*pair)
    client.force_login(second)
    answer = client.get(f"/players/{first.username}/")
    assert answer.context["rivalries"] == [(second, 2, 0, 1), (third, 0, 0, 1)]
    assert "1 ahead, 0 level, 2 behind" in answer.text


def test_a_profile_tells_how_often_a_call_held(db, time_machine, client):
    game = Evening(time_machine, options={"max_rounds": 1})
    game.get_ready()
    caller = game.turn
    game.move(caller, "fox")
    finalize_match(game.id)
    held = game.state.match.position.reckoning.bonus < 0
    figures = client.get(f"/players/{game.users[caller].username}/").context["figures"]
    assert figures[0] == {"label": "Calls of FOX! that held", "count": held, "out_of": 1}


def test_the_queries_of_a_history_do_not_grow_with_its_rows(users, client, count_queries):
    client.force_login(users[0])
    beat(*users[:2])
    paths = [f"/players/{users[0].username}/", "/matches/"]
    few = [count_queries(client, path) for path in paths]
    for _ in range(21):
        beat(users[0], new_user())
    assert [count_queries(client, path) for path in paths] == few
    assert "Page 2 of 2" in client.get("/matches/?page=2").text
