"""What the property tests must know about FOX!, worked out apart from the engine's own views."""

from itertools import product

from msgspec.structs import replace

from games.engine.fox import moves

SHEEP = 15
CONSTANT_MOVES = (moves.Ready, moves.Draw, moves.Discard, moves.Call, moves.Skip, moves.Keep)


def deck(setup):
    return [*range(1, 13)] * 4 + [0, 0, 0, -1, -1, SHEEP]


def cards(position):
    held = [card for hand in position.hands for card in hand] + [position.drawn]
    return [card for card in held if card is not None] + [*position.stock, *position.discards]


def pick(match, lot):
    """A move as a reckless table makes them: long rounds, with many throws that hit and miss."""
    position = match.position
    slots = _filled(position)
    if slots and position.throwers() and lot.random() < 0.3:
        hits = [slot for slot in slots if _card(position, slot) == position.discards[-1]]
        if hits or lot.random() < 0.1:
            seat = lot.choice(position.throwers())
            return moves.Throw(seat, *lot.choice(hits or slots), position.target)
    legal = match.legal(lot.choice(match.wait().seats))
    weights = {moves.Call: 0.3, moves.Draw: 12, moves.Discard: 5}
    return lot.choices(legal, [weights.get(type(move), 1) for move in legal])[0]


def attempts(match, seat, lot):
    """Moves that a seat might send, sensible or not."""
    position = match.position
    numbers = range(-1, max(map(len, position.hands)) + 1)
    slots = list(product(range(-1, position.setup.seats + 1), numbers))
    some = [*_filled(position), lot.choice(slots), lot.choice(slots)]
    targets = range(position.target - 1, position.target + 2)
    return [
        *(kind(seat) for kind in CONSTANT_MOVES),
        *(kind(seat, n) for kind in (moves.Replace, moves.Take, moves.Give) for n in numbers),
        *(moves.Peek(seat, *slot) for slot in slots),
        *(moves.Swap(seat, *lot.choice(some), *lot.choice(some)) for _ in range(15)),
        *(moves.Throw(seat, *lot.choice(some), target) for target in targets),
    ]


def as_listed(move):
    """The move as `legal` spells it: a swap may be sent with its cards in either order."""
    if isinstance(move, moves.Swap) and move.owner > move.other_owner:
        return moves.Swap(move.seat, move.other_owner, move.other_slot, move.owner, move.slot)
    return move


def disguise(before, match, seat, lot):
    """The match with the cards that are hidden from the seat shuffled among themselves."""
    position = match.position
    shown = _shown(before, match, seat)
    slots = [slot for slot in _filled(position) if slot not in shown]
    hides_drawn = position.drawn is not None and seat != position.turn
    pool = [_card(position, slot) for slot in slots] + list(position.stock)
    pool += [position.drawn] * hides_drawn
    lot.shuffle(pool)
    hands = [list(hand) for hand in position.hands]
    for owner, slot in slots:
        hands[owner][slot] = pool.pop()
    drawn = pool.pop() if hides_drawn else position.drawn
    other = replace(position, hands=tuple(map(tuple, hands)), drawn=drawn, stock=tuple(pool))
    return replace(match, position=other)


def turns_up_a_card(match, move):
    return isinstance(move, moves.Draw | moves.Peek | moves.Throw | moves.Replace | moves.Take)


def _shown(before, match, seat):
    position = match.position
    if position.setup.options["memory_aid"] and seat is not None:
        # The bots' tests compare what the aid remembers with a tracker of their own.
        return [(at.seat, at.slot) for viewer, at in position.remembered if viewer == seat]
    if position.phase == "ready":
        return [] if seat is None or seat in position.ready else [(seat, 2), (seat, 3)]
    match match.move:
        case moves.Peek(peeker, owner, slot) if peeker == seat:
            return [(owner, slot)]
        case moves.Throw(_, owner, slot):
            return [(owner, slot)]
        case moves.Replace(owner, slot) | moves.Take(owner, slot):
            return [(owner, slot)] if _card(before.position, (owner, slot)) == SHEEP else []
    return []


def _filled(position):
    return [
        (owner, slot)
        for owner, hand in enumerate(position.hands)
        for slot, card in enumerate(hand)
        if card is not None
    ]


def _card(position, slot):
    return position.hands[slot[0]][slot[1]]
