"""A runner sends what is stored and nothing else: each state once, and in order."""

import asyncio
import gc
from contextlib import closing
from itertools import permutations

import pytest
from channels.layers import get_channel_layer
from django.db import OperationalError

from games.tables import hosting, seating
from games.tables.runner import table_runner
from games.tables.runner.bot_seats import BotSeats
from games.tables.runner.table_runner import runner_for
from games.tables.store import move_log, notify
from games.tables.store.notify import MoveStored, tables_topic
from games.tables.store.queries import read_progress
from tests.tables.serving import Client, SteppedProcess


@pytest.fixture
def published(monkeypatch):
    """The messages that this process sends on the channel layer."""
    messages = []

    async def send(group, message):
        messages.append(message)

    monkeypatch.setattr(get_channel_layer(), "group_send", send)
    for name, fresh in vars(type(tables_topic)("tables")).items():
        monkeypatch.setattr(tables_topic, name, fresh)
    return messages


@pytest.fixture
def server(time_machine, published):
    with closing(SteppedProcess(time_machine)) as server:
        yield server


def hint_of_last_move(game):
    row = game.log()[-1]
    return MoveStored(
        game.id, row.seq, game.table.epoch, row.move, row.maker, row.made_at.timestamp()
    )


def ready_elsewhere(game, seat):
    game.move(seat, "ready")
    return hint_of_last_move(game)


def end_round(server, game):
    game.get_ready()
    runner, *clients = server.open_runner(game, *game.users)
    server.run(server.offer(runner, clients[game.turn], "fox"))
    assert runner.state.match.wait().kind == "deal"
    return runner, clients[0]


@pytest.mark.parametrize("order", [*permutations(range(3)), (0, 0, 1, 0, 2, 2), (2,)], ids=str)
def test_hints_in_any_order_send_each_state_once_and_in_order(evening, server, order):
    game = evening(people=3, pace="normal")
    runner, player = server.open_runner(game, game.host)
    made = [ready_elsewhere(game, seat) for seat in range(3)]
    for index in order:
        server.hear(runner, made[index])
    assert player.seqs == [1, 2, 3, 4]
    assert player.told[-1] == game.state.message(0)


def test_a_published_hint_gives_another_server_the_state_without_a_query(
    evening, server, published, django_assert_num_queries
):
    game = evening(pace="normal")
    here, mover = server.open_runner(game, game.host)
    there, other, spectator = server.open_runner(game, game.users[1], None)
    server.wait(3)
    published.clear()
    server.run(server.offer(here, mover, "ready"))
    [message] = published
    tables_topic.subscriber = (heard := []).extend
    tables_topic.receive(message)
    assert heard == []
    server.wait(1)
    with django_assert_num_queries(0):
        tables_topic.receive(message | {"from": "another"})
        server.hear(there, *heard)
    stored = game.state
    assert there.state.table == stored.table
    assert (other.told[-1], spectator.told[-1]) == (stored.message(1), stored.message(None))


def test_a_runner_that_is_behind_the_stored_progress_reads_the_log(evening, server):
    game = evening(pace="normal")
    runner, player = server.open_runner(game, game.host)
    ready_elsewhere(game, 1)
    server.run(runner.catch_up_to(read_progress([game.id])[game.id]))
    assert player.seqs == [1, 2]


def test_a_move_on_its_way_to_the_sockets_is_no_reason_to_read_the_log(
    evening, server, monkeypatch
):
    game = evening(pace="normal")
    runner, player = server.open_runner(game, game.host)
    store, readings = move_log.store_moves, []

    def store_and_look(entries):
        stored = store(entries)
        server.loop.create_task(runner.catch_up_to(read_progress([game.id])[game.id]))
        return stored

    monkeypatch.setattr(move_log, "store_moves", store_and_look)
    monkeypatch.setattr(move_log, "read_update", lambda *known: readings.append(known))
    server.run(server.offer(runner, player, "ready"))
    assert (player.seqs, readings) == ([1, 2], [])


def test_a_hint_of_a_later_epoch_shows_a_removed_player_no_card(evening, server):
    game = evening(people=3)
    runner, removed = server.open_runner(game, game.users[1])
    seating.remove_player(game.id, game.host, 1)
    server.hear(runner, ready_elsewhere(game, 0))
    assert removed.seqs == [1, 2]
    assert removed.of_type("state")[-1] == game.state.message(None)


def test_a_late_hint_of_an_earlier_epoch_undoes_no_pause(evening, server):
    game = evening()
    runner, player = server.open_runner(game, game.host)
    late = ready_elsewhere(game, 1)
    hosting.pause_table(game.id, game.host)
    server.run(runner.refresh())
    server.hear(runner, late)
    assert player.seqs == [1, 2]
    assert runner.state.table.paused


