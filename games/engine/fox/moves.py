"""The moves of FOX!. A `slot` with no `owner` is the mover's own."""

from games.engine.game import Move


class Ready(Move, frozen=True):
    pass


class Draw(Move, frozen=True):
    pass


class Replace(Move, frozen=True):
    slot: int


class Discard(Move, frozen=True):
    pass


class Take(Move, frozen=True):
    slot: int


class Call(Move, frozen=True, tag="fox"):
    pass


class Peek(Move, frozen=True):
    owner: int
    slot: int


class Swap(Move, frozen=True):
    owner: int
    slot: int
    other_owner: int
    other_slot: int


class Skip(Move, frozen=True):
    pass


class Throw(Move, frozen=True):
    owner: int
    slot: int
    target: int


class Give(Move, frozen=True):
    slot: int


class Keep(Move, frozen=True):
    pass


MOVE_TYPES = (Ready, Draw, Replace, Discard, Take, Call, Peek, Swap, Skip, Throw, Give, Keep)
