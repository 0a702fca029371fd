"""The claims of the Svälta räv hints."""

from random import Random

from games.bots import advise
from games.engine import GAMES, Match
from games.engine.game import DEAL
from games.engine.shuffles import SecretDealer
from games.engine.svalta_rav.cards import RANK, neighbours
from tests.bots.claims.claim import Claim

GAME = GAMES["svalta_rav"]
SEEDS = range(45)
PLAYOUTS = 12


def hints():
    for seed in SEEDS:
        yield from hints_in(seed)


def hints_in(seed):
    """Yield seat 0's hints, and every seat's when it has a choice, in a round played by lot."""
    lot, dealer = Random(seed), SecretDealer(str(seed).encode())
    options = {
        "ace_wraps": seed % 4 > 0,
        "eight_skips": seed % 3 == 0,
        "first_to_limit_wins": seed % 7 == 0,
    }
    seats = GAME.seats[seed % len(GAME.seats)]
    matches = [Match.start(GAME, GAME.make_setup(seats, options, 0)).play(DEAL, dealer)]
    while (match := matches[-1]).position.in_round:
        seat = match.position.turn
        if seat == 0 or len(match.legal(seat)) > 1:
            advice = advise(GAME.key, [earlier.state(seat) for earlier in matches])
            yield Hint(match, advice, dealer)
        matches.append(match.play(lot.choice(match.legal(seat)), dealer))


class Hint:
    def __init__(self, match, advice, dealer):
        self.advice, self.count = advice, advice.values.get("count")
        self.match, self.dealer, self.position = match, dealer, match.position
        self.seat, self.kind = advice.move["seat"], advice.move["type"]
        self.move, self.options = GAME.parse_move(advice.move), match.setup.options
        self.after = match.play(self.move, dealer).position
        hands = self.position.hands
        self.held = [RANK[card] for card in hands[self.seat]]
        others = (card for owner, hand in enumerate(hands) if owner != self.seat for card in hand)
        self.unseen = [RANK[card] for card in (*others, *self.position.stock)]
        self.playable = [RANK[card] for card in self.position.playable(self.seat)]
        self.rank = RANK.get(advice.move.get("card"))
        self.other = next((rank for rank in self.playable if rank != self.rank), None)
        self.next = match.setup.after(self.seat)
        self.drawn = len(self.after.hands[self.next]) - len(hands[self.next])

    def __repr__(self):
        return f"{self.advice} for {self.held} on {self.position.played[-1]}"

    def fitting(self, ranks, fox):
        return sum(rank in neighbours(fox, ace_wraps=self.options["ace_wraps"]) for rank in ranks)

    def lead(self, ranks):
        """How many more of these ranks fit on the hint's card than on the other choice."""
        return self.fitting(ranks, self.rank) - self.fitting(ranks, self.other)

    def other_move(self):
        return next(move for move in self.match.legal(self.seat) if RANK[move.card] == self.other)

    def draws_more(self):
        after = self.match.play(self.other_move(), self.dealer).position
        return len(self.after.hands[self.next]) > len(after.hands[self.next])

    def changes(self, measure=lambda end: end.totals):
        """How much more each seat ends with after the hint's card, as the real cards lie."""
        after, otherwise = self._mean(self.move, measure), self._mean(self.other_move(), measure)
        return [mean - other for mean, other in zip(after, otherwise, strict=True)]

    def change_for_others(self, *measure):
        return [change for seat, change in enumerate(self.changes(*measure)) if seat != self.seat]

    def _mean(self, move, measure):
        measured = []
        for lot in map(Random, range(PLAYOUTS)):
            match = self.match.play(move, self.dealer)
            while match.position.in_round:
                match = match.play(lot.choice(match.legal(match.position.turn)), self.dealer)
            measured.append(measure(match.position))
        return [sum(of_seat) / PLAYOUTS for of_seat in zip(*measured, strict=True)]


def cards_left(end):
    return [len(hand) for hand in end.hands]


def has_fewest(end):
    return [left == min(cards_left(end)) for left in cards_left(end)]


def choice(highest_wins):
    return lambda h: h.other and h.options["first_to_limit_wins"] == highest_wins


CLAIMS = {
    "None of your cards is one above or below the fox, so draw one.": Claim(
        lambda h: h.kind == "draw" and not h.playable
    ),
    "None of your cards fits and the stock is empty, so pass.": Claim(
        lambda h: h.kind == "pass" and not h.playable and not h.position.stock
    ),
    "Your last card fits, and playing it ends the round.": Claim(
        lambda h: h.held == h.playable == [h.rank] and not h.after.in_round
    ),
    "This is your only card that fits, and you must play if you can.": Claim(
        lambda h: h.playable == [h.rank]
    ),
    "The cards that fit differ only in suit, so play any of them.": Claim(
        lambda h: len(h.playable) > 1 and not h.other
    ),
    "You hold the only cards left that fit on this one.": Claim(
        lambda h: h.fitting(h.held, h.rank) and not h.fitting(h.unseen, h.rank)
    ),
    "No card left fits on this one, so it blocks the round.": Claim(
        lambda h: not h.fitting(h.held + h.unseen, h.rank)
    ),
    "This makes the next player draw %(count)s cards.": Claim(
        lambda h: h.drawn == h.count > 1 and h.draws_more()
    ),
    "This makes the next player draw the stock's last card.": Claim(
        lambda h: h.drawn == len(h.position.stock) == 1 and h.draws_more()
    ),
    "An eight makes the next player miss a turn.": Claim(
        lambda h: h.rank == 8 and "skip" in [event.kind for event in h.after.events]
    ),
    "The next player has shown that they have nothing to fit this.": Claim(
        lambda h: not h.after.playable(h.next)
    ),
    "You have %(count)s cards like this one, so shed one while you can.": Claim(
        lambda h: h.count == h.held.count(h.rank) > h.held.count(h.other) > 0
    ),
    "More of your cards fit on this one than on your other choice.": Claim(
        lambda h: h.lead(h.held) > 0
    ),
    "Fewer unseen cards fit on this one than on your other choice.": Claim(
        lambda h: h.lead(h.unseen) < 0
    ),
    "More unseen cards fit on this one, which gives you time to catch up.": Claim(
        lambda h: h.lead(h.unseen) > 0 and len(h.held) - 1 > min(map(len, h.position.hands))
    ),
    "The run after this card tends to let you play more of your cards.": Claim(
        choice(highest_wins=False), lambda h: h.changes(cards_left)[h.seat] <= 0
    ),
    "After this card the round more often ends while you hold the fewest.": Claim(
        choice(highest_wins=False), lambda h: h.changes(has_fewest)[h.seat] >= 0
    ),
    "This card tends to leave another player stuck with more cards.": Claim(
        choice(highest_wins=False), lambda h: max(h.change_for_others(cards_left)) > 0
    ),
    "Most points wins here, and this card tends to give you more.": Claim(
        choice(highest_wins=True), lambda h: h.changes()[h.seat] >= 0
    ),
    "Most points wins here, and this card tends to give a rival fewer.": Claim(
        choice(highest_wins=True), lambda h: min(h.change_for_others()) < 0
    ),
    "Your two choices give about the same points, so either will do.": Claim(
        lambda h: h.other, lambda h: abs(h.changes()[h.seat]) <= 1
    ),
}
