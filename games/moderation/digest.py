"""A mail to the moderators who have asked for it, when new reports wait."""

from collections import Counter

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext_noop

from accounts.models import User
from games.moderation.cases import cases_for
from games.moderation.models import DigestReader, Ground, Kind, Report
from games.moderation.notifying import mail_to
from games.moderation.roles import may_moderate


def set_digest(user: User, wanted: bool) -> None:
    if wanted:
        latest = Report.objects.aggregate(latest=Max("pk", default=0))["latest"]
        DigestReader.objects.get_or_create(user=user, defaults={"told_up_to": latest})
    else:
        DigestReader.objects.filter(user=user).delete()


def send_digests() -> None:
    for reader in DigestReader.objects.select_related("user"):
        if may_moderate(reader.user):
            _send(reader)


@transaction.atomic
def _send(reader: DigestReader) -> None:
    """Mail one reader's digest. It names nobody, since a mail cannot be made anonymous later."""
    waiting = cases_for(reader.user).filter(closed_at=None)
    new = list(Report.objects.filter(case__in=waiting, pk__gt=reader.told_up_to).defer("evidence"))
    untold = DigestReader.objects.filter(pk=reader.pk, told_up_to=reader.told_up_to)
    if new and untold.update(told_up_to=max(report.pk for report in new)):
        counts = Counter(
            Kind.APPEAL if report.kind == Kind.APPEAL else Ground(report.ground) for report in new
        )
        subject = gettext_noop("New reports are waiting")
        mail_to(reader.user, subject, "digest", counts=counts.most_common(), cases=waiting.count())
