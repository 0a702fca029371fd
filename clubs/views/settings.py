"""The leaders' page for a club's name, its season, who sees it, and its deletion."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from accounts.models import User
from accounts.views.access import user_required
from clubs.leading import delete_club, rename_club, set_public
from clubs.queries import find_membership
from clubs.seasons import cancel_planned_season, change_season, planned_season, present_season
from clubs.views.forms import ClubForm, SeasonForm
from common.links import public_url
from common.pages import form_page, refusals_in


@form_page
@user_required(guests=True)
def settings_page(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    leader = find_membership(club_id, user, as_leader=True)
    club, posted = leader.club, request.POST
    name = ClubForm(posted if "name" in posted else None, initial={"name": club.name})
    season = SeasonForm(posted if "period" in posted else None, initial=vars(present_season(club)))
    if "public" in posted:
        set_public(club_id, user, is_public=posted["public"] == "yes")
        return redirect(f"{request.path}#public")
    if "cancel_planned" in posted:
        cancel_planned_season(club_id, user)
        return redirect(request.path)
    if "delete" in posted:
        delete_club(club_id, user)
        messages.success(request, gettext("The club is deleted."))
        return redirect("clubs")
    for form, change in ((name, rename_club), (season, change_season)):
        if form.is_valid():
            with refusals_in(form):
                change(club_id, user, **form.cleaned_data)
                return redirect(club)
    context = {"member": leader, "club": club, "name_form": name, "season_form": season}
    frame = public_url(request, reverse("club-frame", args=[club.id]))
    return render(
        request, "clubs/settings.html", context | {"frame": frame, "planned": planned_season(club)}
    )
