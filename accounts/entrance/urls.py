"""The routes of allauth's pages. Only those named here can be reached."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, re_path
from django.views.decorators.cache import never_cache

from accounts.models import User


def _page(pattern: str, name: str) -> URLPattern:
    @never_cache
    def view(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        # Imported late, since allauth's views are slow to load and most visits need none.
        from accounts.entrance.views import PAGES

        # allauth would turn a guest away from signing up, and log it out at a link from a mail.
        if isinstance(request.user, User) and request.user.is_guest:
            request.guest, request.user = request.user, AnonymousUser()  # type: ignore[attr-defined]
        response: HttpResponse = PAGES[name](request, **kwargs)
        return response

    return re_path(f"^{pattern}/$", view, name=name)


urlpatterns = [
    _page("signup", "account_signup"),
    _page("login", "account_login"),
    _page("logout", "account_logout"),
    _page("inactive", "account_inactive"),
    _page("reauthenticate", "account_reauthenticate"),
    _page("email", "account_email"),
    _page(r"confirm-email/(?P<key>[-:\w]+)", "account_confirm_email"),
    _page("password/change", "account_change_password"),
    _page("password/set", "account_set_password"),
    _page("password/reset", "account_reset_password"),
    _page("password/reset/done", "account_reset_password_done"),
    _page("password/reset/key/done", "account_reset_password_from_key_done"),
    _page(
        "password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,12})-(?P<key>[-0-9A-Za-z]+)",
        "account_reset_password_from_key",
    ),
    _page("2fa", "mfa_index"),
    _page("2fa/authenticate", "mfa_authenticate"),
    _page("2fa/reauthenticate", "mfa_reauthenticate"),
    _page("2fa/totp/activate", "mfa_activate_totp"),
    _page("2fa/totp/deactivate", "mfa_deactivate_totp"),
    _page("2fa/recovery-codes", "mfa_view_recovery_codes"),
    _page("2fa/recovery-codes/generate", "mfa_generate_recovery_codes"),
    _page("2fa/recovery-codes/download", "mfa_download_recovery_codes"),
]
