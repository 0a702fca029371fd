"""A position of FOX!, and the small changes that its rules are made of."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.engine.events import DISCARD, STOCK, Event, Place
from games.engine.fox.cards import PEEK_OTHER, PEEK_OWN
from games.engine.game import Position, Shuffle

MAX_MISSES = 3
TURNS_PER_SEAT = 50
QUIET_TURNS = 16

Phase = Literal["ready", "turn", "drawn", "peek", "swap", "over"]
Hand = tuple[int | None, ...]


class Gift(Struct, frozen=True):
    """The giver threw the card that lay here, and may fill the slot."""

    giver: int
    owner: int
    slot: int


class Reckoning(Struct, frozen=True):
    caller: int | None
    sums: tuple[int, ...]
    bonus: int

    @property
    def scores(self) -> tuple[int, ...]:
        seats = enumerate(self.sums)
        return tuple(total + (self.bonus if seat == self.caller else 0) for seat, total in seats)


class FoxPosition(Position, frozen=True, kw_only=True):
    hands: tuple[Hand, ...]
    misses: tuple[int, ...]
    stock: tuple[int, ...] = ()  # top card first
    discards: tuple[int, ...] = ()  # top card last
    phase: Phase = "over"  # a gift interrupts it without changing it
    ready: frozenset[int] = frozenset()
    turn: int = 0
    turns_played: int = 0
    # Turns in a row that only drew and discarded. None under rules version 1, which has no limit.
    quiet_turns: int | None = None
    drawn: int | None = None
    power: int | None = None
    target: int = 0
    sour: bool = False
    thrown: frozenset[int] = frozenset()  # the seats that have thrown at this target
    gift: Gift | None = None
    reckoning: Reckoning | None = None
    halved: tuple[tuple[int, int], ...] = ()  # (round, seat)
    remembered: frozenset[tuple[int, Place]] = frozenset()  # (seat, place), with the memory aid

    __repr__ = Position.__repr__

    def slots(self, owner: int) -> list[int]:
        """The seat's slots that hold a card."""
        return [slot for slot, card in enumerate(self.hands[owner]) if card is not None]

    def holders(self) -> list[int]:
        """The seats that have a card."""
        return [seat for seat in range(self.setup.seats) if self.slots(seat)]

    def peekable(self) -> list[int]:
        """The seats whose cards the present power can look at."""
        if self.power in PEEK_OWN:
            return [seat for seat in self.holders() if seat == self.turn]
        if self.power in PEEK_OTHER:
            return [seat for seat in self.holders() if seat != self.turn]
        return self.holders()

    def throwers(self) -> list[int]:
        """The seats that may still throw at the target."""
        if not (self.in_round and self.target):
            return []
        return [
            seat
            for seat, misses in enumerate(self.misses)
            if misses < MAX_MISSES and seat not in self.thrown
        ]

    def can_draw(self) -> bool:
        return bool(self.stock) or len(self.discards) > 1

    def is_last_turn(self) -> bool:
        """Whether the round stalls when this turn ends, unless a card moves first."""
        out_of_turns = self.turns_played + 1 >= TURNS_PER_SEAT * self.setup.seats
        return out_of_turns or self.quiet_turns == QUIET_TURNS - 1


def slot_of(owner: int, slot: int) -> Place:
    return Place("slot", owner, slot)


def held_by(seat: int) -> Place:
    return Place("drawn", seat)


def tell(position: FoxPosition, *events: Event) -> FoxPosition:
    return replace(position, events=position.events + events)


def put(position: FoxPosition, owner: int, slot: int, card: int | None) -> FoxPosition:
    """Lay a card in a slot, or empty it. The slot after the last is a new one."""
    hands, hand = position.hands, position.hands[owner]
    hand = (*hand[:slot], card, *hand[slot + 1 :])
    return replace(position, hands=(*hands[:owner], hand, *hands[owner + 1 :]))


def lift_from_stock(position: FoxPosition, shuffle: Shuffle) -> tuple[FoxPosition, int]:
    if not position.stock:
        discards = position.discards
        position = replace(position, stock=shuffle(discards[:-1]), discards=discards[-1:])
        position = tell(position, Event("refill", None, DISCARD, STOCK))
    return replace(position, stock=position.stock[1:]), position.stock[0]


def lay_target(position: FoxPosition, card: int, source: Place) -> FoxPosition:
    position = replace(
        position,
        discards=(*position.discards, card),
        target=position.target + 1,
        sour=False,
        thrown=frozenset(),
    )
    return tell(position, Event("discard", position.turn, source, DISCARD))


def penalise(position: FoxPosition, seat: int, shuffle: Shuffle) -> FoxPosition:
    if not position.can_draw():
        return tell(position, Event("waived", seat))
    position, card = lift_from_stock(position, shuffle)
    gift, hand = position.gift, position.hands[seat]
    awaited = gift.slot if gift and gift.owner == seat else None
    free = (slot for slot, held in enumerate(hand) if held is None and slot != awaited)
    slot = next(free, len(hand))
    return tell(put(position, seat, slot, card), Event("penalty", seat, STOCK, slot_of(seat, slot)))
