"""Whole matches and single moves over real sockets, on the embedded parts and on a cluster."""

import pytest

from games.engine.records import read_record
from tests.live.client import Socket, get_ready, lay_target, play_on


def test_every_socket_gets_its_own_view_of_every_move_in_order(players):
    host, guest = players
    table = host.make_table(seats=3, bots=["medium"], options={"limit": 50})
    sockets = [host.connect(table, "?since=0")]
    watcher = Socket(guest.server, table)
    for socket in (*sockets, watcher):
        assert socket.first("table")["status"] == "open"
    guest.act(table, "join")
    sockets.append(guest.connect(table))

    accepted = play_on(sockets)
    record = host.record(table)
    positions = list(read_record(record).positions())

    assert positions[-1].finished
    assert sockets[0].first("state")["missed"] == []
    assert accepted.items() <= dict(enumerate(record["moves"], 1)).items()
    for socket, seat in zip([*sockets, watcher], [0, 2, None], strict=True):
        socket.state(len(record["moves"]))
        states = socket.all("state")
        first = states[0]["seq"] if seat == 2 else 0
        expected = [match.state(seat) for match in positions[first:]]
        assert [{key: state[key] for key in expected[0]} for state in states] == expected
    assert host.get(f"matches/{table}/").json() == {
        "started_at": record["started_at"],
        "ended_at": record["ended_at"],
        "kinds": ["account", "house_bot", "account"],
        "by_token": [False] * 3,
        "ratings": None,
        "voided": False,
        "id": table,
        "game": "fox",
        "players": [host.name, "Mickel (bot)", guest.name],
        "totals": positions[-1].reveal()["totals"],
        "places": positions[-1].reveal()["places"],
        "rated": False,
        "result": None,
    }
    watcher.latest("table", lambda table: table["status"] == "closed")


@pytest.mark.parametrize("game", ["fuji_flush", "svalta_rav"])
def test_the_other_games_are_played_with_every_bot_and_finalized(players, game):
    host, guest = players
    table = host.make_table(guest, game=game, bots=["random", "easy", "medium", "hard"])
    sockets = [host.connect(table), guest.connect(table)]
    play_on(sockets)
    positions = list(read_record(host.record(table)).positions())
    for socket, seat in zip(sockets, [0, 5], strict=True):
        views = [state["view"] for state in socket.all("state")]
        assert views == [match.view(seat) for match in positions[-len(views) :]]
    assert host.get(f"matches/{table}/").json()["places"] == positions[-1].reveal()["places"]


def test_a_match_in_play_has_no_result_and_no_record(players):
    host, guest = players
    table = host.make_table(guest)
    get_ready(host.connect(table), guest.connect(table))
    assert host.get(f"matches/{table}/").status_code == 404
    assert host.get(f"matches/{table}/record/").status_code == 404


def test_an_id_plays_once_on_any_socket(players):
    host, guest = players
    table = host.make_table(guest)
    first, second = host.connect(table), host.on(guest.server).connect(table)
    for socket in (first, second):
        socket.state(1)
    id = "any text: \0 \\ ' å 🦊"
    for socket in (first, second):
        socket.offer("ready", id=id, seq=1)
    assert first.answer(id) == second.answer(id) == {"type": "accepted", "id": id, "seq": 2}
    assert host.connect(table).first("state")["seq"] == 2


def test_an_old_id_plays_nothing_even_with_a_move_that_is_legal_now(players):
    host, guest = players
    table = host.make_table(guest)
    mover, _ = get_ready(host.connect(table), guest.connect(table))
    ready = mover.first("accepted")
    mover.offer("draw", id=ready["id"])
    assert mover.until(lambda: mover.answers(ready["id"])[1:]) == [ready]
    assert mover.move("draw")["seq"] == 4


def test_two_seats_may_use_the_same_id(players):
    host, guest = players
    table = host.make_table(guest)
    sockets = [host.connect(table), guest.connect(table)]
    for socket in sockets:
        socket.state(1)
        socket.offer("ready", id="", seq=1)
    assert sorted(socket.answer("")["seq"] for socket in sockets) == [2, 3]


def test_a_move_is_late_after_the_seats_own_move_or_a_new_deal(players):
    host, guest = players
    table = host.make_table(guest)
    mover, other = get_ready(host.connect(table), guest.connect(table))
    mover.move("draw")
    assert mover.move("replace", slot=0, seq=3)["code"] == "late"
    assert mover.move("replace", slot=0, seq=9)["code"] == "seq_ahead"
    mover.move("replace", slot=0)
    other.state(5)
    assert other.move("fox", seq=4)["seq"] == 6
    mover.state(7)
    assert mover.move("ready", seq=6)["code"] == "late"


def test_a_throw_of_a_card_that_has_moved_is_late_and_costs_nothing(players):
    host, guest = players
    table = host.make_table(guest)
    mover, other = get_ready(host.connect(table), guest.connect(table))
    state = lay_target(mover)
    sheep_stayed = any(event["kind"] == "sheep" for event in state["view"]["events"])
    moved = 4 if sheep_stayed else 0
    answer = other.move("throw", owner=state["seat"], slot=moved, target=1, seq=3)
    assert answer["code"] == "late"
    assert other.move("throw", owner=state["seat"], slot=1, target=1, seq=3)["seq"] == 6


def test_connecting_again_tells_the_missed_moves_and_no_face_that_is_gone(players):
    host, guest = players
    table = host.make_table(guest)
    sockets = [host.connect(table), guest.connect(table)]
    assert "?" not in sockets[0].state(1)["view"]["hands"][0][2:]
    mover, _ = get_ready(*sockets)
    mover.move("draw")
    seen = sockets[0].state(4)

    again = host.connect(table, "?since=1").first("state")

    assert again["view"] == seen["view"]
    assert again["view"]["hands"] == [["?"] * 4] * 2
    assert again["missed"] == [sockets[0].state(seq)["move"] for seq in (2, 3, 4)]
    assert again["missed_events"] == [[], [], seen["view"]["events"]]


def test_missed_moves_reach_back_past_a_deal(pair):
    host, guest = pair
    table = host.make_table(guest)
    mover, _ = get_ready(host.connect(table), guest.connect(table))
    mover.move("fox")
    mover.state(5)
    again = host.connect(table, "?since=2").first("state")
    assert [move["type"] for move in again["missed"]] == ["ready", "fox", "deal"]
    assert again["missed_events"] == [[], [], [{"kind": "deal"}]]


def test_who_is_present_shows_on_every_server(players):
    host, guest = players
    table = host.make_table(guest)
    socket = host.connect(table)
    visitors = [guest.connect(table), Socket(guest.server, table)]

    def presence(table):
        return [seat["present"] for seat in table["seats"]], table["spectators"]

    socket.latest("table", lambda table: presence(table) == ([True, True], 1))
    for visitor in visitors:
        visitor.close()
    socket.latest("table", lambda table: presence(table) == ([True, False], 0))


def test_finalizing_at_the_same_moment_in_many_threads_stores_one_result(cluster, apart):
    host, guest = apart
    table = host.make_table(guest, private=True)
    cluster.worker.kill()
    try:
        host.act(table, "end")
        race = (
            "from concurrent.futures import ThreadPoolExecutor\n"
            "from games.matches.finalizing import finalize_match\n"
            f"list(ThreadPoolExecutor(8).map(finalize_match, [{table!r}] * 8))\n"
            f"print(Player.objects.filter(match={table!r}).count())"
        )
        assert cluster.manage("shell", "-c", race).split()[-1] == "2"
    finally:
        cluster.worker.start()
