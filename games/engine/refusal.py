"""Saying no: a code for programs, and a sentence that the site can translate."""

from common.refusals import Refusal

__all__ = ["Refusal", "gettext_noop", "not_your_turn"]


def gettext_noop(message: str) -> str:
    """Mark a text for translation. It is translated where it is shown."""
    return message


def not_your_turn() -> Refusal:
    return Refusal("not_your_turn", gettext_noop("It is not your turn."))
