"""Killing the parts in mid-match loses no accepted move and plays none twice."""

import contextlib
import threading
import time

from websockets.exceptions import ConnectionClosed

from games.engine.records import read_record
from tests.live.client import eventually, get_ready, play_on


def hammer(account, table, sent, accepted):
    """Play as fast as can be until the socket dies, sending first what was never answered."""
    socket = account.connect(table)

    def send(message):
        socket.send(message)
        socket.until(lambda: socket.answers(message["id"]) or socket.close_code)
        if not (answers := socket.answers(message["id"])):
            return
        del sent[message["id"]]
        if seq := answers[0].get("seq"):
            accepted.append((seq, message))
            socket.until(lambda: socket.close_code or socket.all("state")[-1]["seq"] >= seq)

    with contextlib.suppress(ConnectionClosed):
        socket.first("state")
        for message in list(sent.values()):
            send(message)
        while not socket.close_code:
            socket.until(lambda: socket.close_code or socket.all("state")[-1]["legal"])
            if legal := (state := socket.all("state")[-1])["legal"]:
                id = f"{state['seq']}-{len(accepted)}"
                sent[id] = {"type": "move", "id": id, "seq": state["seq"], "move": legal[0]}
                send(sent[id])


def test_killing_the_server_loses_no_accepted_move_and_plays_none_twice(make_site, accounts):
    site = make_site()
    players = accounts(site, 2)
    table = players[0].make_table(players[1], private=True)
    sent, accepted = [{}, {}], []
    for _ in range(3):
        threads = [
            threading.Thread(target=hammer, args=(player, table, unanswered, accepted))
            for player, unanswered in zip(players, sent, strict=True)
        ]
        goal = len(accepted) + 25
        for thread in threads:
            thread.start()
        eventually(lambda goal=goal: len(accepted) >= goal, "moves")
        site.kill()
        for thread in threads:
            thread.join()
        site.start()

    # The ids outlive the process too.
    seq, message = accepted[0]
    again = players[message["move"]["seat"]].connect(table)
    again.send(message)
    assert again.answer(message["id"])["seq"] == seq

    players[0].act(table, "end")
    moves = players[0].record(table)["moves"]
    assert all(moves[seq - 1] == message["move"] for seq, message in accepted)
    assert len({seq for seq, _ in accepted}) == len(accepted)
    made = sum(move["seat"] is not None for move in moves)
    assert len(accepted) <= made <= len(accepted) + len(sent[0]) + len(sent[1])
    assert "Traceback" not in site.log_text()


def test_an_outage_gives_every_clock_its_full_time_again(make_site, accounts):
    site = make_site(RAVSPEL_TIME_SCALE="0.4")
    host, guest = accounts(site, 2)
    table = host.make_table(guest, pace="blitz")
    host.connect(table).state(1)
    site.kill()
    time.sleep(4.1)  # past the clock and its grace
    site.start()
    socket = host.connect(table)
    shown = socket.latest("table", lambda table: table["deadline"] > table["now"])
    assert shown["clock_seconds"] == 3.2
    assert socket.move("ready")["seq"] == 2


def test_another_worker_takes_up_the_bots_and_finalizes(cluster, apart):
    host, guest = apart
    table = host.make_table(guest, bots=["medium", "easy"], options={"max_rounds": 3})
    sockets = [host.connect(table), guest.connect(table)]
    play_on(sockets, lambda state: state["seq"] >= 8)
    cluster.worker.kill()
    cluster.worker.start()
    play_on(sockets)
    assert read_record(host.record(table)).replay()["finished"]


def test_a_player_moves_to_the_other_server_when_one_dies(cluster, apart):
    host, guest = apart
    table = host.make_table(guest)
    staying = host.connect(table)
    get_ready(staying, guest.connect(table))
    guest.server.kill()
    try:
        moved = guest.on(host.server).connect(table, "?since=2")
        assert len(moved.first("state")["missed"]) == 1
        play_on([staying, moved])
    finally:
        guest.server.start()
    assert read_record(host.record(table)).replay()["finished"]


def test_play_goes_on_without_redis_and_bots_and_finalizing_after_it(cluster, apart):
    host, guest = apart
    table = host.make_table(guest, options={"max_rounds": 1})
    sockets = [host.connect(table), guest.connect(table)]
    sockets[0].state(1)
    cluster.redis.kill()
    try:
        assert get_ready(*sockets)[0].move("fox")["seq"] == 4
        assert all(socket.state(4)["view"]["finished"] for socket in sockets)
    finally:
        cluster.redis.start()
    assert len(host.record(table)["moves"]) == 4
    with_bot = host.make_table(bots=["medium"], options={"max_rounds": 1})
    play_on([guest.on(host.server).connect(with_bot), host.connect(with_bot)])


def test_a_move_sent_while_the_database_is_down_is_played_when_sent_again(cluster, apart):
    host, guest = apart
    table = host.make_table(guest)
    socket = host.connect(table)
    socket.state(1)
    cluster.postgres.kill()
    try:
        id = socket.offer("ready")
        socket.first("closed")
        assert socket.answers(id) == []
        others = [host.connect(table), host.connect(None)]
        for one in (socket, *others):
            one.first("closed")
            assert (one.first("unavailable")["code"], one.close_code) == ("try_again", 4503)
    finally:
        cluster.postgres.start()
    for server in cluster.servers:
        server.wait_until_ready()
    assert host.connect(table).move("ready", id=id, seq=1)["seq"] == 2
    assert guest.connect(table).move("ready")["seq"] == 3
