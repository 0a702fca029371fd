"""Reading and editing the privacy, terms and contact pages."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from accounts import notices
from accounts.models import User
from accounts.pages.access import for_user
from accounts.personal_data import times_kept


class NoticeForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Text"),
        help_text=gettext_lazy(
            "In Markdown, for the language that you are using now. Save it empty to remove it."
        ),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 18}),
    )


@require_safe
def show(request: HttpRequest, page: str) -> HttpResponse:
    context = {
        "page": page,
        "title": notices.TITLES[page],
        "text": notices.as_html(notices.text_of(page)),
        "minimum_age": settings.MINIMUM_AGE,
        "guest_days": settings.GUEST_DAYS,
        "times_kept": times_kept(),
    }
    return render(request, "accounts/notice.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@for_user(guests=False)
def edit(request: HttpRequest, user: User, page: str) -> HttpResponse:
    if not user.is_superuser:
        raise PermissionDenied
    initial = {"text": notices.text_of(page)}
    form = NoticeForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        notices.write_notice(page, form.cleaned_data["text"])
        messages.success(request, gettext("The page is saved."))
        return redirect(page)
    context = {"form": form, "title": notices.TITLES[page]}
    return render(request, "accounts/notice_edit.html", context)
