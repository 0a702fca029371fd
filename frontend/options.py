"""A game's options in the player's language."""

from django.utils.translation import gettext

from games.engine.options import Option, OptionValue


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
