"""What the web server does in place of daphne and Twisted: sending, and clearing up."""

import asyncio
import socket
from contextlib import suppress
from random import Random

import daphne.server
import pytest
from twisted.internet import protocol, task, tcp
from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from websockets.frames import Frame, Opcode

from config.server.socket_protocol import UNREAD_BYTES, take_over_sending, text_frame
from config.server.web import WebServer


@pytest.fixture
def loop():
    loop = asyncio.new_event_loop()
    yield loop
    loop.close()


def turn(loop, *calls):
    for call in calls:
        loop.call_soon(*call)
    for _ in range(3):
        loop.run_until_complete(asyncio.sleep(0))


class Line:
    """A real transport with little room, and its peer."""

    def __init__(self, reactor):
        ours, self.peer = socket.socketpair()
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        self.peer.setblocking(False)
        self.transport = tcp.Connection(ours, protocol.Protocol(), reactor)
        self.transport.connected = True
        take_over_sending(self.transport)
        self.received, self.ended = b"", False

    def read(self, size):
        with suppress(BlockingIOError):
            self.received += (data := self.peer.recv(size))
            self.ended = not data


@pytest.fixture
def lines(loop):
    reactor = AsyncioSelectorReactor(loop)
    lines = Line(reactor), Line(reactor)
    yield lines
    for line in lines:
        line.peer.close()
        if line.transport.connected:
            line.transport.socket.close()
    reactor.waker.connectionLost(None)


def test_a_peer_that_reads_slowly_gets_every_byte_in_order_before_the_close(loop, lines):
    line, lot, sent = lines[0], Random(1), b""
    for _ in range(100):
        sent += (data := lot.randbytes(lot.choice([1, 500, 20_000])))
        turn(loop, (line.transport.write, data))
        line.read(lot.choice([1, 2000]))
    assert len(sent) - len(line.received) > 2 * line.transport.SEND_LIMIT
    turn(loop, (line.transport.write, b"end"), (line.transport.loseConnection,))
    for _ in range(2000):
        line.read(100_000)
        if line.ended:
            break
        turn(loop)
    assert line.ended
    assert line.received == sent + b"end"


def test_what_is_written_in_the_turn_of_the_close_is_sent(loop, lines):
    line = lines[0]
    turn(loop, (line.transport.write, b"goodbye"), (line.transport.loseConnection,))
    line.read(100)
    line.read(100)
    assert (line.received, line.ended) == (b"goodbye", True)


@pytest.mark.parametrize("has_gone", [True, False], ids=["gone", "not reading"])
def test_a_peer_that_takes_nothing_is_dropped_and_holds_up_no_other(loop, lines, has_gone):
    bad, good = lines
    if has_gone:
        bad.peer.close()
    data = bytes(1 if has_gone else 2 * UNREAD_BYTES)
    turn(loop, (bad.transport.write, data), (good.transport.write, b"state"))
    good.read(100)
    assert (bool(bad.transport.connected), good.received) == (False, b"state")


class Connection:
    """Stands for a request or a socket."""

    def __init__(self, server, loop):
        self.server, self.outcome = server, loop.create_future()
        self.next = None
        server.protocol_connected(self)
        turn(loop, (server.create_application, self, {"outcome": self.outcome}))

    def handle_exception(self, error):
        """As a request does when the next one on its connection has already come."""
        self.server.protocol_disconnected(self)
        self.next = object()
        self.server.protocol_connected(self.next)


@pytest.fixture
def server(monkeypatch):
    async def application(scope, receive, send):
        await scope["outcome"]

    monkeypatch.setattr(daphne.server, "reactor", task.Clock())
    server = WebServer(None, None)
    server.application, server.connections = application, {}
    return server


def test_a_connection_is_forgotten_once_both_its_peer_and_its_application_have_ended(loop, server):
    peer_first, application_first = Connection(server, loop), Connection(server, loop)
    server.protocol_disconnected(peer_first)
    turn(loop, (application_first.outcome.set_result, None))
    server.application_checker()
    assert list(server.connections) == [peer_first, application_first]
    server.protocol_disconnected(application_first)
    server.application_checker()
    assert list(server.connections) == [peer_first]
    turn(loop, (peer_first.outcome.set_result, None))
    server.application_checker()
    assert (server.connections, server._ending) == ({}, set())


def test_an_application_that_outstays_its_peer_is_ended_and_forgotten(loop, server):
    server.application_close_timeout = -1
    server.protocol_disconnected(stuck := Connection(server, loop))
    for _ in range(2):
        turn(loop, (server.application_checker,))
    assert stuck.outcome.cancelled()
    assert server.connections == {}


def test_a_request_that_begins_while_a_failed_one_is_cleared_up_is_kept(loop, server):
    failed = Connection(server, loop)
    turn(loop, (failed.outcome.set_exception, RuntimeError("a fault in a view")))
    server.application_checker()
    server.application_checker()
    assert list(server.connections) == [failed.next]


@pytest.mark.parametrize("size", [2, 125, 126, 127, 2**16 - 1, 2**16, 300_000])
def test_a_text_of_any_length_is_framed_as_another_library_frames_it(size):
    text = "ä" + "v" * (size - 2)
    assert text_frame(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
