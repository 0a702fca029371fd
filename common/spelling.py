"""When two spellings are one name, and when they only look the same."""

import unicodedata


def spelling_key(name: str) -> str:
    """A key that is the same for every case and Unicode form of a name."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def lookalike_key(name: str) -> str:
    """A key that is the same for names that look alike. Å and A stay apart."""
    # Imported late, since only naming needs it.
    from disarm import skeleton_key

    skeleton = skeleton_key(name, digit_policy="tr39")
    # A dot above falls on the dot that these have.
    skeleton = skeleton.replace("i\u0307", "i").replace("j\u0307", "j")
    # I looks like l and is a case of i, so all three are one.
    return skeleton.replace("i", "l").replace("m", "rn").replace("w", "vv")
