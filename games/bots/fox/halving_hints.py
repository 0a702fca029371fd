"""Explains the FOX! hints that aim at a total of exactly 50 or 100."""

from games.bots.bot import Move, Reason
from games.bots.fox.hard.calling import MAY_HALVE
from games.bots.fox.hard.decision import Decision
from games.engine.fox.rounds import CALL_FAILED, CALL_HELD
from games.engine.refusal import gettext_noop

# A move that gives up fewer points than this for a halving has another reason too. It is less than
# what one point on a card costs, so no hint overlooks a card that would lower the sum.
SMALL_SACRIFICE = 0.5


def halving_decided(move: Move, plain: Decision) -> bool:
    """Return whether `plain`, which does not aim at a halving, has a clearly better move."""
    best = plain.best_move()
    if best is None or {best["type"], move["type"]} & {"fox", "throw"}:
        return best != move
    return plain.value_of(best) - plain.value_of(move) > SMALL_SACRIFICE


def why_halve(decision: Decision, move: Move) -> Reason:
    hand, odds = decision.hand_after(move), decision.match_odds
    if not decision.evaluator.can_halve(hand):
        why = gettext_noop(
            "Aim for a total of exactly %(mark)s, which is halved. You need %(need)s this round."
        )
        return why, {"mark": odds.halved_total, "need": odds.halving_score}
    own = round(sum(card.mean for card in hand))
    values: dict[str, int | str] = {"sum": own, "mark": odds.halved_total}
    if own + CALL_HELD == odds.halving_score:
        why = gettext_noop(
            "With a sum of %(sum)s, a call that holds lands you on %(mark)s, which is halved."
        )
    elif own + CALL_FAILED == odds.halving_score:
        why = gettext_noop(
            "With a sum of %(sum)s, a call that fails lands you on %(mark)s, which is halved."
        )
    elif move["type"] == "discard":
        why = gettext_noop(
            "Discard the %(card)s: your sum of %(sum)s lands you on %(mark)s, which is halved."
        )
        values["card"] = decision.state["view"]["drawn"]
    elif own == sum(card.mean for card in decision.hand):
        why = gettext_noop("Keep your sum at %(sum)s: it lands you on %(mark)s, which is halved.")
    else:
        why = gettext_noop(
            "This makes your sum %(sum)s and lands you on %(mark)s, which is halved."
        )
    return why, values


def why_call_to_halve(decision: Decision) -> Reason | None:
    """Return the reason for a call that has a fair chance of halving the total, or else None."""
    if any(card.face is None for card in decision.hand):
        return None
    own, odds = sum(card.mean for card in decision.hand), decision.match_odds
    holds = decision.round_odds.chance_of_lowest(own)
    if own + CALL_HELD == odds.halving_score and holds > MAY_HALVE:
        why = gettext_noop("Call FOX! If you are lowest, you land on %(mark)s, which is halved.")
    elif own + CALL_FAILED == odds.halving_score and 1 - holds > MAY_HALVE:
        why = gettext_noop("Call and hope to fail: 15 more lands you on %(mark)s, which is halved.")
    else:
        return None
    return why, {"mark": odds.halved_total}
