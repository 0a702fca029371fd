"""The forms of the home page and the waiting room."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from accounts.models import NAME_LENGTH
from accounts.names import clean_name
from frontend.catalogue import help_text, value_label
from games.bots import LEVELS
from games.engine import GAMES, Game
from games.engine.options import Option, Options
from games.tables.models import Table
from games.tables.state.paces import DAYS, PACES, TURN_HOURS, USUAL_TURN_HOURS
from games.tables.terms import LIVE_ONLY

# The levels and paces without a name here are for programs, and are not offered.
LEVEL_NAMES = {
    "easy": gettext_lazy("Easy"),
    "medium": gettext_lazy("Medium"),
    "hard": gettext_lazy("Hard"),
}
PACE_NAMES = {
    "relaxed": gettext_lazy("Relaxed"),
    "brisk": gettext_lazy("Brisk"),
    "normal": gettext_lazy("Normal"),
    "blitz": gettext_lazy("Blitz"),
}
OFFERED_LEVELS = [level for level in LEVELS if level in LEVEL_NAMES]


def explain_pace(name: str, turn_hours: int | None = None) -> str:
    if turn_hours:
        return gettext("%(hours)d hours for each turn.") % {"hours": turn_hours}
    if name == DAYS:
        return gettext("Move when it suits you. Nobody needs to be here at the same time.")
    seconds = PACES[name].turn
    if seconds is not None:
        return gettext("%(seconds)d seconds for each turn.") % {"seconds": seconds}
    if name == "brisk":
        return gettext("No clock, and short pauses. Good against bots.")
    if PACES[name].waits_for_taps:
        return gettext("No clock, and time to look. Good with children and beginners.")
    return gettext("No clock and no pauses.")


def number_field(
    label: str, limits: range, initial: int | None = None, help: str = "", empty: str = ""
) -> forms.Field:
    """A field for a whole number. With no initial value it may be left empty."""
    # A number field would send nothing for what it cannot read, and so mean "no limit".
    hints = {"inputmode": "numeric"} | (
        {"placeholder": empty or gettext("No limit")} if initial is None else {}
    )
    options = {
        "initial": initial,
        "required": initial is not None,
        "widget": forms.TextInput(hints),
    }
    return _whole_number(limits, label=label, help_text=help, **options)


def _whole_number(limits: range, **options: Any) -> forms.Field:
    least, most = limits[0], limits[-1]
    message = gettext("Type a whole number from %(least)d to %(most)d.")
    faults = ("required", "invalid", "min_value", "max_value")
    errors = dict.fromkeys(faults, message % {"least": least, "most": most})
    return forms.IntegerField(min_value=least, max_value=most, error_messages=errors, **options)


def seats_field(label: str, sizes: Iterable[int], initial: int) -> forms.Field:
    choices = [(size, size) for size in sizes]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=initial, widget=forms.RadioSelect
    )


def pace_field(initial: str = "normal", *, needs_clock: bool = False) -> forms.ChoiceField:
    paces = [pace for pace in PACE_NAMES if PACES[pace].has_clock or not needs_clock]
    choices = [(pace, explained(PACE_NAMES[pace], explain_pace(pace))) for pace in paces]
    return forms.ChoiceField(
        label=gettext("Pace"), choices=choices, initial=initial, widget=forms.RadioSelect
    )


def table_pace_fields(
    game: Game[Any], pace: str = "normal", turn_hours: int | None = None, *, rated: bool = False
) -> dict[str, forms.Field]:
    """A table's `pace`, and if its game can be played over days, its `turn_hours`."""
    field = pace_field(pace, needs_clock=rated)
    if game.over_days is None:
        link = (f"{reverse('daily')}#challenges", gettext("Challenge a friend"))
        field.help_text = format_html('{} <a href="{}">{}</a>', gettext(LIVE_ONLY), *link)
        return {"pace": field}
    field.choices = [*field.widget.choices, (DAYS, explained(pace_name(DAYS), explain_pace(DAYS)))]
    hours = forms.TypedChoiceField(
        label=gettext("Hours for each turn"),
        choices=[(one, one) for one in TURN_HOURS],
        coerce=int,
        empty_value=None,
        required=False,
        initial=turn_hours or USUAL_TURN_HOURS,
        widget=forms.RadioSelect,
    )
    return {"pace": field, "turn_hours": hours}


