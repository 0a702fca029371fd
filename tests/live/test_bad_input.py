"""Bad input gets a clear refusal, and disturbs nobody's match."""

import contextlib
import json
import socket as sockets

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.frames import Frame, Opcode

from tests.live.client import PATIENCE, Account, Socket, get_ready

READY = {"seat": 0, "type": "ready"}


@pytest.fixture
def seated(pair):
    host, guest = pair
    socket = host.connect(host.make_table(guest))
    socket.state(1)
    return socket


def move(**changes):
    return {"type": "move", "id": "m", "seq": 1, "move": READY} | changes


@pytest.mark.parametrize(
    ("message", "id", "code"),
    [
        ("not json", None, "bad_message"),
        ("", None, "bad_message"),
        (b"\xff\x00", None, "bad_message"),
        ("[" * 2000, None, "bad_message"),
        ('{"type": "move", "id": "\\ud800"}', None, "bad_message"),
        ([], None, "bad_message"),
        ({"type": "dance", "id": "m"}, "m", "bad_message"),
        (move(id=7), None, "bad_message"),
        (move(id="m" * 65), "m" * 65, "bad_message"),
        (move(seq=-1), "m", "bad_message"),
        (move(seq=True), "m", "bad_message"),
        (move(seq="1"), "m", "bad_message"),
        (move(padding="x" * 5000), "m", "too_large"),
        (move(seq=10**30), "m", "seq_ahead"),
        (move(move=None), "m", "bad_move"),
        (move(move=READY | {"slot": 1}), "m", "bad_move"),
        (move(move=READY | {"seat": False}), "m", "bad_move"),
        (move(move=READY | {"seat": 1}), "m", "not_your_seat"),
        (move(move={"seat": None, "type": "deal"}), "m", "not_your_seat"),
        (move(move={"seat": 0, "type": "draw"}), "m", "not_all_ready"),
    ],
    ids=lambda value: str(value)[:30].encode("unicode_escape").decode(),
)
def test_a_bad_message_is_refused_and_the_socket_plays_on(seated, message, id, code):
    seated.send(message)
    refused = seated.first("refused")
    assert (refused["id"], refused["code"]) == (id, code)
    assert refused["message"]
    assert seated.move("ready")["seq"] == 2


def test_nonsense_is_answered_a_hundred_times_and_refused_moves_always(seated):
    for _ in range(150):
        seated.send("nonsense")
    ids = [seated.offer("draw") for _ in range(150)]
    assert {seated.answer(id)["code"] for id in ids} == {"not_all_ready"}
    assert len(seated.answers(None)) == 100
    assert seated.move("ready")["seq"] == 2


def test_a_huge_message_ends_only_its_own_socket(pair):
    host, guest = pair
    table = host.make_table(guest)
    rude, other = host.connect(table), guest.connect(table)
    rude.send("x" * 300_000)
    rude.first("closed")
    assert get_ready(host.connect(table), other)[0].move("draw")["seq"] == 4


def test_a_spectator_cannot_move(site, pair):
    watcher = Socket(site, pair[0].make_table(pair[1]))
    assert watcher.state(1)["seat"] is None
    assert watcher.move("ready", seat=0)["code"] == "not_seated"


def test_a_refusal_is_in_the_clients_language(site):
    socket = Socket(site, "nosuchtable", headers={"Accept-Language": "sv"})
    assert "bord" in socket.first("refused")["message"]


@pytest.mark.parametrize(
    ("table", "query", "token", "code", "close_code"),
    [
        ("nosuchtable", "", None, "no_such_table", 4404),
        ("%00", "", None, "no_such_table", 4404),
        (None, "?since=soon", None, "bad_query", 4400),
        (None, "", "rav_wrong", "bad_token", 4401),
    ],
)
def test_a_socket_that_cannot_be_served_is_told_why(
    site, pair, table, query, token, code, close_code
):
    host = Account(site, "", token) if token else pair[0]
    socket = host.connect(table or pair[0].make_table(pair[1]), query)
    socket.first("closed")
    assert [message["type"] for message in socket.messages] == ["refused", "closed"]
    assert (socket.messages[0]["code"], socket.close_code) == (code, close_code)


