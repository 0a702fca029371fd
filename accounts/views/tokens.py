"""Making and revoking API tokens."""

from typing import cast

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.sockets import recheck_sockets
from accounts.tokens import MAX_TOKENS, issue_token
from accounts.views.access import user_required
from accounts.views.forms import TokenForm
from common.encryption import decrypt, encrypt

_UNSHOWN = "unshown_token"


@require_http_methods(["GET", "HEAD", "POST"])
@user_required(guests=False)
def tokens(request: HttpRequest, user: User) -> HttpResponse:
    return cast(HttpResponse, _tokens(request, user))


# A token needs no second factor and outlives the password, so a borrowed browser must not make one.
@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
def _tokens(request: HttpRequest, user: User) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if user.tokens.count() < MAX_TOKENS:
            # Shown after a redirect, so that reloading the page makes no second token.
            request.session[_UNSHOWN] = encrypt(issue_token(user, form.cleaned_data["label"]))
            return redirect("tokens")
        message = gettext("You can have %(limit)d tokens. Revoke one first.")
        form.add_error("label", message % {"limit": MAX_TOKENS})
    context = {
        "form": form,
        "tokens": user.tokens.order_by("-pk"),
        "new_token": decrypt(request.session.pop(_UNSHOWN, "")),
    }
    return render(request, "accounts/tokens.html", context)


@require_POST
@user_required(guests=False)
def revoke(request: HttpRequest, user: User, pk: str) -> HttpResponse:
    if user.tokens.filter(pk=pk).delete()[0]:
        recheck_sockets(user.pk)
        messages.success(request, gettext("The token is revoked."))
    return redirect("tokens")
