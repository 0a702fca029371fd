"""The folder of the backups that the embedded site makes by itself, and which of them it keeps."""

import fcntl
import gzip
import hashlib
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone

from config.backups.writing import DRAFT_PREFIX, write_backup_file
from config.env.data_folder import StartupError, open_private
from games.moderation.models import BackupKind
from games.moderation.operating.backups import KEPT
from games.moderation.operating.status import database_bytes

MOST_KEPT = {BackupKind.DAILY: 7, BackupKind.UPGRADE: 3}
_ALWAYS_KEPT = 3
# What a backup leaves free for the site itself.
SPARE_BYTES = 200 * 2**20
_TIME_FORMAT = "%Y-%m-%dT%H%M%SZ"


def kept_backups(folder: Path, kind: BackupKind) -> dict[Path, datetime]:
    """The folder's backups of one kind with their times, the nearest to now first.

    A file with any other name is the operator's, and is never touched.
    """
    found, now = {}, timezone.now()
    for path in folder.glob(f"{kind.value}-*.gz"):
        with suppress(ValueError):
            name = f"{kind.value}-{_TIME_FORMAT}.gz"
            found[path] = datetime.strptime(path.name, name).replace(tzinfo=UTC)
    return dict(sorted(found.items(), key=lambda item: abs(now - item[1])))


def add_backup(folder: Path, kind: BackupKind) -> Path:
    """Write a backup into the folder, and then erase those that are no longer kept."""
    try:
        with _locked(folder):
            for draft in folder.glob(f"{DRAFT_PREFIX}*"):  # left by a process that was killed
                shutil.rmtree(draft, ignore_errors=True)
            _erase_old(folder)
            _require_room(folder)
            file = folder / f"{kind.value}-{timezone.now():{_TIME_FORMAT}}.gz"
            write_backup_file(file)
            if kind == BackupKind.UPGRADE:
                _erase_earlier_tries(file)
            _erase_old(folder)
    except OSError as error:
        raise StartupError(f"Cannot write to {folder} ({error.strerror}).") from error
    return file


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    folder.mkdir(mode=0o700, exist_ok=True)
    lock = open_private(folder / ".lock")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
    finally:
        os.close(lock)


def _require_room(folder: Path) -> None:
    # A backup is compressed, and smaller than its database.
    free, needed = shutil.disk_usage(folder).free, database_bytes() + SPARE_BYTES
    if free < needed:
        raise StartupError(
            f"The disk of {folder} has {free // 2**20} MB free, and a backup needs "
            f"{needed // 2**20} MB."
        )


def _erase_old(folder: Path) -> None:
    """Erase the backups that are too many or too old.

    The last few stay however old: after a summer's pause, only they may be from before a mishap.
    """
    kinds = {kind: kept_backups(folder, kind) for kind in MOST_KEPT}
    last = sorted(at for kept in kinds.values() for at in kept.values())[-_ALWAYS_KEPT:]
    for kind, kept in kinds.items():
        for number, (path, at) in enumerate(kept.items()):
            if number >= MOST_KEPT[kind] or (timezone.now() - at > KEPT and at not in last):
                path.unlink()


def _erase_earlier_tries(file: Path) -> None:
    """Erase the copies of this backup, so that a start that keeps failing pushes no other out."""
    digest = _digest_of_rows(file)
    for other in kept_backups(file.parent, BackupKind.UPGRADE):
        if other != file and _digest_of_rows(other) == digest:
            other.unlink()


def _digest_of_rows(file: Path) -> bytes | None:
    with suppress(OSError, EOFError, zlib.error), gzip.open(file) as lines:
        lines.readline()  # the header, which has the time
        return hashlib.file_digest(lines, "sha256").digest()
    return None
