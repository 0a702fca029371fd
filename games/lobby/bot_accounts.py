"""Declaring that a program plays for an account."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.pages.access import for_user
from common.links import public_url
from common.refusals import Forbidden, Refusal
from games.lobby.quick_match import stop_seeking
from games.tables.store.queries import open_tables_of


@transaction.atomic
def declare_bot(user: User) -> None:
    """For good. A person's rating must not become a bot's, nor a person's seat."""
    if user.is_bot:
        return
    if user.is_guest:
        raise Forbidden("guest", gettext_noop("Only an account can be a bot."))
    stop_seeking(user)
    if user.ratings.exists() or open_tables_of(user).exists():
        message = gettext_noop(
            "An account that has a rating, or sits at a table, cannot become a bot."
        )
        raise Refusal("has_played", message)
    user.is_bot = True
    user.save(update_fields=["is_bot"])


@require_http_methods(["GET", "POST"])
@for_user(guests=False)
def bot_account_page(request: HttpRequest, user: User) -> HttpResponse:
    error = ""
    if request.method == "POST":
        try:
            declare_bot(user)
        except Refusal as refusal:
            error = gettext(refusal.message)
        else:
            messages.success(request, gettext("This is now a bot account."))
            return redirect(request.path)
    context = {"error": error, "site_url": public_url(request, "/").rstrip("/")}
    return render(request, "lobby/bot_account.html", context)
