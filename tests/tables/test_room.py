"""A room tells what is stored and nothing else: each state once, and in order."""

from itertools import permutations

import pytest
from django.db import OperationalError

from common.database import DatabaseThreads
from common.live import broadcast
from games.tables import hosting, seating
from games.tables.live import room as rooms
from games.tables.runner import table_runner
from games.tables.runner.writer import Writer
from games.tables.store import move_log, notify
from games.tables.store.notify import MoveStored
from games.tables.store.queries import read_progress
from tests.tables.serving import SteppedServer


@pytest.fixture
def published(monkeypatch):
    """The messages that this process sends on the channel layer."""
    messages = []

    async def send(group, message):
        messages.append(message)

    monkeypatch.setattr(broadcast, "send", send)
    monkeypatch.setattr(notify, "_outbox", notify._Outbox())
    return messages


@pytest.fixture
def server(monkeypatch, time_machine, published):
    server = SteppedServer(time_machine)
    monkeypatch.setattr(DatabaseThreads, "run", staticmethod(server.query))
    monkeypatch.setattr(rooms, "writer", Writer())
    monkeypatch.setattr(broadcast, "_loop", server.loop)
    yield server
    server.close()


def news_of_last_move(game):
    row = game.log()[-1]
    return MoveStored(
        game.id, row.seq, game.table.epoch, row.move, row.maker, row.made_at.timestamp()
    )


def ready_elsewhere(game, seat):
    game.move(seat, "ready")
    return news_of_last_move(game)


def end_round_in_room(server, game):
    game.get_ready()
    room, *clients = server.open_room(game, *game.users)
    server.run(server.offer(room, clients[game.turn], "fox"))
    assert room.state.match.wait().kind == "deal"
    notify.on_local_news(room.hear)
    return clients[0]


@pytest.mark.parametrize("order", [*permutations(range(3)), (0, 0, 1, 0, 2, 2), (2,)], ids=str)
def test_news_in_any_order_tells_each_state_once_and_in_order(evening, server, order):
    game = evening(people=3, pace="normal")
    room, player = server.open_room(game, game.host)
    made = [ready_elsewhere(game, seat) for seat in range(3)]
    for index in order:
        server.hear(room, made[index])
    assert player.seqs == [1, 2, 3, 4]
    assert player.told[-1] == game.state.message(0)


def test_published_news_gives_another_server_the_state_without_a_query(
    evening, server, published, django_assert_num_queries
):
    game = evening(pace="normal")
    here, mover = server.open_room(game, game.host)
    there, other, spectator = server.open_room(game, game.users[1], None)
    server.wait(3)
    published.clear()
    server.run(server.offer(here, mover, "ready"))
    [message] = published
    assert notify.news_in(message) == []
    server.wait(1)
    with django_assert_num_queries(0):
        server.hear(there, *notify.news_in(message | {"from": "another"}))
    stored = game.state
    assert there.state.table == stored.table
    assert (other.told[-1], spectator.told[-1]) == (stored.message(1), stored.message(None))


def test_a_room_that_is_behind_the_stored_progress_reads_the_log(evening, server):
    game = evening(pace="normal")
    room, player = server.open_room(game, game.host)
    ready_elsewhere(game, 1)
    server.loop.call_soon(room.compare, read_progress([game.id])[game.id])
    server.run()
    assert player.seqs == [1, 2]


def test_a_move_on_its_way_to_the_sockets_is_no_reason_to_read_the_log(
    evening, server, monkeypatch
):
    game = evening(pace="normal")
    room, player = server.open_room(game, game.host)
    store, readings = move_log.store_moves, []

    def store_and_look(entries):
        stored = store(entries)
        server.loop.call_soon(room.compare, read_progress([game.id])[game.id])
        return stored

    monkeypatch.setattr(move_log, "store_moves", store_and_look)
    monkeypatch.setattr(move_log, "read_update", lambda *known: readings.append(known))
    server.run(server.offer(room, player, "ready"))
    assert (player.seqs, readings) == ([1, 2], [])


def test_news_of_a_later_epoch_shows_a_removed_player_no_card(evening, server):
    game = evening(people=3)
    room, removed = server.open_room(game, game.users[1])
    seating.remove_player(game.id, game.host, 1)
    server.hear(room, ready_elsewhere(game, 0))
    assert removed.seqs == [1, 2]
    assert removed.of_type("state")[-1] == game.state.message(None)


def test_late_news_of_an_earlier_epoch_undoes_no_pause(evening, server):
    game = evening()
    room, player = server.open_room(game, game.host)
    late = ready_elsewhere(game, 1)
    hosting.pause_table(game.id, game.host)
    server.run(room.look_again(player))
    server.hear(room, late)
    assert player.seqs == [1, 2]
    assert room.state.table.paused


def test_a_lone_server_publishes_nothing_and_still_hears_its_own_workers(
    evening, server, published
):
    notify.set_alone(True)
    heard = []
    notify.on_local_news(heard.append)
    game = evening()
    server.run()
    assert (heard, published) == ([news_of_last_move(game)], [])


def test_nothing_is_told_of_a_move_whose_commit_fails(evening, server, monkeypatch, published):
    def fail(entries):
        raise OperationalError

    game = evening()
    room, player = server.open_room(game, game.host)
    server.wait(1)
    told, sent = list(player.told), list(published)
    monkeypatch.setattr(move_log, "store_moves", fail)
    with pytest.raises(OperationalError):
        server.run(server.offer(room, player, "ready"))
    server.wait(1)
    assert (player.told, published, room.state.seq) == (told, sent, 1)


def test_moves_of_a_room_and_of_its_successor_in_one_commit_are_both_stored(evening, server):
    game = evening()
    (old, one), (new, other) = (server.open_room(game, user) for user in game.users)
    server.run(server.offer(old, one, "ready"), server.offer(new, other, "ready"))
    assert [row.seat for row in game.log()] == [None, 0, 1]
    assert [client.of_type("accepted")[0]["seq"] for client in (one, other)] == [2, 3]
    assert other.seqs == [1, 2, 3]


def test_a_room_deals_when_the_sheet_has_stayed_its_time(evening, server):
    game = evening(pace="normal")
    player = end_round_in_room(server, game)
    server.wait(11.9)
    assert game.table.seq == 4
    server.wait(0.2)
    assert (game.log()[-1].maker, player.seqs) == ("table", [3, 4, 5])


def test_a_rooms_deal_yields_to_a_pause_that_it_has_not_heard_of(evening, server):
    game = evening(pace="normal")
    player = end_round_in_room(server, game)
    hosting.pause_table(game.id, game.host)
    server.wait(13)
    assert (game.table.seq, player.seqs) == (4, [3, 4])


def test_a_rooms_deal_is_not_made_on_top_of_a_workers(evening, server, time_machine):
    game = evening(pace="normal")
    player = end_round_in_room(server, game)
    time_machine.shift(13)
    table_runner.attend_table(game.id)
    server.run()
    assert (game.table.seq, player.seqs) == (5, [3, 4, 5])


def test_a_room_does_not_deal_before_a_page_has_tapped(evening, server):
    game = evening()
    game.present(*game.users, on_pages=[game.host])
    end_round_in_room(server, game)
    server.wait(60)
    assert game.table.seq == 4
