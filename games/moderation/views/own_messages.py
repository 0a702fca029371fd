"""A person's own page: what was decided and why, their appeals, and their reports."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.views.access import user_required
from common.pages import refusals_in
from games.moderation import reporting
from games.moderation.log import entries
from games.moderation.models import Kind, Message, Report
from games.moderation.notifying import mark_read
from games.moderation.outcomes import outcome_of_appeal, was_acted_on
from games.moderation.views.access import flash_errors, page_of
from games.moderation.views.forms import AppealForm, CommentForm
from games.moderation.views.labels import describe_entries


@user_required(guests=True)
@require_safe
def own_messages(request: HttpRequest, user: User) -> HttpResponse:
    unread = list(Message.objects.filter(user=user, is_read=False))
    own = Report.objects.filter(reporter=user).select_related("case__subject").defer("evidence")
    appeals = {report.appeals_id: report for report in own.filter(kind=Kind.APPEAL)}
    answered_at = {decision: appeal.case.closed_at for decision, appeal in appeals.items()}
    decisions = [
        row
        | {
            "appeal": appeals.get(row["entry"].pk),
            "outcome": outcome_of_appeal(row["entry"], answered_at.get(row["entry"].pk)).name,
            "form": reporting.is_appealable(row["entry"])
            and AppealForm(auto_id=f"appeal-{row['entry'].pk}-%s"),
        }
        for row in describe_entries(entries().filter(messages__user=user))
    ]
    page = page_of(request, own.exclude(kind=Kind.APPEAL).order_by("-pk"), 10)
    reports = [
        (
            one,
            CommentForm(initial={"comment": one.comment}, auto_id=f"report-{one.pk}-%s"),
            one.case.closed_at and was_acted_on(one.case),
        )
        for one in page
    ]
    context = {"decisions": decisions, "reports": reports, "page": page}
    response = render(request, "moderation/standing.html", context)
    mark_read(user, unread)
    return response


@user_required(guests=True)
@require_POST
def appeal(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    if (form := AppealForm(request.POST)).is_valid():
        with refusals_in(form):
            reporting.appeal(user, pk, form.cleaned_data["comment"])
            messages.success(request, gettext("Your appeal is sent. The answer will show here."))
    flash_errors(request, form)
    return redirect("standing")


@user_required(guests=True)
@require_POST
def comment(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    if (form := CommentForm(request.POST)).is_valid():
        with refusals_in(form):
            reporting.add_comment(user, pk, form.cleaned_data["comment"])
            messages.success(request, gettext("Your report is updated."))
    flash_errors(request, form)
    return redirect("standing")
