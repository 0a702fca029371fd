"""Puts a hint into words, with each card called by its noun: in Swedish "din sexa" and "sexan"."""

from django.utils.translation import gettext, pgettext_lazy

from games.bots import Advice

# A card's noun after "your", and its definite form. English has the number for both.
_NOUNS = {
    -1: (pgettext_lazy("your card", "−1"), pgettext_lazy("the card", "−1")),
    0: (pgettext_lazy("your card", "0"), pgettext_lazy("the card", "0")),
    1: (pgettext_lazy("your card", "1"), pgettext_lazy("the card", "1")),
    2: (pgettext_lazy("your card", "2"), pgettext_lazy("the card", "2")),
    3: (pgettext_lazy("your card", "3"), pgettext_lazy("the card", "3")),
    4: (pgettext_lazy("your card", "4"), pgettext_lazy("the card", "4")),
    5: (pgettext_lazy("your card", "5"), pgettext_lazy("the card", "5")),
    6: (pgettext_lazy("your card", "6"), pgettext_lazy("the card", "6")),
    7: (pgettext_lazy("your card", "7"), pgettext_lazy("the card", "7")),
    8: (pgettext_lazy("your card", "8"), pgettext_lazy("the card", "8")),
    9: (pgettext_lazy("your card", "9"), pgettext_lazy("the card", "9")),
    10: (pgettext_lazy("your card", "10"), pgettext_lazy("the card", "10")),
    11: (pgettext_lazy("your card", "11"), pgettext_lazy("the card", "11")),
    12: (pgettext_lazy("your card", "12"), pgettext_lazy("the card", "12")),
    13: (pgettext_lazy("your card", "13"), pgettext_lazy("the card", "13")),
    14: (pgettext_lazy("your card", "14"), pgettext_lazy("the card", "14")),
    15: (pgettext_lazy("your card", "15"), pgettext_lazy("the card", "15")),
    16: (pgettext_lazy("your card", "16"), pgettext_lazy("the card", "16")),
    17: (pgettext_lazy("your card", "17"), pgettext_lazy("the card", "17")),
    18: (pgettext_lazy("your card", "18"), pgettext_lazy("the card", "18")),
    19: (pgettext_lazy("your card", "19"), pgettext_lazy("the card", "19")),
    20: (pgettext_lazy("your card", "20"), pgettext_lazy("the card", "20")),
}
_FORMS = {"yours": 0, "card": 1}  # the names of the values that are cards


def sentence_of(advice: Advice) -> str:
    """Return the hint's reason in the active language."""
    values = {
        name: _NOUNS[int(value)][_FORMS[name]] if name in _FORMS else value
        for name, value in advice.values.items()
    }
    sentence = gettext(advice.why) % values
    return sentence[0].upper() + sentence[1:]
