"""A closed socket is freed at once, so a web server seldom has to walk its old objects."""

import gc
import signal
import sys
import weakref

import pytest

from config.server.garbage import BLOCKS_A_SOCKET, Collector
from tests.live.client import eventually, get_ready
from tests.servers.sites import embedded_site

# The site with no collector at all. At SIGUSR1 it logs how many of a socket's parts are alive.
_UNCOLLECTED = """
import gc, os, signal
from config.cli import main

PARTS = {"TableConsumer", "LobbyConsumer", "ChatSocket", "LimitedSocket", "HTTPChannel"}

def count(*_):
    alive = [one for one in gc.get_objects() if type(one).__name__ in PARTS]
    os.write(1, b"Parts alive: %d\\n" % len(alive))

gc.disable()
gc.collect = lambda generation=2: 0
signal.signal(signal.SIGUSR1, count)
main()
"""


class Garbage:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.disable()
    (started := Collector()).collect(0)
    yield started
    gc.enable()


def leave_old_garbage(collector, blocks):
    garbage = Garbage()
    collector.collect(0)
    garbage.held = [object() for _ in range(blocks)]
    return weakref.ref(garbage)


def test_old_garbage_is_freed_each_time_that_memory_has_grown(collector):
    for _ in range(3):
        left = leave_old_garbage(collector, sys.getallocatedblocks() // 3)
        collector.collect(0)
        assert left() is None


def test_a_server_that_does_not_grow_is_not_paused_for_a_full_collection(collector):
    left = leave_old_garbage(collector, 10)
    collector.collect(0)
    assert left() is not None


def test_a_server_that_grows_by_its_sockets_is_not_paused_until_they_have_gone(collector):
    blocks = sys.getallocatedblocks() // 3
    left = leave_old_garbage(collector, blocks)
    collector.collect(blocks // BLOCKS_A_SOCKET)
    assert left() is not None
    collector.collect(0)
    assert left() is None


def test_a_closed_socket_is_freed_without_a_collection(site_folder, accounts):
    site = embedded_site(site_folder())
    site.command = [sys.executable, "-c", _UNCOLLECTED, *site.command[1:]]

    def count_parts():
        asked = site.log_text().count("Parts alive:")
        site.send(signal.SIGUSR1)
        eventually(lambda: site.log_text().count("Parts alive:") > asked, "the count")
        return int(site.log_text().rpartition("Parts alive:")[2].split()[0])

    with site:
        host, guest = accounts(site, 2)
        table = host.make_table(guest)
        sockets = [host.connect(table), guest.connect(table)]
        get_ready(*sockets)
        sockets += [host.connect(None), host.connect("nowhere")]
        assert count_parts() >= len(sockets)
        for socket in sockets:
            socket.close()
        eventually(lambda: count_parts() == 0, "the sockets to be freed")
