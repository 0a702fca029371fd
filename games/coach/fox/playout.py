"""Plays the rest of a round of FOX! quickly, with plain players who use what each has seen."""

from games.bots.bot import Move, State
from games.coach.fox.sampling import SampledCard, SampledDeal
from games.engine.fox.cards import PEEK_AND_SWAP, PEEK_OTHER, PEEK_OWN, SHEEP, SWAP
from games.engine.fox.rounds import HALVED_TOTALS, reckon

_UNSEEN = 6.2  # what a player takes its own unseen card for
_TAKEN_UP_TO = 4
_MOST_LAPS = 5
_EVERYONE = 255


class PlayOut:
    """One use only. It has no chance of its own, so two moves meet the same cards and players."""

    def __init__(self, deal: SampledDeal, state: State) -> None:
        self._deal, self._view, self._seat = deal, state["view"], state["seat"]
        self._hands = [dict(hand) for hand in deal.hands]
        self._drawn = 0  # how many have left the stock
        self._top: int | None = None if self._view["sour"] else self._view["discard_top"]
        self._turns = 0

    def points_after(self, move: Move) -> float:
        """The others' mean score less the seat's, with its halving, if it makes this move now."""
        seats, seat = len(self._hands), self._seat
        caller = seat if move["type"] == "fox" else None
        turn = seat if caller is not None else self._make(move)
        most = min(_MOST_LAPS * seats, 4 * self._view.get("quiet_turns_left", 99))
        while caller is None and self._turns < most:
            self._turns += 1
            caller = turn if self._take_turn(turn) else None
            turn = (turn + 1) % seats
        sums = tuple(sum([face for face, _ in hand.values()]) for hand in self._hands)
        scores: list[float] = list(reckon(sums, caller).scores)
        own = scores.pop(seat)
        if own and (total := self._view["totals"][seat] + own) in HALVED_TOTALS:
            own -= total / 2
        return sum(scores) / len(scores) - own

    def _make(self, move: Move) -> int:
        """Make the move and finish its turn. Returns whose turn it then is."""
        seat, view, hands = self._seat, self._view, self._hands
        match move["type"]:
            case "draw":
                self._use_drawn(seat, self._draw())
            case "take":
                self._replace(seat, move["slot"], (view["discard_top"], _EVERYONE))
            case "replace":
                self._replace(seat, move["slot"], (view["drawn"], 1 << seat))
            case "discard":
                self._discard(seat, view["drawn"])
            case "peek":
                self._see(seat, move["owner"], move["slot"])
                if view["power"] == PEEK_AND_SWAP:
                    self._swap(seat)
            case "swap":
                one, other = hands[move["owner"]], hands[move["other_owner"]]
                slot, other_slot = move["slot"], move["other_slot"]
                one[slot], other[other_slot] = other[other_slot], one[slot]
            case "give" | "keep":
                return self._give(move)
        following: int = (seat + 1) % len(hands)
        return following

    def _give(self, move: Move) -> int:
        view, hands = self._view, self._hands
        turn: int = view["turn"]
        if move["type"] == "give":
            hands[view["gift"]["owner"]][view["gift"]["slot"]] = hands[self._seat].pop(move["slot"])
        # The turn that the throw broke into goes on, though without its power.
        if view["drawn"] is not None:
            self._use_drawn(turn, view["drawn"] if turn == self._seat else self._draw())
        return turn if view["drawn"] is None and view["power"] is None else (turn + 1) % len(hands)

    # A plain player

    def _take_turn(self, seat: int) -> bool:
        """Returns whether the seat calls."""
        own, worst, slot = self._reckon(seat)
        if self._keeps_sum(seat, own):
            self._discard(seat, min(self._draw(), 6))
        elif self._calls(seat, own):
            return True
        elif self._top is not None and self._top <= _TAKEN_UP_TO and self._top < worst - 2:
            self._replace(seat, slot, (self._top, _EVERYONE))
        else:
            self._use_drawn(seat, self._draw())
        return False

    def _reckon(self, seat: int) -> tuple[float, float, int]:
        """The seat's sum as it sees it, and the card that it would replace, with its slot."""
        total, worst, worst_slot, bit = 0.0, -9.0, 0, 1 << seat
        for slot, (face, seen) in self._hands[seat].items():
            value = face if seen & bit else _UNSEEN
            total += value
            if worst < value < SHEEP:
                worst, worst_slot = value, slot
        return total, worst, worst_slot

    def _keeps_sum(self, seat: int, own: float) -> bool:
        """Whether this is the coached seat, with a sum that would halve its total."""
        return seat == self._seat and own > 0 and self._view["totals"][seat] + own in HALVED_TOTALS

    def _calls(self, seat: int, own: float) -> bool:
        deal, bit = self._deal, 1 << seat
        guess = max(6 - 0.7 * (deal.laps + self._turns / len(self._hands)), 2.8)
        needed = own + deal.styles[seat].lead
        return own <= 1 or all(
            sum([face if seen & bit else guess for face, seen in hand.values()]) >= needed
            for owner, hand in enumerate(self._hands)
            if owner != seat
        )

    def _draw(self) -> int:
        self._drawn += 1
        return self._deal.stock[-self._drawn]

    def _use_drawn(self, seat: int, face: int) -> None:
        _, worst, slot = self._reckon(seat)
        if face == SHEEP or face < worst - (face > 6):
            self._replace(seat, slot, (face, 1 << seat))
        else:
            self._discard(seat, face)

    def _replace(self, seat: int, slot: int, card: SampledCard) -> None:
        hand = self._hands[seat]
        old = hand.get(slot)
        if old and old[0] == SHEEP:
            hand[slot], hand[max(hand) + 1] = (SHEEP, _EVERYONE), (self._draw(), 0)
            return
        hand[slot] = card
        if old:
            self._lay(old[0])

    def _discard(self, seat: int, face: int) -> None:
        self._lay(face)
        if face in PEEK_OWN:
            self._peek(seat, [seat])
        elif face in PEEK_OTHER or face == PEEK_AND_SWAP:
            owners = range(seat + (face in PEEK_OTHER), seat + len(self._hands))
            self._peek(seat, [owner % len(self._hands) for owner in owners])
        if face >= SWAP:
            self._swap(seat)

    def _peek(self, seat: int, owners: list[int]) -> None:
        for owner in owners:
            for slot, (_, seen) in self._hands[owner].items():
                if not seen >> seat & 1:
                    return self._see(seat, owner, slot)
        return None

    def _see(self, seat: int, owner: int, slot: int) -> None:
        face, seen = self._hands[owner][slot]
        self._hands[owner][slot] = face, seen | 1 << seat

    def _swap(self, seat: int) -> None:
        """Swap the seat's highest card for the best that it knows of, if that gains anything."""
        hands, bit = self._hands, 1 << seat
        theirs = [
            (face if seen & bit else 5 if seen >> owner & 1 else _UNSEEN, owner, slot)
            for owner, hand in enumerate(hands)
            if owner != seat
            for slot, (face, seen) in hand.items()
        ]
        if theirs and hands[seat]:
            (lowest, owner, other), (highest, slot) = min(theirs), self._highest(seat)
            if lowest < highest - 1:
                hands[seat][slot], hands[owner][other] = hands[owner][other], hands[seat][slot]

    def _highest(self, seat: int) -> tuple[float, int]:
        cards = self._hands[seat].items()
        return max([(face if seen >> seat & 1 else _UNSEEN, slot) for slot, (face, seen) in cards])

    def _lay(self, face: int) -> None:
        """Lay a target, and let the first seat that knows a twin of it throw that in."""
        self._top, hands = face, self._hands
        twins = [
            (owner, slot, card[1])
            for owner, hand in enumerate(hands)
            for slot, card in hand.items()
            if card[0] == face
        ]
        for step in range(len(hands) if twins else 0):
            seat = (self._deal.first_in_races + self._turns // 3 + step) % len(hands)
            for owner, slot, seen in twins:
                if (
                    seen >> seat & 1
                    and self._deal.styles[seat].throws
                    and self._throw(seat, owner, slot)
                ):
                    self._top = None
                    return

    def _throw(self, seat: int, owner: int, slot: int) -> bool:
        """Throw the card in if that pays, and return whether it did."""
        hands = self._hands
        if not hands[seat] or self._keeps_sum(seat, self._reckon(seat)[0]):
            return False
        if owner == seat:
            return hands[seat][slot][0] > 0 and bool(hands[seat].pop(slot))
        highest, given = self._highest(seat)
        if highest > 0:
            hands[owner][slot] = hands[seat].pop(given)
        return highest > 0
