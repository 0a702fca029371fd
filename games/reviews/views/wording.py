"""The coach's findings in a player's words."""

from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_lazy, ngettext

from games.bots import Advice
from games.coach.kinds import KINDS
from games.engine.game import Json
from games.tables.card_nouns import sentence_of

VERDICT_NAMES = {
    "inaccuracy": gettext_lazy("A small miss"),
    "mistake": gettext_lazy("A miss"),
    "blunder": gettext_lazy("A big miss"),
}


def amount(value: float, unit: str) -> str:
    """Such as "3 points", with one decimal below 3."""
    value = min(abs(value), 100) if unit == "percent" else abs(value)
    size = round(value, None if value >= 3 else 1)
    named = {"amount": number_format(size, 1 if size % 1 else 0)}
    count = 1 if size == 1 else 2
    if unit == "percent":
        return ngettext("%(amount)s win in 100", "%(amount)s wins in 100", count) % named
    return ngettext("%(amount)s point", "%(amount)s points", count) % named


def kind_name(kind: str) -> str:
    return gettext(KINDS[kind])


def why_best(decision: Json) -> str:
    return sentence_of(Advice(decision["best"], decision["why"], decision["values"]))
