"""A person's page, and finding one."""

from collections.abc import Iterable

from django.contrib import messages
from django.db.models import Prefetch, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext

from accounts.models import User
from accounts.names import find_account
from common.pages import refusals_in
from games.engine import GAMES
from games.engine.game import Json
from games.matches.models import Player
from games.moderation import people
from games.moderation.cases import cases_for
from games.moderation.evidence import readable_lines, shown_lines
from games.moderation.fair_play.examining import signals_for
from games.moderation.log import entries
from games.moderation.models import Action, Message, Note, Report
from games.moderation.roles import may_act_on, may_look_into, require_power_over, role_of
from games.moderation.searching import table_ids_in, users_named
from games.moderation.views.access import moderator_required, page_of, posted
from games.moderation.views.forms import NoteForm, PersonForm, RoleForm, SearchForm
from games.moderation.views.labels import describe_entries, describe_outcomes, describe_signals
from games.tables.models import Table
from games.tables.store.queries import open_tables_of

_SHOWN = 20


@moderator_required
def person(request: HttpRequest, actor: User, pk: int) -> HttpResponse:
    subject = get_object_or_404(User, pk=pk)
    acting, noting = PersonForm(posted(request, "act")), NoteForm(posted(request, "note"))
    role = RoleForm(posted(request, "role"), initial={"role": role_of(subject)}, auto_id="role-%s")
    if act_on(request, actor, subject, acting):
        return redirect(request.path)
    if noting.is_valid():
        with refusals_in(noting):
            people.add_note(actor, subject, noting.cleaned_data["text"])
            return redirect(request.path)
    if role.is_valid():
        # A refusal gets a page of its own, since only an administrator is shown this form.
        people.give_role(actor, subject, **role.cleaned_data)
        return redirect(request.path)
    subject.refresh_from_db()
    may_give_role = actor.is_superuser and actor != subject and subject.is_account
    context = {
        "subject": subject,
        "role": role_of(subject),
        "acting": acting if may_act_on(actor, subject) and not subject.is_deleted else None,
        "role_form": role if may_give_role and not subject.is_deleted else None,
        "may_reset": may_give_role and may_act_on(actor, subject) and not subject.is_deleted,
        "noting": noting,
        **(_history_of(request, actor, subject) if may_look_into(actor, subject) else {}),
    }
    return render(request, "moderation/person.html", context)


def act_on(request: HttpRequest, actor: User, subject: User, form: PersonForm) -> bool:
    """Carry out the action of a posted form, and return whether that was done."""
    if not form.is_valid():
        return False
    action, reason = Action(form.cleaned_data["action"]), form.cleaned_data["reason"]
    require_power_over(actor, subject)
    with refusals_in(form):
        if action == Action.WARN:
            people.warn(actor, subject, reason)
        elif action == Action.RENAME:
            people.rename(actor, subject, reason, form.cleaned_data["name"])
        else:
            people.sanction(actor, subject, action, reason, form.length())
        messages.success(request, gettext("Done. The player has been told."))
    return not form.errors


@moderator_required
def search(request: HttpRequest, actor: User) -> HttpResponse:
    form = SearchForm(request.GET if "q" in request.GET else None)
    context: Json = {"form": form}
    if form.is_valid():
        text = form.cleaned_data["q"]
        exact = [account] if (account := find_account(text)) else []
        others = users_named(text).exclude(pk__in=[user.pk for user in exact]).order_by("-seen_at")
        lines = readable_lines(actor).filter(text__icontains=text).order_by("-pk")
        context |= {
            "people": [*exact, *others[: 2 * _SHOWN]],
            "tables": describe_tables(Table.objects.filter(id__in=table_ids_in(text))),
            "lines": shown_lines(lines[:_SHOWN]),
        }
    return render(request, "moderation/search.html", context)


def describe_tables(tables: Iterable[Table]) -> list[Json]:
    """All that a list shows of a table. The row itself holds its secret, and stays out of pages."""
    return [
        {"title": GAMES[one.game].title, "at": one.created_at}
        | {name: getattr(one, name) for name in ("id", "status", "rated", "private")}
        for one in tables
    ]


def _history_of(request: HttpRequest, actor: User, subject: User) -> Json:
    concerned = Q(subject=subject) | Q(pk__in=Message.objects.filter(user=subject).values("entry"))
    page = page_of(request, entries().filter(concerned).exclude(action=Action.CLOSE), 10)
    results = Player.objects.filter(user=subject).select_related("match").defer("match__record")
    cases = cases_for(actor).filter(subject=subject)
    reports = Prefetch("reports", Report.objects.defer("evidence"))
    return {
        "has_file": True,
        "page": page,
        "history": describe_entries(page),
        "cases": [
            (case, describe_outcomes(case) if case.closed_at else [])
            for case in cases.prefetch_related(reports).order_by("-pk")[:_SHOWN]
        ],
        "reports_made": Report.objects.filter(reporter=subject, appeals=None).count(),
        "notes": Note.objects.filter(subject=subject).select_related("author").order_by("-pk"),
        "signals": describe_signals(signals_for(actor).filter(user=subject)),
        "lines": shown_lines(readable_lines(actor).filter(user=subject).order_by("-pk")[:_SHOWN]),
        "tables": describe_tables(open_tables_of(subject)),
        "results": [
            (result, GAMES[result.match.game].title)
            for result in results.order_by("-ended_at")[:_SHOWN]
        ],
    }
