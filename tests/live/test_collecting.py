"""A web server walks its old objects when its memory has grown, and only then."""

import gc
import sys
import weakref

import pytest

from config.server.garbage import Collector


class Socket:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.collect()
    gc.disable()
    yield Collector()
    gc.enable()


def leave_old_garbage(collector, blocks):
    socket = Socket()
    collector.collect()
    socket.held = [object() for _ in range(blocks)]
    return weakref.ref(socket)


def test_what_closed_sockets_leave_is_freed_each_time_that_memory_has_grown(collector):
    for _ in range(3):
        left = leave_old_garbage(collector, sys.getallocatedblocks() // 3)
        collector.collect()
        assert left() is None


def test_a_server_that_does_not_grow_is_not_paused_for_a_full_collection(collector):
    left = leave_old_garbage(collector, 10)
    collector.collect()
    assert left() is not None
