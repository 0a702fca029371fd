"""The queue, and one case in it."""

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from accounts.models import User
from accounts.names import translated_name
from accounts.notifications.mail import confirmed_address
from common.pages import refusals_in
from games.engine import GAMES
from games.engine.game import Json
from games.matches.models import FinishedMatch
from games.moderation import cases
from games.moderation.digest import set_digest
from games.moderation.evidence import read_evidence
from games.moderation.log import entries
from games.moderation.models import Action, Case, DigestReader, Kind, Report
from games.moderation.outcomes import was_acted_on
from games.moderation.roles import may_act_on
from games.moderation.views.access import moderator_required, page_of, posted
from games.moderation.views.forms import CloseForm, PersonForm
from games.moderation.views.labels import describe_entries, describe_outcomes
from games.moderation.views.people import act_on


@moderator_required
def queue(request: HttpRequest, actor: User) -> HttpResponse:
    if posted(request):
        set_digest(actor, request.POST.get("digest") == "on")
        return redirect("moderation:queue")
    closed = "closed" in request.GET
    found = (
        cases.cases_for(actor)
        .filter(closed_at__isnull=not closed)
        .select_related("subject", "table", "claimed_by")
        .prefetch_related(Prefetch("reports", Report.objects.defer("evidence")))
        .order_by("-closed_at" if closed else "opened_at", "pk")
    )
    page = page_of(request, found)
    context = {
        "page": page,
        "rows": [
            summary_of(case) | {"outcomes": describe_outcomes(case) if closed else []}
            for case in page
        ],
        "closed": closed,
        "has_address": confirmed_address(actor) is not None,
        "has_digest": DigestReader.objects.filter(user=actor).exists(),
    }
    return render(request, "moderation/queue.html", context)


@moderator_required
def case(request: HttpRequest, actor: User, pk: int) -> HttpResponse:
    found = get_object_or_404(cases.cases_for(actor), pk=pk)
    closing, acting = CloseForm(posted(request, "close")), PersonForm(posted(request, "act"))
    if posted(request, "claim"):
        cases.claim_case(actor, pk, take_over="take_over" in request.POST)
        return redirect(request.path)
    if posted(request, "release"):
        cases.release_case(actor, pk)
        return redirect("moderation:queue")
    if found.subject and act_on(request, actor, found.subject, acting):
        return redirect(f"{request.path}#close")
    if closing.is_valid():
        with refusals_in(closing):
            typed = closing.cleaned_data
            cases.close_case(actor, pk, acted=typed.pop("outcome") == "acted", **typed)
            messages.success(
                request, gettext("The case is closed, and those who wrote have been told.")
            )
            return redirect("moderation:queue")
    reports = list(found.reports.select_related("reporter").order_by("pk"))
    history = entries().exclude(action=Action.CLOSE)
    about = {"subject": found.subject} if found.subject else {"table": found.table}
    holder = cases.claimant_of(found)
    context = {
        **summary_of(found),
        "is_taken": holder not in (None, actor),
        "reports": _with_evidence(reports, actor),
        "read_up_to": max((report.pk for report in reports), default=0),
        "history": describe_entries(history.filter(**about)[:10]),
        "outcomes": describe_outcomes(found),
        "has_acted": any(one.kind != Kind.APPEAL for one in reports) and was_acted_on(found),
        "closing": closing,
        "acting": acting if found.subject and may_act_on(actor, found.subject) else None,
    }
    return render(request, "moderation/case.html", context)


def summary_of(case: Case) -> Json:
    reports = case.reports.all()
    tags = (
        one.get_ground_display() if one.has_ground else one.get_kind_display() for one in reports
    )
    return {
        "case": case,
        "title": translated_name(case.subject.name)
        if case.subject
        else case.table and GAMES[case.table.game].title,
        "count": sum(one.kind != Kind.APPEAL for one in reports),
        "appeals": sum(one.kind == Kind.APPEAL for one in reports),
        "tags": list(dict.fromkeys(tags)),
        "holder": cases.claimant_of(case),
    }


def _with_evidence(reports: list[Report], actor: User) -> list[Json]:
    finished = FinishedMatch.objects.filter(pk__in=[report.table_id for report in reports])
    replays = set(finished.values_list("pk", flat=True))
    return [
        {
            "report": report,
            "evidence": evidence,
            "has_replay": report.table_id in replays,
            "appealed": describe_entries(entries().filter(pk=report.appeals_id))
            if report.appeals_id
            else [],
            "case_behind": report.appeals and cases.case_behind(actor, report.appeals),
        }
        for report, evidence in zip(reports, read_evidence(reports, actor), strict=True)
    ]
