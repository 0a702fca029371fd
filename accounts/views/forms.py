"""The forms of the settings pages."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy

from accounts.entrance.texts import ERRORS
from accounts.models import Colour, Face, Theme, User


class LegalTextForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Text"),
        help_text=gettext_lazy(
            "In Markdown, for the language that you are using now. Save it empty to remove it."
        ),
        required=False,
        max_length=20_000,
        widget=forms.Textarea({"rows": 18}),
    )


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


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(
        label=gettext_lazy("Language"), choices=settings.LANGUAGES, widget=forms.RadioSelect
    )
    theme = forms.ChoiceField(
        label=gettext_lazy("Theme"), choices=Theme.choices, widget=forms.RadioSelect
    )
    sound = forms.BooleanField(label=gettext_lazy("Sound at the table"), required=False)


class FaceForm(forms.Form):
    face = forms.ChoiceField(
        label=gettext_lazy("Animal"), choices=Face.choices, widget=forms.RadioSelect
    )
    colour = forms.ChoiceField(
        label=gettext_lazy("Colour"), choices=Colour.choices, widget=forms.RadioSelect
    )


class TokenForm(forms.Form):
    label = forms.CharField(label=gettext_lazy("What is it for?"), max_length=40)
