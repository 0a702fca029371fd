"""The one round of Fuji Flush."""

from msgspec.structs import replace

from games.engine.events import DISCARD, STOCK, Event, Place
from games.engine.fuji_flush.cards import DECKS, flushed_by, hand_size
from games.engine.game import Move, Position, Scores, Setup, Shuffle
from games.engine.open_hands import hand_of, without
from games.engine.refusal import not_your_turn


class Play(Move, frozen=True):
    card: int


class FujiPosition(Position, frozen=True, kw_only=True):
    hands: tuple[tuple[int, ...], ...]  # each sorted
    table: tuple[int | None, ...]
    stock: tuple[int, ...] = ()  # top card first
    discards: tuple[int, ...] = ()
    turn: int = 0
    turns_played: int = 0

    __repr__ = Position.__repr__

    def cards_left(self) -> tuple[int, ...]:
        return tuple(
            len(hand) + (card is not None)
            for hand, card in zip(self.hands, self.table, strict=True)
        )


def in_front_of(seat: int) -> Place:
    return Place("table", seat)


def start(setup: Setup, scores: Scores) -> FujiPosition:
    return FujiPosition(
        setup=setup,
        scores=scores,
        totals=scores[0] if scores else (0,) * setup.seats,
        finished=bool(scores),
        hands=((),) * setup.seats,
        table=(None,) * setup.seats,
    )


def deal(position: FujiPosition, shuffle: Shuffle) -> FujiPosition:
    setup = position.setup
    cards, size = shuffle(DECKS[str(setup.options["deck"])]), hand_size(setup.seats)
    dealt = setup.seats * size
    return replace(
        position,
        in_round=True,
        events=(Event("deal"),),
        hands=tuple(tuple(sorted(cards[top : top + size])) for top in range(0, dealt, size)),
        stock=cards[dealt:],
        turn=setup.first_seat,
    )


def play(position: FujiPosition, move: Play, shuffle: Shuffle) -> FujiPosition:
    seat, card = move.seat, move.card
    if seat != position.turn:
        raise not_your_turn()
    hands, table = list(position.hands), list(position.table)
    hands[seat] = without(hands[seat], card)
    flushed = _clockwise(flushed_by(table, card), seat, len(table))
    table[seat] = card
    position = replace(
        position,
        hands=tuple(hands),
        table=tuple(table),
        events=(Event("play", seat, hand_of(seat), in_front_of(seat), card),),
    )
    position = _discard(position, flushed, "flush")
    for owner in flushed:
        position = _draw(position, owner, shuffle)
    return _next_turn(position)


def _next_turn(position: FujiPosition) -> FujiPosition:
    turn, table = position.setup.after(position.turn), position.table
    position = replace(position, turn=turn, turns_played=position.turns_played + 1)
    if table[turn] is None:
        return position
    pushed = [seat for seat, card in enumerate(table) if card == table[turn]]
    position = _discard(position, _clockwise(pushed, turn, len(table)), "push")
    if all(left := position.cards_left()):
        return position
    return replace(position, in_round=False, finished=True, scores=(left,), totals=left)


def _discard(position: FujiPosition, seats: list[int], kind: str) -> FujiPosition:
    if not seats:
        return position
    table = position.table
    gone = [Event(kind, seat, in_front_of(seat), DISCARD, table[seat]) for seat in seats]
    return replace(
        position,
        table=tuple(None if seat in seats else card for seat, card in enumerate(table)),
        discards=(*position.discards, *(table[seat] for seat in seats)),
        events=(*position.events, *gone),
    )


def _draw(position: FujiPosition, seat: int, shuffle: Shuffle) -> FujiPosition:
    if not position.stock:
        events = (*position.events, Event("refill", None, DISCARD, STOCK))
        position = replace(position, stock=shuffle(position.discards), discards=(), events=events)
    hands = list(position.hands)
    hands[seat] = tuple(sorted((*hands[seat], position.stock[0])))
    return replace(
        position,
        hands=tuple(hands),
        stock=position.stock[1:],
        events=(*position.events, Event("draw", seat, STOCK, hand_of(seat))),
    )


def _clockwise(seats: list[int], first: int, size: int) -> list[int]:
    return sorted(seats, key=lambda seat: (seat - first) % size)
