"""A club's members, and the two links that lead into it."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from accounts.guests import ensure_user
from accounts.models import User
from accounts.views.access import user_required
from accounts.visits import visitor_of
from clubs import joining, leading
from clubs.queries import find_membership, members_of, memberships_of, names_of
from clubs.succession import take_over
from clubs.views.forms import GuestForm, MemberForm, MemberNameForm
from clubs.views.previews import invitation_preview, member_link_preview
from common.links import is_loopback, public_url, qr_data_url
from common.pages import form_page, refusals_in


@form_page
@user_required(guests=True)
def members_page(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    member = find_membership(club_id, user)
    form = MemberForm(request.POST if "name" in request.POST else None)
    if "leave" in request.POST:
        joining.leave_club(club_id, user)
        return redirect("clubs")
    if "lead" in request.POST:
        take_over(club_id, user)
        return redirect("club-members", club_id)
    if "renew" in request.POST:
        leading.renew_invite(club_id, user)
        messages.success(request, gettext("The link is new. The old one no longer works."))
        return redirect("club-members", club_id)
    if form.is_valid():
        with refusals_in(form):
            leading.add_member(club_id, user, form.cleaned_data["name"])
            return redirect(f"{request.path}#members")
    members = members_of(member.club)
    listed = [(name, members[pk]) for pk, name in names_of(members).items()]
    context: dict[str, Any] = {"member": member, "club": member.club, "form": form}
    context["members"] = [(name, one) for name, one in listed if not one.has_left]
    if member.is_leader:
        context |= _link(request, reverse("club-invitation", args=[member.club.invite]))
    return render(request, "clubs/members.html", context)


@form_page
@user_required(guests=True)
def member_page(request: HttpRequest, user: User, club_id: str, member_id: int) -> HttpResponse:
    """What a leader can do with one member."""
    leader = find_membership(club_id, user, as_leader=True)
    members = members_of(leader.club)
    if member_id not in members or members[member_id].has_left:
        raise Http404
    other = members[member_id]
    form = MemberNameForm(
        request.POST if "name" in request.POST else None, initial={"name": other.name}
    )
    if form.is_valid():
        with refusals_in(form):
            leading.rename_member(club_id, user, member_id, form.cleaned_data["name"])
            return redirect("club-members", club_id)
    context = {"member": leader, "club": leader.club, "other": other, "form": form}
    match request.POST.get("action"):
        case "link":
            _, key = leading.make_member_link(club_id, user, member_id)
            context |= _link(request, reverse("club-member-link", args=[key]))
        case "promote" | "demote" as action:
            leading.set_leader(club_id, user, member_id, is_leader=action == "promote")
            return redirect("club-members", club_id)
        case "remove":
            leading.remove_member(club_id, user, member_id)
            is_self = member_id == leader.pk
            return redirect("clubs") if is_self else redirect("club-members", club_id)
    return render(request, "clubs/member.html", context | {"name": names_of(members)[member_id]})


@form_page
def invitation_page(request: HttpRequest, invite: str) -> HttpResponse:
    club, user = joining.find_invitation(invite), visitor_of(request)
    if user and memberships_of(user).filter(club=club).exists():
        return redirect(club)
    name = user.name if user else ""
    typed = {"name": request.POST.get("name", name)} if request.method == "POST" else None
    form = GuestForm(typed, initial={"name": name})
    if form.is_valid():
        with refusals_in(form):
            joiner = ensure_user(request, form.cleaned_data["name"], rate="entrants")
            joining.join_club(club.id, joiner, invite)
            return redirect(club)
    context = {"club": club, "form": form, "preview": invitation_preview(club)}
    return render(request, "clubs/invitation.html", context)


@form_page
def member_link_page(request: HttpRequest, key: str) -> HttpResponse:
    member, user = joining.find_member_link(key), visitor_of(request)
    # Only a POST spends the link: chat apps fetch it to show a preview.
    if request.method == "POST":
        if user is None:
            with suppress(ValidationError):  # an account may have that name
                user = ensure_user(request, member.name)
        return redirect(joining.claim_member(key, user or ensure_user(request)).club)
    context = {"club": member.club, "other": member, "preview": member_link_preview()}
    return render(request, "clubs/member_link.html", context)


def _link(request: HttpRequest, path: str) -> dict[str, Any]:
    link = public_url(request, path)
    return {"link": link, "qr": qr_data_url(link), "loopback": is_loopback(link)}
