"""The routes of allauth's pages. Only those named here can be reached."""

from collections.abc import Callable
from typing import Any

from allauth.account import views as account
from allauth.mfa.base import views as two_factor
from allauth.mfa.recovery_codes import views as recovery
from allauth.mfa.totp import views as totp
from django.contrib.auth.models import AnonymousUser
from django.urls import URLPattern, re_path
from django.views.decorators.cache import never_cache
from django.views.generic import RedirectView

from accounts.entrance import views
from accounts.models import User


def _page(pattern: str, view: Callable[..., Any], name: str) -> URLPattern:
    def without_guest(request: Any, **kwargs: Any) -> Any:
        # allauth would turn a guest away from signing up, and log it out at a link from a mail.
        if isinstance(request.user, User) and request.user.is_guest:
            request.guest, request.user = request.user, AnonymousUser()
        return view(request, **kwargs)

    return re_path(f"^{pattern}/$", never_cache(without_guest), name=name)


_to_settings = RedirectView.as_view(pattern_name="settings")
_to_login = RedirectView.as_view(pattern_name="account_login")

urlpatterns = [
    _page("signup", views.SignupView.as_view(), "account_signup"),
    _page("login", account.login, "account_login"),
    _page("logout", account.logout, "account_logout"),
    _page("inactive", account.account_inactive, "account_inactive"),
    _page("reauthenticate", account.reauthenticate, "account_reauthenticate"),
    _page("email", views.EmailView.as_view(), "account_email"),
    _page(r"confirm-email/(?P<key>[-:\w]+)", account.confirm_email, "account_confirm_email"),
    _page("password/change", account.password_change, "account_change_password"),
    # Only an account that the operator has made lacks a password, and its way is a reset link.
    _page("password/set", _to_settings, "account_set_password"),
    _page("password/reset", account.password_reset, "account_reset_password"),
    _page("password/reset/done", account.password_reset_done, "account_reset_password_done"),
    _page("password/reset/key/done", _to_login, "account_reset_password_from_key_done"),
    _page(
        "password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,12})-(?P<key>[-0-9A-Za-z]+)",
        account.password_reset_from_key,
        "account_reset_password_from_key",
    ),
    _page("2fa", two_factor.index, "mfa_index"),
    _page("2fa/authenticate", views.AuthenticateView.as_view(), "mfa_authenticate"),
    _page("2fa/reauthenticate", two_factor.reauthenticate, "mfa_reauthenticate"),
    _page("2fa/totp/activate", views.ActivateView.as_view(), "mfa_activate_totp"),
    _page("2fa/totp/deactivate", totp.deactivate_totp, "mfa_deactivate_totp"),
    _page("2fa/recovery-codes", recovery.view_recovery_codes, "mfa_view_recovery_codes"),
    _page(
        "2fa/recovery-codes/generate",
        recovery.generate_recovery_codes,
        "mfa_generate_recovery_codes",
    ),
    _page(
        "2fa/recovery-codes/download",
        recovery.download_recovery_codes,
        "mfa_download_recovery_codes",
    ),
]
