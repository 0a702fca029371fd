"""Fixtures that start real servers. Each starts only when a test asks for it."""

import contextlib
import gc
import signal
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

import config.celery  # noqa: F401 (else tasks would go to the broker that Celery has by default)
from common.rate_limits import _limiter
from tests.servers.mail import MailServer
from tests.servers.sites import copy_empty_data, demo_site, embedded_site, running_cluster

TESTS = Path(__file__).parent
# `bin/test` runs two of these side by side: the first two, or with --quick the last two.
PARTS = ["python", "browser", "quick-even", "quick-odd"]


def pytest_addoption(parser):
    parser.addoption("--part", choices=PARTS, help="run only this part, as bin/test does")
    parser.addoption("--faults", type=int, help="how many faults tests/faults strikes")
    parser.addoption("--fault-seed", type=int, default=2027, help="decides their order and length")
    parser.addoption("--answer-early", action="store_true", help="break the servers: it must fail")


def parts_of(test, number):
    folder = test.path.relative_to(TESTS).parts[0]
    # The installing makes no query, so it can go with the browser, which evens out the two parts.
    if folder in ("browser", "install"):
        return ["browser"]
    if folder in ("faults", "live", "stack") or "site_folder" in test.fixturenames:
        return ["python"]
    return ["python", "quick-odd" if number % 2 else "quick-even"]


def pytest_collection_modifyitems(config, items):
    if part := config.getoption("part"):
        chosen, others = [], []
        for number, test in enumerate(items):
            (chosen if part in parts_of(test, number) else others).append(test)
        items[:] = chosen
        config.hook.pytest_deselected(items=others)


def pytest_collection_finish():
    # What is loaded by now stays to the end, and need not be walked by every collection.
    gc.freeze()


def pytest_configure():
    # At Python's own 700, collecting garbage is much of the time of the tests that keep positions.
    gc.set_threshold(50_000)
    # A run that is told to end tears its fixtures down, as on Ctrl-C, and leaves no server behind.
    # A run in the background has SIGINT ignored, which its servers would inherit.
    for reason in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(reason, signal.default_int_handler)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """Makes a folder with the data of an empty site, which then starts in a third of the time."""
    return lambda: copy_empty_data(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def site(site_folder):
    """An embedded site that the tests share."""
    with embedded_site(site_folder()) as running:
        yield running


@pytest.fixture(scope="module")
def demo(site_folder):
    """A site with the demo's accounts and a match of each game. Its bots play while it runs."""
    with demo_site(site_folder()) as running:
        yield running


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """Two web servers, a worker and beat, on PostgreSQL and Redis."""
    with running_cluster(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def make_site(site_folder):
    """Starts an embedded site for this test alone, with the given environment variables."""
    with contextlib.ExitStack() as stack:

        def make(**settings):
            return stack.enter_context(embedded_site(site_folder(), **settings))

        yield make


@pytest.fixture
def mail_server():
    """An SMTP server, for `make_site(**mail_server.site_settings)`."""
    with MailServer() as running:
        yield running


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    """Users' ids come again after each test's rollback, and must not inherit a count."""
    _limiter.cache_clear()
    cache.clear()


@pytest.fixture
def count_queries(db):
    """How many queries a page takes, once a first visit has warmed what it keeps."""

    def count(client, path):
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    return count
