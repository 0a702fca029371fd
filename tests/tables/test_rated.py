"""Rated tables, rating ranges, resigning and no-shows."""

import pytest

from games.engine import Refusal
from games.matches.finalizing import finalize_match
from games.moderation.fair_play.histories import departures_of
from games.ratings.models import Rating
from games.tables import hosting, leaving, rematches, seating
from games.tables.models import Seat, Status, Table
from games.tables.seat_links import make_seat_link
from tests.tables.playing import new_user

RATED = {"rated": True, "pace": "blitz"}


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"pace": "relaxed"}, "pace"),
        ({"pace": "instant"}, "pace"),
        ({"bots": ["easy"]}, "bots"),
        ({"options": {"limit": 50}}, "options"),
        ({"min_rating": 1600, "max_rating": 1500}, "max_rating"),
        ({"min_rating": -1}, "min_rating"),
        ({"max_rating": 10**12}, "max_rating"),
    ],
)
def test_unsound_terms_are_refused_by_their_field(db, client, terms, field):
    user = new_user()
    client.force_login(user)
    body = {"game": "fox", "seats": 3, **RATED, **terms}
    answer = client.post("/api/v1/tables/", body, "application/json")
    assert (answer.status_code, list(answer.json()["fields"])) == (400, [field])
    assert not user.seats.exists()


def test_an_open_rated_table_keeps_its_terms(db):
    host = new_user()
    table = seating.create_table(host, "fox", 3, options={"limit": 100}, **RATED)
    with pytest.raises(Refusal, match="no house bots"):
        seating.add_bot(table.id, host, "easy")
    with pytest.raises(Refusal, match="needs a clock"):
        seating.change_table(table.id, host, pace="relaxed")
    with pytest.raises(Refusal, match="confirmed e-mail"):
        seating.join_table(table.id, new_user(guest=True))


def test_a_range_keeps_out_those_who_are_outside_it_as_shown(db):
    table = seating.create_table(new_user(), "fox", 3, min_rating=1400, max_rating=1450)
    with pytest.raises(Refusal, match="outside"):
        seating.join_table(table.id, new_user())
    inside = Rating.objects.create(user=new_user(), game="fox", rating=1450.4, matches=1).user
    assert seating.join_table(table.id, inside).seats.count() == 2


def test_the_host_has_no_say_in_a_rated_match(evening):
    game = evening(private=True, **RATED)
    for act in (hosting.end_table, hosting.pause_table):
        with pytest.raises(Refusal, match="rated match"):
            act(game.id, game.host)
    for act in (seating.remove_player, make_seat_link):
        with pytest.raises(Refusal, match="rated match"):
            act(game.id, game.host, 1)


def test_the_last_one_left_wins(evening):
    game = evening(people=3, **RATED)
    leaving.resign(game.id, game.host)
    assert (game.table.status, game.table.host) == (Status.PLAYING, game.users[1])
    leaving.resign(game.id, game.users[2])
    assert game.table.result == {"reason": "resigned", "places": [3, 1, 2], "forfeited": [0, 2]}


@pytest.mark.parametrize("walker", [0, 1])
def test_whoever_walked_off_loses_to_the_one_who_then_resigns(evening, walker):
    game = evening(**RATED)
    seating.leave_table(game.id, game.users[walker])
    leaving.resign(game.id, game.users[1 - walker])
    finalize_match(game.id)
    ratings = [Rating.objects.get(user=user).rating for user in game.users]
    assert (ratings[walker], ratings[1 - walker]) == (1480, 1520)
    assert [departures_of(game.users[seat].pk) for seat in (walker, 1 - walker)] == [
        [True],
        [False],
    ]


def test_a_departure_counts_from_when_a_bot_last_took_the_seat(evening):
    game = evening(people=4, **RATED)
    for seat in (0, 1, 2):
        seating.leave_table(game.id, game.users[seat])
    leaving.return_to_table(game.id, game.users[0])
    for seat in (3, 0, 1):
        leaving.resign(game.id, game.users[seat])
    assert game.table.result["places"] == [1, 4, 3, 2]


def test_those_whom_one_clock_ran_out_on_share_their_place(evening):
    game = evening(people=3, **RATED)
    game.move(2, "ready")
    Table.objects.update(timing=game.table.timing | {"timeouts": {"0": 1, "1": 1}})
    game.wait(10.1)
    assert game.state.table.timing.stand_ins == {0, 1}
    for seat in (2, 1):
        leaving.resign(game.id, game.users[seat])
    assert game.table.result["places"] == [2, 2, 1]


def test_forfeits_stored_without_an_order_share_the_last_place(evening):
    game = evening(people=3, **RATED)
    Table.objects.update(timing=game.table.timing | {"stand_ins": [0, 1], "resigned": [0]})
    leaving.resign(game.id, game.users[2])
    assert game.table.result["places"] == [2, 2, 1]


