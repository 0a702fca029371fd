"""The names that people may sit under."""

import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import NAME_LENGTH, User
from accounts.reserved import is_reserved
from common.spelling import key_of, shape_of

_PUNCTUATION = " -_.'’!"
# Letters, their accents, digits, and pictures such as emoji.
_CATEGORIES = ("L", "M", "Nd", "So", "Sk")
# These leave no ink, and would still give a name another shape.
_BLANK_LOOKING = (
    "\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u180f\u2800\u2d7f\u3164\uffa0\ufffc"
    "\U00016fe4\U0001d159"
)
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


def clean_account_name(text: str) -> str:
    """As `clean_name`, for a name that is free and poses as nobody."""
    name = clean_name(unicodedata.normalize("NFKC", clean_name(text)))
    _refuse_reserved(name, for_guest=False)
    if _resembles_an_account(name):
        raise name_is_taken()
    return name


def clean_guest_name(text: str) -> str:
    """Guests may share a name with each other, and call themselves guests."""
    name = clean_name(text)
    _refuse_reserved(name, for_guest=True)
    if _resembles_an_account(name):
        message = _("An account has this name, or one like it. Choose another, or log in.")
        raise ValidationError(message, "taken")
    return name


def name_is_taken() -> ValidationError:
    return ValidationError(_("This name, or one that looks like it, is taken."), "taken")


def _refuse_reserved(name: str, *, for_guest: bool) -> None:
    if is_reserved(name, for_guest=for_guest):
        message = _("This name could be taken for a bot, a guest or the staff. Choose another.")
        raise ValidationError(message, "reserved")


def _resembles_an_account(name: str) -> bool:
    return User.objects.filter(Q(name_key=key_of(name)) | Q(name_shape=shape_of(name))).exists()


def find_account(name: str) -> User | None:
    """The account of that name, in any case or Unicode form. Never a guest or a deleted one."""
    if not name.isprintable():
        return None
    return User.objects.filter(name_key=key_of(name), is_guest=False, is_deleted=False).first()


def _is_allowed(character: str) -> bool:
    if character in _BLANK_LOOKING:
        return False
    return character in _PUNCTUATION or unicodedata.category(character).startswith(_CATEGORIES)
