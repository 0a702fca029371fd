"""The seats' values, and the first deal's wait for them."""

import pytest
from django.test import Client

from games.engine import Refusal
from games.engine.seal import hash_of
from games.tables import hosting, managing, seating
from games.tables.api.serializers import TableSerializer
from games.tables.models import Table
from games.tables.rematches import join_rematch
from games.tables.sealing import add_seal_value
from games.tables.store.move_log import replay_log
from tests.tables.playing import new_user


@pytest.fixture
def undealt(evening):
    def start(pace="normal"):
        game = evening()
        game.id = seating.create_table(game.host, "fox", 3, bots=["easy"], pace=pace).id
        seating.join_table(game.id, game.users[1])
        game.wait(0)
        return game

    return start


def send(game, person, value):
    shown = TableSerializer.write(game.table)["seal"]["hash"]
    table = add_seal_value(game.id, game.users[person], shown, value)
    game.wait(0)
    return TableSerializer.write(table)["seal"]["values"]


def test_the_deal_comes_when_every_person_has_sent_a_value(undealt):
    game = undealt()
    send(game, 0, "aa")
    assert game.table.seq == 0
    assert send(game, 1, "bb") == ["aa", None, "bb"]
    assert game.table.seq == 1


def test_the_deal_waits_three_seconds_at_most_and_later_values_do_not_count(undealt):
    game = undealt()
    send(game, 0, "aa")
    game.wait(2.9)
    assert game.table.seq == 0
    game.wait(0.2)
    assert game.table.seq == 1
    assert send(game, 1, "bb") == ["aa", None, None]


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def ask_for_page(game, user):
    assert browser_of(user).get(f"/t/{game.id}/").status_code == 200


def play_against_bots(game):
    answer = browser_of(game.host).post("/", {"game": "fox", "play": "bots"})
    game.id = answer.url.split("/")[2]


def take_the_last_seat(game):
    game.id = seating.create_table(game.users[1], "fox", 2).id
    browser_of(game.host).post(f"/t/{game.id}/join/")


def come_to_a_quick_match(game):
    game.id = seating.seat_together(game.users, "fox", pace="normal", rated=False).id
    ask_for_page(game, game.host)


def come_to_a_rematch(game):
    hosting.end_table(game.id, game.host)
    join_rematch(game.id, game.users[1])
    game.id = join_rematch(game.id, game.host).id
    ask_for_page(game, game.host)


def offer_a_rematch_that_is_taken_at_once(game):
    hosting.end_table(played := game.id, game.host)
    game.id = join_rematch(played, game.host).id
    ask_for_page(game, game.host)
    join_rematch(played, game.users[1])


def come_to_a_tournament_table(game):
    table = Table(game="fox", options=game.table.options, pace="normal", private=False)
    managing.start_tables([(table, [user.pk for user in game.users])])
    game.id = table.id
    ask_for_page(game, game.host)


@pytest.mark.parametrize(
    "start",
    [
        play_against_bots,
        take_the_last_seat,
        come_to_a_quick_match,
        come_to_a_rematch,
        offer_a_rematch_that_is_taken_at_once,
        come_to_a_tournament_table,
    ],
)
def test_the_deal_waits_for_a_loading_page_and_then_for_nobody_else(evening, start):
    game = evening()
    start(game)
    game.wait(10)
    assert (game.table.status, game.table.seq) == ("playing", 0)
    assert "aa" in send(game, 0, "aa")
    assert game.table.seq == 1


@pytest.mark.parametrize("scale", [1, 0.1])
def test_a_page_is_waited_for_twenty_seconds_however_often_it_is_asked_for(
    undealt, settings, scale
):
    settings.TIME_SCALE = scale
    game = undealt()
    for user in [*game.users, *game.users]:
        ask_for_page(game, user)
        game.wait(4.9 * scale)
    assert game.table.seq == 0
    game.wait(0.5 * scale)
    assert (game.table.seq, game.state.table.timing.loading) == (1, set())


def test_the_page_of_a_spectator_or_of_one_who_has_sent_a_value_is_not_waited_for(undealt):
    game = undealt()
    send(game, 0, "aa")
    ask_for_page(game, game.host)
    ask_for_page(game, new_user())
    game.wait(3.1)
    assert game.table.seq == 1


def test_an_instant_table_does_not_wait_for_a_page(evening):
    game = evening()
    game.id = seating.seat_together(game.users, "fox", pace="instant", rated=False).id
    ask_for_page(game, game.host)
    game.wait(0)
    assert game.table.seq >= 1


def test_an_instant_table_does_not_wait(undealt):
    assert undealt("instant").table.seq >= 1


def test_a_seat_cannot_change_its_value(undealt):
    game = undealt()
    send(game, 0, "aa")
    assert send(game, 0, "cc")[0] == "aa"


def test_a_value_must_name_the_hash(undealt):
    game = undealt()
    with pytest.raises(Refusal, match="not the hash"):
        add_seal_value(game.id, game.host, hash_of("00" * 32), "aa")


def test_the_cards_stay_when_a_player_who_sent_a_value_is_removed(evening):
    game = evening(people=3)
    dealt = replay_log(game.table).record()["shuffles"]
    seating.remove_player(game.id, game.host, 1)
    assert replay_log(game.table).record()["shuffles"] == dealt


@pytest.mark.parametrize("value", ["", "A1", "a,b", "a" * 65, "<b>", None, "a\x00"])
def test_a_value_is_hexadecimal(undealt, client, value):
    game = undealt()
    client.force_login(game.host)
    body = {"hash": hash_of(game.table.secret), "value": value}
    answer = client.post(f"/api/v1/tables/{game.id}/seal/", body, "application/json")
    assert (answer.status_code, list(answer.json()["fields"])) == (400, ["value"])
