"""The names that people may sit under."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import NAME_LENGTH, User
from accounts.spelling import key_of

_PUNCTUATION = " -_.'’!"
# Letters, their accents, digits, and pictures such as emoji.
_CATEGORIES = ("L", "M", "Nd", "So", "Sk")
_BLANK_LOOKING = "\u115f\u1160\u3164\uffa0\u2800"
_MAX_ACCENTS_IN_A_ROW = 3


def clean_name(text: str) -> str:
    """The name with plain spacing and one Unicode form, or a ValidationError that says why not."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        raise ValidationError(_("Type a name."), "empty")
    if len(name) > NAME_LENGTH:
        message = _("A name can have at most %(limit)d characters.")
        raise ValidationError(message, "too_long", {"limit": NAME_LENGTH})
    marks = "".join("M" if unicodedata.category(letter)[0] == "M" else "-" for letter in name)
    if not all(map(_is_allowed, name)) or "M" * (_MAX_ACCENTS_IN_A_ROW + 1) in marks:
        raise ValidationError(
            _("A name can have letters, digits, emoji, spaces and the signs - _ . ' !"),
            "characters",
        )
    if not any(letter.isalnum() for letter in name):
        raise ValidationError(_("A name needs at least one letter or digit."), "no_letter")
    return name


def find_account(name: str) -> User | None:
    """The account of that name, in any case or Unicode form. Never a guest or a deleted one."""
    if not name.isprintable():
        return None
    return User.objects.filter(name_key=key_of(name), is_guest=False, is_deleted=False).first()


def _is_allowed(character: str) -> bool:
    if character in _BLANK_LOOKING:
        return False
    return character in _PUNCTUATION or unicodedata.category(character).startswith(_CATEGORIES)
