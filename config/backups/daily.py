"""The embedded site's daily backup.

It is written by a child process of low priority, since a thread would hold up the moves.
"""

import logging
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.db import connection
from django.utils import timezone

from config.backups.folder import kept_backups
from games.moderation.models import Backup, BackupKind
from games.moderation.operating.backups import note_backup, note_failed_backup

logger = logging.getLogger(__name__)

# Short waits, since a sleeping laptop's timers stand still.
_CHECK_SECONDS, _RETRY_SECONDS = 300, 1800
_TIMEOUT_SECONDS = 3600
_CHILD = [sys.executable, "-P", "-m", "config.backups.daily_process"]


def start_daily_backups() -> None:
    """Start the thread that sees to them, if this site backs itself up."""
    if folder := settings.BACKUP_FOLDER:
        note_kept_backup(folder)
        threading.Thread(target=_back_up_forever, args=[folder], name="backup", daemon=True).start()


def back_up_if_due(folder: Path) -> bool:
    """Make a backup if there is none from this day in UTC, and return whether there is one now."""
    today = timezone.now().date()
    if any(at.date() == today for at in kept_backups(folder, BackupKind.DAILY).values()):
        return True
    if reason := _run_child(folder):
        logger.error("The daily backup failed. %s", reason)
        note_failed_backup(BackupKind.DAILY, reason)
        return False
    note_backup(BackupKind.DAILY)
    return True


def note_kept_backup(folder: Path) -> None:
    """Record the folder's latest daily backup, which a restored database cannot know of."""
    latest = next(iter(kept_backups(folder, BackupKind.DAILY).values()), None)
    if latest and not Backup.objects.filter(kind=BackupKind.DAILY, made_at__gte=latest).exists():
        note_backup(BackupKind.DAILY, latest)


def _back_up_forever(folder: Path) -> NoReturn:
    is_well = True
    while True:
        time.sleep(_CHECK_SECONDS if is_well else _RETRY_SECONDS)
        try:
            is_well = back_up_if_due(folder)
            connection.close()
        except Exception:
            logger.exception("The daily backup failed")
            is_well = False


def _run_child(folder: Path) -> str:
    """Write the backup, and return why that failed, or nothing."""
    try:
        child = subprocess.run(
            [*_CHILD, folder],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return "It took more than an hour."
    except OSError as error:
        return f"Its process could not start ({error.strerror})."
    if child.returncode:
        return child.stdout.strip() or f"Its process ended with status {child.returncode}."
    return ""
