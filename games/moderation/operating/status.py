"""The state of the site's parts, disk and mail, and what of it all needs an administrator."""

import shutil
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Count, Min
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import Letter
from common.outages import Part
from games.moderation.models import LoggedError
from games.moderation.operating.backups import BackupStatus, backup_status
from games.moderation.operating.errors import recent_errors
from games.moderation.operating.health import check_health

_LOW_DISK_BYTES = 500 * 2**20
_LATE_MAIL = timedelta(minutes=5)
_NEW_ERROR = timedelta(days=1)
_OUTAGES = {
    Part.DATABASE: gettext_noop("The database is not answering as it should."),
    Part.DISK: gettext_noop("No move can be saved: the disk is full or read-only."),
    Part.REDIS: gettext_noop("Redis does not answer, so nobody can log in or sign up."),
    Part.OPEN_FILES: gettext_noop("The server has reached its limit on open files."),
}


class DiskStatus(NamedTuple):
    """Sizes in bytes. The disk is that of this process's data folder."""

    free: int
    total: int
    database: int
    holds_database: bool

    @property
    def is_low(self) -> bool:
        return self.holds_database and self.free < _LOW_DISK_BYTES + self.database


class MailStatus(NamedTuple):
    server: str  # its host name, or empty on a site with no mail
    sender: str
    waiting: int
    oldest_at: datetime | None

    @property
    def is_late(self) -> bool:
        return self.oldest_at is not None and timezone.now() - self.oldest_at > _LATE_MAIL


class SiteStatus(NamedTuple):
    unwell: list[Part]
    backups: BackupStatus
    disk: DiskStatus
    mail: MailStatus
    errors: list[LoggedError]

    @property
    def warnings(self) -> list[str]:
        """A sentence for each thing that is wrong."""
        has_new_error = any(timezone.now() - one.last_at < _NEW_ERROR for one in self.errors)
        checks = [
            (self.backups.failed, gettext("The daily backup has failed.")),
            (self.backups.is_stale, gettext("There is no backup from the last two days.")),
            (self.disk.is_low, gettext("The disk is nearly full.")),
            (self.mail.is_late, gettext("Mail is not getting out.")),
            (has_new_error, gettext("There have been errors in the last 24 hours.")),
        ]
        outages = [gettext(_OUTAGES[part]) for part in self.unwell]
        return outages + [warning for is_wrong, warning in checks if is_wrong]


def site_status() -> SiteStatus:
    return SiteStatus(
        check_health(), backup_status(), _disk_status(), _mail_status(), recent_errors()
    )


def database_bytes() -> int:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def _disk_status() -> DiskStatus:
    usage = shutil.disk_usage(settings.DATA_FOLDER)
    return DiskStatus(usage.free, usage.total, database_bytes(), connection.vendor == "sqlite")


def _mail_status() -> MailStatus:
    letters = Letter.objects.aggregate(waiting=Count("*"), oldest_at=Min("created_at"))
    return MailStatus(settings.MAIL_SERVER.get("host", ""), settings.DEFAULT_FROM_EMAIL, **letters)
