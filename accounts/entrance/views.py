"""What the site changes in allauth's pages."""

import textwrap
from typing import Any

from allauth.account import views
from allauth.mfa.base import views as two_factor
from allauth.mfa.totp import views as totp
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, QueryDict
from django.utils.translation import gettext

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
    def get_form(self, form_class: Any = None) -> Any:
        """Keep the key until it is used, since an app may have it already.

        allauth makes a new key for each form that is made without data.
        """
        form = self.get_form_class()(**{"data": {}} | self.get_form_kwargs())
        form.is_bound = self.request.method == "POST"
        return form

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        context["form"].fields["code"].label = gettext("Code")
        return context | {"key_groups": textwrap.wrap(context["form"].secret, 4)}
