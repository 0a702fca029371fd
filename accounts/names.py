"""The names that people may use: cleaning them, the reserved ones, and a deleted user's."""

import re
import secrets
import unicodedata
from functools import cache
from typing import Literal

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext as _

from accounts.models import NAME_LENGTH, User
from common.spelling import lookalike_key, spelling_key, with_plain_signs

# After the signs come their like in Catalan, Japanese, Hebrew and Tibetan names.
_PUNCTUATION = " -_.'’!\u00b7\u30fb\u05be\u05f3\u0f0b"
# Letters, their accents, digits, and pictures such as emoji.
_CATEGORIES = ("L", "M", "Nd", "Nl", "So", "Sk")
# Some emoji count as punctuation or mathematics, and phones have newer ones than Python knows.
_EMOJI = "[\u203c\u2049\u2194-\u2b55\u3030\u303d\U0001f300-\U0001faff]"
_UNLISTED_EMOJI = re.compile(
    "[\u203c\u2049\u2194\u25fb-\u25fe\u2934\u2935\u3030\u303d\U0001f6d0-\U0001f6ff"
    "\U0001fa70-\U0001faff]|[#*](?=\ufe0f\u20e3)"
)
# Invisible characters, in the places where they are a part of the spelling.
_JOINERS = re.compile(
    f"(?<={_EMOJI})\ufe0f?\u200d(?={_EMOJI})"  # several emoji drawn as one
    "|(?<=[\u0620-\u0dff])[\u200c\u200d]"  # Persian, and the scripts of India and Sri Lanka
    "|(?<=\U0001f3f4)[\U000e0061-\U000e007a]{5}\U000e007f"  # flags such as Scotland's
)
# NFKC would take these apart: an emoji such as the trade mark, and a vowel of Thai and Lao.
_KEPT_WHOLE = re.compile("(.\ufe0f|[\u0e33\u0eb3])")
# These leave no ink, and would still give a name another shape.
_BLANK_LOOKING = (
    "\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u180f\u2800\u2d7f\u3164\uffa0\ufffc"
    "\U00016fe4\U0001d159"
)
_MAX_ACCENTS_IN_A_ROW = 3
_MAX_MARKS_IN_A_ROW = 6  # a Burmese or Tibetan syllable has many


def clean_name(text: str) -> str:
    """The name with plain spacing and one Unicode form, or a ValidationError that says why not."""
    name = " ".join(unicodedata.normalize("NFC", with_plain_signs(text)).split())
    if not name:
        raise ValidationError(_("Type a name."), "empty")
    if len(name) > NAME_LENGTH:
        message = _("A name can have at most %(limit)d characters.")
        raise ValidationError(message, "too_long", {"limit": NAME_LENGTH})
    letters = _UNLISTED_EMOJI.sub("-", _JOINERS.sub("", name))
    if not all(map(_is_allowed, letters)) or _has_piled_marks(letters):
        raise ValidationError(
            _("A name can have letters, digits, emoji, spaces and the signs - _ . ' !"),
            "characters",
        )
    if not any(letter.isalnum() for letter in name):
        raise ValidationError(_("A name needs at least one letter or digit."), "no_letter")
    return name


def clean_account_name(text: str) -> str:
    """Clean a name, and check that it is free and poses as nobody."""
    parts = _KEPT_WHOLE.split(clean_name(text))
    parts[::2] = [unicodedata.normalize("NFKC", part) for part in parts[::2]]
    name = clean_name("".join(parts))
    _refuse_reserved(name, for_guest=False)
    if _resembles_an_account(name):
        raise name_is_taken()
    return name


def clean_guest_name(text: str) -> str:
    """Clean a guest's name. Guests may share one, but not look like an account."""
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
    return User.objects.filter(
        Q(name_key=spelling_key(name)) | Q(name_shape=lookalike_key(name))
    ).exists()


def find_account(name: str) -> User | None:
    """The account that a typed name stands for. Never a guest or a deleted one.

    Every spelling that sign-up would refuse as this account's finds it. Among look-alikes that
    the operator has made, the one that is spelt as typed comes first.
    """
    if any(unicodedata.category(letter) == "Cs" or letter == "\0" for letter in name):
        return None  # no database can hold these
    accounts = User.objects.filter(is_guest=False, is_deleted=False)
    return (
        accounts.filter(name_key=spelling_key(name)).first()
        or accounts.filter(name_shape=lookalike_key(name)).first()
    )


