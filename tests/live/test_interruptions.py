"""Leaving, pausing, removing and ending, as the sockets see them."""

import time

from tests.live.client import get_ready


def test_a_bot_holds_the_seat_of_a_player_who_has_left(players):
    host, guest = players
    table = host.make_table(guest, pace="relaxed")
    socket = host.connect(table)
    guest.act(table, "leave")
    assert socket.state(2)["by"] == "bot"
    assert socket.state(2)["move"] == {"seat": 1, "type": "ready"}
    socket.latest("table", lambda table: table["seats"][1]["stand_in"])
    guest.act(table, "return")
    socket.latest("table", lambda table: not table["seats"][1]["stand_in"])


def test_a_relaxed_table_waits_when_everyone_has_left_and_a_move_takes_the_seat_back(pair):
    host, _ = pair
    table = host.make_table(bots=["easy"], pace="relaxed")
    socket = host.connect(table)
    socket.latest("state", lambda state: state["seq"] == 2)
    host.act(table, "leave")
    time.sleep(0.5)
    assert socket.move("ready")["seq"] == 3
    socket.latest("table", lambda table: not table["seats"][0]["stand_in"])


def test_a_pause_stops_moves_and_clocks_on_every_server(players):
    host, guest = players
    table = host.make_table(guest, pace="normal", private=True)
    socket = guest.connect(table)
    deadline = socket.first("state", lambda state: state["deadline"])["deadline"]
    assert host.act(table, "pause")["deadline"] is None
    assert socket.move("ready")["code"] == "paused"
    assert host.act(table, "resume")["deadline"] > deadline
    assert socket.move("ready")["type"] == "accepted"


def test_a_removed_player_sees_no_more_of_the_seats_cards(players):
    host, guest = players
    table = host.make_table(guest, private=True, options={"memory_aid": True})
    socket = guest.connect(table)
    assert "?" not in socket.state(1)["view"]["hands"][1][2:]
    host.act(table, "seats/1/remove")
    state = socket.state(2)
    assert (state["seat"], state["by"]) == (None, "bot")
    assert state["view"]["hands"] == [["?"] * 4] * 2
    assert socket.move("draw", seat=1)["code"] == "not_seated"


def test_a_match_that_the_host_ends_is_ranked_by_its_totals(players):
    host, guest = players
    table = host.make_table(guest, private=True)
    sockets = [host.connect(table), guest.connect(table)]
    get_ready(*sockets)[0].move("fox")
    ours, theirs = sockets[0].state(5)["view"]["totals"]
    host.act(table, "end")
    places = [1 + (ours > theirs), 1 + (theirs > ours)]
    result = {"reason": "ended_by_host", "places": places, "forfeited": []}
    for socket in (*sockets, guest.connect(table)):
        assert socket.first("ended")["result"] == result
    assert guest.connect(table).first("state")["legal"] == []
    assert sockets[1].move("ready")["code"] == "match_over"
    assert host.record(table)["result"] == result
    assert host.get(f"matches/{table}/").json()["places"] == places


def test_a_rematch_is_announced_and_starts_when_all_have_come(players):
    host, guest = players
    table = host.make_table(guest, private=True, bots=["easy"], options={"limit": 50})
    socket = host.connect(table)
    host.act(table, "end")
    rematch = guest.act(table, "rematch")
    assert (rematch["status"], rematch["options"]["limit"]) == ("open", 50)
    offer = {"id": rematch["id"], "names": [guest.name]}
    socket.latest("table", lambda table: table["rematch"] == offer)
    joined = host.act(table, "rematch")
    assert (joined["id"], joined["status"]) == (rematch["id"], "playing")
    assert [seat["bot"] for seat in joined["seats"]] == [None, "easy", None]
