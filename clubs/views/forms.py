"""The forms of a club's pages."""

from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from accounts.models import NAME_LENGTH
from clubs.models import CLUB_NAME_LENGTH, Period
from games.tables.views.forms import number_field


def _name_field(label: Any, longest: int, **options: Any) -> forms.Field:
    # The actions refuse a bad name, in the same words as the API.
    widget = forms.TextInput({"maxlength": longest, "autocomplete": "off"})
    return forms.CharField(label=label, widget=widget, required=False, **options)


def _date_field(label: Any) -> forms.Field:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, required=False)


class ClubForm(forms.Form):
    name = _name_field(gettext_lazy("The name of the family or club"), CLUB_NAME_LENGTH)


class GuestForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"), widget=forms.TextInput({"maxlength": NAME_LENGTH})
    )


class MemberForm(forms.Form):
    name = _name_field(
        gettext_lazy("Add someone who has no device"),
        NAME_LENGTH,
        help_text=gettext_lazy("You can hand them to a device later, with their results."),
    )


class MemberNameForm(forms.Form):
    name = _name_field(gettext_lazy("Name"), NAME_LENGTH)


class SeasonForm(forms.Form):
    period = forms.ChoiceField(
        label=gettext_lazy("A season lasts"), choices=Period.choices, widget=forms.RadioSelect
    )
    starts_on = _date_field(gettext_lazy("First day"))
    ends_on = _date_field(gettext_lazy("Last day"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["best_of"] = number_field(
            gettext("Count only each member's best results"),
            range(1, 1000),
            help=gettext("With 10 here, coming every week is not enough to win."),
            empty=gettext("All count"),
        )
