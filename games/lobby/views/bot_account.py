"""The settings page that makes an account a bot account."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.views.access import user_required
from common.links import public_url
from common.refusals import Refusal
from games.lobby.bot_accounts import declare_bot


@require_http_methods(["GET", "HEAD", "POST"])
@user_required(guests=False)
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
