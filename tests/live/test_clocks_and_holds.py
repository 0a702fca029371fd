"""Time at a real table. These tests assert order and least waits, never speed."""

import time
from datetime import datetime

import pytest

from tests.live.client import eventually, get_ready, lay_target
from tests.live.conftest import accounts_of
from tests.servers.sites import embedded_site


@pytest.fixture(scope="module")
def slow_site(tmp_path_factory):
    """Holds are four times as long here, so that a busy machine cannot reorder a race."""
    with embedded_site(tmp_path_factory.mktemp("slow"), RAVSPEL_TIME_SCALE="4") as site:
        yield site


def seconds(text):
    return datetime.fromisoformat(text).timestamp()


def test_the_clock_moves_for_a_silent_seat_and_then_a_bot_holds_it(players):
    host, guest = players
    table = host.make_table(guest, pace="blitz")
    socket = guest.connect(table)
    timed = socket.first("state", lambda state: state["deadline"])
    socket.first("state", lambda state: state["by"] == "clock")
    assert time.time() >= seconds(timed["deadline"]) + 0.2

    socket.first("table", lambda table: all(seat["stand_in"] for seat in table["seats"]))
    socket.first("state", lambda state: state["by"] == "bot")
    by_clock = {state["move"]["type"] for state in socket.all("state") if state["by"] == "clock"}
    assert by_clock <= {"ready", "draw", "discard", "replace", "peek", "swap", "keep"}


def test_the_score_sheet_waits_for_every_page_that_is_present(players):
    host, guest = players
    table = host.make_table(guest, pace="relaxed")
    pages = [host.connect(table, "?page=1"), guest.connect(table, "?page=1")]
    pages[0].latest("table", lambda table: all(seat["present"] for seat in table["seats"]))
    get_ready(*pages)[0].move("fox")
    pages[0].state(4)
    pages[0].send({"type": "continue", "seq": 4})
    pages[1].latest("table", lambda table: table["seats"][0]["tapped"])
    time.sleep(0.5)
    assert pages[1].latest("state")["seq"] == 4

    pages[1].send({"type": "continue", "seq": 4})
    assert pages[0].state(5)["move"]["type"] == "deal"

    get_ready(*pages)[0].move("fox")
    pages[0].state(8)
    pages[0].send({"type": "continue", "seq": 8})
    pages[1].close()
    assert pages[0].state(9)["move"]["type"] == "deal"


def test_a_program_need_not_tap_the_score_sheet(pair):
    host, guest = pair
    table = host.make_table(guest, pace="relaxed")
    mover, _ = get_ready(host.connect(table), guest.connect(table))
    mover.move("fox")
    assert mover.state(5)["move"]["type"] == "deal"


def test_a_target_lies_its_time_before_it_is_covered(players):
    host, guest = players
    table = host.make_table(guest, pace="relaxed")
    mover, other = get_ready(host.connect(table), guest.connect(table))
    before_target = time.monotonic()
    other.state(lay_target(mover)["seq"])
    assert other.move("fox")["type"] == "accepted"
    assert time.monotonic() - before_target >= 0.4


def test_a_spectator_who_sits_down_gets_the_first_quick_pings(players):
    host, guest = players
    table = host.make_table(seats=3, pace="normal")
    watching = guest.connect(table)
    host.connect(table).first("ping", lambda ping: ping["n"] == 4)
    assert watching.all("ping") == []
    guest.act(table, "join")
    assert watching.first("ping", lambda ping: ping["n"] == 4)


def sealed_table(host, *others):
    """With every seat's value given, the first deal does not wait."""
    table = host.make_table(*others, pace="normal")
    shown = host.get(f"tables/{table}/").json()["seal"]["hash"]
    for account in (host, *others):
        account.act(table, "seal", hash=shown, value="1")
    return table


