"""Picks the sentence that explains a Fuji Flush hint."""

from collections.abc import Sequence

from games.bots.bot import Advice, Reason, State
from games.bots.fuji_flush.search import CardResult
from games.engine.fuji_flush.cards import flushed_by, worth
from games.engine.refusal import gettext_noop

LIKELY = 0.5


def explain(state: State, result: CardResult, unseen: Sequence[int]) -> Advice:
    move = next(move for move in state["legal"] if move["card"] == result.card)
    why, values = _reason(state, result, unseen)
    return Advice(dict(move), why, values)


def _reason(state: State, result: CardResult, unseen: Sequence[int]) -> Reason:
    card, table, hands = result.card, state["view"]["table"], state["view"]["hands"]
    hand, flushed = hands[state["seat"]], flushed_by(table, card)
    if len(hand) == 1:
        return gettext_noop("Play your last card: if it is pushed through, you win."), {}
    if len(state["legal"]) == 1:
        return gettext_noop("All your cards have the same number, so play any of them."), {}
    if any(not hands[seat] for seat in flushed):
        return gettext_noop("This flushes the last card of a player who is about to win."), {}
    if card in table:
        why = gettext_noop("Join forces: each %(card)s on the table will then be worth %(worth)s.")
        return why, {"card": card, "worth": worth(table, card) + card}
    if result.push_chance >= LIKELY:
        why = gettext_noop("Your %(card)s is hard to beat, and has a good chance of going through.")
        return why, {"card": card}
    if card == min(hand):
        why = gettext_noop(
            "Shed your lowest card and save the higher ones: if it is flushed, you draw a new one."
        )
        return why, {}
    if flushed:
        why = gettext_noop("Your %(card)s flushes the weaker cards before they can go through.")
        return why, {"card": card}
    if (partners := unseen.count(card)) > 1:
        why = gettext_noop("Somebody may join your %(card)s: %(count)s more are still unseen.")
        return why, {"card": card, "count": partners}
    return gettext_noop("Your %(card)s is harder to flush than your lowest card."), {"card": card}
