"""Svälta räv behind the interface that all games share."""

from collections.abc import Iterator, Sequence

from games.engine.figures import Tick
from games.engine.game import AnyMove, Game, Json, Move, Scores, Setup, Shuffle, Wait, rank
from games.engine.open_hands import hands_seen_by
from games.engine.options import MAX_ROUNDS, Option, score_limit
from games.engine.refusal import gettext_noop
from games.engine.svalta_rav import rules, story
from games.engine.svalta_rav.figures import FIGURES, count
from games.engine.svalta_rav.rules import Draw, Pass, Play, SvaltaPosition


class SvaltaRav(Game[SvaltaPosition]):
    key = "svalta_rav"
    title = "Svälta räv"
    seats = range(2, 7)
    move_types = (Play, Draw, Pass)
    figures = FIGURES
    over_days = {"max_rounds": 2}
    options = {
        "limit": score_limit(20, range(5, 101)),
        "max_rounds": MAX_ROUNDS,
        "ace_wraps": Option.switch(
            gettext_noop("The ace touches the king"),
            gettext_noop("Otherwise the ace is 1, and only a 2 fits it."),
            default=True,
        ),
        "eight_skips": Option.switch(
            gettext_noop("An eight skips"),
            gettext_noop("The next player misses a turn."),
        ),
        "first_to_limit_wins": Option.switch(
            gettext_noop("The highest total wins"),
            gettext_noop("As the printed rules say, although it rewards keeping cards."),
        ),
    }

    def start(self, setup: Setup, scores: Scores = ()) -> SvaltaPosition:
        return rules.start(setup, scores)

    def deal(self, position: SvaltaPosition, shuffle: Shuffle) -> SvaltaPosition:
        return rules.deal(position, shuffle)

    def apply(self, position: SvaltaPosition, move: Move, shuffle: Shuffle) -> SvaltaPosition:
        return rules.apply(position, move)

    def legal(self, position: SvaltaPosition, seat: int) -> list[Move]:
        if seat != position.turn:
            return []
        plays: list[Move] = [Play(seat, card) for card in position.playable(seat)]
        return plays or [Draw(seat) if position.stock else Pass(seat)]

    def wait(self, position: SvaltaPosition) -> Wait:
        return Wait("turn", (position.turn,), f"turn {position.round}.{position.turns_played}")

    def places(self, position: SvaltaPosition) -> list[int]:
        if position.setup.options["first_to_limit_wins"]:
            return rank([-total for total in position.totals])
        return super().places(position)

    def usual_length(self, setup: Setup) -> tuple[float, float]:
        return min(int(setup.options["limit"]) / 3, int(setup.options["max_rounds"])), 64

    def view(self, position: SvaltaPosition, seat: int | None) -> Json:
        return {
            **_public(position),
            "hands": hands_seen_by(seat, position.hands, in_round=position.in_round),
            "fits": list(position.fitting_ranks()) if position.in_round else [],
        }

    def reveal(self, position: SvaltaPosition) -> Json:
        return {**_public(position), "hands": [list(hand) for hand in position.hands]}

    def tell(
        self, before: SvaltaPosition, move: AnyMove, after: SvaltaPosition, names: Sequence[str]
    ) -> Iterator[str]:
        return story.tell_move(before, after, names)

    def count(self, before: SvaltaPosition, after: SvaltaPosition) -> Iterator[Tick]:
        return count(before, after)

    def harmless(self, view: Json, legal: Sequence[Move]) -> Move:
        """The lowest card that fits: it is the least likely to make anyone draw."""
        return legal[0]

    def forced(self, position: SvaltaPosition) -> Move | None:
        stuck = not position.stock and not position.playable(position.turn)
        return Pass(position.turn) if stuck else None


def _public(position: SvaltaPosition) -> Json:
    return {
        "turn": position.turn if position.in_round else None,
        "stock": len(position.stock),
        "fox": position.played[-1] if position.played else None,
    }
