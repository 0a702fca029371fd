"""The moves of a round of FOX!, in the order of its rules page."""

from msgspec.structs import replace

from games.engine.events import DISCARD, STOCK, Event
from games.engine.fox import moves, rounds
from games.engine.fox.cards import PEEK_AND_SWAP, POWERS, SHEEP, SWAP
from games.engine.fox.position import (
    MAX_MISSES,
    FoxPosition,
    Gift,
    Phase,
    held_by,
    lay_target,
    lift_from_stock,
    penalise,
    put,
    slot_of,
    tell,
)
from games.engine.game import Move, Shuffle
from games.engine.refusal import Refusal, gettext_noop, not_your_turn

_WHAT_IS_DUE: dict[Phase, str] = {
    "turn": gettext_noop("Draw a card, take the top discard or call FOX!"),
    "drawn": gettext_noop("First keep or discard the card that you drew."),
    "peek": gettext_noop("First use the card's power: look at a card."),
    "swap": gettext_noop("First use the card's power: swap two cards."),
}


def apply(position: FoxPosition, move: Move, shuffle: Shuffle) -> FoxPosition:
    if position.quiet_turns and isinstance(move, moves.Replace | moves.Take | moves.Throw):
        position = replace(position, quiet_turns=0)
    match move:
        case moves.Ready(seat):
            return _ready(position, seat)
        case moves.Draw(seat):
            return _draw(position, seat, shuffle)
        case moves.Replace(seat, slot):
            return _replace(position, seat, slot, shuffle)
        case moves.Discard(seat):
            return _discard(position, seat)
        case moves.Take(seat, slot):
            return _take(position, seat, slot, shuffle)
        case moves.Call(seat):
            _expect(position, seat, "turn")
            return rounds.score(tell(position, Event("call", seat)), seat)
        case moves.Peek(seat, owner, slot):
            return _peek(position, seat, owner, slot)
        case moves.Swap():
            return _swap(position, move)
        case moves.Skip(seat):
            return _skip(position, seat)
        case moves.Throw():
            return _throw(position, move, shuffle)
        case moves.Give(seat, slot):
            return _give(position, seat, slot)
        case moves.Keep(seat):
            _gift_of(position, seat)
            return _go_on(replace(position, gift=None))
    raise TypeError(f"{type(move).__name__} is no move of FOX!")


def _ready(position: FoxPosition, seat: int) -> FoxPosition:
    if seat in position.ready:
        raise Refusal("already_ready", gettext_noop("You have already said that you are ready."))
    ready = position.ready | {seat}
    phase = "turn" if len(ready) == position.setup.seats else "ready"
    return replace(position, ready=ready, phase=phase)


# A turn


def _draw(position: FoxPosition, seat: int, shuffle: Shuffle) -> FoxPosition:
    _expect(position, seat, "turn")
    if not position.can_draw():
        raise Refusal("no_stock", gettext_noop("There are no cards left to draw."))
    position, card = lift_from_stock(position, shuffle)
    position = replace(position, drawn=card, phase="drawn")
    return tell(position, Event("draw", seat, STOCK, held_by(seat)))


def _replace(position: FoxPosition, seat: int, slot: int, shuffle: Shuffle) -> FoxPosition:
    position, drawn = _let_go_of_drawn(position, seat)
    placed = Event("place", seat, held_by(seat), slot_of(seat, slot))
    if drawn == SHEEP and slot == 0 and not position.slots(seat):
        return _end_turn(tell(put(position, seat, slot, drawn), placed))
    old = _card(position, seat, slot)
    if old == SHEEP:
        position = tell(position, Event("sheep", seat, slot_of(seat, slot)))
        position = lay_target(position, drawn, held_by(seat))
        return _end_turn(penalise(position, seat, shuffle))
    position = lay_target(position, old, slot_of(seat, slot))
    return _end_turn(tell(put(position, seat, slot, drawn), placed))


def _discard(position: FoxPosition, seat: int) -> FoxPosition:
    position, drawn = _let_go_of_drawn(position, seat)
    if drawn == SHEEP:
        raise Refusal("sheep", gettext_noop("The black sheep cannot be discarded."))
    position = lay_target(position, drawn, held_by(seat))
    if drawn not in POWERS:
        return _end_quiet_turn(position)
    return _go_on(replace(position, power=drawn, phase="swap" if drawn == SWAP else "peek"))


def _take(position: FoxPosition, seat: int, slot: int, shuffle: Shuffle) -> FoxPosition:
    _expect(position, seat, "turn")
    if not position.discards:
        raise Refusal("no_discard", gettext_noop("The discard pile is empty."))
    if position.sour:
        raise Refusal("sour", gettext_noop("The pile is sour, so its card cannot be taken."))
    old = _card(position, seat, slot)
    if old == SHEEP:
        position = tell(position, Event("sheep", seat, slot_of(seat, slot)))
        return _end_turn(penalise(position, seat, shuffle))
    position = put(position, seat, slot, position.discards[-1])
    position = replace(position, discards=position.discards[:-1])
    position = tell(position, Event("take", seat, DISCARD, slot_of(seat, slot)))
    return _end_turn(lay_target(position, old, slot_of(seat, slot)))


def _end_quiet_turn(position: FoxPosition) -> FoxPosition:
    """End a turn whose drawn card was discarded."""
    return _end_turn(position, quiet=True)


