"""The claims of the FOX! hints. What a seat knows is what the engine's memory aid shows it."""

from collections import Counter
from random import Random

from msgspec import structs

from games.bots import advise
from games.bots.fox.hard import HardBot
from games.bots.fox.hints import explain
from games.engine import Match
from games.engine.fox.cards import DECK, SHEEP
from games.engine.fox.position import slot_of
from games.engine.game import DEAL, HIDDEN
from games.engine.shuffles import SecretDealer
from tests.bots.claims.claim import Claim
from tests.engine.fox_table import DEALER, FOX, Table

SEEDS = [*range(1, 350), 513, 536, 677, 1813]  # the last ones reach rare sentences


def table_with_known(*hands, known, **options):
    """Return a table where seat 0 has seen the cards at `known`, each an owner and a slot."""
    table = Table(*hands, memory_aid=True, **options)
    remembered = frozenset((0, slot_of(*place)) for place in known)
    return changed(table, remembered=remembered)


def changed(table, **fields):
    position = structs.replace(table.match.position, **fields)
    table.match = structs.replace(table.match, position=position)
    return table


def laid_out_by_lot(lot):
    """Return a match in mid-round, with any totals, and hands from empty to full and all known."""
    deck = lot.sample(DECK, len(DECK))
    if lot.random() < 0.25:
        deck.sort(key=lambda card: -card + lot.gauss(0, 2))  # as late in a round: low cards first
    seats = lot.choice((2, 2, 3, 4))
    hands = [[deck.pop() for _ in range(lot.choice((0, 1, 2, 3, 4, 4, 4)))] for _ in range(seats)]
    lot.shuffle(deck)
    own_share, others_share = lot.choice((0.5, 1, 1)), lot.choice((0, 0.3, 1))
    known = [
        (owner, slot)
        for owner, hand in enumerate(hands)
        for slot in range(len(hand))
        if lot.random() < (others_share if owner else own_share)
    ]
    pile = [card for card in deck[-3:] if card != SHEEP][: lot.choice((0, 1, 1, 1, 1))]
    # The bot takes a table for careless by its high scores, and then seldom calls.
    rounds = lot.choice((1, 7))
    table = table_with_known(
        *hands,
        known=known,
        stock=deck[:-3] if lot.random() < 0.97 else (),
        scores=(tuple(lot.randrange(100 // rounds) for _ in hands),) * rounds,
        optional_powers=lot.random() < 0.3,
    )
    return changed(table, discards=tuple(pile), target=len(pile)).match


def dealt(seed):
    setup = FOX.make_setup(2 + seed % 3, {"memory_aid": True}, 0)
    return Match.start(FOX, setup).play(DEAL, SecretDealer(str(seed).encode()))


def sheep_likely_next():
    """Seat 0 has seen every card but the two in the stock, and one of those is the black sheep."""
    rest = list((Counter(DECK) - Counter([0, 0, 0, 1, 6, SHEEP])).elements())
    hands = [0, 0, 0], rest, []
    known = [(owner, slot) for owner, hand in enumerate(hands) for slot in range(len(hand))]
    table = table_with_known(*hands, known=known, stock=[SHEEP, 6])
    return changed(table, discards=(1,), target=0).match


def gift_after_a_peek():
    """Seat 0 is to give a 10 that seat 1 has looked at, or an 8 that it has not."""
    table = table_with_known([10, 8], [9, 3, 3, 4], known=[(0, 0), (0, 1), (1, 0)], stock=[9, 6])
    matches = [changed(table, turn=1).match]
    for move in ((1, "draw"), (1, "discard"), (1, "peek", 0, 0), (0, "throw", 1, 0, 1)):
        matches.append(table.play(*move).match)
    states = [match.state(0) for match in matches]
    return Hint(table.match, states, advise("fox", states))


def calls_that_may_fail():
    """Yield the rare reasons for a call that wins the match anyhow, and for a mere gamble."""
    for each_round in (6, 12), (6, 6):
        known, scores = [(0, 0), (0, 1), (0, 2)], (each_round,) * 7
        match = table_with_known([3, 0, 4], [8], known=known, scores=scores, max_rounds=8).match
        bot = HardBot()
        bot.observe(state := match.state(0))
        yield Hint(match, [state], explain({"seat": 0, "type": "fox"}, bot.decision()))


def hints():
    only_low_cards = table_with_known(
        [-1, -1], [6, 3], [5, 5], known=[(0, 0), (0, 1)], scores=((0, 70, 0),)
    )
    yield from hints_from(only_low_cards.discard(0).play(0, "throw", 1, 0, 1).match, Random(0))
    yield from hints_from(sheep_likely_next(), Random(0), moves=1)
    yield gift_after_a_peek()
    yield from calls_that_may_fail()
    for seed in range(3):
        yield from hints_from(dealt(seed), Random(seed), moves=100)
    for lot in map(Random, SEEDS):
        yield from hints_from(laid_out_by_lot(lot), lot)


def hints_from(match, lot, moves=12):
    """Yield seat 0's hints over the next moves, in which every seat follows its own hints."""
    states = [[] for _ in range(match.setup.seats)]
    for _ in range(moves):
        for seat, seen in enumerate(states):
            seen.append(match.state(seat))
        offers = [advice for seen in states if (advice := advise("fox", seen))]
        yield from (Hint(match, states[0], advice) for advice in offers if not advice.move["seat"])
        if not offers:
            return
        match = match.play(FOX.parse_move(lot.choice(offers).move), DEALER)


def faces(hand):
    return [card for card in hand if card is not None]


class Hint:
    def __init__(self, match, states, advice):
        self.states = list(states)
        self.advice, self.move, self.kind = advice, advice.move, advice.move["type"]
        self.match, self.after = match, match.play(FOX.parse_move(advice.move), DEALER)
        self.view, self.legal = match.view(0), match.state(0)["legal"]
        self.kinds = {move["type"] for move in self.legal}
        self.hands, self.real = self.view["hands"], match.position.hands
        self.others = range(1, len(self.hands))
        self.own = faces(self.hands[0])
        self.known = [card for card in self.own if card != HIDDEN]
        self.known_of_others = [c for hand in self.hands[1:] for c in faces(hand) if c != HIDDEN]
        self.own_after = faces(self.after.view(0)["hands"][0])
        self.top, self.total = self.view["discard_top"], self.view["totals"][0]
        self.new = self.view["drawn"] if self.view["phase"] == "drawn" else self.top
        if any(event.kind == "sheep" for event in self.after.position.events):
            # The seat could not know that the unseen card was the one that cannot be replaced.
            assert self.chosen() == HIDDEN
            self.own_after = [*self.own, self.new]
            self.own_after.remove(HIDDEN)
        self.card, self.yours, self.sum, self.mark, self.need = map(
            advice.values.get, ("card", "yours", "sum", "mark", "need")
        )

    def __repr__(self):
        return f"{self.advice} for {self.hands}, {self.new} and {self.view['totals']}"

    def chosen(self, hands=None):
        return (hands or self.hands)[self.move.get("owner", 0)][self.move["slot"]]

    def received(self, hands=None):
        return (hands or self.hands)[self.move["other_owner"]][self.move["other_slot"]]

    def does(self, kind):
        """Whether the move is of this kind, and the card that the hint names is the new one."""
        kinds = ("take", "replace") if kind == "keep it" else (kind,)
        return self.kind in kinds and self.card in (None, self.new)

    def gain(self):
        """The most that the new card is known to lower the sum by."""
        return max([card - self.new for card in self.known if card != SHEEP] + [0])

    def lands(self, hand, bonus=0):
        if HIDDEN in hand or self.sum not in (None, sum(hand)):
            return False
        return self.mark in (50, 100) and self.total + sum(hand) + bonus == self.mark

    def depends_on_total(self):
        """Whether the move would be another with a total of 0, which is too far from 50."""
        totals = [0, *self.view["totals"][1:]]
        states = [state | {"view": state["view"] | {"totals": totals}} for state in self.states]
        advice = advise("fox", states)
        return advice is None or advice.move != self.move

    def can_throw_next(self, face):
        view = self.after.view(0)
        seen = [card for hand in view["hands"] for card in hand]
        return view["discard_top"] == face and face in seen

    def leads_to(self, phase, power):
        view = self.after.view(0)
        return self.does("discard") and view["phase"] == phase and view["power"] in power

    def called_and_held(self):
        return self.after.position.reckoning.bonus < 0

    def swaps_own(self):
        return self.kind == "swap" and self.move["owner"] == 0

    def best_known_swap(self):
        return max([a - b for a in self.known for b in self.known_of_others] + [0])


CLAIMS = {
    "Learn your two nearest cards, then say you are ready.": Claim(lambda h: h.kind == "ready"),
    # Halving
    "Aim for a total of exactly %(mark)s, which is halved. You need %(need)s this round.": Claim(
        lambda h: h.mark in (50, 100) and 0 < h.need == h.mark - h.total,
        Hint.depends_on_total,
    ),
    "With a sum of %(sum)s, a call that holds lands you on %(mark)s, which is halved.": Claim(
        lambda h: h.lands(h.own_after, -5)
    ),
    "With a sum of %(sum)s, a call that fails lands you on %(mark)s, which is halved.": Claim(
        lambda h: h.lands(h.own_after, 15)
    ),
    "Discard the %(card)s: your sum of %(sum)s lands you on %(mark)s, which is halved.": Claim(
        lambda h: h.does("discard") and h.lands(h.own)
    ),
    "Keep your sum at %(sum)s: it lands you on %(mark)s, which is halved.": Claim(
        lambda h: h.lands(h.own) and h.lands(h.own_after)
    ),
    "This makes your sum %(sum)s and lands you on %(mark)s, which is halved.": Claim(
        lambda h: h.lands(h.own_after) and not h.lands(h.own)
    ),
    "Call FOX! If you are lowest, you land on %(mark)s, which is halved.": Claim(
        lambda h: h.kind == "fox" and h.lands(h.own, -5)
    ),
    "Call and hope to fail: 15 more lands you on %(mark)s, which is halved.": Claim(
        lambda h: h.kind == "fox" and h.lands(h.own, 15)
    ),
    # Calling
    "There is no card to draw or take, so call FOX!": Claim(lambda h: h.kinds == {"fox"}),
    "Your sum is %(sum)s, which is probably the lowest at the table.": Claim(
        lambda h: h.kind == "fox" and h.own == h.known and sum(h.own) == h.sum,
        Hint.called_and_held,
    ),
    "Your sum is about %(sum)s, which is probably the lowest at the table.": Claim(
        lambda h: h.kind == "fox" and HIDDEN in h.own,
        lambda h: h.called_and_held() and abs(sum(faces(h.real[0])) - h.sum) <= 5,
    ),
    "Even if the call fails, you will probably have the lowest total.": Claim(
        lambda h: h.kind == "fox",
        lambda h: h.total + sum(faces(h.real[0])) + 15 < min(h.after.position.totals[1:]),
    ),
    "A call is a gamble, but waiting gives the others time to get lower.": Claim(
        lambda h: h.kind == "fox" and len(h.legal) > 1
    ),
    # Drawing
    "The pile is sour, so draw a card.": Claim(lambda h: h.kind == "draw" and h.view["sour"]),
    "There is no card to take from the pile, so draw one.": Claim(
        lambda h: h.kind == "draw" and h.top is None
    ),
    "The %(card)s on the pile would not lower your sum, so draw.": Claim(
        lambda h: h.does("draw") and h.own == h.known and not h.gain()
    ),
    "A new card is likely to help you more than the %(card)s on the pile.": Claim(
        lambda h: h.does("draw") and "take" in h.kinds,
        lambda h: h.after.position.drawn < h.top,
    ),
    # Keeping a card
    "This puts your %(yours)s on the pile, and you know another to throw in.": Claim(
        lambda h: h.does("keep it") and h.chosen() == h.yours and h.can_throw_next(h.yours)
    ),
    "You must keep the black sheep. Put it in the place of your %(yours)s.": Claim(
        lambda h: h.new == SHEEP and h.chosen() == h.yours == max(h.known)
    ),
    "You must keep the black sheep. Put it in the place of an unseen card.": Claim(
        lambda h: h.new == SHEEP and h.chosen() == HIDDEN
    ),
    "The black sheep cannot be discarded, so you must keep it.": Claim(
        lambda h: h.new == SHEEP and h.own_after == [SHEEP]
    ),
    "The %(card)s takes the place of your %(yours)s, and your sum goes down.": Claim(
        lambda h: h.does("keep it") and h.chosen() == h.yours == h.card + h.gain() > h.card
    ),
    "Another player has seen your %(yours)s, and could throw it in or take it.": Claim(
        lambda h: (
            h.does("keep it")
            and h.chosen() == h.yours
            and any(h.chosen(h.match.view(seat)["hands"]) == h.yours for seat in h.others)
        )
    ),
    "The two cards are alike, so your sum stays the same.": Claim(
        lambda h: h.kind == "replace" and h.chosen() == h.new and not h.gain()
    ),
    "You could draw the black sheep, so the %(card)s on the pile is safer.": Claim(
        lambda h: h.does("take") and "draw" in h.kinds and SHEEP not in h.known + h.known_of_others
    ),
    "There is no card to draw, so take the %(card)s from the pile.": Claim(
        lambda h: h.does("take") and "draw" not in h.kinds
    ),
    "The %(card)s is probably lower than this unseen card.": Claim(
        lambda h: h.does("keep it") and h.chosen() == HIDDEN, lambda h: h.card < h.chosen(h.real)
    ),
    "Put the %(card)s in place of an unseen card, and you know what is there.": Claim(
        lambda h: h.does("keep it") and h.chosen() == HIDDEN
    ),
    # Discarding
    "Discard the %(card)s: you know another that you can throw in on it.": Claim(
        lambda h: h.does("discard") and h.can_throw_next(h.card)
    ),
    "Discard the %(card)s: seeing a card of yours is worth more than keeping it.": Claim(
        lambda h: h.leads_to("peek", (7, 8)) and HIDDEN in h.own
    ),
    "Discard the %(card)s: seeing a rival's card is worth more than keeping it.": Claim(
        lambda h: h.leads_to("peek", (9, 10))
    ),
    "Discard the %(card)s: a swap is worth more than keeping it.": Claim(
        lambda h: h.leads_to("swap", (11,))
    ),
    "Discard the %(card)s: a look and a swap are worth more than keeping it.": Claim(
        lambda h: h.leads_to("peek", (12,)) and len(h.match.position.holders()) > 1
    ),
    "The %(card)s would lower your sum only a little, so discard it.": Claim(
        lambda h: h.does("discard") and 0 < h.gain() <= 3
    ),
    "The %(card)s would not lower your sum, so discard it.": Claim(
        lambda h: h.does("discard") and h.own == h.known and not h.gain()
    ),
    "Keeping the %(card)s could raise your sum, so discard it.": Claim(
        lambda h: h.does("discard") and HIDDEN in h.own and h.card > -1 and not h.gain()
    ),
    # Throwing in
    "Your card matches the %(card)s on the pile: throw it in.": Claim(
        lambda h: h.kind == "throw" and h.move["owner"] == 0 and h.chosen() == h.top == h.card
    ),
    "Another player's card matches the %(card)s on the pile: throw it in.": Claim(
        lambda h: h.kind == "throw" and h.move["owner"] != 0 and h.chosen() == h.top == h.card
    ),
    "Your cards are too low to give away, so keep them.": Claim(
        lambda h: h.kind == "keep" and h.own == h.known and max(h.known) <= 0
    ),
    "Give away the black sheep, and its 15 points with it.": Claim(
        lambda h: h.kind == "give" and h.chosen() == SHEEP
    ),
    "Give away a card that you have not seen: it may be a high one.": Claim(
        lambda h: h.kind == "give" and h.chosen() == HIDDEN
    ),
    "Give away your %(yours)s, the highest card that you know you have.": Claim(
        lambda h: h.kind == "give" and h.chosen() == h.yours == max(h.known)
    ),
    "Give away your %(yours)s: the other player has not seen it.": Claim(
        lambda h: (
            h.chosen() == h.yours
            and h.chosen(h.match.view(h.view["gift"]["owner"])["hands"]) == HIDDEN
        )
    ),
    # The powers
    "You have seen every card that you may look at, so take any.": Claim(
        lambda h: all(h.hands[m["owner"]][m["slot"]] != HIDDEN for m in h.legal if "slot" in m)
    ),
    "You have not seen this card of yours yet.": Claim(
        lambda h: h.kind == "peek" and h.move["owner"] == 0 and h.chosen() == HIDDEN
    ),
    "Look at this card: if it is low, you can swap it for yours.": Claim(
        lambda h: h.move["owner"] != 0 and h.chosen() == HIDDEN and h.own and h.view["power"] == 12
    ),
    "If you know this card, you can throw it in or swap for it later.": Claim(
        lambda h: h.kind == "peek" and h.move["owner"] != 0 and h.chosen() == HIDDEN
    ),
    "Keep your own cards, and mix up two other players' cards.": Claim(
        lambda h: h.kind == "swap" and not h.swaps_own()
    ),
    "This passes the black sheep on to another player.": Claim(
        lambda h: h.swaps_own() and h.chosen() == SHEEP
    ),
    "Swap these two: the card that you get is probably the lower.": Claim(
        lambda h: h.swaps_own() and h.received() == HIDDEN,
        lambda h: h.received(h.real) < h.chosen(h.real),
    ),
    "This brings you the %(card)s that you have seen.": Claim(
        lambda h: (
            h.swaps_own()
            and h.received() == h.card
            and (h.chosen() == HIDDEN or h.chosen() > h.card)
        )
    ),
    "You must swap, and this swap should cost you least.": Claim(
        lambda h: h.swaps_own() and h.kinds == {"swap"}
    ),
    "This may not lower your sum, but it mixes up another player's cards.": Claim(
        lambda h: (
            h.swaps_own() and (HIDDEN in (h.chosen(), h.received()) or h.chosen() <= h.received())
        )
    ),
    "You know of no swap that gains you much, so skip it.": Claim(
        lambda h: h.kind == "skip" and h.view["phase"] == "swap" and h.best_known_swap() <= 3
    ),
}