def _is_allowed(character: str) -> bool:
    if character in _BLANK_LOOKING:
        return False
    if character in _PUNCTUATION:
        return True
    # An accent with no letter under it would become a space in an account's name.
    is_loose = " " in unicodedata.normalize("NFKC", character)
    return unicodedata.category(character).startswith(_CATEGORIES) and not is_loose


def _has_piled_marks(name: str) -> bool:
    """Whether a letter carries so many marks that they would cover the lines round it."""
    marks = accents = 0
    for letter in name:
        if unicodedata.category(letter)[0] == "M":
            marks += 1
            accents += unicodedata.name(letter, "").startswith("COMBINING")
        else:
            marks = accents = 0
        if marks > _MAX_MARKS_IN_A_ROW or accents > _MAX_ACCENTS_IN_A_ROW:
            return True
    return False


# Short, and each with a first letter of its own. `accounts.faces` has a face for each.
BOT_NAMES = ("Mickel", "Kettu", "Jumbo", "Pip", "Voff", "Dolly", "Ziggy", "Brie")
# Stored seats and matches have these too.
FORMER_BOT_NAMES = ("Reynard", "Kitsune", "Renard", "Volpe", "Refur", "Zorro")

# A name may hold none of these as a word, so Talbot and Botvid are free.
_BOT = "bot bott botten robot"
_STAFF = "admin mod staff support system official officiell personal operator operatör"
_NOBODY = "anonymous anonym deleted raderad"
_NOT_AN_ACCOUNT = "guest gäst demo"
# The site's words for the reader and for itself. These, and the bots' names, may be part of a name.
_ALONE = "you du sajten"
# These are too long to be a part of an honest name.
_ANYWHERE = "administrat moderator rävspel ravspel"
_ROBOT_FACE = "\N{ROBOT FACE}"


def is_reserved(name: str, *, for_guest: bool = False) -> bool:
    """Whether a name could pass for a bot's, a guest's or the staff's.

    It is tried composed, which finds Gäst, and decomposed without accents, which finds Ädmin.
    """
    return any(
        _poses_as_reserved(_without_marks(name, form), for_guest) for form in ("NFKC", "NFKD")
    )


def _poses_as_reserved(name: str, for_guest: bool) -> bool:
    words = re.split(r"[\W_]+", f"{_split_camel_case(name)} {lookalike_key(name)}")
    letters = lookalike_key("".join(filter(str.isalnum, name)))
    parts = [*re.split(r"[\W_]+", name), *words, *re.split(r"[\W\d_]+", _split_camel_case(name))]
    taken = _keys_of(f"{_BOT} {_STAFF} {_NOBODY} {'' if for_guest else _NOT_AN_ACCOUNT}")
    return (
        _ROBOT_FACE in name
        or letters in taken | _keys_of(" ".join([_ALONE, *BOT_NAMES, *FORMER_BOT_NAMES]))
        or any(shape in taken for part in parts for shape in _lookalike_keys(part))
        or any(shape in letters for shape in _keys_of(_ANYWHERE))
    )


def _without_marks(name: str, form: Literal["NFKC", "NFKD"]) -> str:
    """Remove combining marks, which may be invisible and must not split a word."""
    letters = unicodedata.normalize(form, name)
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] != "M")


def _split_camel_case(name: str) -> str:
    """Put a space before each inner capital, so that FoxBot is two words."""
    pairs = zip(f" {name}", name, strict=False)
    return "".join(f" {now}" if last.islower() and now.isupper() else now for last, now in pairs)


def _lookalike_keys(word: str) -> set[str]:
    """A word's keys with and without its last digits, so that B0t7 reads as a bot."""
    return {lookalike_key(word), lookalike_key(word.rstrip("0123456789"))}


@cache
def _keys_of(words: str) -> frozenset[str]:
    return frozenset(map(lookalike_key, words.split()))


_STORED = re.compile(r"Anonymous ([0-9]{7})")


def new_anonymous_name() -> str:
    """A free name for a deleted user. It is stored in English."""
    while True:
        name = f"Anonymous {secrets.randbelow(9_000_000) + 1_000_000}"
        if not User.objects.filter(username=name).exists():
            return name


def translated_name(name: str) -> str:
    """Translate a deleted user's name. Any other name stays as it is."""
    stored = _STORED.fullmatch(name)
    return gettext("Anonymous %(number)s") % {"number": stored[1]} if stored else name