def _end_turn(position: FoxPosition, *, quiet: bool = False) -> FoxPosition:
    stalled, count = position.is_last_turn(), position.quiet_turns
    position = replace(
        position,
        phase="turn",
        power=None,
        turn=position.setup.after(position.turn),
        turns_played=position.turns_played + 1,
        quiet_turns=None if count is None else count + quiet,
    )
    return rounds.score(tell(position, Event("stalled")), None) if stalled else position


# The powers


def _peek(position: FoxPosition, seat: int, owner: int, slot: int) -> FoxPosition:
    _expect(position, seat, "peek")
    _card(position, owner, slot)
    if owner not in position.peekable():
        raise Refusal(
            "wrong_owner",
            gettext_noop("A 7 or 8 looks at a card of your own, a 9 or 10 at somebody else's."),
        )
    return _after_peek(tell(position, Event("peek", seat, slot_of(owner, slot))))


def _after_peek(position: FoxPosition) -> FoxPosition:
    if position.power == PEEK_AND_SWAP:
        return _go_on(replace(position, phase="swap"))
    return _end_quiet_turn(position)


def _swap(position: FoxPosition, move: moves.Swap) -> FoxPosition:
    _expect(position, move.seat, "swap")
    one, other = (move.owner, move.slot), (move.other_owner, move.other_slot)
    card, other_card = _card(position, *one), _card(position, *other)
    if move.owner == move.other_owner:
        raise Refusal("same_owner", gettext_noop("Swap the cards of two different players."))
    position = put(put(position, *one, other_card), *other, card)
    return _end_quiet_turn(
        tell(
            position,
            Event("swap", move.seat, slot_of(*one), slot_of(*other)),
            Event("swap", move.seat, slot_of(*other), slot_of(*one)),
        )
    )


def _skip(position: FoxPosition, seat: int) -> FoxPosition:
    _expect(position, seat, "peek", "swap")
    if not position.setup.options["optional_powers"]:
        raise Refusal("power_required", gettext_noop("At this table a power must be used."))
    return _end_quiet_turn(position)


def _go_on(position: FoxPosition) -> FoxPosition:
    """Let each step of a power lapse that has nothing to act on."""
    if position.phase == "peek" and not position.peekable():
        return _after_peek(tell(position, Event("lapse", position.turn)))
    if position.phase == "swap" and len(position.holders()) < 2:
        return _end_quiet_turn(tell(position, Event("lapse", position.turn)))
    return position


# Throwing in


def _throw(position: FoxPosition, move: moves.Throw, shuffle: Shuffle) -> FoxPosition:
    seat, place = move.seat, slot_of(move.owner, move.slot)
    if not 1 <= move.target <= position.target:
        raise Refusal("no_target", gettext_noop("There is no such card to throw in on."))
    if move.target < position.target:
        raise Refusal("late", gettext_noop("Too late: another card is on top of the pile."))
    if position.misses[seat] >= MAX_MISSES:
        raise Refusal(
            "out_of_throws", gettext_noop("After three misses you cannot throw in this round.")
        )
    if seat in position.thrown:
        raise Refusal("already_thrown", gettext_noop("You have already thrown in on this card."))
    card = _card(position, move.owner, move.slot)
    position = replace(position, thrown=position.thrown | {seat})

    if position.sour or card != position.discards[-1]:
        misses = tuple(count + (other == seat) for other, count in enumerate(position.misses))
        position = tell(replace(position, misses=misses), Event("miss", seat, place))
        return penalise(position, seat, shuffle)

    position = put(position, move.owner, move.slot, None)
    position = replace(position, discards=(*position.discards, card), sour=True)
    position = tell(position, Event("hit", seat, place, DISCARD))
    if move.owner != seat and position.slots(seat):
        return replace(position, gift=Gift(seat, move.owner, move.slot))
    return _go_on(position)


def _give(position: FoxPosition, seat: int, slot: int) -> FoxPosition:
    gift = _gift_of(position, seat)
    card = _card(position, seat, slot)
    position = put(put(position, seat, slot, None), gift.owner, gift.slot, card)
    given = Event("give", seat, slot_of(seat, slot), slot_of(gift.owner, gift.slot))
    return _go_on(tell(replace(position, gift=None), given))


# What a move must have


def _expect(position: FoxPosition, seat: int, *phases: Phase) -> None:
    if position.phase == "ready":
        raise Refusal("not_all_ready", gettext_noop("Play starts when everyone is ready."))
    if position.gift:
        raise Refusal(
            "gift_awaited", gettext_noop("The thrower must first choose whether to give a card.")
        )
    if seat != position.turn:
        raise not_your_turn()
    if position.phase not in phases:
        raise Refusal("not_now", _WHAT_IS_DUE[position.phase])


def _let_go_of_drawn(position: FoxPosition, seat: int) -> tuple[FoxPosition, int]:
    _expect(position, seat, "drawn")
    assert position.drawn is not None
    return replace(position, drawn=None), position.drawn


def _gift_of(position: FoxPosition, seat: int) -> Gift:
    if position.gift is None or position.gift.giver != seat:
        raise Refusal("no_gift", gettext_noop("You have no card to give or keep now."))
    return position.gift


def _card(position: FoxPosition, owner: int, slot: int) -> int:
    hands = position.hands
    exists = 0 <= owner < len(hands) and 0 <= slot < len(hands[owner])
    card = hands[owner][slot] if exists else None
    if card is None:
        raise Refusal("empty_slot", gettext_noop("There is no card in that place."))
    return card