def test_a_lone_server_publishes_nothing_and_still_sends_its_own_workers_moves(
    evening, server, published
):
    tables_topic.others_listen = False
    game = evening(people=1, bots=["easy"], pace="normal")
    runner, player = server.open_runner(game, game.host)
    server.wait(2)
    server.run(runner.run_due(in_worker=True))
    assert (player.seqs, player.told[-1]["by"], published) == ([1, 2], "bot", [])


def test_nothing_is_told_of_a_move_whose_commit_fails(evening, server, monkeypatch, published):
    def fail(entries):
        raise OperationalError

    game = evening()
    runner, player = server.open_runner(game, game.host)
    server.wait(1)
    told, sent = list(player.told), list(published)
    monkeypatch.setattr(move_log, "store_moves", fail)
    with pytest.raises(OperationalError):
        server.run(server.offer(runner, player, "ready"))
    server.wait(1)
    assert (player.told, published, runner.state.seq) == (told, sent, 1)


def test_two_moves_of_one_table_that_wait_for_one_commit_are_both_stored(evening, server):
    game = evening()
    (old, one), (new, other) = (server.open_runner(game, user) for user in game.users)
    server.run(server.offer(old, one, "ready"), server.offer(new, other, "ready"))
    assert [row.seat for row in game.log()] == [None, 0, 1]
    assert [client.of_type("accepted")[0]["seq"] for client in (one, other)] == [2, 3]
    assert other.seqs == [1, 2, 3]


def test_a_runner_deals_when_the_sheet_has_stayed_its_time(evening, server):
    game = evening(pace="normal")
    _, player = end_round(server, game)
    server.wait(11.9)
    assert game.table.seq == 4
    server.wait(0.2)
    assert (game.log()[-1].maker, player.seqs) == ("table", [3, 4, 5])


def test_a_servers_deal_yields_to_a_pause_that_it_has_not_heard_of(evening, server):
    game = evening(pace="normal")
    _, player = end_round(server, game)
    hosting.pause_table(game.id, game.host)
    server.wait(13)
    assert (game.table.seq, player.seqs) == (4, [3, 4])


def test_a_servers_deal_is_not_made_on_top_of_a_workers(evening, server, time_machine):
    game = evening(pace="normal")
    runner, player = end_round(server, game)
    time_machine.shift(13)
    game.wait(0)
    server.run()
    server.hear(runner, hint_of_last_move(game))
    assert (game.table.seq, player.seqs) == (5, [3, 4, 5])


def test_a_runner_does_not_deal_before_a_page_has_tapped(evening, server):
    game = evening()
    game.present(*game.users, on_pages=[game.host])
    end_round(server, game)
    server.wait(60)
    assert game.table.seq == 4


def test_a_server_sends_a_task_for_a_bot_and_one_for_finalizing(evening, server, monkeypatch):
    game = evening(people=1, bots=["easy"], pace="instant", options={"max_rounds": 1})
    monkeypatch.setattr(notify, "enqueue", lambda *task: sent.append(task[:3]))
    (runner, player), sent = server.open_runner(game, game.host), []
    server.run(server.offer(runner, player, "ready"))
    while game.turn != 0 or game.state.match.view(0)["phase"] != "turn":
        assert sent.pop() == ("tables.attend", [game.id, game.table.seq], "instant")
        game.wait(0)
    server.run(runner.refresh())
    server.run(server.offer(runner, player, "fox"))
    assert sent == [("matches.finalize", [game.id], "slow")]


def test_a_persons_move_does_not_wait_while_a_bot_thinks(evening, server, monkeypatch):
    game, thought = evening(people=1, bots=["easy"], pace="normal"), asyncio.Event()

    async def think_long(bots, state, seat):
        await thought.wait()
        return state.match.harmless(seat)

    monkeypatch.setattr(BotSeats, "choose", think_long)
    runner, player = server.open_runner(game, game.host)
    server.wait(2)
    task = server.loop.create_task(runner.run_due(in_worker=True))
    server.run()
    server.run(server.offer(runner, player, "ready"))
    thought.set()
    server.run()
    assert task.done()
    assert [row.maker for row in game.log()] == ["table", "person"]


def test_a_process_has_one_runner_for_a_table_and_lets_it_go_with_its_last_user(evening, server):
    game, client = evening(), Client(None)
    runner = runner_for(game.id)
    server.run(runner.subscribe(client))
    assert runner_for(game.id) is runner
    runner.audience.remove(client)
    del runner
    gc.collect()
    assert game.id not in table_runner._runners
