"""The queue: claiming a case, so that two moderators do not take it, and closing it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import NotFound, Refusal
from games.moderation.log import write_entry
from games.moderation.models import Action, Case, Entry, Kind
from games.moderation.notifying import notify_reporters
from games.moderation.outcomes import Outcome, outcomes_of
from games.moderation.roles import require_moderator
from games.tables.models import Seat, Table

# A moderator who is called away must not hold a case for ever.
CLAIM_LASTS = timedelta(minutes=30)


def cases_for(actor: User) -> QuerySet[Case]:
    """The cases that a moderator may see. Those that involve staff are for administrators."""
    if actor.is_superuser:
        return Case.objects.all()
    staff = User.objects.filter(Q(is_staff=True) | Q(is_superuser=True))
    return Case.objects.exclude(Exists(staff.filter(pk=OuterRef("subject")))).exclude(
        Exists(Seat.objects.filter(table=OuterRef("table"), user__in=staff))
    )


def claimant_of(case: Case) -> User | None:
    """The moderator who has claimed an open case, unless the claim has lapsed."""
    is_fresh = case.claimed_at is not None and timezone.now() - case.claimed_at < CLAIM_LASTS
    return case.claimed_by if is_fresh and not case.closed_at else None


@transaction.atomic
def claim_case(actor: User, case_id: int, *, take_over: bool = False) -> Case:
    """Claim a case. Only an administrator can take one over from another moderator."""
    case = _locked(actor, case_id)
    if not (take_over and actor.is_superuser):
        _require_free(case, actor)
    case.claimed_by, case.claimed_at = actor, timezone.now()
    case.save()
    return case


@transaction.atomic
def release_case(actor: User, case_id: int) -> None:
    _require_free(case := _locked(actor, case_id), actor)
    case.claimed_by = case.claimed_at = None
    case.save()


@transaction.atomic
def close_case(
    actor: User, case_id: int, *, acted: bool = False, read_up_to: int, answer: str = ""
) -> None:
    """Close a case, and tell its reporters the outcomes that follow from the log.

    `read_up_to` is the last report that was shown. With `acted`, it is refused unless the first
    outcome is that something was done.
    """
    case = claim_case(actor, case_id)
    if case.reports.filter(pk__gt=read_up_to).exists():
        raise Refusal("new_report", gettext_noop("A new report has come in. Read it first."))
    if not answer.strip() and case.reports.filter(kind=Kind.APPEAL).exists():
        raise Refusal("no_answer", gettext_noop("Write an answer to the appeal."))
    outcomes = outcomes_of(case)
    if acted and outcomes[:1] in ([Outcome.NO_ACTION], [Outcome.ALREADY], [Outcome.STANDS]):
        message = gettext_noop("The log has no action since this case was opened. Act first.")
        raise Refusal("nothing_done", message)
    case.closed_at, case.acted, case.answer = timezone.now(), Outcome.ACTED in outcomes, answer
    case.save()
    # An appeal has no outcome once its decision has left the log.
    reason = "\n".join(outcome.value for outcome in outcomes) or gettext_noop("Case closed")
    write_entry(
        actor,
        Action.CLOSE,
        reason,
        subject=case.subject,
        table=case.table,
        details={"case": case.pk},
    )
    notify_reporters(case)


def claim_case_about(
    actor: User, *, subject: User | None = None, table: Table | None = None
) -> None:
    """Claim the open case of someone who is acted on. Refused if another moderator has it."""
    cases = Case.objects.filter(subject=subject, table=table, closed_at=None)
    if case := cases.select_for_update(no_key=True).first():
        claim_case(actor, case.pk)


def case_behind(actor: User, entry: Entry) -> Case | None:
    """The case that was open when a decision was made, which has its evidence."""
    while entry.undoes and entry.is_shortening:
        entry = entry.undoes
    about = {"subject": entry.subject} if entry.subject else {"table": entry.table}
    then = Q(closed_at=None) | Q(closed_at__gte=entry.made_at)
    return cases_for(actor).filter(then, opened_at__lte=entry.made_at, **about).first()


def _locked(actor: User, case_id: int) -> Case:
    require_moderator(actor)
    case = cases_for(actor).select_for_update(no_key=True).filter(pk=case_id).first()
    if case is None:
        raise NotFound("no_such_case", gettext_noop("There is no such case."))
    if case.closed_at:
        raise Refusal("case_closed", gettext_noop("The case is already closed."))
    return case


def _require_free(case: Case, actor: User) -> None:
    if claimant_of(case) not in (None, actor):
        raise Refusal("claimed", gettext_noop("Another moderator has claimed this case."))
