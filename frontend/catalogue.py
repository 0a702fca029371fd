"""The games that this site offers, with their options' labels and their API fields."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.utils.translation import gettext
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import NotFound

from games.engine import GAMES, Game
from games.engine.options import Option, Options, OptionValue


def offered_games() -> Mapping[str, Game[Any]]:
    """The games that take new tables. One that is switched off keeps its matches."""
    return {key: game for key, game in GAMES.items() if key not in settings.GAMES_OFF}


def value_label(option: Option, value: OptionValue) -> str:
    if value in option.value_labels:
        return gettext(option.value_labels[value])
    if isinstance(value, bool):
        return gettext("Yes") if value else gettext("No")
    return str(value)


def values_label(option: Option) -> str:
    """All that can be chosen: "1–100" or "100 / 50"."""
    if isinstance(option.values, range):
        return f"{option.values[0]}–{option.values[-1]}"
    return " / ".join(value_label(option, value) for value in option.values)


def help_text(option: Option) -> str:
    return gettext(option.help) if option.help else ""


def known_game(key: str) -> str:
    if key not in GAMES:
        raise NotFound(_("There is no such game."))
    return key


class GameTitleField(serializers.CharField):
    """Writes a game's key as its title."""

    def to_representation(self, value: str) -> str:
        return GAMES[value].title


def game_field(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(list(GAMES), **options)


def changed_options(game: Game[Any], options: Options) -> list[str]:
    """A line for each option that differs from its default."""
    return [
        f"{gettext(option.label)}: {value_label(option, options[name])}"
        for name, option in game.options.items()
        if options.get(name, option.default) != option.default
    ]
