"""Picks the sentence that explains a FOX! hint. It names only cards that the seat has seen.

The move is valued again without the aim of halving the total. If it then loses, that aim is the
reason. Otherwise the sentence names the part of the move's value that made it the best.
"""

from games.bots.bot import Advice, Move, Reason
from games.bots.fox.halving_hints import halving_decided, why_call_to_halve, why_halve
from games.bots.fox.hard.cards import FACES, Card, expected_value
from games.bots.fox.hard.decision import Decision
from games.bots.fox.moves import swapped_slots
from games.engine.fox.cards import PEEK_AND_SWAP, PEEK_OTHER, PEEK_OWN, SHEEP, SWAP
from games.engine.fox.rounds import CALL_FAILED
from games.engine.refusal import gettext_noop

LIKELY = 0.5


def explain(move: Move, decision: Decision | None) -> Advice:
    if move["type"] == "ready" or decision is None:
        return Advice(move, gettext_noop("Learn your two nearest cards, then say you are ready."))
    if move["type"] == "fox":
        return Advice(move, *_why_call(decision))
    plain = Decision(decision.counter, decision.state, aims_to_halve=False)
    if halving_decided(move, plain):
        return Advice(move, *why_halve(decision, move))
    return Advice(move, *_reason(plain, move))


def _reason(decision: Decision, move: Move) -> Reason:
    view = decision.state["view"]
    match move["type"]:
        case "draw":
            return _why_draw(decision)
        case "take":
            return _why_replace(decision, move, view["discard_top"])
        case "replace":
            return _why_replace(decision, move, view["drawn"])
        case "discard":
            return _why_discard(decision, move, view["drawn"])
        case "throw":
            if move["owner"] == move["seat"]:
                why = gettext_noop("Your card matches the %(card)s on the pile: throw it in.")
            else:
                why = gettext_noop(
                    "Another player's card matches the %(card)s on the pile: throw it in."
                )
            return why, {"card": view["discard_top"]}
        case "give":
            return _why_give(decision, decision.counter.hands[move["seat"]][move["slot"]])
        case "keep":
            return gettext_noop("Your cards are too low to give away, so keep them."), {}
        case "peek":
            return _why_peek(decision, move)
        case "swap":
            return _why_swap(decision, move)
    return gettext_noop("You know of no swap that gains you much, so skip it."), {}


def _why_call(decision: Decision) -> Reason:
    if len(decision.state["legal"]) == 1:
        return gettext_noop("There is no card to draw or take, so call FOX!"), {}
    if reason := why_call_to_halve(decision):
        return reason
    own = sum(card.mean for card in decision.hand)
    if decision.round_odds.chance_of_lowest(own) > LIKELY:
        if not _has_unseen(decision):
            why = gettext_noop("Your sum is %(sum)s, which is probably the lowest at the table.")
        else:
            why = gettext_noop(
                "Your sum is about %(sum)s, which is probably the lowest at the table."
            )
        return why, {"sum": round(own)}
    totals = decision.state["view"]["totals"]
    nearest = min(totals[rival.seat] + rival.sum for rival in decision.round_odds.rivals)
    if totals[decision.counter.seat] + own + CALL_FAILED < nearest:
        return gettext_noop("Even if the call fails, you will probably have the lowest total."), {}
    return gettext_noop("A call is a gamble, but waiting gives the others time to get lower."), {}


def _why_draw(decision: Decision) -> Reason:
    view = decision.state["view"]
    top = view["discard_top"]
    if view["sour"]:
        return gettext_noop("The pile is sour, so draw a card."), {}
    if top is None:
        return gettext_noop("There is no card to take from the pile, so draw one."), {}
    if not _has_unseen(decision) and top >= _highest_to_replace(decision):
        why = gettext_noop("The %(card)s on the pile would not lower your sum, so draw.")
    else:
        why = gettext_noop("A new card is likely to help you more than the %(card)s on the pile.")
    return why, {"card": top}


def _why_replace(decision: Decision, move: Move, face: int) -> Reason:
    card = decision.counter.hands[move["seat"]].get(move["slot"])
    if card is None or card.face is None:
        return _why_replace_unseen(decision, card, face)
    old = card.face
    lowers_most = face < old == _highest_to_replace(decision)
    if not lowers_most and decision.gain_of_next_throw(move, old) > 0:
        why = gettext_noop(
            "This puts your %(yours)s on the pile, and you know another to throw in."
        )
        return why, {"yours": old}
    if face == SHEEP:
        why = gettext_noop("You must keep the black sheep. Put it in the place of your %(yours)s.")
        return why, {"yours": old}
    if not lowers_most and face != old and card.seen_by - {move["seat"]}:
        why = gettext_noop(
            "Another player has seen your %(yours)s, and could throw it in or take it."
        )
        return why, {"yours": old}
    if face < old:
        why = gettext_noop(
            "The %(card)s takes the place of your %(yours)s, and your sum goes down."
        )
        return why, {"card": face, "yours": old}
    if move["type"] == "replace":
        return gettext_noop("The two cards are alike, so your sum stays the same."), {}
    if decision.state["legal"][0]["type"] == "draw":
        why = gettext_noop("You could draw the black sheep, so the %(card)s on the pile is safer.")
    else:
        why = gettext_noop("There is no card to draw, so take the %(card)s from the pile.")
    return why, {"card": face}


