"""The page where a leader enters the members who have no device in a tournament."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from accounts.models import User
from accounts.views.access import user_required
from clubs.club_tournaments import find_club_tournament, members_with_no_device, set_playing
from clubs.queries import find_membership
from common.pages import form_page
from common.refusals import Refusal
from tournaments.models import GONE
from tournaments.organising import require_in_charge


class _EntrantForm(forms.Form):
    member = forms.IntegerField()
    withdraw = forms.BooleanField(required=False)


@form_page
@user_required(guests=True)
def entrants_page(request: HttpRequest, user: User, club_id: str, event: str) -> HttpResponse:
    club = find_membership(club_id, user).club
    tournament = find_club_tournament(club, event)
    require_in_charge(tournament, user)
    if (form := _EntrantForm(request.POST)).is_valid():
        member_id, withdraws = form.cleaned_data["member"], form.cleaned_data["withdraw"]
        try:
            set_playing(club.id, tournament.id, user, member_id, is_playing=not withdraws)
        except Refusal as refusal:
            messages.error(request, gettext(refusal.message))
            return redirect(request.path)
        return redirect(f"{request.path}#member-{member_id}")
    context = {
        "club": club,
        "tournament": tournament,
        "members": members_with_no_device(club.id),
        "playing": set(tournament.entries.exclude(state__in=GONE).values_list("member", flat=True)),
    }
    return render(request, "clubs/entrants.html", context)
