"""The site as a whole: the overview, the fair-play signals and the switches."""

from collections.abc import Sequence
from datetime import date

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.switches import read_switches
from frontend.charts import line_chart
from games.engine.game import Json
from games.moderation import overview as figures
from games.moderation.cases import cases_for
from games.moderation.fair_play.examining import dismiss_signal, signals_for
from games.moderation.operating.status import site_status
from games.moderation.switches import set_switches
from games.moderation.views.access import moderator_required, page_of, posted
from games.moderation.views.forms import SwitchesForm
from games.moderation.views.labels import describe_signals
from games.moderation.views.people import describe_tables
from games.tables.models import Table


@moderator_required
def overview(request: HttpRequest, actor: User) -> HttpResponse:
    samples, days = [*figures.last_day(), figures.current_sample()], figures.matches_a_day()
    titles = {
        "online": gettext("Players online"),
        "live": gettext("Matches in play"),
        "stuck": gettext("Stuck tables"),
        "waited": gettext("The oldest case, in minutes"),
    }
    charts = [
        describe_chart(title, [getattr(sample, name) for sample in samples], samples[0].at)
        for name, title in titles.items()
    ]
    context = {
        "warnings": site_status().warnings if actor.is_superuser else [],
        "charts": charts,
        "days": describe_chart(gettext("Matches a day"), list(days.values()), min(days)),
        "waiting": cases_for(actor).filter(closed_at=None).count(),
        "signals": signals_for(actor).filter(dismissed_at=None).count(),
        "stuck": describe_tables(Table.objects.filter(id__in=figures.stuck_tables()[:20])),
        "workers": figures.workers(),
        "servers": figures.web_servers(),
        "tournaments": figures.upcoming_tournaments(),
    }
    return render(request, "moderation/overview.html", context)


@moderator_required
def signals(request: HttpRequest, actor: User) -> HttpResponse:
    page = page_of(request, signals_for(actor).filter(dismissed_at=None))
    return render(
        request, "moderation/signals.html", {"page": page, "signals": describe_signals(page)}
    )


@moderator_required
@require_POST
def dismiss(request: HttpRequest, actor: User, pk: int) -> HttpResponse:
    dismiss_signal(actor, pk)
    return redirect("moderation:signals")


@moderator_required
def switches(request: HttpRequest, actor: User) -> HttpResponse:
    now = read_switches()
    form = SwitchesForm(posted(request), initial=model_to_dict(now) | now.announcements)
    if form.is_valid():
        set_switches(actor, form.cleaned_data["reason"], **form.wanted())
        messages.success(request, gettext("The switches are saved."))
        return redirect(request.path)
    return render(request, "moderation/switches.html", {"form": form})


def describe_chart(title: str, values: Sequence[int], since: date) -> Json:
    return {
        "title": title,
        "now": values[-1],
        "most": max(values),
        "since": since,
        "line": line_chart(values, from_zero=True) if len(values) > 1 else None,
    }
