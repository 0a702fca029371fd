"""Matches for the coach, played by bots or from arranged cards."""

from benchmarks.coach import play
from games.bots import make_bot
from games.engine import GAMES, Match
from games.engine.fox.cards import DECK
from games.engine.game import DEAL
from games.engine.records import Recorder


def round_of(game, level, number):
    return play(game, make_bot(game, level, number), number)


class Arranged:
    """Deals these cards first, and then the rest of the deck from its highest down."""

    def __init__(self, *top):
        self.top = top

    def shuffle(self, number, cards):
        rest = sorted(cards, reverse=True)
        for card in self.top:
            rest.remove(card)
        return (*self.top, *rest)


class FoxRound:
    """Two seats with these hands and this stock, both ready. Seat 0 starts."""

    def __init__(self, own, other, stock):
        assert len(own) == len(other) == 4
        assert set(stock) <= set(DECK)
        game = GAMES["fox"]
        self.recorder = Recorder(game, game.make_setup(2, {}), Arranged(*own, *other, *stock))
        self.positions: list[Match] = [self.recorder.play(DEAL)]
        self.move(0, "ready")
        self.move(1, "ready")

    def move(self, seat, kind, **fields):
        """Returns the move's index."""
        match = self.recorder.match
        if kind == "throw":
            fields["target"] = match.position.target
        move = match.game.parse_move({"seat": seat, "type": kind} | fields)
        self.positions.append(self.recorder.play(move))
        return match.seq
