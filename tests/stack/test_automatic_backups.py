"""The backups that the embedded site makes by itself: when, how many, and when it cannot."""

import gzip
import shutil
import sys
import time
from datetime import timedelta

import pytest

from config.backups import daily
from config.backups.folder import add_backup, kept_backups
from config.backups.upgrading import backup_before_migration
from config.env.data_folder import StartupError
from games.moderation.models import BackupKind
from games.moderation.operating import backups
from games.moderation.operating.backups import backup_status
from tests.moderation.cast import account, browser_of, text_at

DAILY, UPGRADE = BackupKind.DAILY, BackupKind.UPGRADE


@pytest.fixture
def folder(db, settings, tmp_path, time_machine):
    time_machine.move_to("2027-03-20T19:00Z", tick=False)
    settings.BACKUP_FOLDER = tmp_path / "backups"
    settings.BACKUP_FOLDER.mkdir()
    return settings.BACKUP_FOLDER


@pytest.fixture
def full_disk(monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=50 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage)


def put(folder, kind, *days):
    for day in days:
        (folder / f"{kind}-2027-{day}T190000Z.gz").touch()


def days_of(folder, kind):
    return sorted(f"{at:%m-%d}" for at in kept_backups(folder, kind).values())


def child(monkeypatch, code):
    monkeypatch.setattr(daily, "_CHILD", [sys.executable, "-c", code])


def test_the_last_few_are_kept_for_a_month_and_the_operators_own_files_for_good(folder):
    put(folder, DAILY, *(f"03-{day}" for day in range(11, 20)))
    put(folder, UPGRADE, "02-01", "03-01")
    (folder / "daily-mine.gz").touch()
    (folder / ".ravspel-killed").mkdir()
    account("Greta")
    file = add_backup(folder, DAILY)
    assert days_of(folder, DAILY) == [f"03-{day}" for day in range(14, 21)]
    assert days_of(folder, UPGRADE) == ["03-01"]
    assert (folder / "daily-mine.gz").exists()
    assert not list(folder.glob(".ravspel-*"))
    assert b"Greta" in gzip.decompress(file.read_bytes())
    assert file.stat().st_mode & 0o077 == 0


def test_with_no_room_none_is_written_and_the_last_three_stay_however_old(folder, full_disk):
    put(folder, DAILY, "01-01", "01-02", "01-03", "01-04")
    with pytest.raises(StartupError, match="has 50 MB free"):
        add_backup(folder, DAILY)
    assert days_of(folder, DAILY) == ["01-02", "01-03", "01-04"]


def test_the_first_backup_after_a_long_pause_leaves_some_from_before_it(folder):
    put(folder, DAILY, "01-01", "01-02", "01-03")
    add_backup(folder, DAILY)
    assert days_of(folder, DAILY) == ["01-02", "01-03", "03-20"]


def test_a_migration_to_a_named_target_is_backed_up_since_it_may_go_back(folder):
    with backup_before_migration():
        assert days_of(folder, UPGRADE) == []
    with backup_before_migration(has_target=True):
        assert days_of(folder, UPGRADE) == ["03-20"]


def test_a_write_that_fails_halfway_leaves_no_file(folder, monkeypatch):
    def half(target):
        target.write(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("config.backups.writing.write_backup", half)
    with pytest.raises(StartupError, match="No space left"):
        add_backup(folder, DAILY)
    assert [path.name for path in folder.iterdir()] == [".lock"]


def test_one_is_due_on_each_day_and_a_failure_shows_until_one_is_made(
    folder, monkeypatch, time_machine
):
    office = browser_of(account("Astrid", is_superuser=True))
    child(monkeypatch, "print('The disk is on fire.'); exit(1)")
    put(folder, DAILY, "03-20", "12-24")
    assert daily.back_up_if_due(folder)
    # The next evening, a little earlier.
    time_machine.shift(timedelta(hours=22))
    assert not daily.back_up_if_due(folder)
    page = text_at(office, "/moderation/site/")
    assert "The daily backup has failed" in page
    assert "The disk is on fire." in page
    child(monkeypatch, "")
    assert daily.back_up_if_due(folder)
    assert (backup_status().failed, backup_status().is_stale) == (None, False)


def test_nothing_is_migrated_without_its_backup_unless_backups_are_off(
    folder, full_disk, settings, monkeypatch
):
    monkeypatch.setattr("config.env.startup.has_unapplied_migrations", lambda: True)
    with pytest.raises(StartupError, match="RAVSPEL_BACKUPS=off"), backup_before_migration():
        pytest.fail("It was migrated")
    settings.BACKUP_FOLDER = None
    with backup_before_migration():
        assert days_of(folder, UPGRADE) == []


def test_an_upgrade_that_is_tried_again_pushes_no_earlier_backup_out(folder, time_machine):
    put(folder, UPGRADE, "03-01", "03-02")
    for _ in range(2):
        time_machine.shift(timedelta(days=1))
        add_backup(folder, UPGRADE)
    assert days_of(folder, UPGRADE) == ["03-01", "03-02", "03-22"]
    account("Greta")
    time_machine.shift(timedelta(days=1))
    add_backup(folder, UPGRADE)
    assert days_of(folder, UPGRADE) == ["03-02", "03-22", "03-23"]


def test_a_restored_site_knows_of_the_backups_in_its_folder(folder):
    put(folder, DAILY, "03-19", "03-20")
    daily.note_kept_backup(folder)
    assert [f"{one.made_at:%m-%d}" for one in backup_status().made] == ["03-20"]


def test_a_site_that_has_just_started_is_given_time_for_its_backup(folder, monkeypatch):
    monkeypatch.setattr(backups, "_STARTED_AT", time.monotonic())
    assert not backup_status().is_stale
    monkeypatch.setattr(backups, "_STARTED_AT", time.monotonic() - 3600)
    assert backup_status().is_stale


def test_the_privacy_page_tells_of_the_backups_that_the_site_makes(folder, client, settings):
    assert "for up to 30 days" in text_at(client, "/privacy/")
    settings.BACKUP_FOLDER = None
    assert "If whoever runs the site keeps backups" in text_at(client, "/privacy/")
