"""The administrator's pages: the site's state, its accounts and tables, and reset links."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import cast

from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy
from django.views.decorators.http import require_safe

from accounts.models import User
from common.links import is_loopback, public_url, qr_data_url
from common.pages import refusals_in
from games.engine.game import Json
from games.moderation import people
from games.moderation.operating.growth import growth
from games.moderation.operating.status import site_status
from games.moderation.roles import require_power_over, role_of
from games.moderation.searching import table_ids_in, users_named
from games.moderation.views.access import administrator_required, page_of, posted
from games.moderation.views.forms import AccountSearchForm, AdministrationForm, TableSearchForm
from games.moderation.views.people import describe_tables
from games.moderation.views.site import describe_chart
from games.tables.models import Seat, Status, Table

# By the value of `?show=`. The first is the default.
_ACCOUNT_FILTERS = {
    "accounts": (gettext_lazy("Accounts"), Q(is_guest=False)),
    "roles": (
        gettext_lazy("With a role"),
        Q(is_superuser=True) | Q(is_staff=True) | Q(is_organiser=True),
    ),
    "guests": (gettext_lazy("Guests"), Q(is_guest=True)),
}
_TABLE_FILTERS = {
    "all": (pgettext_lazy("tables", "All"), Q()),
    "playing": (gettext_lazy("In play"), Q(status=Status.PLAYING)),
    "open": (gettext_lazy("Waiting for players"), Q(status=Status.OPEN)),
}


@administrator_required
@require_safe
def status(request: HttpRequest, actor: User) -> HttpResponse:
    now, figures = site_status(), growth()
    days = {
        gettext("Sign-ups a day"): figures.sign_ups_a_day,
        gettext("Returning players a day"): figures.returning_a_day,
    }
    context = {
        "version": version("ravspel"),
        "status": now,
        "page": Paginator(now.errors, 10).get_page(request.GET.get("page")),
        "backup_folder": settings.BACKUP_FOLDER,
        "growth": figures,
        "charts": [
            describe_chart(title, list(counts.values()), min(counts))
            for title, counts in days.items()
        ],
    }
    return render(request, "moderation/administration/status.html", context)


@administrator_required
@require_safe
def accounts(request: HttpRequest, actor: User) -> HttpResponse:
    form, (shown, filters) = AccountSearchForm(request.GET), _filter(request, _ACCOUNT_FILTERS)
    found = User.objects.filter(shown, is_deleted=False)
    if not form.is_valid():
        found = found.none()
    elif text := form.cleaned_data["q"]:
        found = found.filter(Q(pk__in=users_named(text)) | Q(email__iexact=text))
    page = page_of(request, found.order_by("-date_joined", "-pk"))
    context = {"form": form, "page": page, "rows": [(user, role_of(user)) for user in page]}
    return render(request, "moderation/administration/accounts.html", context | filters)


@administrator_required
@require_safe
def tables(request: HttpRequest, actor: User) -> HttpResponse:
    form, (shown, filters) = TableSearchForm(request.GET), _filter(request, _TABLE_FILTERS)
    found = Table.objects.filter(shown).only("game", "created_at", "status", "rated", "private")
    if not form.is_valid():
        found = found.none()
    elif text := form.cleaned_data["q"]:
        seats = Seat.objects.filter(user__in=users_named(text))
        found = found.filter(Q(id__in=table_ids_in(text)) | Q(id__in=seats.values("table")))
    seated = found.prefetch_related("seats__user", "seats__removed_user")
    page = page_of(request, seated.order_by("-created_at", "id"))
    rows = [
        row | {"names": [seat.name for seat in table.seats.all()]}
        for table, row in zip(page, describe_tables(page), strict=True)
    ]
    context = {"form": form, "page": page, "rows": rows}
    return render(request, "moderation/administration/tables.html", context | filters)


@administrator_required
def reset_link(request: HttpRequest, actor: User, pk: int) -> HttpResponse:
    subject = get_object_or_404(User, pk=pk, is_guest=False, is_deleted=False)
    require_power_over(actor, subject)
    return cast(HttpResponse, _reset_link(request, actor, subject))


# The link gives away an account, so a borrowed browser must not make one.
@reauthentication_required  # type: ignore[untyped-decorator]
def _reset_link(request: HttpRequest, actor: User, subject: User) -> HttpResponse:
    form = AdministrationForm(posted(request))
    context: Json = {"subject": subject, "form": form}
    if form.is_valid():
        with refusals_in(form):
            path = people.make_reset_link(actor, subject, form.cleaned_data["reason"])
            link = public_url(request, path)
            context |= {"link": link, "qr": qr_data_url(link), "loopback": is_loopback(link)}
    return render(request, "moderation/administration/reset_link.html", context)


def _filter(request: HttpRequest, filters: Mapping[str, tuple[object, Q]]) -> tuple[Q, Json]:
    """The condition that `?show=` asks for, and what the page needs to offer the others."""
    if (chosen := request.GET.get("show", "")) not in filters:
        chosen = next(iter(filters))
    labels = {key: label for key, (label, _) in filters.items()}
    return filters[chosen][1], {"filters": labels, "chosen": chosen}
