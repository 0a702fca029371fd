"""When two spellings are one name, and when they only look the same."""

import unicodedata

# What keyboards and phones type for the signs of a name.
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("`\u00b4\u2018\u201b\u2032\uff07\uff40", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\uff0d", "-")
    | {"\u2026": "...", "\u3002": ".", "\uff0e": ".", "\uff01": "!", "\uff3f": "_"}
)


def with_plain_signs(name: str) -> str:
    """The name with plain apostrophes, hyphens and dots. A curled apostrophe stays."""
    # NFKC splits an acute accent that stands alone into a space and a combining one.
    return name.replace(" \u0301", "'").translate(_PLAIN_SIGNS)


def is_same_spelling(one: str, other: str) -> bool:
    """Whether two names differ only by case, Unicode form and how their signs were typed."""
    keys = {spelling_key(with_plain_signs(name)).replace("’", "'") for name in (one, other)}
    return len(keys) == 1


def spelling_key(name: str) -> str:
    """A key that is the same for every case and Unicode form of a name."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def lookalike_key(name: str) -> str:
    """A key that is the same for names that look alike. Å and A stay apart."""
    # Imported late, since only naming needs it.
    from disarm import skeleton_key

    skeleton = skeleton_key(" ".join(with_plain_signs(name).split()), digit_policy="tr39")
    # A dot above falls on the dot that these have.
    skeleton = skeleton.replace("i\u0307", "i").replace("j\u0307", "j")
    # I looks like l and is a case of i, so all three are one.
    return skeleton.replace("i", "l").replace("m", "rn").replace("w", "vv")
