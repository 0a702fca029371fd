from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_LENGTH
from games.moderation.models import TEXT_LENGTH, Action, Entry, Ground
from games.moderation.roles import Role
from games.moderation.shortening import is_shorter

_LENGTHS = [
    ("1", _("An hour")),
    ("24", _("A day")),
    ("168", _("A week")),
    ("720", _("30 days")),
    ("", _("Until undone")),
]


def _text(label: Any, *, required: bool = True, **more: Any) -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(
        label=label, required=required, max_length=TEXT_LENGTH, widget=widget, **more
    )


class ReportForm(forms.Form):
    ground = forms.ChoiceField(choices=Ground.choices)
    comment = _text(_("What happened? (optional)"), required=False)


class CommentForm(forms.Form):
    comment = _text(_("What happened?"))


class AppealForm(forms.Form):
    comment = _text(_("Why should the decision be changed?"))


class NoteForm(forms.Form):
    text = _text(_("A note for the other moderators"))


class ReasonForm(forms.Form):
    reason = _text(_("Reason"), help_text=_("Those concerned read it. Do not name the reporter."))


class PersonForm(ReasonForm):
    field_order = ["action", "hours", "name", "reason"]
    action = forms.ChoiceField(
        label=_("Action"),
        widget=forms.RadioSelect,
        choices=[
            (Action.WARN, _("Warn")),
            (Action.MUTE, _("Mute")),
            (Action.RENAME, _("Rename")),
            (Action.UNRATE, _("Bar from rated play")),
            (Action.SUSPEND, _("Suspend")),
            (Action.BAN, _("Ban")),
        ],
    )
    hours = forms.ChoiceField(
        label=_("For how long"),
        widget=forms.RadioSelect,
        choices=_LENGTHS,
        initial="24",
        required=False,
    )
    name = forms.CharField(
        label=_("New name"),
        help_text=_("Leave it empty for a neutral name."),
        required=False,
        max_length=NAME_LENGTH,
    )

    def length(self) -> timedelta | None:
        hours = self.cleaned_data["hours"]
        return timedelta(hours=int(hours)) if hours else None


class ShortenForm(ReasonForm):
    def __init__(self, entry: Entry, data: Any) -> None:
        super().__init__(data)
        shorter = [
            (hours, label)
            for hours, label in _LENGTHS
            if hours and is_shorter(entry, timedelta(hours=int(hours)))
        ]
        self.fields["hours"] = forms.TypedChoiceField(
            label=_("For how long, from now"), widget=forms.RadioSelect, choices=shorter, coerce=int
        )
        self.order_fields(["hours", "reason"])


class AdministrationForm(forms.Form):
    """The reason for something that follows no report."""

    reason = _text(_("Reason"), help_text=_("Those concerned read it."))


class RoleForm(AdministrationForm):
    field_order = ["role", "reason"]
    role = forms.TypedChoiceField(
        label=_("Role"), widget=forms.RadioSelect, choices=Role.choices, coerce=Role
    )


class CloseForm(forms.Form):
    # What the page showed: the action may have been undone in another tab since.
    outcome = forms.ChoiceField(choices=[("acted", "acted"), ("nothing", "nothing")])
    read_up_to = forms.IntegerField(min_value=0, max_value=2**62)
    answer = _text(_("Your answer to the appeal"), required=False)


class SwitchesForm(forms.Form):
    signup_closed = forms.BooleanField(
        label=_("Close sign-up"), help_text=_("Accounts can still log in."), required=False
    )
    guests_closed = forms.BooleanField(
        label=_("Close guest play"),
        help_text=_("Guests cannot sit down or chat. They can finish their matches."),
        required=False,
    )
    chat_closed = forms.BooleanField(
        label=_("Close the chat"), help_text=_("At every table, for everyone."), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for code, language in settings.LANGUAGES:
            label = _("Notice to everyone (%(language)s)") % {"language": language}
            self.fields[code] = forms.CharField(label=label, required=False, max_length=200)
        self.fields["reason"] = _text(_("Reason"), help_text=_("Only the log shows it."))

    def wanted(self) -> dict[str, object]:
        typed = self.cleaned_data
        texts = {code: typed[code] for code, _name in settings.LANGUAGES if typed[code]}
        return {name: typed[name] for name in self.declared_fields} | {"announcements": texts}


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("A name, words from the chat, or a link to a table"),
        min_length=2,
        max_length=200,
        error_messages={"min_length": _("Type at least two characters.")},
    )


class AccountSearchForm(forms.Form):
    q = forms.CharField(label=_("A name or an e-mail address"), required=False, max_length=200)


class TableSearchForm(forms.Form):
    q = forms.CharField(
        label=_("A player’s name, or a link to a table"), required=False, max_length=200
    )
