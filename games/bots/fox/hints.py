"""Picks the sentence that explains a FOX! hint. It names only cards that the seat has seen."""

from games.bots.bot import Advice, Move, Reason
from games.bots.fox.hard.cards import Card
from games.bots.fox.hard.decision import Decision
from games.bots.fox.moves import swapped_slots
from games.engine.fox.cards import PEEK_AND_SWAP, PEEK_OTHER, PEEK_OWN, SHEEP, SWAP
from games.engine.fox.rounds import CALL_FAILED, CALL_HELD
from games.engine.refusal import gettext_noop

LOW_CARD = 4  # the highest card that a player is glad to hold


def explain(move: Move, decision: Decision | None) -> Advice:
    if move["type"] == "ready" or decision is None:
        return Advice(move, gettext_noop("Learn your two nearest cards, then say you are ready."))
    return Advice(move, *_reason(move, decision))


def _reason(move: Move, decision: Decision) -> Reason:
    view = decision.state["view"]
    match move["type"]:
        case "fox":
            return _why_call(decision)
        case "draw":
            if view["sour"]:
                return gettext_noop("The pile is sour, so draw a card."), {}
            if view["discard_top"] is None:
                return gettext_noop("There is no card to take from the pile, so draw one."), {}
            why = gettext_noop("A new card is likely to help you more than the pile's %(card)s.")
            return why, {"card": view["discard_top"]}
        case "take":
            return _why_replace(decision, view["discard_top"], move["slot"])
        case "replace":
            return _why_replace(decision, view["drawn"], move["slot"])
        case "discard":
            return _why_discard(decision, view["drawn"])
        case "throw":
            if move["owner"] == move["seat"]:
                why = gettext_noop(
                    "You have seen that your card %(number)s matches the pile: throw it in."
                )
            else:
                why = gettext_noop(
                    "You have seen another player's card that matches the pile: throw it in."
                )
            return why, {"number": move["slot"] + 1}
        case "give":
            return _why_give(decision.counter.hands[move["seat"]][move["slot"]])
        case "keep":
            return gettext_noop("Your cards do you more good where they are, so keep them."), {}
        case "peek":
            return _why_peek(decision, move)
        case "swap":
            return _why_swap(decision, move)
    return gettext_noop("The power cannot help you now, so skip it."), {}


def _why_call(decision: Decision) -> Reason:
    if len(decision.state["legal"]) == 1:
        return gettext_noop("There is no card to draw or take, so call FOX!"), {}
    own = sum(card.mean for card in decision.hand)
    lowest = decision.round_odds.chance_of_lowest(own)
    known = all(card.face is not None for card in decision.hand)
    score = own + (CALL_HELD if lowest > 0.5 else CALL_FAILED)
    if known and score == decision.match_odds.halving_score:
        why = gettext_noop("A call now should land your total on %(mark)s, which is halved.")
        return why, {"mark": decision.match_odds.halved_total}
    if lowest <= 0.5:
        return gettext_noop("The call may well fail, but waiting looks worse for the match."), {}
    if known:
        why = gettext_noop("Your sum is %(sum)s, which is probably the lowest at the table.")
    else:
        why = gettext_noop("Your sum is about %(sum)s, which is probably the lowest at the table.")
    return why, {"sum": round(own)}


def _why_replace(decision: Decision, face: int, slot: int) -> Reason:
    hand = decision.counter.hands[decision.counter.seat]
    if face == SHEEP:
        return gettext_noop("The black sheep cannot be discarded. It costs you least here."), {}
    old = hand[slot].face
    values: dict[str, int | str] = {"card": face}
    if old is not None and old > face:
        why = gettext_noop("The %(card)s takes the place of your %(old)s, and your sum goes down.")
        return why, values | {"old": old}
    if old is None and face <= LOW_CARD:
        return gettext_noop("The %(card)s is probably lower than this unseen card."), values
    if old is None:
        why = gettext_noop(
            "Put the %(card)s in place of an unseen card, and you know what is there."
        )
        return why, values
    if _has_twin(decision, old, but=hand[slot]):
        why = gettext_noop("This puts your %(card)s on the pile, and you know another to throw in.")
        return why, {"card": old}
    if decision.evaluator.halving_chance(decision.replaced(slot, face)) > 0:
        why = gettext_noop("The %(card)s helps your total towards %(mark)s, which is halved.")
        return why, values | {"mark": decision.match_odds.halved_total}
    return gettext_noop("No move lowers your sum, and this one costs you least."), {}


def _why_discard(decision: Decision, face: int) -> Reason:
    if _has_twin(decision, face):
        why = gettext_noop("Discard the %(card)s: you know another that you can throw in on it.")
    elif face in PEEK_OWN and decision.hand:
        why = gettext_noop("Discard the %(card)s, and look at one of your own cards.")
    elif face in PEEK_OTHER:
        why = gettext_noop("Discard the %(card)s, and look at another player's card.")
    elif face == SWAP:
        why = gettext_noop("Discard the %(card)s, and swap two players' cards.")
    elif face == PEEK_AND_SWAP:
        why = gettext_noop("Discard the %(card)s, look at a card, and then swap two.")
    else:
        why = gettext_noop("The %(card)s would not make your hand better, so discard it.")
    return why, {"card": face}


def _why_give(card: Card) -> Reason:
    if card.face == SHEEP:
        return gettext_noop("Give away the black sheep, and its 15 points with it."), {}
    if card.face is None:
        return gettext_noop("Give away a card that you have not seen: it may be a high one."), {}
    return gettext_noop("Give away your %(card)s, which you can best spare."), {"card": card.face}


def _why_peek(decision: Decision, move: Move) -> Reason:
    if decision.counter.hands[move["owner"]][move["slot"]].face is not None:
        return gettext_noop("You have seen every card that you may look at, so take any."), {}
    if move["owner"] == move["seat"]:
        return gettext_noop("You have not seen this card of yours yet."), {}
    if decision.state["view"]["power"] == PEEK_AND_SWAP and decision.hand:
        return gettext_noop("Look at this card: if it is low, you can swap it for yours."), {}
    return gettext_noop("If you know this card, you can throw it in or swap for it later."), {}


def _why_swap(decision: Decision, move: Move) -> Reason:
    places = swapped_slots(move)
    if all(owner != move["seat"] for owner, _ in places):
        return gettext_noop("No swap helps your own hand, so mix up two other players' cards."), {}
    ours_first = sorted(places, key=lambda place: place[0] != move["seat"])
    own, other = (decision.counter.hands[owner][slot] for owner, slot in ours_first)
    if own.face == SHEEP:
        return gettext_noop("This passes the black sheep on to another player."), {}
    if decision.round_odds.estimate(other)[0] >= decision.round_odds.estimate(own)[0]:
        return gettext_noop("This may not lower your sum, but it is the best swap there is."), {}
    if other.face is not None:
        why = gettext_noop("This brings you the %(card)s that you have seen.")
        return why, {"card": other.face}
    return gettext_noop("Swap these two: the card that you get is probably the lower."), {}


def _has_twin(decision: Decision, face: int, but: Card | None = None) -> bool:
    """Return whether the seat knows of a card with this face in any hand, apart from `but`."""
    cards = (card for hand in decision.counter.hands for card in hand.values())
    return any(card.face == face and card is not but for card in cards)
