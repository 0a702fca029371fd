"""The forms for a tournament's terms and for the desk. The actions check the values."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext

from common.pages import add_refusal
from common.refusals import InvalidInput
from common.time_fields import WallTimeFormField
from common.times import time_zones
from games.engine import Game
from games.lobby.pairing import full_size
from games.lobby.views.forms import TableForm, TermsForm
from games.tables.views.forms import (
    explained,
    number_field,
    option_field,
    pace_field,
    pace_name,
    seats_field,
)
from tournaments.creating import LIMITS, read_start
from tournaments.editing import HARMLESS, terms_to_spread
from tournaments.models import (
    DESCRIPTION_LENGTH,
    MESSAGE_LENGTH,
    NAME_LENGTH,
    REASON_LENGTH,
    Format,
    Repeat,
    Scope,
    Stage,
    Tournament,
)

_OPTION = "option_"
# The choices that the form hides with real cards, and what they are then.
_ONLINE_ONLY = {
    "pace": "normal",
    "cap_minutes": None,
    "rated": False,
    "house_bots": False,
    "min_rating": None,
    "max_rating": None,
    f"{_OPTION}memory_aid": False,
}


class _Day(forms.DateField):
    """A date, written in the ISO way in every language."""

    widget = forms.DateInput({"type": "date"})
    input_formats = ["%Y-%m-%d"]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (initial or "") != (data or "")


class _Lines(forms.CharField):
    """A text of several lines. A line break counts as one character, as it does in the browser."""

    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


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

    def hidden_choices(self) -> dict[str, Any]:
        """The values of the fields that real cards hide, whatever was typed in them before."""
        if not self.cleaned_data.get("real_cards"):
            return {}
        return {name: value for name, value in _ONLINE_ONLY.items() if name in self.fields}

    def terms(self) -> dict[str, Any]:
        """The terms of the fields that are filled in rightly."""
        typed = self.cleaned_data | self.hidden_choices()
        terms = {name: value for name, value in typed.items() if value is not None}
        names = [name for name in self.game.options if _OPTION + name in terms]
        options = {name: terms.pop(_OPTION + name) for name in names}
        if "break_minutes" in terms:
            terms["break_seconds"] = 60 * terms.pop("break_minutes")
        return terms | {"game": self.game.key, "options": options}


class EditForm(TournamentForm):
    """The same form for a stored tournament. It yields only what differs from what it showed.

    So a page that has been open for long does not undo another organiser's change.
    """

    def __init__(self, tournament: Tournament, game: Game[Any], data: Any = None) -> None:
        super().__init__(game, data)
        self.tournament = tournament
        self.has_started = tournament.status != Stage.SCHEDULED
        shown = _shown_terms(tournament)
        pace = self.fields["pace"]
        if isinstance(pace, forms.ChoiceField) and not pace.valid_value(tournament.pace):
            pace.choices = [*pace.widget.choices, (tournament.pace, pace_name(tournament.pace))]
        if self.has_started:
            kept = (*HARMLESS, "break_minutes")
            self.fields = {name: field for name, field in self.fields.items() if name in kept}
        if tournament.repeats:
            self.fields["apply_to"] = _scope_field(gettext("The changes apply to"))
        self.fields["shown"] = forms.CharField(widget=forms.HiddenInput, required=False)
        self.initial = shown | {"shown": json.dumps(shown)}
        self._shown = shown | _read_shown(data.get("shown", "") if data else "")

    def carry_over(self, typed: Mapping[str, Any]) -> None:
        self.initial = {}
        super().carry_over(typed)

    def clean(self) -> None:
        """Leave the start to the action, since one that is unchanged may have passed."""

    def changes(self) -> dict[str, Any]:
        """The arguments of `change_tournament`."""
        typed = self.cleaned_data
        changed = {
            name: typed[name]
            for name, field in self.fields.items()
            if name not in ("shown", "apply_to")
            and field.has_changed(self._shown.get(name), self[name].data)
        }
        hidden = self.hidden_choices()
        changed = {name: value for name, value in changed.items() if name not in hidden}
        if "real_cards" in changed:
            changed |= hidden
        # The time is typed with no zone, so it is compared as the text that was shown.
        if "starts_at" in typed:
            changed["starts_at"] = typed["starts_at"]
            is_same = f"{typed['starts_at']:%Y-%m-%dT%H:%M}" == self._shown["starts_at"]
            if is_same and "time_zone" not in changed:
                del changed["starts_at"]
        if "break_minutes" in changed:
            changed["break_seconds"] = 60 * changed.pop("break_minutes")
        options = {
            name: changed.pop(_OPTION + name)
            for name in self.game.options
            if _OPTION + name in changed
        }
        if self.game.key != self._shown["game"] and not self.has_started:
            changed |= {"game": self.game.key, "options": self.terms()["options"]}
        elif options:
            changed["options"] = options
        scope = typed.get("apply_to") or Scope.DATE
        if scope == Scope.SERIES and not changed:
            changed = terms_to_spread(self.tournament)
        return changed | {"apply_to": scope}


def _shown_terms(tournament: Tournament) -> dict[str, Any]:
    """A tournament's terms as the form's initial values, in types that JSON has."""
    plain = (
        "name description game time_zone repeat check_in_minutes format rounds final_table "
        "table_size pace cap_minutes rated min_rating max_rating private max_players house_bots "
        "real_cards"
    )
    is_half = tournament.advance == tournament.half_a_table
    return {
        **{name: getattr(tournament, name) for name in plain.split()},
        **{_OPTION + name: value for name, value in tournament.options.items()},
        "advance": None if is_half else tournament.advance,
        "starts_at": f"{tournament.starts_at.astimezone(tournament.zone):%Y-%m-%dT%H:%M}",
        "last_date": tournament.last_date and tournament.last_date.isoformat(),
        "co_organiser": tournament.co_organiser.name if tournament.co_organiser else "",
        "break_minutes": tournament.break_seconds // 60,
    }


def _read_shown(text: str) -> dict[str, Any]:
    try:
        shown = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    values = shown.items() if isinstance(shown, dict) else ()
    return {name: value for name, value in values if isinstance(value, str | int | None)}


class CancelForm(forms.Form):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["apply_to"] = _scope_field(gettext("This date, or all?"))


class MessageForm(forms.Form):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["text"] = _lines_field(gettext("Message"), MESSAGE_LENGTH, required=True)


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


def _scope_field(label: str) -> forms.Field:
    return forms.ChoiceField(
        label=label,
        choices=Scope.choices,
        initial=Scope.DATE,
        required=False,
        widget=forms.RadioSelect,
    )


def _lines_field(label: str, longest: int, *, required: bool) -> forms.Field:
    limit = gettext("At most %(most)d characters.") % {"most": longest}
    return _Lines(label=label, help_text=limit, max_length=longest, required=required)


def _when() -> dict[str, forms.Field]:
    return {
        "name": forms.CharField(label=gettext("Name"), max_length=NAME_LENGTH),
        "description": _lines_field(gettext("Description"), DESCRIPTION_LENGTH, required=False),
        "co_organiser": forms.CharField(
            label=gettext("Co-organiser"),
            help_text=gettext("The name of an account that may run every date with you."),
            required=False,
        ),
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
        "last_date": _Day(
            label=gettext("Last date"),
            help_text=gettext("If it is empty, the series goes on until you end it."),
            required=False,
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
        "real_cards": _switch(
            gettext("With real cards"),
            gettext("The site pairs the tables, and each sends its result from the score pad."),
        ),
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
