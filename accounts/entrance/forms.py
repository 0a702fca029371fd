"""allauth's forms, with the site's labels and every error beside a field."""

from typing import Any

from allauth.account import forms as account_forms
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from accounts.models import NAME_LENGTH, User
from accounts.names import clean_account_name, find_account
from accounts.signing_up import sign_up

_PASSWORD_HELP = gettext_lazy("At least 8 characters, and not easy to guess.")
_LABELS = {
    "username": gettext_lazy("Name"),
    "login": gettext_lazy("Name or e-mail address"),
    "email": gettext_lazy("E-mail address"),
    "oldpassword": gettext_lazy("Current password"),
    "password": gettext_lazy("Password"),
    "password1": gettext_lazy("New password"),
    "password2": gettext_lazy("New password again"),
}


class PlainForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = _LABELS.get(name, field.label)
            field.help_text = _PASSWORD_HELP if name == "password1" else ""
            field.widget.attrs.pop("placeholder", None)
            if isinstance(field.widget, forms.PasswordInput):
                field.widget.render_value = True
            if isinstance(field, forms.EmailField):
                field.error_messages["invalid"] = gettext("That is not a whole e-mail address.")

    def add_error(self, field: str | None, error: Any) -> None:
        field = field or list(self.fields)[-1]
        # A password that was wrong is typed anew; one that was right is kept.
        if isinstance(widget := self.fields[field].widget, forms.PasswordInput):
            widget.render_value = False
        super().add_error(field, error)
        # One thing to mend at a time: a short password is often a common one too.
        del self.errors[field][1:]


class SignupForm(PlainForm, account_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["maxlength"] = NAME_LENGTH
        self.fields["username"].help_text = gettext("Others see it, and it cannot be changed.")
        self.fields["email"].help_text = gettext("No other player sees it.")
        self.fields["password1"].label = _LABELS["password"]
        self.fields["accepts"] = forms.BooleanField(
            label=gettext("I am at least %(age)d years old, and accept the terms.")
            % {"age": settings.MINIMUM_AGE},
            error_messages={"required": gettext("Tick the box to go on.")},
        )
        if not settings.MAIL_URL:
            del self.fields["email"]

    def clean_username(self) -> str:
        return clean_account_name(self.cleaned_data["username"])

    def save(self, request: HttpRequest) -> User:
        typed, guest = self.cleaned_data, getattr(request, "guest", None)
        return sign_up(typed["username"], typed.get("email", ""), typed["password1"], guest)


class LoginForm(PlainForm, account_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs |= {"autocomplete": "username", "autocapitalize": "off"}
        if not settings.MAIL_URL:
            self.fields["login"].label = _LABELS["username"]

    def clean_login(self) -> str:
        # SQLite knows the cases of A to Z only. One spelling also makes one count of failures.
        typed: str = self.cleaned_data["login"]
        account = find_account(typed)
        return account.username if account else typed


class AddEmailForm(PlainForm, account_forms.AddEmailForm):  # type: ignore[misc]
    pass


class ChangePasswordForm(PlainForm, account_forms.ChangePasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(PlainForm, account_forms.ResetPasswordForm):  # type: ignore[misc]
    users: list[User]

    def clean_email(self) -> str:
        email: str = super().clean_email()
        # A new address that waits to be confirmed may be mistyped, and so a stranger's.
        others = EmailAddress.objects.filter(verified=True).exclude(email=email)
        self.users = [user for user in self.users if not others.filter(user=user).exists()]
        return email


class ResetPasswordKeyForm(PlainForm, account_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(PlainForm, account_forms.ReauthenticateForm):  # type: ignore[misc]
    pass
