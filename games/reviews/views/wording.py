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
    size = round(abs(value), None if abs(value) >= 3 else 1)
    named = {"amount": number_format(size, 1 if size % 1 else 0)}
    if unit == "percent":
        return gettext("%(amount)s%% of the chance of winning") % named
    return ngettext("%(amount)s point", "%(amount)s points", 1 if size == 1 else 2) % named


def kind_name(kind: str) -> str:
    return gettext(KINDS[kind])


def why_best(decision: Json) -> str:
    if decision.get("kind") == "early_call":
        sentence = gettext(
            "A call would hold about %(chance)d times in 100, and one that fails costs 15 points."
        )
        return sentence % {"chance": round(100 * decision["call_chance"])}
    return sentence_of(Advice(decision["best"], decision["why"], decision["values"]))
