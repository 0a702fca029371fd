"""The page where a person chooses their notifications, and the one that ends the digests."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.models import Kind, User
from accounts.notifications import digest
from accounts.notifications.choosing import choices_of, save_choices
from accounts.notifications.mail import confirmed_address
from accounts.views.access import user_required
from accounts.views.forms import NotificationsForm


@user_required(guests=True)
@require_http_methods(["GET", "HEAD", "POST"])
def settings_page(request: HttpRequest, user: User) -> HttpResponse:
    chosen = choices_of(user)
    address = confirmed_address(user) if settings.MAIL_URL else None
    typed = request.POST if request.method == "POST" else None
    form = NotificationsForm(typed, chosen, has_mail=bool(address))
    if form.is_valid():
        save_choices(user, **form.choices())
        digest.remember_site(request, user)
        messages.success(request, gettext("The settings are saved."))
        return redirect("notification-settings")
    context = {"form": form, "address": address, "is_fresh": not (typed or chosen.quiet_from)}
    return render(request, "accounts/notifications.html", context)


@csrf_exempt  # a mail program posts it, with no cookie (RFC 8058)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """A GET only asks, since mail scanners open every link."""
    if (user := digest.reader_of(key)) is None:
        raise Http404
    if is_done := request.method == "POST":
        save_choices(user, not_mailed=Kind.values)
    return render(request, "accounts/unsubscribe.html", {"is_done": is_done, "reader": user.name})
