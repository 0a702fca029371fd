"""The coach's view of Fuji Flush: `hard` proposes, and whole matches are played out."""

from collections.abc import Iterator, Sequence
from random import Random

from games.bots.bot import Move, State
from games.bots.fuji_flush import hints
from games.bots.fuji_flush.counting import CardCounter
from games.bots.fuji_flush.search import DISTANCE, RANDOM_PLAY_CHANCE, evaluate_cards, join_or_shed
from games.coach.adviser import Adviser, QuickLook, Scale
from games.engine.fuji_flush.rules import FujiPosition

_QUICK_SAMPLES = 320
_MOST_TURNS = 400


class FujiAdviser(Adviser):
    unit = "percent"
    scale = Scale(alike=1, inaccuracy=2, mistake=5, blunder=12)
    samples = 1200

    def __init__(self) -> None:
        self._counter = CardCounter()

    def observe(self, state: State) -> None:
        self._counter.observe(state)

    def look(self, state: State, rng: Random) -> QuickLook | None:
        if len(plays := {move["card"]: move for move in state["legal"]}) < 2:
            return None
        unseen = self._counter.unseen(state)
        results = evaluate_cards(state, unseen, _QUICK_SAMPLES, rng)
        results.sort(key=lambda result: -result.win_chance)
        ranked = [(plays[result.card], 100 * result.win_chance) for result in results]
        return QuickLook(ranked, lambda: hints.explain(state, results[0], unseen))

    def play_outs(self, state: State, moves: Sequence[Move], rng: Random) -> Iterator[list[float]]:
        view, seat, unseen = state["view"], state["seat"], self._counter.unseen(state)
        table = [card or 0 for card in view["table"]]
        while True:
            rng.shuffle(unseen)
            cards = iter(unseen)
            hands = [
                hand if owner == seat else [next(cards) for _ in hand]
                for owner, hand in enumerate(view["hands"])
            ]
            stock = list(cards) or unseen
            at_random = [
                one != seat and rng.random() < RANDOM_PLAY_CHANCE for one in range(len(hands))
            ]
            endings = (
                play_out(hands, table, stock, seat, move["card"], at_random) for move in moves
            )
            yield [100 / left.count(0) if left[seat] == 0 else 0 for left in endings]

    def kind_of(self, state: State, played: Move, best: Move) -> str:
        if best["card"] in state["view"]["table"] and played["card"] not in state["view"]["table"]:
            return "join"
        return "too_high" if played["card"] > best["card"] else "too_low"

    @staticmethod
    def outlook(position: FujiPosition) -> list[float]:
        table = position.table
        return [
            sum(DISTANCE[held] for held in hand)
            + (0.7 * DISTANCE[min(card * table.count(card), 20)] if card else 0)
            for hand, card in zip(position.hands, table, strict=True)
        ]


def play_out(
    hands: Sequence[Sequence[int]],
    table: Sequence[int],
    stock: Sequence[int],
    seat: int,
    card: int,
    at_random: Sequence[bool],
) -> list[int]:
    """Return each seat's cards left at the end, if `seat` plays `card` now.

    Each seat draws from its own part of the stock, so that it gets the same cards whichever move
    is tried. One that plays at random plays the card that it has held longest.
    """
    held, lying, seats = [list(hand) for hand in hands], list(table), len(hands)
    tops = [owner * len(stock) // seats for owner in range(seats)]
    for _ in range(_MOST_TURNS):
        held[seat].remove(card)
        lying[seat] = card
        strength = card * lying.count(card)
        for owner in [n for n, c in enumerate(lying) if 0 < c * lying.count(c) < strength]:
            lying[owner] = 0
            held[owner].append(stock[tops[owner] % len(stock)])
            tops[owner] += 1
        seat = (seat + 1) % seats
        if pushed := lying[seat]:
            owners = [owner for owner, other in enumerate(lying) if other == pushed]
            for owner in owners:
                lying[owner] = 0
            if not all(held[owner] for owner in owners):
                break
        card = held[seat][0] if at_random[seat] else join_or_shed(held[seat], lying)
    return [len(hand) + bool(card) for hand, card in zip(held, lying, strict=True)]
