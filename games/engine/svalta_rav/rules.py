"""A round of Svälta räv, and its scoring."""

from msgspec.structs import replace

from games.engine.events import DISCARD, STOCK, Event
from games.engine.game import Move, Position, Scores, Setup, Shuffle
from games.engine.open_hands import hand_of, without
from games.engine.refusal import Refusal, gettext_noop, not_your_turn
from games.engine.svalta_rav.cards import (
    DECK,
    DRAWS_CAUSED,
    EIGHT,
    HAND_SIZE,
    RANK,
    in_order,
    neighbours,
)


class Play(Move, frozen=True):
    card: str


class Draw(Move, frozen=True):
    pass


class Pass(Move, frozen=True):
    pass


class SvaltaPosition(Position, frozen=True, kw_only=True):
    hands: tuple[tuple[str, ...], ...]  # each sorted
    stock: tuple[str, ...] = ()  # top card first
    played: tuple[str, ...] = ()  # the fox is the last; the others have left the round
    turn: int = 0
    turns_played: int = 0

    __repr__ = Position.__repr__

    def fitting_ranks(self) -> tuple[int, ...]:
        return neighbours(RANK[self.played[-1]], ace_wraps=bool(self.setup.options["ace_wraps"]))

    def playable(self, seat: int) -> list[str]:
        ranks = self.fitting_ranks()
        return [card for card in self.hands[seat] if RANK[card] in ranks]


def start(setup: Setup, scores: Scores) -> SvaltaPosition:
    position = SvaltaPosition(
        setup=setup, scores=(), totals=(0,) * setup.seats, hands=((),) * setup.seats
    )
    for round_scores in scores:
        position = _add_scores(position, round_scores)
    return position


def deal(position: SvaltaPosition, shuffle: Shuffle) -> SvaltaPosition:
    setup, cards = position.setup, shuffle(DECK)
    dealt = setup.seats * HAND_SIZE
    return replace(
        position,
        in_round=True,
        events=(Event("deal"),),
        hands=tuple(in_order(cards[top : top + HAND_SIZE]) for top in range(0, dealt, HAND_SIZE)),
        played=(cards[dealt],),
        stock=cards[dealt + 1 :],
        turn=setup.starter(len(position.scores)),
        turns_played=0,
    )


def apply(position: SvaltaPosition, move: Move) -> SvaltaPosition:
    if move.seat != position.turn:
        raise not_your_turn()
    if isinstance(move, Play):
        return _end_turn(_play(position, move.card))
    if position.playable(move.seat):
        raise Refusal("must_play", gettext_noop("You have a card that fits, so you must play."))
    if isinstance(move, Pass):
        if position.stock:
            raise Refusal("must_draw", gettext_noop("There are cards left, so you must draw."))
        return _end_turn(replace(position, events=(Event("pass", move.seat),)))
    if not position.stock:
        raise Refusal("no_stock", gettext_noop("There are no cards left to draw."))
    drawn = position.stock[0]
    position = _draw(position, move.seat, 1, "draw")
    if RANK[drawn] in position.fitting_ranks():
        position = _play(position, drawn)
    return _end_turn(position)


def _play(position: SvaltaPosition, card: str) -> SvaltaPosition:
    seat, hands = position.turn, list(position.hands)
    hands[seat] = without(hands[seat], card)
    if RANK[card] not in position.fitting_ranks():
        raise Refusal("no_fit", gettext_noop("Play a card one above or one below the fox."))
    position = replace(
        position,
        hands=tuple(hands),
        played=(*position.played, card),
        events=(*position.events, Event("play", seat, hand_of(seat), DISCARD, card)),
    )
    following = position.setup.after(seat)
    if RANK[card] == EIGHT and position.setup.options["eight_skips"]:
        return replace(
            position, turn=following, events=(*position.events, Event("skip", following))
        )
    return _draw(position, following, DRAWS_CAUSED.get(RANK[card], 0), "penalty")


def _draw(position: SvaltaPosition, seat: int, count: int, kind: str) -> SvaltaPosition:
    """As many as the stock has."""
    if not (drawn := position.stock[:count]):
        return position
    hands = list(position.hands)
    hands[seat] = in_order(hands[seat] + drawn)
    return replace(
        position,
        hands=tuple(hands),
        stock=position.stock[count:],
        events=position.events + (Event(kind, seat, STOCK, hand_of(seat)),) * len(drawn),
    )


def _end_turn(position: SvaltaPosition) -> SvaltaPosition:
    if not all(position.hands):
        return _score(position)
    if not position.stock and not any(map(position.playable, range(position.setup.seats))):
        return _score(replace(position, events=(*position.events, Event("blocked"))))
    return replace(
        position, turn=position.setup.after(position.turn), turns_played=position.turns_played + 1
    )


def _score(position: SvaltaPosition) -> SvaltaPosition:
    scores = scores_for(tuple(map(len, position.hands)))
    return _add_scores(replace(position, in_round=False), scores)


def scores_for(cards_left: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(0 if count == min(cards_left) else count for count in cards_left)


def _add_scores(position: SvaltaPosition, scores: tuple[int, ...]) -> SvaltaPosition:
    totals = tuple(total + score for total, score in zip(position.totals, scores, strict=True))
    return replace(
        position,
        scores=(*position.scores, scores),
        totals=totals,
        finished=position.setup.ends_after(len(position.scores) + 1, totals),
    )
