"""One decision of `hard`: every move gets a worth in points, and the best is made."""

from collections.abc import Iterator
from functools import cached_property

from games.bots.bot import Move, State
from games.bots.fox.hard import weights
from games.bots.fox.hard.cards import FACES, Card, expect
from games.bots.fox.hard.counting import Count
from games.bots.fox.hard.hand_value import Appraisal, Hand, Held
from games.bots.fox.hard.match_odds import Standing
from games.bots.fox.hard.round_odds import Outlook
from games.bots.fox.moves import Slot, may_throw, swapped_slots, throw_move
from games.engine.fox.cards import PEEK_AND_SWAP, PEEK_OTHER, PEEK_OWN, POWERS, SHEEP, SWAP

_MISTAKE = -100.0
# A call is not weighed before it has this chance of holding, unless the match turns on it.
_LONG_SHOT = 0.2


def throwable(count: Count, state: State) -> list[Slot]:
    """The cards that the seat knows would hit the target."""
    if not may_throw(state):
        return []
    return [
        (owner, slot)
        for owner, hand in enumerate(count.hands)
        for slot, card in hand.items()
        if card.face == state["view"]["discard_top"]
    ]


class Decision:
    """A worth is that of the seat's hand after the move, plus the harm done to the others."""

    def __init__(self, count: Count, state: State) -> None:
        self.count, self.state = count, state
        self.outlook = Outlook(count)
        self.standing = Standing(state, self.outlook)
        self.appraisal = Appraisal(self.outlook, self.standing)
        self._seat, self._view = count.seat, state["view"]
        self._cards = count.hands[count.seat]
        self._held = {slot: self.appraisal.held(card) for slot, card in self._cards.items()}
        self.hand = list(self._held.values())
        self._now = self.appraisal.worth(self.hand)
        self._threats = self.standing.threats()
        self._spied = {
            card.face: (owner, card)
            for owner in sorted(self._threats, key=self._threats.__getitem__)
            for card in count.hands[owner].values()
            if card.face is not None
        }

    def best(self) -> Move | None:
        legal = self.state["legal"]
        if self._view["phase"] == "turn" and legal:
            return self._turn()
        throw, gain = self._best_throw()
        if gain > 0:
            return throw
        return dict(max(legal, key=self._worth)) if legal else None

    def replaced(self, slot: int, face: int) -> Hand:
        """The seat's hand with this face in the slot."""
        return [*self._without(slot), self.appraisal.known[face]]

    # A turn

    def _turn(self) -> Move | None:
        *plays, call = self.state["legal"]
        worths = ((self._worth(move), move) for move in plays)
        worth, play = max(worths, key=lambda pair: pair[0], default=(0, None))
        throw, gain = self._best_throw()
        calls = play is None or self._should_call(worth - self._now)
        if calls and self.appraisal.lands(self.hand):
            return dict(call)
        # A throw sours the pile, so it must beat taking the card.
        if gain > 0 and (calls or gain + self._drawing >= worth):
            return throw
        return dict(call if calls or play is None else play)

    def _should_call(self, gain: float) -> bool:
        own = sum(card.mean for card in self.hand), sum(card.variance for card in self.hand)
        totals, options = self._view["totals"], self.state["options"]
        decisive = (
            max(totals) + 30 >= options["limit"]
            or self._view["round"] == options["max_rounds"]
            or self.appraisal.lands(self.hand)
        )
        if not decisive and self.outlook.chance_of_lowest(own[0]) < _LONG_SHOT:
            return False
        halving = self.appraisal.halving(self.hand)
        if own[1] == 0 and own[0] != self.standing.need and self.appraisal.lands(self.hand):
            halving *= self.outlook.lasts * 0.7
        return self.standing.gain_of_calling(own, gain, halving) > 0

    @cached_property
    def _drawing(self) -> float:
        return expect(self.outlook.stock, map(self._best_use, FACES))

    def _best_use(self, face: int) -> float:
        worths = [self._laying(face, slot) for slot in self._held]
        if face != SHEEP:
            worths.append(self._discarding(face))
        return max(max(worths, default=_MISTAKE), self._now - SHEEP)

    def _worth(self, move: Move) -> float:
        match move["type"]:
            case "draw":
                return self._drawing
            case "take":
                return self._laying(self._view["discard_top"], move["slot"])
            case "replace" if self._held:
                return self._laying(self._view["drawn"], move["slot"])
            case "discard":
                return self._discarding(self._view["drawn"])
            case "give":
                given = self._burden(self._view["gift"]["owner"], self._cards[move["slot"]])
                return self.appraisal.worth(self._without(move["slot"])) + given
            case "peek":
                return self._now + self._peeking(move["owner"], move["slot"])
            case "swap":
                return self._swapping(*swapped_slots(move))
            case "skip":
                return self._now - 0.01
        return self._now

    def _laying(self, face: int, slot: int) -> float:
        old = self._held[slot].face
        if old == SHEEP:
            return _MISTAKE
        hand = self.replaced(slot, face)
        worth = self.appraisal.worth(hand)
        if old is not None:
            return worth + self._follow_up(hand, old, worth) * weights.THROW_CHANCE
        odds = self.outlook.odds[self._cards[slot]]
        # The card may prove to be the twin of one that can then be thrown in, or the black sheep.
        gains = dict.fromkeys(self._spied, max(card.cost for card in hand))
        gains |= {card.face: card.cost for card in hand if card.face is not None}
        twins = expect(odds, [max(gains.get(number, 0), 0) for number in FACES[:-1]])
        return worth + twins * weights.THROW_CHANCE - odds[-1] * (SHEEP + 6 - face)

    def _discarding(self, face: int) -> float:
        # While the seat uses a power, nobody can cover the card.
        in_time = 0.95 if face in POWERS else weights.THROW_CHANCE
        return self._now + self._follow_up(self.hand, face, self._now) * in_time + self._power(face)

    # Throwing in

    def _best_throw(self) -> tuple[Move | None, float]:
        throws = [
            (self._throwing(self.hand, owner, self.count.hands[owner][slot]), owner, slot)
            for owner, slot in throwable(self.count, self.state)
        ]
        if not throws:
            return None, 0
        worth, owner, slot = max(throws)
        return throw_move(self.state, owner, slot), worth - self._now - self._souring()

    def _souring(self) -> float:
        """What it costs that a careless seat, with no card to take, may end the round."""
        turn: int = self._view["turn"]
        phase = self._view["phase"]
        facing = turn if phase == "turn" else (turn + 1) % len(self.count.seats)
        if phase == "drawn" or facing == self._seat:
            return 0
        return weights.SOURING_COST * (1 - self.count.readers[facing].sense)

    def _throwing(self, hand: Hand, owner: int, card: Card) -> float:
        assert card.face is not None
        if owner == self._seat:
            return self._shedding(hand, card.face)
        threat = self._threats[owner]
        gifts = (
            self.appraisal.worth([*hand[:at], *hand[at + 1 :]]) + threat * gift.cost
            for at, gift in enumerate(hand)
        )
        return max([self.appraisal.worth(hand), *gifts]) - self._burden(owner, card)

    def _shedding(self, hand: Hand, face: int) -> float:
        rest = list(hand)
        rest.remove(self.appraisal.known[face])
        return self.appraisal.worth(rest)

    def _follow_up(self, hand: Hand, target: int, worth: float) -> float:
        """What the seat can hope to gain by throwing in on a card that it discards itself."""
        best = worth
        if self.appraisal.known[target] in hand:
            best = max(best, self._shedding(hand, target))
        if target in self._spied:
            best = max(best, self._throwing(hand, *self._spied[target]))
        return best - worth

    # The powers

    def _power(self, face: int) -> float:
        if face in PEEK_OWN:
            return self._learning
        if face in PEEK_OTHER:
            return weights.PEEK_OTHER_VALUE * self.appraisal.time
        if face == SWAP:
            return self._best_swap
        if face == PEEK_AND_SWAP:
            return self._best_swap + max(self._learning, weights.PEEK_OTHER_VALUE)
        return 0

    @cached_property
    def _learning(self) -> float:
        unseen = any(card.face is None for card in self.hand)
        return unseen * weights.UNSEEN_CARD_COST * self.appraisal.time

    @cached_property
    def _best_swap(self) -> float:
        """The gain of the best swap with a card of the seat's own."""
        worths = (
            self._swapping((self._seat, slot), other)
            for other in self._tempting()
            for slot in self._held
        )
        return max([self._now, *worths]) - self._now

    def _tempting(self) -> Iterator[Slot]:
        """Each other seat's lowest card, and all that have been seen."""
        for owner in self._threats:
            hand = self.count.hands[owner]
            lowest = min(hand.values(), key=self.outlook.estimate, default=None)
            yield from ((owner, s) for s, c in hand.items() if c is lowest or c.face is not None)

    def _peeking(self, owner: int, slot: int) -> float:
        card = self.count.hands[owner][slot]
        if card.face is not None:
            return 0
        mean, variance = self.outlook.estimate(card)
        if owner == self._seat:
            gain = self._learning + 0.01 * (variance + mean)
        else:
            stays = 1 - 0.04 * mean
            gain = (
                weights.PEEK_OTHER_VALUE
                * self.appraisal.time
                * (0.5 + self._threats[owner])
                * stays
            )
        if self._view["power"] == PEEK_AND_SWAP and self.hand:
            gain += self._swap_after_peek(owner, card)
        return gain

    def _swap_after_peek(self, owner: int, card: Card) -> float:
        """How much better the swap of a 12 gets for having seen this card."""
        costs = [held.cost for held in self.appraisal.known.values()]
        if owner == self._seat:
            others = (self.count.hands[seat][slot] for seat, slot in self._tempting())
            lowest = min((self.appraisal.held(other).cost for other in others), default=SHEEP)
            gains = [(cost - lowest) * (1 + 1 / len(self._threats)) for cost in costs]
        else:
            worst = max(held.cost for held in self.hand)
            gains = [(worst - cost) * (1 + self._threats[owner]) for cost in costs]
        return expect(self.outlook.odds[card], (max(gain - self._best_swap, 0) for gain in gains))

    def _swapping(self, one: Slot, other: Slot) -> float:
        hands, worth, harm = self.count.hands, self._now, 0.0
        for (owner, slot), (giver, given) in ((one, other), (other, one)):
            old, new = hands[owner][slot], hands[giver][given]
            if owner == self._seat:
                worth = self.appraisal.worth([*self._without(slot), self.appraisal.held(new)])
            else:
                harm += self._burden(owner, new) - self._burden(owner, old)
        return worth + harm

    def _burden(self, owner: int, card: Card) -> float:
        """What it is worth to this seat that the card lies in another's hand."""
        blind = (owner not in card.seen_by) - (card.face is None)
        cost = (
            self.appraisal.held(card).cost + blind * weights.UNSEEN_CARD_COST * self.appraisal.time
        )
        return cost * self._threats[owner]

    def _without(self, slot: int) -> list[Held]:
        return [card for at, card in self._held.items() if at != slot]
