"""Picks the sentence that explains a Svälta räv hint.

The search's rounds show who gains or loses points by the choice. The sentence names something that
the chosen card does and the other does not, and that works in the same direction.
"""

from collections.abc import Sequence
from statistics import fmean

from games.bots.bot import Advice, Move, Reason, State
from games.bots.svalta_rav.counting import CardCounter
from games.bots.svalta_rav.search import Comparison, Ending
from games.engine.refusal import gettext_noop
from games.engine.svalta_rav.cards import DRAWS_CAUSED, EIGHT, RANK, neighbours

NOTICEABLE = 0.15  # the least change in a seat's mean score that counts as a reason


def explain(
    state: State, counter: CardCounter, move: Move, comparison: Comparison | None
) -> Advice:
    if comparison is None:
        return Advice(move, _why_forced(state, move))
    return Advice(move, *_Choice(state, counter, comparison).reason())


def _why_forced(state: State, move: Move) -> str:
    if move["type"] == "draw":
        return gettext_noop("None of your cards is one above or below the fox, so draw one.")
    if move["type"] == "pass":
        return gettext_noop("None of your cards fits and the stock is empty, so pass.")
    if len(state["view"]["hands"][state["seat"]]) == 1:
        return gettext_noop("Your last card fits, and playing it ends the round.")
    if len(state["legal"]) == 1:
        return gettext_noop("This is your only card that fits, and you must play if you can.")
    return gettext_noop("The cards that fit differ only in suit, so play any of them.")


class _Choice:
    """A choice between two ranks, and what the search found that it does to the scores."""

    def __init__(self, state: State, counter: CardCounter, comparison: Comparison) -> None:
        self._view, self._options, self._seat = state["view"], state["options"], state["seat"]
        self._rank, self._other = comparison.rank, comparison.other
        hand = self._view["hands"][self._seat]
        self._held = [RANK[card] for card in hand]
        self._unseen = counter.unseen(hand)
        following = (self._seat + 1) % len(self._view["hands"])
        self._next_lacks = counter.ruled_out[following]
        both = comparison.endings, comparison.other_endings
        after, otherwise = map(_mean_scores, both)
        changes = [score - other for score, other in zip(after, otherwise, strict=True)]
        self._added_to_next = changes[following]
        self._saved = -changes.pop(self._seat)
        self._added_to_others = changes
        left = [fmean(ending[self._seat] for ending in endings) for endings in both]
        self._cards_shed = left[1] - left[0]

    def reason(self) -> Reason:
        if self._options["first_to_limit_wins"]:
            return self._why_for_highest_total(), {}
        return (
            self._why_it_blocks()
            or (self._why_it_hurts_next() if self._added_to_next > 0 else None)
            or (self._why_it_helps() if self._saved > 0 else None)
            or (self._why_by_scores(), {})
        )

    def _why_it_blocks(self) -> Reason | None:
        if self._unseen_on(self._rank) or not self._unseen_on(self._other):
            return None
        if self._held_on(self._rank):
            return gettext_noop("You hold the only cards left that fit on this one."), {}
        return gettext_noop("No card left fits on this one, so it blocks the round."), {}

    def _why_it_hurts_next(self) -> Reason | None:
        draws = self._draws(self._rank)
        if draws > max(self._draws(self._other), 1):
            why = gettext_noop("This makes the next player draw %(count)s cards.")
            return why, {"count": draws}
        if draws > self._draws(self._other):
            return gettext_noop("This makes the next player draw the stock's last card."), {}
        if self._rank == EIGHT and self._options["eight_skips"]:
            return gettext_noop("An eight makes the next player miss a turn."), {}
        if self._stops_next(self._rank) and not self._stops_next(self._other):
            return gettext_noop("The next player has shown that they have nothing to fit this."), {}
        return None

    def _why_it_helps(self) -> Reason | None:
        if (copies := self._held.count(self._rank)) > self._held.count(self._other):
            why = gettext_noop("You have %(count)s cards like this one, so shed one while you can.")
            return why, {"count": copies}
        if self._held_on(self._rank) > self._held_on(self._other):
            return gettext_noop("More of your cards fit on this one than on your other choice."), {}
        if self._unseen_on(self._rank) < self._unseen_on(self._other):
            return gettext_noop("Fewer unseen cards fit on this one than on your other choice."), {}
        hands = self._view["hands"]
        behind = len(self._held) - 1 > min(map(len, hands))
        if behind and self._unseen_on(self._rank) > self._unseen_on(self._other):
            why = gettext_noop(
                "More unseen cards fit on this one, which gives you time to catch up."
            )
            return why, {}
        return None

    def _why_by_scores(self) -> str:
        added = max(self._added_to_others)
        if max(self._saved, added) < NOTICEABLE:
            return _equally_good()
        if self._saved < added:
            return gettext_noop("This card tends to leave another player stuck with more cards.")
        if self._cards_shed > 0:
            return gettext_noop("The run after this card tends to let you play more of your cards.")
        return gettext_noop("After this card the round more often ends while you hold the fewest.")

    def _why_for_highest_total(self) -> str:
        taken = -min(self._added_to_others)
        if max(-self._saved, taken) < NOTICEABLE:
            return _equally_good()
        if -self._saved >= taken:
            return gettext_noop("Most points wins here, and this card tends to give you more.")
        return gettext_noop("Most points wins here, and this card tends to give a rival fewer.")

    def _fits(self, rank: int) -> tuple[int, ...]:
        return neighbours(rank, ace_wraps=self._options["ace_wraps"])

    def _unseen_on(self, rank: int) -> int:
        return sum(self._unseen[fit] for fit in self._fits(rank))

    def _held_on(self, rank: int) -> int:
        return sum(self._held.count(fit) for fit in self._fits(rank))

    def _draws(self, rank: int) -> int:
        stock: int = self._view["stock"]
        return min(DRAWS_CAUSED.get(rank, 0), stock)

    def _stops_next(self, rank: int) -> bool:
        """Return whether the next seat is known to have no card for this rank, and gets none."""
        live = {fit for fit in self._fits(rank) if self._unseen[fit]}
        return not self._draws(rank) and all(live <= ranks for ranks in self._next_lacks)


def _equally_good() -> str:
    return gettext_noop("Your two choices give about the same points, so either will do.")


def _mean_scores(endings: Sequence[Ending]) -> list[float]:
    scores = [[0 if cards == min(ending) else cards for cards in ending] for ending in endings]
    return [sum(of_seat) / len(endings) for of_seat in zip(*scores, strict=True)]
