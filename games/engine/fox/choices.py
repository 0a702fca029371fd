"""What a seat can do in FOX!, and what is done for it when its time is out."""

from collections.abc import Sequence
from itertools import combinations

from games.engine.fox import moves
from games.engine.fox.cards import SHEEP
from games.engine.fox.position import FoxPosition
from games.engine.game import Move

# A call can cost 15 and ends the round for everyone, so it comes last.
_LEAST_HARM_FIRST = (
    moves.Ready,
    moves.Keep,
    moves.Skip,
    moves.Draw,
    moves.Discard,
    moves.Peek,
    moves.Swap,
    moves.Replace,
    moves.Take,
    moves.Call,
)


def legal(position: FoxPosition, seat: int) -> list[Move]:
    if position.phase == "ready":
        return [] if seat in position.ready else [moves.Ready(seat)]
    if position.gift:
        if position.gift.giver != seat:
            return []
        return [*(moves.Give(seat, slot) for slot in position.slots(seat)), moves.Keep(seat)]
    if seat != position.turn:
        return []
    if position.phase == "turn":
        return _turn(position, seat)
    if position.phase == "drawn":
        return _with_drawn(position, seat)
    steps = _peeks(position, seat) if position.phase == "peek" else _swaps(position, seat)
    return [*steps, moves.Skip(seat)] if position.setup.options["optional_powers"] else steps


def _turn(position: FoxPosition, seat: int) -> list[Move]:
    choices: list[Move] = [moves.Draw(seat)] if position.can_draw() else []
    if position.discards and not position.sour:
        choices += [moves.Take(seat, slot) for slot in position.slots(seat)]
    return [*choices, moves.Call(seat)]


def _with_drawn(position: FoxPosition, seat: int) -> list[Move]:
    replacements: list[Move] = [moves.Replace(seat, slot) for slot in position.slots(seat)]
    if position.drawn == SHEEP:
        return replacements or [moves.Replace(seat, 0)]
    return [*replacements, moves.Discard(seat)]


def _peeks(position: FoxPosition, seat: int) -> list[Move]:
    return [
        moves.Peek(seat, owner, slot)
        for owner in position.peekable()
        for slot in position.slots(owner)
    ]


def _swaps(position: FoxPosition, seat: int) -> list[Move]:
    """Each pair once, with the lower seat first."""
    slots = [position.slots(owner) for owner in range(position.setup.seats)]
    return [
        moves.Swap(seat, owner, slot, other_owner, other_slot)
        for owner, other_owner in combinations(range(position.setup.seats), 2)
        for slot in slots[owner]
        for other_slot in slots[other_owner]
    ]


def harmless(legal: Sequence[Move]) -> Move:
    """The move that changes the seat's own cards least."""

    def harm(move: Move) -> tuple[int, bool]:
        own_swap = isinstance(move, moves.Swap) and move.seat in (move.owner, move.other_owner)
        return _LEAST_HARM_FIRST.index(type(move)), own_swap

    return min((move for move in legal if not isinstance(move, moves.Give)), key=harm)
