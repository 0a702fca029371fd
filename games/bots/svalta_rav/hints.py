"""Picks the sentence that explains a Svälta räv hint."""

from games.bots.bot import Advice, Move, Reason, State
from games.bots.svalta_rav.counting import CardCounter
from games.engine.refusal import gettext_noop
from games.engine.svalta_rav.cards import DRAWS_CAUSED, EIGHT, RANK, neighbours


def explain(state: State, counter: CardCounter, move: Move) -> Advice:
    return Advice(
        move, *(_why_forced(state, move) or _why_chosen(state, counter, RANK[move["card"]]))
    )


def _why_forced(state: State, move: Move) -> Reason | None:
    if move["type"] == "draw":
        return gettext_noop("None of your cards is one above or below the fox, so draw one."), {}
    if move["type"] == "pass":
        return gettext_noop("None of your cards fits and the stock is empty, so pass."), {}
    if len(state["view"]["hands"][state["seat"]]) == 1:
        return gettext_noop("Your last card fits, and playing it ends the round."), {}
    if len(state["legal"]) == 1:
        return gettext_noop("This is your only card that fits, and you must play if you can."), {}
    if len({RANK[move["card"]] for move in state["legal"]}) == 1:
        return gettext_noop("The cards that fit differ only in suit, so play any of them."), {}
    return None


def _why_chosen(state: State, counter: CardCounter, rank: int) -> Reason:
    view, options, seat = state["view"], state["options"], state["seat"]
    if options["first_to_limit_wins"]:
        why = gettext_noop("The highest total wins here, and this card looks best for getting it.")
        return why, {}
    hand, fits = view["hands"][seat], neighbours(rank, ace_wraps=options["ace_wraps"])
    unseen = counter.unseen(hand)
    open_to_others = sum(unseen[fit] for fit in fits)
    held = [RANK[card] for card in hand]
    other = next(fit for fit in view["fits"] if fit != rank)
    if not open_to_others:
        if any(fit in held for fit in fits):
            return gettext_noop("You hold the only cards left that fit on this one."), {}
        return gettext_noop("No card left fits on this one, so it is the round's last."), {}
    if (draws := min(DRAWS_CAUSED.get(rank, 0), view["stock"])) > 1:
        return gettext_noop("This makes the next player draw %(count)s cards."), {"count": draws}
    if draws:
        return gettext_noop("This makes the next player draw the stock's last card."), {}
    if rank == EIGHT and options["eight_skips"]:
        return gettext_noop("An eight makes the next player miss a turn."), {}
    following = counter.ruled_out[(seat + 1) % len(view["hands"])]
    if all(fit in ranks or not unseen[fit] for ranks in following for fit in fits):
        return gettext_noop("The next player has shown that they hold nothing that fits this."), {}
    if (copies := held.count(rank)) > held.count(other):
        why = gettext_noop("You have %(count)s cards like this one, so shed one while you can.")
        return why, {"count": copies}
    other_fits = neighbours(other, ace_wraps=options["ace_wraps"])
    if open_to_others < sum(unseen[fit] for fit in other_fits):
        return gettext_noop("Fewer unseen cards fit on this one than on your other choice."), {}
    if any(fit in held for fit in fits if fit not in other_fits):
        return gettext_noop("This moves the fox towards another card in your hand."), {}
    return gettext_noop("Given the cards that are left, this is the likelier way to win."), {}
