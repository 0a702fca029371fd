"""The forms for making a table, and for inviting a player to it."""

from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy, pgettext

from games.engine import Game
from games.lobby.pairing import full_size
from games.tables.forms import PACE_NAMES, explain_pace
from games.tables.terms import RATING_LIMITS


class TableForm(forms.Form):
    """Each field is named for its term in `create_table`, which has the rules between them."""

    def __init__(self, game: Game[Any], data: Any = None) -> None:
        super().__init__(data)
        self.fields["private"] = forms.TypedChoiceField(
            label=gettext("Who can find it"),
            choices=[
                ("no", _explained(gettext("Public"), gettext("It is listed in the lobby."))),
                ("yes", _explained(gettext("By link"), gettext("It takes the link to find it."))),
            ],
            coerce=lambda answer: answer == "yes",
            initial="no",
            widget=forms.RadioSelect,
        )
        self.fields["seats"] = forms.TypedChoiceField(
            label=gettext("Seats"),
            choices=[(size, size) for size in game.seats],
            coerce=int,
            initial=full_size(game.seats),
            widget=forms.RadioSelect,
        )
        self.fields["pace"] = forms.ChoiceField(
            label=gettext("Pace"),
            choices=[
                (key, _explained(name, explain_pace(key))) for key, name in PACE_NAMES.items()
            ],
            initial="normal",
            widget=forms.RadioSelect,
        )
        self.fields["rated"] = forms.BooleanField(
            label=pgettext("table", "Rated"),
            help_text=gettext("For accounts only, with a clock and no house bots."),
            required=False,
        )
        self.fields["allow_bot_accounts"] = forms.BooleanField(
            label=gettext("Allow bot accounts"),
            help_text=gettext("Programs that other players have written may sit down."),
            required=False,
        )
        self.fields["min_rating"] = _rating_field(gettext("Lowest rating"))
        self.fields["max_rating"] = _rating_field(gettext("Highest rating"))


class InviteForm(forms.Form):
    player = forms.CharField(
        label=gettext_lazy("The player's name"),
        error_messages={"required": gettext_lazy("Type a name.")},
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )


def _explained(name: object, explanation: str) -> str:
    return format_html('{} <span class="help">{}</span>', name, explanation)


def _rating_field(label: str) -> forms.Field:
    least, most = RATING_LIMITS[0], RATING_LIMITS[-1]
    message = gettext("Type a whole number from %(least)d to %(most)d.")
    return forms.IntegerField(
        label=label,
        required=False,
        min_value=least,
        max_value=most,
        error_messages=dict.fromkeys(
            ("invalid", "min_value", "max_value"), message % {"least": least, "most": most}
        ),
        # A number field would send nothing for what it cannot read, and so mean "no limit".
        widget=forms.TextInput({"inputmode": "numeric", "placeholder": gettext("No limit")}),
    )
