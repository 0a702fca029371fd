"""Fixtures that start real servers. Each starts only when a test asks for it."""

import contextlib
import signal

import pytest

from tests.servers.sites import embedded_site, running_cluster


def pytest_configure():
    # A run that is told to end tears its fixtures down, as on Ctrl-C, and leaves no server behind.
    for reason in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(reason, signal.default_int_handler)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """An embedded site that the tests share."""
    with embedded_site(tmp_path_factory.mktemp("site")) as running:
        yield running


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """Two web servers, a worker and beat, on PostgreSQL and Redis."""
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def make_site(tmp_path_factory):
    """Starts an embedded site for this test alone, with the given environment variables."""
    with contextlib.ExitStack() as stack:

        def make(**settings):
            return stack.enter_context(embedded_site(tmp_path_factory.mktemp("site"), **settings))

        yield make