def chosen_pace(form: forms.Form) -> dict[str, Any]:
    """What `table_pace_fields` were given. The hours are hidden, and unused, at another pace."""
    pace = form.cleaned_data["pace"]
    return {
        "pace": pace,
        "turn_hours": form.cleaned_data.get("turn_hours") if pace == DAYS else None,
    }


class NameForm(forms.Form):
    """A guest's name. An empty one is no change: nobody has to type one to play."""

    name = forms.CharField(
        label=gettext_lazy("Your name"),
        required=False,
        widget=forms.TextInput(
            {
                "autocomplete": "nickname",
                "maxlength": NAME_LENGTH,
                "placeholder": gettext_lazy("Guest"),
            }
        ),
    )

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        return clean_name(name) if name or self.needs_name() else ""

    def needs_name(self) -> bool:
        return False


class RenameForm(NameForm):
    def needs_name(self) -> bool:
        return True


class PlayForm(NameForm):
    """The home page's form. With no way to `play` chosen, it only saves the name."""

    def needs_name(self) -> bool:
        return "play" not in self.data


class SettingsForm(forms.Form):
    """An open table's seats and pace, and unless it is rated, its game's options."""

    def __init__(self, table: Table, data: Any = None) -> None:
        super().__init__(data)
        self.table = table
        self.game = GAMES[table.game]
        self._options = {} if table.rated else self.game.options
        self.fields["size"] = seats_field(gettext("Seats"), self.game.seats, table.size)
        self.fields |= table_pace_fields(self.game, table.pace, table.turn_hours, rated=table.rated)
        for name, option in self._options.items():
            self.fields[name] = option_field(option)
            self.fields[name].initial = table.options[name]

    def clean_size(self) -> int:
        size: int = self.cleaned_data["size"]
        # A full table starts, and a tap on a setting must not start the match.
        if size <= self.table.seats.count():
            raise forms.ValidationError(
                gettext(
                    "That leaves no free seat. Choose more seats, or start with those who are here."
                )
            )
        return size

    def refuses_only_size(self) -> bool:
        return self.errors.keys() == {"size"}

    def changes_terms(self) -> bool:
        """Whether the pace or an option differs from the table's."""
        table, options = self.table, self.table.options | self.options()
        pace = {"pace": table.pace, "turn_hours": table.turn_hours}
        return (chosen_pace(self), options) != (pace, table.options)

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._options]

    def options(self) -> Options:
        return {name: self.cleaned_data[name] for name in self._options}


def explained(name: object, explanation: str) -> str:
    """The label of a choice, with a line of help under it."""
    return format_html('{} <span class="help">{}</span>', name, explanation)


def option_field(option: Option) -> forms.Field:
    texts: dict[str, Any] = {"label": gettext(option.label), "help_text": help_text(option)}
    if isinstance(option.default, bool):
        return forms.BooleanField(required=False, **texts)
    if isinstance(option.values, range):
        return _whole_number(option.values, **texts)
    return forms.TypedChoiceField(
        choices=[(value, value_label(option, value)) for value in option.values],
        coerce=type(option.default),
        widget=forms.RadioSelect,
        **texts,
    )


class HolidayForm(forms.Form):
    def __init__(self, days_left: int, data: Any = None) -> None:
        super().__init__(data)
        days = range(1, max(days_left, 1) + 1)
        self.fields["days"] = number_field(gettext("Days, from now"), days, min(7, days[-1]))


def pace_name(pace: str, turn_hours: int | None = None) -> str:
    if turn_hours:
        return gettext("Over days, %(hours)d hours a turn") % {"hours": turn_hours}
    if pace == DAYS:
        return gettext("Over days")
    return str(PACE_NAMES.get(pace) or gettext("Instant"))
