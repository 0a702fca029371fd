"""Downloading one's data, and deleting one's account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from accounts.deleting import delete_account
from accounts.models import User
from accounts.personal_data import export_user
from accounts.views.access import user_required
from accounts.views.forms import DeleteForm
from common.rate_limits import check_rate_limit
from common.refusals import RateLimited


@require_safe
@user_required(guests=True)
def download(request: HttpRequest, user: User) -> HttpResponse:
    try:
        check_rate_limit("downloads", user.pk)
    except RateLimited:
        return render(request, "429.html", status=429)
    return JsonResponse(
        export_user(user),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="ravspel.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
@user_required(guests=True)
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = DeleteForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    delete_account(user)
    logout(request)
    messages.success(request, gettext("Your data is deleted. Thank you for playing."))
    return redirect("/")