def _why_replace_unseen(decision: Decision, card: Card | None, face: int) -> Reason:
    if card is None:
        return gettext_noop("The black sheep cannot be discarded, so you must keep it."), {}
    if face == SHEEP:
        why = gettext_noop("You must keep the black sheep. Put it in the place of an unseen card.")
        return why, {}
    if expected_value(decision.round_odds.odds[card], (other > face for other in FACES)) > LIKELY:
        why = gettext_noop("The %(card)s is probably lower than this unseen card.")
    else:
        why = gettext_noop(
            "Put the %(card)s in place of an unseen card, and you know what is there."
        )
    return why, {"card": face}


def _why_discard(decision: Decision, move: Move, face: int) -> Reason:
    power = _why_use_power(decision, face)
    if decision.gain_of_next_throw(move, face) > (decision.gain_of_power(face) if power else 0):
        why = gettext_noop("Discard the %(card)s: you know another that you can throw in on it.")
    else:
        why = power or _why_not_keep(decision, face)
    return why, {"card": face}


def _why_use_power(decision: Decision, face: int) -> str | None:
    """Return what the card's power is good for, or None if it has none that is of use now."""
    holders = [owner for owner, hand in enumerate(decision.counter.hands) if hand]
    if decision.gain_of_power(face) <= 0:
        return None
    if face in PEEK_OWN:
        return gettext_noop(
            "Discard the %(card)s: seeing a card of yours is worth more than keeping it."
        )
    if face in PEEK_OTHER and any(owner != decision.counter.seat for owner in holders):
        return gettext_noop(
            "Discard the %(card)s: seeing a rival's card is worth more than keeping it."
        )
    if face == SWAP:
        return gettext_noop("Discard the %(card)s: a swap is worth more than keeping it.")
    if face == PEEK_AND_SWAP and len(holders) > 1:
        return gettext_noop(
            "Discard the %(card)s: a look and a swap are worth more than keeping it."
        )
    return None


def _why_not_keep(decision: Decision, face: int) -> str:
    if face < _highest_to_replace(decision):
        return gettext_noop("The %(card)s would lower your sum only a little, so discard it.")
    if not _has_unseen(decision):
        return gettext_noop("The %(card)s would not lower your sum, so discard it.")
    return gettext_noop("Keeping the %(card)s could raise your sum, so discard it.")


def _why_give(decision: Decision, card: Card) -> Reason:
    if card.face == SHEEP:
        return gettext_noop("Give away the black sheep, and its 15 points with it."), {}
    if card.face is None:
        return gettext_noop("Give away a card that you have not seen: it may be a high one."), {}
    if all(held.face is None or held.face <= card.face for held in decision.hand):
        why = gettext_noop("Give away your %(yours)s, the highest card that you know you have.")
    else:
        why = gettext_noop("Give away your %(yours)s: the other player has not seen it.")
    return why, {"yours": card.face}


def _why_peek(decision: Decision, move: Move) -> Reason:
    if decision.counter.hands[move["owner"]][move["slot"]].face is not None:
        return gettext_noop("You have seen every card that you may look at, so take any."), {}
    if move["owner"] == move["seat"]:
        return gettext_noop("You have not seen this card of yours yet."), {}
    if decision.state["view"]["power"] == PEEK_AND_SWAP and decision.hand:
        return gettext_noop("Look at this card: if it is low, you can swap it for yours."), {}
    return gettext_noop("If you know this card, you can throw it in or swap for it later."), {}


def _why_swap(decision: Decision, move: Move) -> Reason:
    places = sorted(swapped_slots(move), key=lambda place: place[0] != move["seat"])
    if places[0][0] != move["seat"]:
        return gettext_noop("Keep your own cards, and mix up two other players' cards."), {}
    own, other = (decision.counter.hands[owner][slot] for owner, slot in places)
    if own.face == SHEEP:
        return gettext_noop("This passes the black sheep on to another player."), {}
    if decision.round_odds.estimate(other)[0] < decision.round_odds.estimate(own)[0]:
        if other.face is None:
            return gettext_noop("Swap these two: the card that you get is probably the lower."), {}
        why = gettext_noop("This brings you the %(card)s that you have seen.")
        return why, {"card": other.face}
    harmful = decision.value_of(move) < decision.evaluator.value(decision.hand)
    if harmful and not decision.state["options"]["optional_powers"]:
        return gettext_noop("You must swap, and this swap should cost you least."), {}
    return gettext_noop("This may not lower your sum, but it mixes up another player's cards."), {}


def _has_unseen(decision: Decision) -> bool:
    return any(card.face is None for card in decision.hand)


def _highest_to_replace(decision: Decision) -> int:
    """Return the seat's highest known card but the black sheep, or else the deck's lowest face."""
    faces = (card.face for card in decision.hand if card.face is not None and card.face != SHEEP)
    return max(faces, default=FACES[0])
