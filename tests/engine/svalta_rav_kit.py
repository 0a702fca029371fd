"""What the property tests must know about Svälta räv."""

from games.engine.svalta_rav.rules import Draw, Pass, Play
from tests.engine.hand_kit import as_listed, disguise, pick  # noqa: F401


def deck(setup):
    return [f"{rank}{suit}" for rank in ("A", *range(2, 11), *"JQK") for suit in "CDHS"]


def cards(position):
    return [*(card for hand in position.hands for card in hand), *position.stock, *position.played]


def attempts(match, seat, lot):
    plays = (Play(seat, card) for card in [*deck(match.setup), "?", "1H", ""])
    return [*plays, Draw(seat), Pass(seat)]


def turns_up_a_card(match, move):
    """A move that leaves no stock ends the round, and shows every hand, if nobody can play."""
    draws = {"J": 2, "Q": 3, "K": 4}.get(move.card[:1], 0) if isinstance(move, Play) else 0
    return isinstance(move, Draw) or len(match.position.stock) <= draws
