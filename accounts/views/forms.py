"""The forms of the settings pages."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.entrance.texts import ERRORS
from accounts.models import Colour, Face, Kind, NotificationSettings, Theme, User
from accounts.notifications.notifying import MAILED_KINDS
from common.times import time_zones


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


def _time_of_day(label: Any) -> forms.TimeField:
    return forms.TimeField(
        label=label,
        required=False,
        input_formats=["%H:%M", "%H.%M", "%H,%M", "%H"],
        # A browser's own time field sends nothing for a half-typed time, such as only the hour.
        widget=forms.TimeInput({"inputmode": "decimal", "autocomplete": "off"}, "%H:%M"),
        error_messages={"invalid": gettext_lazy("Write the time like 22:00.")},
    )


class NotificationsForm(forms.Form):
    pushed = forms.MultipleChoiceField(
        label=gettext_lazy("On your devices"),
        choices=Kind.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    mailed = forms.MultipleChoiceField(
        label=gettext_lazy("By mail, at most once a day"),
        choices=[(kind.value, kind.label) for kind in MAILED_KINDS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    quiet_from = _time_of_day(pgettext_lazy("quiet hours", "From"))
    quiet_until = _time_of_day(pgettext_lazy("quiet hours", "Until"))
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
    )

    def __init__(self, data: Any, chosen: NotificationSettings, *, has_mail: bool) -> None:
        initial = {
            "pushed": [kind for kind in Kind.values if kind not in chosen.not_pushed],
            "mailed": [kind for kind in Kind.values if kind not in chosen.not_mailed],
            "quiet_from": chosen.quiet_from,
            "quiet_until": chosen.quiet_until,
            "time_zone": chosen.time_zone or settings.TIME_ZONE,
        }
        super().__init__(data, initial=initial)
        if not has_mail:
            del self.fields["mailed"]

    def clean(self) -> None:
        start, end = (self.cleaned_data.get(name) for name in ("quiet_from", "quiet_until"))
        if self.errors or start is end is None:
            return
        if start is None or end is None:
            missing = "quiet_from" if start is None else "quiet_until"
            self.add_error(missing, gettext("Give both times, or neither."))
        elif start == end:
            self.add_error("quiet_until", gettext("Quiet hours cannot end when they begin."))

    def choices(self) -> dict[str, Any]:
        """What a valid form says, as fields of `NotificationSettings`."""
        typed = dict(self.cleaned_data)
        typed["not_pushed"] = sorted(set(Kind.values) - set(typed.pop("pushed")))
        if "mailed" in typed:
            typed["not_mailed"] = sorted(set(MAILED_KINDS) - set(typed.pop("mailed")))
        return typed
