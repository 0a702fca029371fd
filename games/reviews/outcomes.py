"""The board after a move that is tried again, with no card that the seat had not seen."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from games.coach.fox.memory import faces_known
from games.engine import Match
from games.engine.fox.position import FoxPosition, slot_of
from games.engine.game import HIDDEN, Json

# Takes the place of an unseen card while the move is played. It has no power, and is no sheep.
_UNSEEN = 1000
# The keys of a view that say where the cards lie. A try ends no turn and scores no round.
_CARD_KEYS = (
    *("events", "stock", "discards"),
    *("discard_top", "drawn", "sour", "gift"),  # FOX!
    *("table", "worth"),  # Fuji Flush
    *("fox", "fits"),  # Svälta räv
)


class _BlindDealer:
    def shuffle(self, number: int, cards: Sequence[Any]) -> tuple[Any, ...]:
        return (_UNSEEN,) * len(cards)


def states_after(positions: Sequence[Match], seat: int, moves: Sequence[Json]) -> list[Json]:
    """The seat's state after each of these moves from the last of a round's positions.

    A card that the move would turn up stays face down, unless the seat had seen it.
    """
    before = _as_seen(positions, seat)
    state, states = before.state(seat), []
    for move in moves:
        after = before.play(before.game.parse_move(move), _BlindDealer())
        cards = {key: _hide(one) for key, one in after.view(seat).items() if key in _CARD_KEYS}
        view = state["view"] | cards | {"hands": _hands(after, seat)}
        states.append(state | {"seq": after.seq, "move": move, "view": view, "legal": []})
    return states


def _as_seen(positions: Sequence[Match], seat: int) -> Match:
    """The last position with FOX!'s unseen cards replaced, as they can change what a move does."""
    match = positions[-1]
    if not isinstance(position := match.position, FoxPosition):
        return match
    known = faces_known(positions, seat)
    hands = tuple(
        tuple(
            None if card is None else known.get(slot_of(owner, slot), _UNSEEN)
            for slot, card in enumerate(hand)
        )
        for owner, hand in enumerate(position.hands)
    )
    drawn = position.drawn if position.drawn is None or position.turn == seat else _UNSEEN
    stock = (_UNSEEN,) * len(position.stock)
    return replace(match, position=replace(position, hands=hands, drawn=drawn, stock=stock))


def _hands(match: Match, seat: int) -> list[list[Any]]:
    """The hands, which are not turned up even if the move has ended the round."""
    is_fox = isinstance(match.position, FoxPosition)
    return [
        [_hide(card) if is_fox or owner == seat else HIDDEN for card in hand]
        for owner, hand in enumerate(match.reveal()["hands"])
    ]


def _hide(value: Any) -> Any:
    return HIDDEN if value == _UNSEEN else value
