"""The allauth pages that the site has, and what it changes in them."""

import textwrap
from typing import Any

from allauth.account import views
from allauth.mfa.base import views as two_factor
from allauth.mfa.recovery_codes import views as recovery
from allauth.mfa.totp import views as totp
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, QueryDict
from django.utils.translation import gettext
from django.views.generic import RedirectView

from accounts.entrance import texts
from accounts.names import clean_account_name


class SignupView(views.SignupView):  # type: ignore[misc]
    def get_initial(self) -> dict[str, str]:
        try:
            guest = getattr(self.request, "guest", None)
            return {"username": clean_account_name(guest.name)} if guest else {}
        except ValidationError:
            return {}

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as error:
            form.add_error("username", error)
            return self.form_invalid(form)


class EmailView(views.EmailView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_URL:
            raise Http404
        return super().dispatch(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().post(request, *args, **kwargs)
        if "action_send" in request.POST and not hasattr(request, "sent_confirmation"):
            messages.error(request, texts.ERRORS["rate_limited"])
        return response


class AuthenticateView(two_factor.AuthenticateView):  # type: ignore[misc]
    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        if request.method == "POST" and "code" not in request.POST:
            # allauth would take it for a security key, which the site does not offer.
            request.POST = QueryDict("code=")


class ActivateView(totp.ActivateTOTPView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        context["form"].fields["code"].label = gettext("Code")
        return context | {"key_groups": textwrap.wrap(context["form"].secret, 4)}


PAGES = {
    "account_signup": SignupView.as_view(),
    "account_login": views.login,
    "account_logout": views.logout,
    "account_inactive": views.account_inactive,
    "account_reauthenticate": views.reauthenticate,
    "account_email": EmailView.as_view(),
    "account_confirm_email": views.confirm_email,
    "account_change_password": views.password_change,
    # Only an account that the operator has made lacks a password, and its way is a reset link.
    "account_set_password": RedirectView.as_view(pattern_name="settings"),
    "account_reset_password": views.password_reset,
    "account_reset_password_done": views.password_reset_done,
    "account_reset_password_from_key": views.password_reset_from_key,
    "account_reset_password_from_key_done": RedirectView.as_view(pattern_name="account_login"),
    "mfa_index": two_factor.index,
    "mfa_authenticate": AuthenticateView.as_view(),
    "mfa_activate_totp": ActivateView.as_view(),
    "mfa_deactivate_totp": totp.deactivate_totp,
    "mfa_view_recovery_codes": recovery.view_recovery_codes,
    "mfa_generate_recovery_codes": recovery.generate_recovery_codes,
    "mfa_download_recovery_codes": recovery.download_recovery_codes,
    "mfa_reauthenticate": two_factor.reauthenticate,
}
