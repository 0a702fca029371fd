"""Fuji Flush behind the interface that all games share."""

from collections.abc import Iterator, Sequence

from games.engine.figures import Tick
from games.engine.fuji_flush import rules, story
from games.engine.fuji_flush.cards import DECKS, worth
from games.engine.fuji_flush.figures import FIGURES, count
from games.engine.fuji_flush.rules import FujiPosition, Play
from games.engine.game import AnyMove, Game, Json, Move, Scores, Setup, Shuffle, Wait
from games.engine.open_hands import hands_seen_by
from games.engine.options import Option
from games.engine.refusal import gettext_noop


class FujiFlush(Game[FujiPosition]):
    key = "fuji_flush"
    title = "Fuji Flush"
    seats = range(3, 9)
    move_types = (Play,)
    figures = FIGURES
    over_days = {}
    options = {
        "deck": Option(
            "swedish",
            tuple(DECKS),
            gettext_noop("Deck"),
            gettext_noop("The Swedish rules have no 10, 13, 17, 18 or 19."),
            {
                "swedish": gettext_noop("As in the Swedish rules"),
                "published": gettext_noop("As in the boxed game"),
            },
        ),
    }

    def start(self, setup: Setup, scores: Scores = ()) -> FujiPosition:
        return rules.start(setup, scores)

    def deal(self, position: FujiPosition, shuffle: Shuffle) -> FujiPosition:
        return rules.deal(position, shuffle)

    def apply(self, position: FujiPosition, move: Move, shuffle: Shuffle) -> FujiPosition:
        assert isinstance(move, Play)
        return rules.play(position, move, shuffle)

    def legal(self, position: FujiPosition, seat: int) -> list[Move]:
        if seat != position.turn:
            return []
        return [Play(seat, card) for card in dict.fromkeys(position.hands[seat])]

    def wait(self, position: FujiPosition) -> Wait:
        return Wait("turn", (position.turn,), f"turn {position.turns_played}")

    def view(self, position: FujiPosition, seat: int | None) -> Json:
        table = position.table
        return {
            **_public(position),
            "hands": hands_seen_by(seat, position.hands, in_round=position.in_round),
            "worth": [card and worth(table, card) for card in table],
            "discards": len(position.discards),
        }

    def reveal(self, position: FujiPosition) -> Json:
        return {**_public(position), "hands": [list(hand) for hand in position.hands]}

    def tell(
        self, before: FujiPosition, move: AnyMove, after: FujiPosition, names: Sequence[str]
    ) -> Iterator[str]:
        return story.tell_move(before, after, names)

    def count(self, before: FujiPosition, after: FujiPosition) -> Iterator[Tick]:
        return count(before, after)

    def harmless(self, view: Json, legal: Sequence[Move]) -> Move:
        """The lowest card: it spends least, and flushes fewest."""
        return legal[0]


def _public(position: FujiPosition) -> Json:
    return {
        "turn": position.turn if position.in_round else None,
        "stock": len(position.stock),
        "table": list(position.table),
    }
