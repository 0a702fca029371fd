"""A challenge's page, where it is played, compared and sent on."""

import re
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user
from accounts.models import User
from accounts.views.access import user_required
from accounts.visits import visitor_of
from common.links import is_loopback, public_url
from common.pages import form_page, refusals_in
from common.times import site_day
from frontend.catalogue import offered_games
from frontend.previews import Preview, senders_language
from games.challenges import sending
from games.challenges.making import create_challenge, find_challenge
from games.challenges.models import Attempt, Challenge
from games.challenges.playing import ask_for_bot_scores, count_ended_deal, play_challenge
from games.challenges.results import days_played, streak_of
from games.challenges.views.comparison import compare, write_score
from games.lobby.invitations import acquaintances_of, names_known_to
from games.lobby.views.forms import InviteForm
from games.tables.views.forms import NameForm, RenameForm

_SUGGESTED = 8


@require_POST
def new_challenge(request: HttpRequest) -> HttpResponse:
    if (game := request.POST.get("game", "")) not in offered_games():
        raise Http404
    return redirect(create_challenge(ensure_user(request), game))


@form_page
def challenge_page(request: HttpRequest, challenge_id: str) -> HttpResponse:
    """Show a challenge. A post plays it, or with `save` only names the guest."""
    challenge = find_challenge(challenge_id)
    form_class = RenameForm if "save" in request.POST else NameForm
    form = form_class(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_in(form):
            user = ensure_user(request, form.cleaned_data["name"])
            if "save" in request.POST:
                return redirect(challenge)
            return redirect("table", play_challenge(challenge.id, user))
    return _render(request, challenge, form, InviteForm())


@require_POST
@user_required(guests=True)
def send(request: HttpRequest, user: User, challenge_id: str) -> HttpResponse:
    challenge, form = find_challenge(challenge_id), InviteForm(request.POST)
    picked = re.fullmatch("[0-9]{1,18}", request.POST.get("person", ""))
    form.fields["player"].required = not (picked or "club" in request.POST)
    if form.is_valid():
        with refusals_in(form):
            if "club" in request.POST:
                name = sending.send_to_group(challenge, user, request.POST["club"]).name
            else:
                typed, person = form.cleaned_data["player"], int(picked[0]) if picked else None
                recipient = sending.send_to_player(challenge, user, typed, person=person)
                name = names_known_to(user, [recipient])[recipient.pk]
            messages.success(
                request, gettext("The challenge is sent to %(name)s.") % {"name": name}
            )
            return redirect(challenge)
    return _render(request, challenge, NameForm(), form)


@require_POST
@user_required(guests=True)
def decline(request: HttpRequest, user: User, challenge_id: str) -> HttpResponse:
    sending.decline_challenge(find_challenge(challenge_id), user)
    return redirect("home")


def _render(
    request: HttpRequest, challenge: Challenge, form: NameForm, send_form: InviteForm
) -> HttpResponse:
    count_ended_deal(challenge, user := visitor_of(request))
    own = challenge.attempts.filter(user=user).first() if user else None
    if (own and own.scores) or challenge.day == site_day():
        ask_for_bot_scores(challenge)
    link = public_url(request, challenge.get_absolute_url())
    streak = streak_of(days_played(user), site_day()) if user and challenge.day else 0
    context = {
        "challenge": challenge,
        "page_path": challenge.get_absolute_url(),
        "own": own,
        "next_number": len(own.scores) + 1 if own else 1,
        "is_begun": own is not None and own.deals.count() > len(own.scores),
        "is_practice": (own.is_practice or challenge.is_closed) if own else challenge.has_ended,
        "streak": streak,
        "form": form,
        "so_far": write_score(sum(own.scores)) if own else "",
        "link": f"{_line_to_share(own, streak)} {link}" if own and own.finished_at else link,
        "loopback": is_loopback(link),
        "preview": _preview(request, challenge),
        **compare(challenge, user, own),
    }
    if user and not challenge.has_ended:
        context |= _sending_context(user, send_form)
    return render(request, "challenges/challenge.html", context)


def _sending_context(user: User, form: InviteForm) -> dict[str, Any]:
    people = list(acquaintances_of(user).order_by("-seen_at", "pk")[:_SUGGESTED])
    names = names_known_to(user, people)
    suggested = [(person, names[person.pk]) for person in people]
    return {"send_form": form, "suggested": suggested, "groups": sending.groups_of(user)}


def _line_to_share(own: Attempt, streak: int) -> str:
    challenge, score = own.challenge, write_score(own.score)
    if challenge.day is None:
        line = gettext("I scored %(score)s in %(game)s. Can you beat that?")
        return line % {"score": score, "game": challenge.title}
    parts = [f"{_title_of_daily(challenge)}: {score}"]
    if own.is_practice:
        parts.append(gettext("practice"))
    elif streak > 1:
        parts.append(
            ngettext("%(count)d day in a row", "%(count)d days in a row", streak)
            % {"count": streak}
        )
    return " · ".join(parts)


def _title_of_daily(challenge: Challenge) -> str:
    assert challenge.day is not None
    named = {"game": challenge.title, "day": date_format(challenge.day, "j E Y")}
    return gettext("The daily deal in %(game)s, %(day)s") % named


def _preview(request: HttpRequest, challenge: Challenge) -> Preview:
    maker = challenge.maker
    with senders_language(request, maker):
        named = {"game": challenge.title, "deals": challenge.deals, "name": maker and maker.name}
        if challenge.day:
            title = _title_of_daily(challenge)
        elif maker and not maker.is_nameless:
            title = gettext("%(name)s challenges you to %(game)s") % named
        else:
            title = gettext("A challenge in %(game)s") % named
        line = gettext("Play the same %(deals)d deals against the same bots, and compare.") % named
    return Preview(title, line, challenge.game)
