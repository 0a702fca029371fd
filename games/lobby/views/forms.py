"""The forms for making a table, and for inviting a player to it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy, pgettext

from games.engine import Game
from games.lobby.pairing import full_size
from games.tables.terms import RATING_LIMITS
from games.tables.views.forms import (
    chosen_pace,
    explained,
    number_field,
    seats_field,
    table_pace_fields,
)


class TermsForm(forms.Form):
    """A form for one game's terms, which can take over what was typed for another game."""

    def carry_over(self, typed: Mapping[str, Any]) -> None:
        """Start from what another game's form held, less the choices that this one lacks."""
        for name, field in self.fields.items():
            if name in typed and (
                not isinstance(field, forms.ChoiceField) or field.valid_value(typed[name])
            ):
                self.initial[name] = typed[name]


class TableForm(TermsForm):
    """The form for a new table. Its fields are `create_table`'s arguments."""

    def __init__(self, game: Game[Any], data: Any = None) -> None:
        super().__init__(data)
        self.fields["private"] = forms.TypedChoiceField(
            label=gettext("Who can find it"),
            choices=[
                ("no", explained(gettext("Public"), gettext("It is listed in the lobby."))),
                ("yes", explained(gettext("By link"), gettext("It takes the link to find it."))),
            ],
            coerce=lambda answer: answer == "yes",
            initial="no",
            widget=forms.RadioSelect,
        )
        self.fields["seats"] = seats_field(gettext("Seats"), game.seats, full_size(game.seats))
        self.fields |= table_pace_fields(game)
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
        self.fields["min_rating"] = number_field(gettext("Lowest rating"), RATING_LIMITS)
        self.fields["max_rating"] = number_field(gettext("Highest rating"), RATING_LIMITS)

    def terms(self) -> dict[str, Any]:
        return self.cleaned_data | chosen_pace(self)


class InviteForm(forms.Form):
    player = forms.CharField(
        label=gettext_lazy("The player's name"),
        error_messages={"required": gettext_lazy("Type a name.")},
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