def test_a_cookie_counts_only_with_the_sites_own_origin(site, pair):
    host, guest = pair
    table = host.make_table(guest)
    log_in = (
        "from django.test import Client; client = Client();"
        f"client.force_login(User.objects.get(username={host.name!r}));"
        "print(client.cookies['ravspel_session'].value)"
    )
    cookie = {"Cookie": f"ravspel_session={site.manage('shell', '-c', log_in).split()[-1]}"}

    assert Socket(site, table, headers=cookie, origin=site.url).first("state")["seat"] == 0
    assert Socket(site, table, headers=cookie).first("state")["seat"] is None
    for origin in ("http://other.test", "http://127.0.0.1:1", f"https{site.url[4:]}", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            Socket(site, table, headers=cookie, origin=origin)


def test_an_account_has_a_limit_of_sockets(make_site, accounts):
    host, guest = accounts(make_site(RAVSPEL_MAX_SOCKETS_PER_ACCOUNT="2"), 2)
    table = host.make_table(guest)
    for _ in range(2):
        host.connect(table).first("state")
    assert host.connect(table).first("refused")["code"] == "too_many_sockets"
    assert guest.connect(table).first("state")["seat"] == 1


def open_by_hand(site, table):
    """A socket that reads only when it is told to, and has little room for what it has not read."""
    peer = sockets.socket()
    peer.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 256 * 1024)
    peer.settimeout(PATIENCE)
    peer.connect(("127.0.0.1", site.port))
    peer.sendall(
        f"GET /ws/tables/{table}/ HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )
    return peer


def frame_with_id(length):
    """A refusal repeats the id, so long ones make a long queue of answers in a hurry."""
    text = json.dumps({"id": "x" * length}).encode()
    return Frame(Opcode.TEXT, text).serialize(mask=True)


def test_a_socket_that_does_not_read_is_closed_and_one_that_catches_up_is_not(make_site, accounts):
    site = make_site(RAVSPEL_MAX_MESSAGE_BYTES="1000000")
    host, guest = accounts(site, 2)
    table = host.make_table(guest)
    player = host.connect(table)
    with open_by_hand(site, table) as peer:
        player.latest("table", lambda table: table["spectators"] == 1)
        for _ in range(8):
            peer.sendall(frame_with_id(300_000) * 2)
            unread = 600_000
            while unread > 0:
                received = peer.recv(65536)
                assert received
                unread -= received.count(b"x")
        with contextlib.suppress(ConnectionError):
            peer.sendall(frame_with_id(300_000) * 60)
        player.latest("table", lambda table: table["spectators"] == 0)
    assert player.move("ready")["seq"] == 2


def test_the_lobbys_socket_has_the_same_limit_on_nonsense(site):
    socket = Socket(site, None)
    for _ in range(150):
        socket.send("nonsense")
    socket.send({"type": "probe"})
    socket.first("alive")
    assert len(socket.answers(None)) == 100


def test_a_socket_at_an_unknown_address_is_told_so(site):
    socket = Socket(site, None, path="tables/a/b")
    socket.first("closed")
    assert (socket.messages[0]["code"], socket.close_code) == ("no_such_table", 4404)


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(pair, chunked):
    body = b'{"game": "' + b"x" * 70_000 + b'"}'
    response = pair[0].request("POST", "tables/", content=iter([body]) if chunked else body)
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


def test_an_unknown_host_name_is_refused(site):
    assert httpx.get(f"{site.url}/healthz", headers={"Host": "other.test"}).status_code == 400


@pytest.mark.parametrize("path", ["/api/v1/schema/", "/api/v1/results.csv"])
def test_head_gets_no_body_and_leaves_the_connection_usable(site, path):
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        client.headers["Accept-Encoding"] = "identity"
        assert [client.head(path).status_code for _ in range(3)] == [200] * 3
