"""The leaders' page for a club's name, its season and its deletion."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from accounts.models import User
from accounts.views.access import user_required
from clubs.leading import delete_club, rename_club
from clubs.queries import find_membership
from clubs.seasons import change_season, present_season
from clubs.views.forms import ClubForm, SeasonForm
from common.pages import form_page, refusals_in


@form_page
@user_required(guests=True)
def settings_page(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    leader = find_membership(club_id, user, as_leader=True)
    club, posted = leader.club, request.POST
    name = ClubForm(posted if "name" in posted else None, initial={"name": club.name})
    season = SeasonForm(posted if "period" in posted else None, initial=vars(present_season(club)))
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
    return render(request, "clubs/settings.html", context)
