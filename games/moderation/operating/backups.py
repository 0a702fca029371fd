"""The record of the latest backups. `config.backups` makes them, and reports here."""

import logging
import time
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone
from django.utils.translation import gettext

from games.moderation.models import Backup, BackupKind

logger = logging.getLogger(__name__)

# How long the site keeps a backup that it has made by itself.
KEPT = timedelta(days=30)
_STALE = timedelta(days=2)
# A site that has been off makes its backup within this many seconds of its start.
_STARTED_AT, _SECONDS_TO_BACK_UP = time.monotonic(), 900


class BackupStatus(NamedTuple):
    made: list[Backup]  # the latest of each kind, the newest first
    failed: Backup | None

    @property
    def is_stale(self) -> bool:
        if settings.BACKUP_FOLDER and time.monotonic() < _STARTED_AT + _SECONDS_TO_BACK_UP:
            return False
        newest = self.made[0].made_at if self.made else None
        return newest is None or timezone.now() - newest > _STALE


def backup_status() -> BackupStatus:
    made = Backup.objects.exclude(made_at=None).order_by("-made_at")
    failed = Backup.objects.exclude(failed_at=None).first() if settings.BACKUP_FOLDER else None
    return BackupStatus(list(made), failed)


def note_backup(kind: BackupKind, made_at: datetime | None = None) -> None:
    """Record that a backup has been made, by default just now."""
    _note(kind, made_at=made_at or timezone.now(), failed_at=None, failure="")


def note_failed_backup(kind: BackupKind, reason: str) -> None:
    """Record that a backup could not be made. It shows until one of its kind is."""
    _note(kind, failed_at=timezone.now(), failure=reason)


def retention_note() -> str:
    """The privacy page's sentence on backups."""
    if not settings.BACKUP_FOLDER:
        return gettext(
            "If whoever runs the site keeps backups, what you delete stays in them until they are "
            "erased."
        )
    return gettext(
        "The site backs itself up every day. What you delete stays in those backups for up to "
        "%(days)d days, or longer if the site is off or cannot make a new one. Whoever runs the "
        "site may keep other copies."
    ) % {"days": KEPT.days}


def _note(kind: BackupKind, **fields: object) -> None:
    try:
        Backup.objects.update_or_create(kind=kind, defaults=fields)
    except DatabaseError as error:
        # The disk may be full, or the database not yet migrated. A backup is good all the same.
        logger.warning("The administrator's page will not show this backup: %s", error)
