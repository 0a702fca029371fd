"""Reporting a person, a chat line or a match, and appealing a decision."""

from django.db import transaction
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.sanctions import require_unbarred
from common.rate_limits import check_rate_limit
from common.refusals import NotFound, Refusal
from games.moderation.evidence import gather_evidence
from games.moderation.models import Action, Case, Entry, Kind, Report
from games.tables.chat.models import Line
from games.tables.models import Table


def report(
    reporter: User,
    ground: str,
    comment: str = "",
    *,
    subject: User | None = None,
    table: Table | None = None,
    line: Line | None = None,
    club: dict[str, str] | None = None,
) -> Report:
    """Report the line, else the subject, else the table. A repeat keeps the first evidence.

    With a `club`'s name and address, the report is about that, and the subject is its leader.
    """
    if line:
        subject, table = line.user, line.table
    if subject == reporter:
        raise Refusal("own_report", gettext_noop("You cannot report yourself."))
    require_unbarred(reporter.pk)
    check_rate_limit("reports", reporter.pk)
    kind = Kind.CLUB if club else Kind.LINE if line else Kind.PERSON if subject else Kind.MATCH
    with transaction.atomic():
        case = _open_case(subject, table)
        about = {"case": case, "reporter": reporter, "kind": kind, "table": table, "line": line}
        repeats = (
            one for one in Report.objects.filter(**about) if one.evidence.get("club") == club
        )
        made = next(repeats, None) or Report(
            **about,
            evidence=gather_evidence(subject, table, line) | ({"club": club} if club else {}),
        )
        made.ground, made.comment = ground, comment or made.comment
        made.save()
    return made


def add_comment(reporter: User, report_id: int, comment: str) -> None:
    own = Report.objects.filter(pk=report_id, reporter=reporter, case__closed_at=None)
    if not own.update(comment=comment):
        raise NotFound("no_such_report", gettext_noop("You have no such report waiting."))


@transaction.atomic
def appeal(user: User, entry_id: int, comment: str) -> Report:
    """Appeal a decision, once. Someone who is shut out may do so too."""
    entry = Entry.objects.filter(pk=entry_id, messages__user=user).first()
    if entry is None or not is_appealable(entry):
        raise NotFound("no_such_decision", gettext_noop("There is no such decision to appeal."))
    case = _open_case(user, None)
    if entry.appeals.filter(reporter=user).exists():
        raise Refusal("appealed", gettext_noop("You have already appealed this decision."))
    return Report.objects.create(
        case=case, reporter=user, kind=Kind.APPEAL, comment=comment, appeals=entry
    )


def is_appealable(entry: Entry) -> bool:
    return entry.action not in (Action.UNDO, Action.ROLE, Action.RESET) and not entry.is_undone


def _open_case(subject: User | None, table: Table | None) -> Case:
    """Find or open a case, and lock it so that it is not closed over an unread report."""
    cases = Case.objects.select_for_update(no_key=True)
    return cases.get_or_create(subject=subject, table=None if subject else table, closed_at=None)[0]
