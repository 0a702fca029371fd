"""Downloading one's data, and deleting one's account."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from accounts.deleting import delete_account
from accounts.entrance.words import ERRORS
from accounts.exporting import export_user
from accounts.models import User
from accounts.pages.access import for_user
from common.rate_limits import spend
from common.refusals import Throttled


class DeleteForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    sure = forms.BooleanField(
        label=gettext_lazy("I understand that this cannot be undone."),
        error_messages={"required": gettext_lazy("Tick the box to go on.")},
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        # By way of allauth, which counts the failures.
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise forms.ValidationError(ERRORS["incorrect_password"])
        self.fields["password"].widget.render_value = True


@require_safe
@for_user(guests=True)
def download(request: HttpRequest, user: User) -> HttpResponse:
    try:
        spend("downloads", user.pk)
    except Throttled:
        return render(request, "429.html", status=429)
    return JsonResponse(
        export_user(user),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="ravspel.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_user(guests=True)
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = DeleteForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    delete_account(user)
    logout(request)
    messages.success(request, gettext("Your data is deleted. Thank you for playing."))
    return redirect("/")
