"""A round of FOX! with the cards laid out by the test."""

import pytest
from msgspec import structs

from games.engine import GAMES, Match, Refusal
from games.engine.game import DEAL
from games.engine.match import Checkpoint
from games.engine.shuffles import SecretDealer

FOX = GAMES["fox"]
DEALER = SecretDealer(b"fox")
FIELDS = {kind.__struct_config__.tag: kind.__struct_fields__ for kind in FOX.move_types}


class Table:
    """Everyone is ready, and it is seat 0's turn. The stock's top card comes first."""

    def __init__(self, *hands, stock=(6, 6, 6, 6), scores=(), turns_played=0, **options):
        seats = len(hands)
        setup = FOX.make_setup(seats, options, -len(scores) % seats)
        self.match = Match.start(FOX, setup, Checkpoint(scores=scores)).play(DEAL, DEALER)
        for seat in range(seats):
            self.play(seat, "ready")
        position = structs.replace(
            self.match.position,
            hands=tuple(map(tuple, hands)),
            stock=tuple(stock),
            turns_played=turns_played,
            remembered=frozenset(),
        )
        self.match = structs.replace(self.match, position=position)

    def __getitem__(self, key):
        return self.match.reveal()[key]

    def play(self, seat, kind, *values):
        move = dict(zip(FIELDS[kind], (seat, *values), strict=True), type=kind)
        self.match = self.match.play(FOX.parse_move(move), DEALER)
        return self

    def discard(self, seat):
        """Draw the stock's top card and discard it."""
        return self.play(seat, "draw").play(seat, "discard")

    def refusal(self, *move):
        with pytest.raises(Refusal) as refused:
            self.play(*move)
        return refused.value.code

    def view(self, seat):
        return self.match.view(seat)

    def legal(self, seat):
        return {move["type"] for move in self.match.state(seat)["legal"]}
