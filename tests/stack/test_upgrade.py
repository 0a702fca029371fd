"""A site that starts on a release's data backs it up first, and then looks after itself."""

import gzip
import json
import sqlite3
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.servers.ports import HOST
from tests.servers.process import run
from tests.servers.sites import embedded_site
from tests.stack.places import KEPT, command, read, unpack
from tests.stack.test_kept_data import expected, within

[RELEASED] = [kept for kept in KEPT if kept.name == "0.1.0-in-play"]


def query(site, sql):
    with closing(sqlite3.connect(site.data / "ravspel.sqlite3")) as database:
        return database.execute(sql).fetchall()


def migrations_in(backup):
    with gzip.open(backup) as lines:
        return {tuple(one) for one in json.loads(lines.readline())["migrations"]}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """A running site that has started on the kept data of an earlier version."""
    with unpack(RELEASED, embedded_site(tmp_path_factory.mktemp("upgraded"))) as site:
        yield site


def test_the_backup_from_before_the_upgrade_restores_to_the_released_data(upgraded, tmp_path):
    [backup] = upgraded.data.glob("backups/upgrade-*.gz")
    assert str(backup) in upgraded.log_text()
    assert query(upgraded, "SELECT kind FROM moderation_backup") == [("upgrade",)]
    # The release can read a backup that names only its own migrations.
    assert migrations_in(backup) == migrations_in(RELEASED / "backup.gz")
    site, then = embedded_site(tmp_path), expected(RELEASED)["meaning"]
    command(site, "restore", backup)
    assert within(read(site)["meaning"], then) == then


def test_the_daily_backups_process_backs_up_the_running_site(upgraded):
    folder = upgraded.data / "backups"
    run([sys.executable, "-m", "config.backups.daily_process", folder], env=upgraded.env)
    [backup] = folder.glob("daily-*.gz")
    assert migrations_in(backup) == set(query(upgraded, "SELECT app, name FROM django_migrations"))


def test_the_running_site_stores_its_errors(upgraded):
    query(upgraded, "ALTER TABLE accounts_notice RENAME TO mislaid")
    with closing(HTTPConnection(HOST, upgraded.port, timeout=20)) as client:
        client.request("GET", "/terms/")
        assert client.getresponse().status == 500
    query(upgraded, "ALTER TABLE mislaid RENAME TO accounts_notice")
    deadline = time.monotonic() + 20
    while not (stored := query(upgraded, "SELECT process, message FROM moderation_loggederror")):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert stored == [("serve", "Answered 500 at /terms/")]
