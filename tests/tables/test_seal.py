"""The seats' values, and the first deal's wait for them."""

import pytest

from games.engine import Refusal
from games.engine.seal import hash_of
from games.tables import seating
from games.tables.api.serializers import TableSerializer
from games.tables.sealing import add_seal_value
from games.tables.store.move_log import replay_log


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
