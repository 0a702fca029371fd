"""Chooses the move of `hard`, by giving every move a value in points."""

from collections.abc import Iterator
from functools import cached_property

from games.bots.bot import Move, State
from games.bots.fox.hard.calling import CallChoice
from games.bots.fox.hard.cards import FACES, Card, expected_value
from games.bots.fox.hard.counting import CardCounter
from games.bots.fox.hard.hand_value import Hand, HandEvaluator, HeldCard
from games.bots.fox.hard.match_odds import MatchOdds
from games.bots.fox.hard.round_odds import RoundOdds
from games.bots.fox.moves import Slot, may_throw, swapped_slots, throw_move
from games.engine.fox.cards import PEEK_AND_SWAP, PEEK_OTHER, PEEK_OWN, POWERS, SHEEP, SWAP

_MISTAKE = -100.0
_TAKEN_BELOW = 5


def throwable_slots(counter: CardCounter, state: State) -> list[Slot]:
    """Return the slots of the cards that the seat knows would hit the target."""
    if not may_throw(state):
        return []
    return [
        (owner, slot)
        for owner, hand in enumerate(counter.hands)
        for slot, card in hand.items()
        if card.face == state["view"]["discard_top"]
    ]


class Decision:
    """The choice in one state.

    A move's value is that of the seat's hand after it, plus the harm done to the other seats. A
    gain is a value less that of the hand as it is now. Without `aims_to_halve`, a hand has
    no value for its chance of a halved total, which shows a hint what that chance decided.
    """

    def __init__(self, counter: CardCounter, state: State, *, aims_to_halve: bool = True) -> None:
        self.counter, self.state, self._weights = counter, state, counter.weights
        self.round_odds = RoundOdds(counter)
        self.match_odds = MatchOdds(state, self.round_odds)
        self.evaluator = HandEvaluator(
            self.round_odds, self.match_odds, aims_to_halve=aims_to_halve
        )
        self._seat, self._view = counter.seat, state["view"]
        self._cards = counter.hands[counter.seat]
        self._held = {slot: self.evaluator.held(card) for slot, card in self._cards.items()}
        self.hand = list(self._held.values())
        self._current = self.evaluator.value(self.hand)
        self._gain_of_other_peek = self._weights.peek_other_value * self.evaluator.time_left
        threats = self.match_odds.threats().items()
        self._threats = {seat: share * self._weights.harm_share for seat, share in threats}
        self._seen_of_rivals = {
            card.face: (owner, card)
            for owner in sorted(self._threats, key=self._threats.__getitem__)
            for card in counter.hands[owner].values()
            if card.face is not None
        }

    def best_move(self) -> Move | None:
        legal = self.state["legal"]
        if self._view["phase"] == "turn" and legal:
            return self._best_on_turn()
        throw, gain = self._best_throw()
        if gain > 0:
            return throw
        return dict(max(legal, key=self.value_of)) if legal else None

    def _replaced(self, slot: int, face: int, *, in_the_open: bool = False) -> Hand:
        """Return the seat's hand with this face in the slot."""
        card = self.evaluator.exposed(face) if in_the_open else self.evaluator.known[face]
        return [*self._hand_without(slot), card]

    def hand_after(self, move: Move) -> Hand:
        """Return the seat's hand straight after the move."""
        match move["type"]:
            case "take":
                return self._replaced(move["slot"], self._view["discard_top"], in_the_open=True)
            case "replace":
                return self._replaced(move["slot"], self._view["drawn"])
            case "give" | "throw" if move.get("owner", self._seat) == self._seat:
                return self._hand_without(move["slot"])
            case "swap":
                one, other = swapped_slots(move)
                for (owner, slot), (giver, given) in ((one, other), (other, one)):
                    if owner == self._seat:
                        new = self.evaluator.held(self.counter.hands[giver][given])
                        return [*self._hand_without(slot), new]
        return self.hand

    def gain_of_next_throw(self, move: Move, target: int) -> float:
        """Return the gain of throwing in on `target`, which the move lays on the pile."""
        hand = self.hand_after(move)
        return self._gain_of_throw_after(hand, target, self.evaluator.value(hand))

    # A turn

    def _best_on_turn(self) -> Move | None:
        call = self.state["legal"][-1]
        play, gain_of_play = self.best_play()
        throw, gain = self._best_throw()
        calls = play is None or self.call(gain_of_play).is_best()
        if calls and self.evaluator.can_halve(self.hand):
            return dict(call)
        # A throw sours the pile, so it must beat taking the card.
        if gain > 0 and (calls or gain + self._value_of_draw >= self._current + gain_of_play):
            return throw
        return dict(call if calls or play is None else play)

    def call(self, gain: float) -> CallChoice:
        """Return the choice of calling, when the best other move would gain `gain`."""
        return CallChoice(
            self.state, self.hand, gain, self.round_odds, self.match_odds, self.evaluator
        )

    def best_play(self) -> tuple[Move | None, float]:
        """Return the best move of a turn other than a call, and its gain."""
        values = ((self.value_of(move), move) for move in self.state["legal"][:-1])
        value, play = max(values, key=lambda pair: pair[0], default=(0, None))
        return play, value - self._current

    @cached_property
    def _value_of_draw(self) -> float:
        return expected_value(self.round_odds.stock, map(self._value_of_drawn, FACES))

    def _value_of_drawn(self, face: int) -> float:
        values = [self._value_of_replace(face, slot) for slot in self._held]
        if face != SHEEP:
            values.append(self._value_of_discard(face))
        return max(max(values, default=_MISTAKE), self._current - SHEEP)

    def value_of(self, move: Move) -> float:
        match move["type"]:
            case "draw":
                return self._value_of_draw
            case "take":
                return self._value_of_replace(
                    self._view["discard_top"], move["slot"], in_the_open=True
                )
            case "replace" if self._held:
                return self._value_of_replace(self._view["drawn"], move["slot"])
            case "discard":
                return self._value_of_discard(self._view["drawn"])
            case "give":
                given = self._harm(self._view["gift"]["owner"], self._cards[move["slot"]])
                return self.evaluator.value(self._hand_without(move["slot"])) + given
            case "peek":
                return self._current + self._gain_of_peek(move["owner"], move["slot"])
            case "swap":
                return self._value_of_swap(*swapped_slots(move))
            case "skip":
                return self._current - 0.01
        return self._current

    def _value_of_replace(self, face: int, slot: int, *, in_the_open: bool = False) -> float:
        old = self._held[slot].face
        if old == SHEEP:
            return _MISTAKE
        hand = self._replaced(slot, face, in_the_open=in_the_open)
        value = self.evaluator.value(hand)
        if old is not None:
            throw = self._gain_of_throw_after(hand, old, value) * self._weights.throw_chance
            return value + throw - self._cost_of_laying[old]
        odds = self.round_odds.odds[self._cards[slot]]
        # The card may prove to be the twin of one that can then be thrown in, or the black sheep.
        gains = dict.fromkeys(self._seen_of_rivals, max(card.cost for card in hand))
        gains |= {card.face: card.cost for card in hand if card.face is not None}
        twins = expected_value(odds, [max(gains.get(number, 0), 0) for number in FACES[:-1]])
        value += twins * self._weights.throw_chance
        value -= expected_value(odds, self._cost_of_laying.values())
        return value - odds[-1] * (SHEEP + 6 - face)

    def _value_of_discard(self, face: int) -> float:
        # While the seat uses a power, nobody can cover the card.
        in_time = 0.95 if face in POWERS else self._weights.throw_chance
        throw = self._gain_of_throw_after(self.hand, face, self._current) * in_time
        return self._current + throw + self.gain_of_power(face) - self._cost_of_laying[face]

    @cached_property
    def _cost_of_laying(self) -> dict[int, float]:
        """What the others gain from each face on the pile: the next takes it, or one throws in."""
        share, following = self._weights.feeding_cost, (self._seat + 1) % len(self.counter.seats)
        costs = {
            face: share * max(_TAKEN_BELOW - face, 0) * self._threats[following] for face in FACES
        }
        for owner, threat in self._threats.items():
            known = {c.face for c in self.counter.hands[owner].values() if owner in c.seen_by}
            for face in filter(None, known):
                costs[face] += share * max(face, 0) * threat
        return costs

    # Throwing in

    def _best_throw(self) -> tuple[Move | None, float]:
        throws = [
            (self._value_of_throw(self.hand, owner, self.counter.hands[owner][slot]), owner, slot)
            for owner, slot in throwable_slots(self.counter, self.state)
        ]
        if not throws:
            return None, 0
        value, owner, slot = max(throws)
        return throw_move(self.state, owner, slot), value - self._current - self._cost_of_souring()

    def _cost_of_souring(self) -> float:
        """Return the cost of leaving the next seat no card to take: if careless, it may call."""
        turn: int = self._view["turn"]
        phase = self._view["phase"]
        facing = turn if phase == "turn" else (turn + 1) % len(self.counter.seats)
        if phase == "drawn" or facing == self._seat:
            return 0
        return self._weights.souring_cost * (1 - self.counter.opponents[facing].carefulness)

    def _value_of_throw(self, hand: Hand, owner: int, card: Card) -> float:
        assert card.face is not None
        if owner == self._seat:
            return self._value_without(hand, card.face)
        threat = self._threats[owner]
        gifts = (
            self.evaluator.value([*hand[:at], *hand[at + 1 :]]) + threat * gift.cost
            for at, gift in enumerate(hand)
        )
        return max([self.evaluator.value(hand), *gifts]) - self._harm(owner, card)

    def _value_without(self, hand: Hand, face: int) -> float:
        rest = list(hand)
        rest.remove(max(card for card in hand if card.face == face))
        return self.evaluator.value(rest)

    def _gain_of_throw_after(self, hand: Hand, target: int, value: float) -> float:
        """Return the gain of throwing in on `target`, a card that the seat discards itself."""
        best = value
        if any(card.face == target for card in hand):
            best = max(best, self._value_without(hand, target))
        if target in self._seen_of_rivals:
            best = max(best, self._value_of_throw(hand, *self._seen_of_rivals[target]))
        return best - value

    # The powers

    def gain_of_power(self, face: int) -> float:
        if face in PEEK_OWN:
            return self._gain_of_own_peek
        if face in PEEK_OTHER:
            return self._gain_of_other_peek
        if face == SWAP:
            return self._gain_of_swap
        if face == PEEK_AND_SWAP:
            return self._gain_of_swap + max(self._gain_of_own_peek, self._weights.peek_other_value)
        return 0

    @cached_property
    def _gain_of_own_peek(self) -> float:
        unseen = any(card.face is None for card in self.hand)
        return unseen * self._weights.unseen_card_cost * self.evaluator.time_left

    @cached_property
    def _gain_of_swap(self) -> float:
        """The gain of the best swap of one of the seat's own cards."""
        values = (
            self._value_of_swap((self._seat, slot), other)
            for other in self._swap_candidates()
            for slot in self._held
        )
        return max([self._current, *values]) - self._current

    def _swap_candidates(self) -> Iterator[Slot]:
        """Yield the slots of each other seat's lowest card, and of all its cards that are known."""
        for owner in self._threats:
            hand = self.counter.hands[owner]
            lowest = min(hand.values(), key=self.round_odds.estimate, default=None)
            yield from ((owner, s) for s, c in hand.items() if c is lowest or c.face is not None)

    def _gain_of_peek(self, owner: int, slot: int) -> float:
        card = self.counter.hands[owner][slot]
        if card.face is not None:
            return 0
        mean, variance = self.round_odds.estimate(card)
        if owner == self._seat:
            gain = self._gain_of_own_peek + 0.01 * (variance + mean)
        else:
            stays = 1 - 0.04 * mean
            gain = self._gain_of_other_peek * (0.5 + self._threats[owner]) * stays
        if self._view["power"] == PEEK_AND_SWAP and self.hand:
            gain += self._swap_gain_from_peek(owner, card)
        return gain

    def _swap_gain_from_peek(self, owner: int, card: Card) -> float:
        """Return how much the swap of a 12 improves if the seat has seen this card first."""
        costs = [held.cost for held in self.evaluator.known.values()]
        if owner == self._seat:
            others = (self.counter.hands[seat][slot] for seat, slot in self._swap_candidates())
            lowest = min((self.evaluator.held(other).cost for other in others), default=SHEEP)
            gains = [(cost - lowest) * (1 + 1 / len(self._threats)) for cost in costs]
        else:
            worst = max(held.cost for held in self.hand)
            gains = [(worst - cost) * (1 + self._threats[owner]) for cost in costs]
        extra = (max(gain - self._gain_of_swap, 0) for gain in gains)
        return expected_value(self.round_odds.odds[card], extra)

    def _value_of_swap(self, one: Slot, other: Slot) -> float:
        hands, value, harm = self.counter.hands, self._current, 0.0
        for (owner, slot), (giver, given) in ((one, other), (other, one)):
            old, new = hands[owner][slot], hands[giver][given]
            if owner == self._seat:
                value = self.evaluator.value([*self._hand_without(slot), self.evaluator.held(new)])
            else:
                harm += self._harm(owner, new) - self._harm(owner, old)
        return value + harm

    def _harm(self, owner: int, card: Card) -> float:
        """Return what this seat gains from the card lying in the hand of `owner`."""
        blind = (owner not in card.seen_by) - (card.face is None)
        unseen_cost = blind * self._weights.unseen_card_cost * self.evaluator.time_left
        return (self.evaluator.held(card).cost + unseen_cost) * self._threats[owner]

    def _hand_without(self, slot: int) -> list[HeldCard]:
        return [card for at, card in self._held.items() if at != slot]
