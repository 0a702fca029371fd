"""The forms for a new tournament and for a corrected result. The actions check the values."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext

from common.pages import add_refusal
from common.refusals import InvalidInput
from common.time_fields import WallTimeFormField
from games.engine import Game
from games.lobby.pairing import full_size
from games.lobby.views.forms import TableForm, TermsForm
from games.tables.views.forms import explained, number_field, option_field, pace_field, seats_field
from tournaments.creating import LIMITS, read_start
from tournaments.models import NAME_LENGTH, REASON_LENGTH, Format, Repeat
from tournaments.running.recurrence import time_zones

_OPTION = "option_"


class TournamentForm(TermsForm):
    """The form for a new tournament. Its fields are `create_tournament`'s arguments."""

    def __init__(self, game: Game[Any], data: Any = None) -> None:
        super().__init__(data)
        self.game = game
        self.fields |= _when() | _how(game) | _who(game)
        for name, option in game.options.items():
            self.fields[_OPTION + name] = option_field(option)
            self.fields[_OPTION + name].initial = option.default

    def carry_over(self, typed: Mapping[str, Any]) -> None:
        """Take over all but the options, whose names may mean other things here."""
        super().carry_over({name: typed[name] for name in typed if not name.startswith(_OPTION)})

    def clean(self) -> None:
        """Check the start here too, so that it is marked together with any other fault."""
        start, zone = self.cleaned_data.get("starts_at"), self.cleaned_data.get("time_zone")
        if start and zone:
            try:
                read_start(start, zone)
            except InvalidInput as refusal:
                add_refusal(self, refusal)

    def option_fields(self) -> list[forms.BoundField]:
        return [self[_OPTION + name] for name in self.game.options]

    def terms(self) -> dict[str, Any]:
        """The terms of the fields that are filled in rightly."""
        terms = {name: value for name, value in self.cleaned_data.items() if value is not None}
        names = [name for name in self.game.options if _OPTION + name in terms]
        options = {name: terms.pop(_OPTION + name) for name in names}
        if "break_minutes" in terms:
            terms["break_seconds"] = 60 * terms.pop("break_minutes")
        return terms | {"game": self.game.key, "options": options}


class CorrectionForm(forms.Form):
    def __init__(self, names: list[str], places: list[int] | None, data: Any = None) -> None:
        super().__init__(data)
        self.seats = [f"seat_{seat}" for seat in range(len(names))]
        for seat, name in enumerate(names):
            self.fields[self.seats[seat]] = forms.TypedChoiceField(
                label=name,
                choices=[(place, place) for place in range(1, len(names) + 1)],
                coerce=int,
                initial=places[seat] if places else None,
                widget=forms.RadioSelect,
            )
        self.fields["reason"] = forms.CharField(
            label=gettext("Reason"),
            help_text=gettext("Everyone can see it."),
            max_length=REASON_LENGTH,
        )

    def places(self) -> list[int]:
        return [self.cleaned_data[seat] for seat in self.seats]


def _when() -> dict[str, forms.Field]:
    return {
        "name": forms.CharField(label=gettext("Name"), max_length=NAME_LENGTH),
        "starts_at": WallTimeFormField(label=gettext("Starts")),
        "time_zone": forms.ChoiceField(
            label=gettext("Time zone"),
            help_text=gettext("Visitors see the time in their own."),
            choices=[(zone, zone.replace("_", " ")) for zone in time_zones()],
            initial="UTC",
        ),
        "repeat": forms.ChoiceField(
            label=gettext("Repeats"),
            help_text=gettext("Every month keeps the weekday, such as the first Thursday."),
            choices=Repeat.choices,
            initial=Repeat.ONCE,
            widget=forms.RadioSelect,
        ),
        "check_in_minutes": number_field(
            gettext("Check-in, in minutes"),
            LIMITS["check_in_minutes"],
            10,
            gettext("With 0, everyone who has entered plays."),
        ),
    }


def _how(game: Game[Any]) -> dict[str, forms.Field]:
    explanations = {
        Format.SWISS: gettext("Everyone plays every round, against others with like points."),
        Format.KNOCKOUT: gettext("The best of each table go on, until one table is left."),
    }
    return {
        "format": forms.ChoiceField(
            label=gettext("Format"),
            choices=[(key.value, explained(key.label, text)) for key, text in explanations.items()],
            initial=Format.SWISS,
            widget=forms.RadioSelect,
        ),
        "rounds": number_field(gettext("Rounds"), LIMITS["rounds"], 3),
        "final_table": _switch(gettext("End with a final table of the best")),
        "advance": number_field(
            gettext("Players who go on from each table"), LIMITS["advance"], empty=gettext("Half")
        ),
        "table_size": seats_field(gettext("Players at a table"), game.seats, full_size(game.seats)),
        "pace": pace_field(),
        "cap_minutes": number_field(
            gettext("Time cap for a round, in minutes"),
            LIMITS["cap_minutes"],
            help=gettext(
                "When time is up, the deal in play is finished at blitz, and the totals decide."
            ),
        ),
        "break_minutes": number_field(gettext("Break, in minutes"), range(24 * 60 + 1), 2),
    }


def _who(game: Game[Any]) -> dict[str, forms.Field]:
    of_a_table = TableForm(game).fields
    of_a_table["rated"].label = gettext("Rated")
    return {
        **{name: of_a_table[name] for name in ("rated", "min_rating", "max_rating")},
        "private": _switch(
            gettext("By link only"), gettext("The tournament is left out of the calendar.")
        ),
        "max_players": number_field(gettext("Most players"), LIMITS["max_players"]),
        "house_bots": _switch(gettext("A house bot may fill a table that is too small")),
    }


def _switch(label: str, help: str = "") -> forms.Field:
    return forms.BooleanField(label=label, help_text=help, required=False)