@pytest.mark.parametrize("terms", [RATED, {"pace": "normal"}, RATED | {"people": 3}])
def test_resigning_against_those_who_never_came_calls_the_match_off(evening, terms):
    game = evening(**terms)
    Seat.objects.exclude(number=0).update(arrived=False)
    leaving.resign(game.id, game.host)
    assert game.table.result == {"reason": "no_show", "places": None, "forfeited": []}


def test_whoever_played_before_the_table_had_a_clock_is_no_no_show(evening):
    game = evening(pace="relaxed", private=True)
    game.get_ready()
    Seat.objects.filter(number=1).update(arrived=False)
    hosting.change_pace(game.id, game.host, "normal")
    leaving.resign(game.id, game.host)
    assert game.table.result["places"] == [2, 1]


def test_whoever_resigns_without_having_come_loses(evening):
    game = evening(**RATED)
    Seat.objects.update(arrived=False)
    leaving.resign(game.id, game.host)
    assert game.table.result == {"reason": "resigned", "places": [2, 1], "forfeited": [0]}


def test_resigning_is_for_good(evening):
    game = evening(people=3, **RATED)
    leaving.resign(game.id, game.host)
    with pytest.raises(Refusal, match="have resigned"):
        leaving.return_to_table(game.id, game.host)
    table = game.state.table
    assert (table.seat_of(game.host.pk), table.bot_at(0)) == (None, "medium")


def test_resigning_against_bots_ends_the_match(evening):
    game = evening(people=1, bots=["easy", "easy"])
    leaving.resign(game.id, game.host)
    assert game.table.result == {"reason": "resigned", "places": [3, 1, 1], "forfeited": [0]}


@pytest.mark.parametrize("leaver", [0, 1, 2])
def test_a_seat_that_a_bot_holds_at_the_end_is_last_however_it_did(evening, leaver):
    game = evening(people=3, options={"max_rounds": 1})
    game.get_ready()
    seating.leave_table(game.id, game.users[leaver])
    while game.turn == leaver:
        game.wait(1)
    game.move(game.turn, "fox")
    result, totals = game.table.result, game.state.match.position.totals
    assert (result["reason"], result["forfeited"]) == ("forfeit", [leaver])
    one, other = sorted({0, 1, 2} - {leaver}, key=totals.__getitem__)
    assert [result["places"][seat] for seat in (one, other, leaver)] == [1, 2, 3]


def test_whoever_is_back_at_the_end_does_not_forfeit(evening):
    game = evening(options={"max_rounds": 1})
    game.get_ready()
    seating.leave_table(game.id, game.host)
    leaving.return_to_table(game.id, game.host)
    game.move(game.turn, "fox")
    assert (game.table.status, game.table.result) == (Status.OVER, None)


def test_a_rated_match_that_everyone_leaves_is_not_called_off(evening):
    game = evening(**RATED)
    for user in game.users:
        seating.leave_table(game.id, user)
    game.clock.shift(601)
    Table.objects.update(timing=game.table.timing | {"moved_at": 2e9, "since": 2e9})
    game.wait(1)
    assert game.table.result == {"reason": "abandoned", "places": [2, 1], "forfeited": [0, 1]}


def test_a_seat_that_has_not_connected_by_its_second_timeout_calls_the_table_off(evening):
    game = evening(**RATED)
    Seat.objects.filter(number=1).update(arrived=False)
    game.wait(10.1)
    assert game.table.status == Status.PLAYING
    game.wait(30)
    assert game.table.result == {"reason": "no_show", "places": None, "forfeited": []}


def test_whoever_has_taken_the_seat_back_is_no_no_show(evening):
    game = evening(**RATED)
    Seat.objects.filter(number=1).update(arrived=False)
    seating.leave_table(game.id, game.users[1])
    leaving.return_to_table(game.id, game.users[1])
    game.wait(41)
    assert (game.table.result, game.state.table.bot_at(1)) == (None, "medium")


@pytest.mark.parametrize("stayed", [True, False])
def test_an_offer_of_a_rematch_lapses_when_its_maker_has_been_away_a_minute(evening, stayed):
    game = evening(**RATED)
    leaving.resign(game.id, game.host)
    game.id, played = rematches.join_rematch(game.id, game.host).id, game.id
    game.present(*[game.host][:stayed])
    game.clock.shift(61)
    rematch = rematches.join_rematch(played, game.users[1])
    assert rematch.status == (Status.PLAYING if stayed else Status.OPEN)
    assert rematches.join_rematch(played, game.host).status == Status.PLAYING


def test_a_rematch_keeps_its_range_for_all_but_those_who_played(evening):
    game = evening(min_rating=1490, max_rating=1510, **RATED)
    leaving.resign(game.id, game.host)
    stranger = new_user()
    for user in (*game.users, stranger):
        Rating.objects.create(user=user, game="fox", rating=1520)
    rematch = rematches.join_rematch(game.id, game.host)
    assert (rematch.min_rating, rematch.max_rating) == (1490, 1510)
    with pytest.raises(Refusal, match="outside this table's range"):
        seating.join_table(rematch.id, stranger)
    assert rematches.join_rematch(game.id, game.users[1]).status == Status.PLAYING
