"""Samples the faces that a seat has not seen, by the clues that `hard` reads from moves."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from games.bots.fox.hard.cards import FACES, Card, Pool
from games.bots.fox.hard.counting import CardCounter
from games.engine.fox.cards import DECK, SHEEP

# A face, and a bit for each seat that has seen it.
SampledCard = tuple[int, int]
_SPARE = [face for face in DECK if face != SHEEP]
_TRIES = 30


class Style(NamedTuple):
    """How a sampled player plays."""

    lead: float  # it calls when it reckons that it is lowest by this much
    throws: bool


OWN_STYLE = Style(lead=6, throws=True)


class SampledDeal(NamedTuple):
    hands: list[dict[int, SampledCard]]  # by slot
    stock: list[int]  # top card last. It never runs out
    styles: list[Style]
    first_in_races: int
    laps: float


def sample_deals(counter: CardCounter, rng: Random) -> Iterator[SampledDeal]:
    cards = [card for hand in counter.hands for card in hand.values()]
    # Those with clues choose first, and the one with the strongest before the others.
    unseen = sorted((c for c in cards if c.face is None), key=lambda c: min(c.clues or [2]))
    pools = {pool: _faces_in(pool) for pool in (counter.pool, *(card.pool for card in unseen))}
    fits = {card: _fits(card) for card in unseen}
    seen = {card: sum(1 << seat for seat in card.seen_by) for card in cards}
    for card in cards:
        seen[card] |= (card.face is not None) << counter.seat
    spare = rng.sample(_SPARE, len(_SPARE)) * 2
    while True:
        left = {pool: faces.copy() for pool, faces in pools.items()}
        faces = {card: _pick(left[card.pool] or spare.copy(), fits[card], rng) for card in unseen}
        rng.shuffle(stock := left[counter.pool])
        hands = [
            {slot: (faces[c] if c.face is None else c.face, seen[c]) for slot, c in hand.items()}
            for hand in counter.hands
        ]
        styles = [Style(rng.uniform(2, 10) - 2 * counter.haste, rng.random() < 0.8) for _ in hands]
        styles[counter.seat] = OWN_STYLE
        laps = counter.turns / len(hands)
        yield SampledDeal(hands, spare + stock, styles, rng.randrange(len(hands)), laps)


def _faces_in(pool: Pool) -> list[int]:
    return [face for face, count in zip(FACES, pool.counts, strict=True) for _ in range(count)]


def _fits(card: Card) -> dict[int, float] | None:
    """How well each face fits a card's clues, where the best that is not the black sheep has 1."""
    if not card.clues:
        return None
    most = max(card.clues[:-1])
    return {face: clue / most for face, clue in zip(FACES, card.clues, strict=True)}


def _pick(faces: list[int], fits: dict[int, float] | None, rng: Random) -> int:
    for _ in range(_TRIES):
        index = int(rng.random() * len(faces))
        if fits is None or rng.random() < fits[faces[index]]:
            break
    return faces.pop(index)
