"""The moves of Svälta räv in words, with every card open."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from games.engine.svalta_rav.rules import SvaltaPosition


def tell_move(before: SvaltaPosition, after: SvaltaPosition, names: Sequence[str]) -> Iterator[str]:
    stock = iter(before.stock)
    for event, repeats in groupby(after.events):
        name = "" if event.seat is None else names[event.seat]
        match event.kind:
            case "deal":
                for name, hand in zip(names, after.hands, strict=True):
                    yield f"{name} is dealt {', '.join(hand)}."
                yield f"The fox is {after.played[-1]}. {names[after.turn]} starts."
            case "play":
                yield f"{name} plays {event.card}."
            case "draw" | "penalty":
                cards = ", ".join(islice(stock, len(list(repeats))))
                yield f"{name} {'draws' if event.kind == 'draw' else 'must draw'} {cards}."
            case "skip":
                yield f"{name} misses a turn."
            case "pass":
                yield f"{name} passes."
            case "blocked":
                yield "The stock is empty and nobody can play."
    if not after.in_round:
        for name, hand, score in zip(names, after.hands, after.scores[-1], strict=True):
            yield f"{name} has {', '.join(hand) or 'no cards'}, and scores {score}."
