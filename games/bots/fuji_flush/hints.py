"""Picks the sentence that explains a Fuji Flush hint."""

from collections.abc import Sequence

from games.bots.bot import Advice, Reason, State
from games.bots.fuji_flush.search import CardResult
from games.engine.fuji_flush.cards import flushed_by, worth
from games.engine.refusal import gettext_noop

LIKELY = 0.5
FEW = 1 / 3  # a card is hard to beat if at most this share of the unseen cards is higher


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
        why = gettext_noop("Join forces: your %(yours)s will then be worth %(worth)s.")
        return why, {"yours": card, "worth": worth(table, card) + card}
    return _why_alone(state, result, unseen)


def _why_alone(state: State, result: CardResult, unseen: Sequence[int]) -> Reason:
    card, table = result.card, state["view"]["table"]
    lowest = min(state["view"]["hands"][state["seat"]])
    values: dict[str, int | str] = {"yours": card}
    if result.push_chance >= LIKELY and sum(other > card for other in unseen) <= FEW * len(unseen):
        why = gettext_noop("Your %(yours)s is hard to beat, so it may well go through.")
    elif card == lowest:
        return gettext_noop("Play your lowest card, and save the higher ones for later."), {}
    elif flushed_by(table, card):
        why = gettext_noop("Your %(yours)s flushes a weaker card before it can go through.")
    elif result.push_chance < LIKELY and (partners := unseen.count(card)) > 1:
        why = gettext_noop("Somebody may join your %(yours)s: %(count)s more are still unseen.")
        values["count"] = partners
    else:
        why = gettext_noop("On its own, your %(yours)s is harder to flush than your lowest card.")
    return why, values
