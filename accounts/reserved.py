"""The names that would pass for a bot's, a guest's or the staff's."""

import re
import unicodedata
from functools import cache
from typing import Literal

from common.spelling import shape_of

# The fox's name in folk tales and in other languages.
BOT_NAMES = ("Mickel", "Reynard", "Kettu", "Kitsune", "Renard", "Volpe", "Refur", "Zorro")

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
    """Composed, Gäst is found. Decomposed, the accents go and Ädmin is."""
    return any(_poses(_unmarked(name, form), for_guest) for form in ("NFKC", "NFKD"))


def _poses(name: str, for_guest: bool) -> bool:
    words = re.split(r"[\W_]+", f"{_spaced(name)} {shape_of(name)}")
    letters = shape_of("".join(filter(str.isalnum, name)))
    parts = [*re.split(r"[\W_]+", name), *words, *re.split(r"[\W\d_]+", _spaced(name))]
    taken = _shapes(f"{_BOT} {_STAFF} {_NOBODY} {'' if for_guest else _NOT_AN_ACCOUNT}")
    return (
        _ROBOT_FACE in name
        or letters in taken | _shapes(" ".join([_ALONE, *BOT_NAMES]))
        or any(shape in taken for part in parts for shape in _readings(part))
        or any(shape in letters for shape in _shapes(_ANYWHERE))
    )


def _unmarked(name: str, form: Literal["NFKC", "NFKD"]) -> str:
    """A mark, which may be invisible, must not split a word."""
    letters = unicodedata.normalize(form, name)
    return "".join(letter for letter in letters if unicodedata.category(letter)[0] != "M")


def _spaced(name: str) -> str:
    """FoxBot is two words."""
    pairs = zip(f" {name}", name, strict=False)
    return "".join(f" {now}" if last.islower() and now.isupper() else now for last, now in pairs)


def _readings(word: str) -> set[str]:
    """B0t7 reads as a bot with a number."""
    return {shape_of(word), shape_of(word.rstrip("0123456789"))}


@cache
def _shapes(words: str) -> frozenset[str]:
    return frozenset(map(shape_of, words.split()))
