"""What reaches beyond a club's members: its public table, reports, and the moderators' page."""

from collections.abc import Callable
from typing import cast

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext
from django.views.decorators.clickjacking import xframe_options_exempt

from accounts.models import User
from accounts.views.access import user_required
from clubs import moderating
from clubs.queries import find_shown_club, left_no_trace, members_of, names_of
from clubs.views.tables import table_context
from common.pages import Page, form_page, fresh_page
from common.spreadsheets import DIALECTS
from games.moderation.roles import require_power_over
from games.moderation.views.access import moderator_required
from games.moderation.views.decisions import with_reason
from games.moderation.views.reporting import handle_report

_NAMES_SHOWN = 200
_framed_anywhere = cast("Callable[[Page], Page]", csp_replace({"frame-ancestors": ["*"]}))


@fresh_page
@xframe_options_exempt
@_framed_anywhere
def framed_table(request: HttpRequest, club_id: str) -> HttpResponse:
    """A public club's table, for its own website. It is the same for all, and has no form."""
    context = table_context(request, find_shown_club(club_id, None))
    language = request.GET.get("language", "")
    with translation.override(language if language in DIALECTS else request.LANGUAGE_CODE):
        return render(request, "clubs/framed.html", context)


@form_page
@user_required(guests=True)
def report_page(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    club = find_shown_club(club_id, user)
    leaders = moderating.leaders_of(club)
    subject = next((leader for leader in leaders if leader != user), user)
    about = {"subject": subject, "club": moderating.as_evidence(club)}
    return handle_report(request, user, {"name": club.name}, **about)


@moderator_required
def take_down_page(request: HttpRequest, actor: User, club_id: str) -> HttpResponse:
    club = moderating.find_for_moderator(club_id)
    require_power_over(actor, moderating.leaders_of(club)[0])
    unseen = set(club.members.filter(left_no_trace()).values_list("pk", flat=True))
    names = [name for pk, name in names_of(members_of(club)).items() if pk not in unseen]
    context = {
        "title": gettext("Take the club down"),
        "about": f"{club.name}: {', '.join(names[:_NAMES_SHOWN])}",
        "explanation": gettext(
            "The club is closed to everyone, and its tournaments are called off. "
            "Undoing this brings back all but the tournaments."
        ),
    }
    return with_reason(
        request, lambda reason: moderating.take_down(actor, club.id, reason), context
    )
