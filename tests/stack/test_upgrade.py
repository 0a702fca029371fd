"""A site that starts on a release's data backs it up first, and that backup restores."""

import gzip
import json
import sqlite3
import sys
from contextlib import closing

from tests.servers.process import run
from tests.servers.sites import embedded_site
from tests.stack.places import KEPT, command, read, unpack
from tests.stack.test_kept_data import expected, within


def query(site, sql):
    with closing(sqlite3.connect(site.data / "ravspel.sqlite3")) as database:
        return database.execute(sql).fetchall()


def migrations_in(backup):
    with gzip.open(backup) as lines:
        return {tuple(one) for one in json.loads(lines.readline())["migrations"]}


def test_a_site_upgrades_from_released_data_and_can_go_back_to_it(tmp_path):
    site = unpack(KEPT[-1], embedded_site(tmp_path))
    released = set(query(site, "SELECT app, name FROM django_migrations"))
    folder = site.data / "backups"
    with site:
        [before] = folder.glob("upgrade-*.gz")
        assert str(before) in site.log_text()
        run([sys.executable, "-m", "config.backups.daily_process", folder], env=site.env)
    [after] = folder.glob("daily-*.gz")
    # The release can read a backup that names only its own migrations.
    assert migrations_in(before) == released < migrations_in(after)
    assert query(site, "SELECT kind FROM moderation_backup") == [("upgrade",)]

    for file in site.data.glob("ravspel.sqlite3*"):
        file.unlink()
    command(site, "restore", before)
    then = expected(KEPT[-1])["meaning"]
    assert within(read(site)["meaning"], then) == then
