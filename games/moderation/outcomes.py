"""What came of a case's reports and of each appeal in it, as the log shows."""

from datetime import datetime
from enum import Enum

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.moderation.models import Action, Case, Entry, Kind
from games.tables.models import Seat

_SANCTIONS = (Action.MUTE, Action.UNRATE, Action.SUSPEND, Action.BAN)
_DECISIONS = (*_SANCTIONS, Action.WARN, Action.RENAME, Action.HIDE, Action.END, Action.VOID)
# The log's entries from version 0.1.0 have these, which must stay in the catalogs.
_EARLIER_OUTCOMES = (gettext_noop("Action was taken."), gettext_noop("No action was needed."))


class Outcome(Enum):
    """Each value is stored in the log, and translated when it is read."""

    ACTED = gettext_noop("Reports: action was taken.")
    NO_ACTION = gettext_noop("Reports: no action was needed.")
    ALREADY = gettext_noop("Reports: no new action, as a sanction was already in force.")
    STANDS = gettext_noop("Appeal: the decision stands.")
    SHORTENED = gettext_noop("Appeal: the sanction is shortened.")
    UNDONE = gettext_noop("Appeal: the decision is undone.")


def outcomes_of(case: Case) -> list[Outcome]:
    """The outcome of the reports, if there are any, and of each appeal. If open, as it is now."""
    reports = sorted(case.reports.all(), key=lambda report: report.pk)
    appeals = [outcome_of_appeal(one.appeals, case.closed_at) for one in reports if one.appeals]
    if all(report.kind == Kind.APPEAL for report in reports):
        return appeals
    if was_acted_on(case):
        return [Outcome.ACTED, *appeals]
    return [Outcome.ALREADY if _was_under_sanction(case) else Outcome.NO_ACTION, *appeals]


def _was_under_sanction(case: Case) -> bool:
    """Whether a sanction from before the case was still in force at its end, or is now."""
    end = case.closed_at or timezone.now()
    made = Entry.objects.filter(subject=case.subject_id or 0, action__in=_SANCTIONS)
    lasting = made.filter(Q(until=None) | Q(until__gt=end), made_at__lte=end)
    return lasting.exclude(undoing__made_at__lte=end).exists()


def outcome_of_appeal(decision: Entry, at: datetime | None = None) -> Outcome:
    """What has become of a decision, by now or by the time `at`."""
    outcome = Outcome.STANDS
    while decision.is_undone and (at is None or decision.undoing.made_at <= at):
        decision = decision.undoing
        outcome = Outcome.SHORTENED if decision.is_shortening else Outcome.UNDONE
    return outcome


def was_acted_on(case: Case) -> bool:
    """Whether a decision about what was reported was made while the case was open, and held."""
    # Version 0.1.0 stored one outcome for reports and appeals, so with an appeal the log decides.
    if case.closed_at and not any(report.kind == Kind.APPEAL for report in case.reports.all()):
        return case.acted
    tables = case.reports.exclude(table=None).values("table")
    if case.subject_id:
        about = Q(subject=case.subject_id) | Q(subject__logged_in_as=case.subject_id)
        about |= Q(subject=None, table__in=tables)
    else:
        players = Seat.objects.filter(table__in=tables).values("user")
        about = Q(subject__in=players) | Q(table__in=tables)
    while_open = (case.opened_at, case.closed_at or timezone.now())
    made = Entry.objects.filter(
        about, action__in=_DECISIONS, undoes=None, made_at__range=while_open
    )
    return any(outcome_of_appeal(one, case.closed_at) != Outcome.UNDONE for one in made)