def race(site, lags):
    """A table of three with a target, and the sockets of its layer and of the two others."""
    accounts = accounts_of(site, 3)
    table = sealed_table(*accounts)
    layer, *others = get_ready(*(account.connect(table) for account in accounts))
    seats = [socket.latest("state")["seat"] for socket in others]
    others = [accounts[seat].connect(table, lag=lag) for seat, lag in zip(seats, lags, strict=True)]
    for socket, lag in zip(others, lags, strict=True):
        if lag is not None:
            socket.first("ponged")
    state = lay_target(layer)
    for socket in others:
        socket.state(state["seq"])
    return layer, *others


def throw(socket):
    return socket.offer("throw", owner=socket.latest("state")["seat"], slot=1, target=1)


def order_of(*throws):
    seqs = [socket.answer(id)["seq"] for socket, id in throws]
    return [seq - min(seqs) for seq in seqs]


def test_a_slow_connection_is_held_less_than_a_quick_one(slow_site):
    _, quick, slow = race(slow_site, [None, 0.6])
    assert order_of((quick, throw(quick)), (slow, throw(slow))) == [1, 0]


def test_the_seat_that_laid_the_target_is_held_longer(slow_site):
    layer, other, _ = race(slow_site, [None, None])
    assert order_of((layer, throw(layer)), (other, throw(other))) == [1, 0]


def test_a_seats_next_move_does_not_overtake_its_held_throw(slow_site):
    _, *others = race(slow_site, [None, None])
    [mover] = [socket for socket in others if socket.latest("state")["legal"]]
    thrown = throw(mover)
    assert order_of((mover, thrown), (mover, mover.offer("draw"))) == [0, 1]


def test_a_throw_passes_a_held_call(slow_site):
    _, *others = race(slow_site, [None, None])
    [mover] = [socket for socket in others if socket.latest("state")["legal"]]
    calls = [mover.offer("fox", id="sent again") for _ in range(10)]
    assert order_of((mover, calls[0]), (mover, throw(mover))) == [1, 0]


def test_the_layer_cannot_shorten_its_hold_by_throwing_ahead(slow_site):
    host, guest = accounts_of(slow_site, 2)
    table = sealed_table(host, guest)
    layer, _ = get_ready(host.connect(table), guest.connect(table))
    layer.move("draw")
    started = time.monotonic()
    layer.offer("replace", slot=0)
    seat = layer.latest("state")["seat"]
    assert layer.move("throw", owner=seat, slot=1, target=1, seq=5)["seq"] == 6
    assert time.monotonic() - started >= 4 * 0.45


def test_a_clocked_table_that_everyone_has_left_is_called_off(make_site, accounts):
    site = make_site(RAVSPEL_TIME_SCALE="1")
    host, guest = accounts(site, 2)
    table = host.make_table(guest, pace="normal")
    for account in (host, guest):
        account.act(table, "leave")
    long_ago = (
        "from games.tables.store.changes import edit_table\n"
        f"with edit_table({table!r}) as table: table.timing['person_at'] -= 600; "
        "table.seats.update(seen_at='2020-01-01T00:00Z')"
    )
    site.manage("shell", "-c", long_ago)
    assert host.record(table)["result"] == {"reason": "abandoned", "places": None, "forfeited": []}
    assert eventually(lambda: host.get(f"matches/{table}/").json())["places"] is None


def test_no_throw_has_no_answer_and_a_new_pace_reaches_the_socket(players):
    host, _ = players
    socket = host.connect(table := host.make_table(bots=["easy"], pace="relaxed", private=True))
    get_ready(socket)
    socket.latest("state", lambda state: state["legal"])
    laid = lay_target(socket)
    socket.send({"type": "no_throw", "target": laid["view"]["target"]})
    socket.first("state", lambda state: state["view"]["target"] > laid["view"]["target"])
    assert not socket.all("refused")
    assert host.act(table, "pace", pace="blitz")["pace"] == "blitz"
    assert socket.latest("table", lambda table: table["pace"] == "blitz")["deadline"]
