"""Saying no: a code for programs, and a sentence that the site can translate."""


def gettext_noop(message: str) -> str:
    """Mark a text for translation. It is translated where it is shown."""
    return message


class Refusal(Exception):
    """Something was not allowed, and nothing changed. It never names a hidden card."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def not_your_turn() -> Refusal:
    return Refusal("not_your_turn", gettext_noop("It is not your turn."))
