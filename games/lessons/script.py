"""What a lesson is made of, and how the engine plays it."""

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
    """The coach's line, and the moves that follow it.

    The learner makes the first move if it is theirs, and otherwise taps Next. The rest are the
    other seats'.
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
    stock: Sequence[Card]  # its top, as far as the script needs it
    steps: Sequence[Step]
    last_line: str
    options: Options = field(default_factory=dict)
    first_seat: int = LEARNER

    def deal(self) -> Match:
        setup = self.game.make_setup(len(self.hands), self.options, self.first_seat)
        return Match.start(self.game, setup).play(DEAL, self)

    def play(self) -> list[list[Match]]:
        """For each step, the match after each of its moves."""
        match = self.deal()
        return [[match := match.play(move, self) for move in step.moves] for step in self.steps]

    def shuffle(self, number: int, cards: Sequence[CardT]) -> tuple[CardT, ...]:
        """A lesson is its own dealer, and stacks the game's real deck."""
        top: list[Any] = [*chain(*self.hands), *self.stock]
        if lacking := Counter(top) - Counter(cards):
            raise ValueError(f"The lesson deals cards that the deck lacks: {sorted(lacking)}.")
        top.extend((Counter(cards) - Counter(top)).elements())
        return tuple(top)
