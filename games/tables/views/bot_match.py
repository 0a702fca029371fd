"""The choices behind "Play against bots", which the site remembers for each game."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.engine import Game
from games.tables.models import Table
from games.tables.seating import create_table
from games.tables.views.forms import LEVEL_NAMES, PACE_NAMES

USUAL_SEATS = 4


def usual_seats(game: Game[Any]) -> int:
    return min(game.seats, key=lambda size: abs(size - USUAL_SEATS))


class BotMatchForm(forms.Form):
    """Starts a match against bots. A field that is not posted keeps the user's last choice."""

    def __init__(self, game: Game[Any], user: User | None, posted: Mapping[str, Any]) -> None:
        self.game = game
        chosen = {"level": "easy", "opponents": usual_seats(game) - 1, "pace": "brisk"}
        offered: dict[str, tuple[str, Mapping[Any, Any]]] = {
            "level": (gettext("Bot level"), LEVEL_NAMES),
            "opponents": (gettext("Opponents"), {size - 1: size - 1 for size in game.seats}),
            "pace": (gettext("Pace"), PACE_NAMES),
        }
        if option := game.options.get("limit"):
            chosen["limit"] = full = int(option.default)
            offered["limit"] = gettext(option.label), {full // 2: full // 2, full: full}
        chosen |= user.bot_matches.get(game.key, {}) if user else {}
        # A form for one game needs no prefix.
        data = {
            name: posted.get(f"{game.key}-{name}", posted.get(name, chosen[name]))
            for name in offered
        }
        super().__init__(data)
        for name, (label, choices) in offered.items():
            kind: Any = type(next(iter(choices)))
            self.fields[name] = forms.TypedChoiceField(
                label=label, choices=choices.items(), coerce=kind
            )

    def groups(self) -> list[dict[str, Any]]:
        """Each field's radio buttons. The page has many, and widgets would be slow to render."""
        return [
            {
                "name": f"{self.game.key}-{name}",
                "label": field.label,
                "choices": [
                    (value, label, _in_summary(name, label), str(value) == str(self.data[name]))
                    for value, label in field.choices  # type: ignore[attr-defined]
                ],
            }
            for name, field in self.fields.items()
        ]

    def start(self, user: User) -> Table:
        """Start the match of a valid form, and remember its choices."""
        chosen = self.cleaned_data
        table = create_table(
            user,
            self.game.key,
            chosen["opponents"] + 1,
            options={"limit": chosen["limit"]} if "limit" in chosen else {},
            bots=[chosen["level"]] * chosen["opponents"],
            pace=chosen["pace"],
        )
        user.bot_matches[self.game.key] = chosen
        user.save(update_fields=["bot_matches"])
        return table


def _in_summary(name: str, label: Any) -> str:
    if name == "opponents":
        return ngettext("%(count)d bot", "%(count)d bots", label) % {"count": label}
    return gettext("to %(limit)d") % {"limit": label} if name == "limit" else str(label)
