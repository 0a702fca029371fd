"""A game's options, and the checking of those that a table or a record asks for."""

import json
from collections.abc import Mapping, Sequence

from msgspec import Struct

from games.engine.refusal import gettext_noop

OptionValue = bool | int | str
Options = Mapping[str, OptionValue]


class InvalidSetup(ValueError):
    """The seats or options are not ones that the game can be played with."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class Option(Struct, frozen=True):
    """One option. Its texts are English, and are translated where they are shown."""

    default: OptionValue
    values: Sequence[OptionValue]
    label: str
    help: str = ""
    value_labels: Mapping[OptionValue, str] = {}

    @classmethod
    def switch(cls, label: str, help: str = "", *, default: bool = False) -> "Option":
        return cls(default, (False, True), label, help)

    def allows(self, value: object) -> bool:
        # Python holds True and 1.0 equal to 1; a record does not.
        return type(value) is type(self.default) and value in self.values

    def describe_values(self) -> str:
        if isinstance(self.values, range):
            return describe_range(self.values)
        return " or ".join(json.dumps(value) for value in self.values)


MAX_ROUNDS = Option(
    100,
    range(1, 101),
    gettext_noop("Round limit"),
    gettext_noop("The match also ends after this round."),
)


def score_limit(default: int, values: Sequence[int]) -> Option:
    help = gettext_noop("The match ends when somebody's total reaches this.")
    return Option(default, values, gettext_noop("Play to"), help)


def describe_range(numbers: range) -> str:
    return f"a whole number from {numbers[0]} to {numbers[-1]}"


def quote(value: object) -> str:
    """A value from outside as a short piece of JSON, safe to print."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, default=str)
    return text if len(text) <= 40 else f"{text[:37]}..."


def resolve_options(known: Mapping[str, Option], asked: object) -> dict[str, OptionValue]:
    """Every option's value: the one asked for, or the default."""
    if not isinstance(asked, Mapping):
        raise InvalidSetup("options", f"options must be an object, not {quote(asked)}")
    for name, value in asked.items():
        if name not in known:
            raise InvalidSetup(
                "options", f"unknown option {quote(name)}; the options are {', '.join(known)}"
            )
        if not known[name].allows(value):
            raise InvalidSetup(
                "options",
                f"option {name} must be {known[name].describe_values()}, not {quote(value)}",
            )
    return {name: asked.get(name, option.default) for name, option in known.items()}
