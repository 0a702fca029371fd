"""The claims of the Fuji Flush hints."""

from games.bots import advise
from games.engine import GAMES
from tests.bots.claims.claim import Claim
from tests.engine.playouts import playout

GAME = GAMES["fuji_flush"]
SEEDS = range(6)


def hints():
    for seed in SEEDS:
        yield from hints_in(seed)


def hints_in(seed):
    """Yield the hints for the first two seats of a match that is played by lot."""
    played = playout(GAME.key, seed)
    states = ([], [])
    for match in played.positions[1:-1]:
        for seat, seen in enumerate(states):
            seen.append(match.state(seat))
            if match.legal(seat):
                yield Hint(match, advise(GAME.key, seen), played.dealer)


class Hint:
    def __init__(self, match, advice, dealer):
        self.advice, self.values = advice, advice.values
        seat, self.card = advice.move["seat"], advice.move["card"]
        position = match.position
        self.hands, self.hand, self.table = position.hands, position.hands[seat], position.table
        others = (card for owner, hand in enumerate(self.hands) if owner != seat for card in hand)
        self.unseen = [*others, *position.stock]
        events = match.play(GAME.parse_move(advice.move), dealer).position.events
        self.flushed = [event.source.seat for event in events if event.kind == "flush"]
        self.named = self.values.get("yours") == self.card

    def __repr__(self):
        return f"{self.advice} for {self.hand} and {self.table}"

    def worth(self, card):
        return card * (self.table.count(card) + 1)


CLAIMS = {
    "Play your last card: if it is pushed through, you win.": Claim(lambda h: len(h.hand) == 1),
    "All your cards have the same number, so play any of them.": Claim(
        lambda h: len(h.hand) > len(set(h.hand)) == 1
    ),
    "This flushes the last card of a player who is about to win.": Claim(
        lambda h: any(not h.hands[seat] for seat in h.flushed)
    ),
    "Join forces: your %(yours)s will then be worth %(worth)s.": Claim(
        lambda h: h.named and h.values["worth"] == h.worth(h.card) > h.card
    ),
    "Your %(yours)s is hard to beat, so it may well go through.": Claim(
        lambda h: h.named and 3 * sum(card > h.card for card in h.unseen) <= len(h.unseen)
    ),
    "Play your lowest card, and save the higher ones for later.": Claim(
        lambda h: h.card == min(h.hand) < max(h.hand)
    ),
    "Your %(yours)s flushes a weaker card before it can go through.": Claim(
        lambda h: h.named and h.flushed
    ),
    "Somebody may join your %(yours)s: %(count)s more are still unseen.": Claim(
        lambda h: h.named and h.values["count"] == h.unseen.count(h.card) > 1
    ),
    "On its own, your %(yours)s is harder to flush than your lowest card.": Claim(
        lambda h: h.named and h.worth(h.card) == h.card > min(h.hand)
    ),
}
