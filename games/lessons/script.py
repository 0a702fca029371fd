"""The `Lesson` and `Step` classes, which play a lesson's script through the engine."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from games.engine import Game, Match
from games.engine.events import Card
from games.engine.game import DEAL, CardT, Move
from games.engine.options import Options

LEARNER = 0


class Step:
    """One line from the coach, and the moves that follow it.

    If the first move is the learner's, it is their `task`; otherwise they tap Next. All other moves
    belong to the other seats.
    """

    def __init__(self, line: str, *moves: Move) -> None:
        self.line = line
        self.moves = moves
        self.task = moves[0] if moves and moves[0].seat == LEARNER else None


@dataclass(frozen=True)
class Lesson:
    game: Game[Any]
    opponents: Sequence[str]
    hands: Sequence[Sequence[Card]]
    stock: Sequence[Card]  # the top of the stock, as far as the script needs it
    steps: Sequence[Step]
    last_line: str
    options: Options = field(default_factory=dict)
    first_seat: int = LEARNER

    def deal(self) -> Match:
        setup = self.game.make_setup(len(self.hands), self.options, self.first_seat)
        return Match.start(self.game, setup).play(DEAL, self)

    def play(self) -> list[list[Match]]:
        """Play the script, and return for each step the match after each of its moves."""
        match = self.deal()
        return [[match := match.play(move, self) for move in step.moves] for step in self.steps]

    def shuffle(self, number: int, cards: Sequence[CardT]) -> tuple[CardT, ...]:
        """Return the game's deck with the lesson's hands and stock on top, as its `Dealer`."""
        top: list[Any] = [*chain(*self.hands), *self.stock]
        if lacking := Counter(top) - Counter(cards):
            raise ValueError(f"The lesson deals cards that the deck lacks: {sorted(lacking)}.")
        top.extend((Counter(cards) - Counter(top)).elements())
        return tuple(top)
