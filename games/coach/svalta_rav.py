"""The coach's view of Svälta räv, on the samples and play-outs of its `hard` bot."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from random import Random
from statistics import fmean

from games.bots.bot import Move, State
from games.bots.svalta_rav import HARD_SAMPLES, hints
from games.bots.svalta_rav.counting import CardCounter
from games.bots.svalta_rav.packing import pack_card
from games.bots.svalta_rav.playout import card_effects, play_out
from games.bots.svalta_rav.sampling import sample_hidden_cards
from games.bots.svalta_rav.search import BIASES, MOST_HELD, Ending, chance_of_winning, compare_ranks
from games.coach.adviser import Adviser, QuickLook, Scale
from games.engine.svalta_rav.cards import DECK, DRAWS_CAUSED, HAND_SIZE, RANK
from games.engine.svalta_rav.rules import SvaltaPosition


class SvaltaAdviser(Adviser):
    unit = "percent"
    scale = Scale(alike=0.01, inaccuracy=1.5, mistake=4, blunder=10)
    samples = 720

    def __init__(self) -> None:
        self._counter = CardCounter()

    def observe(self, state: State) -> None:
        self._counter.observe(state)

    def look(self, state: State, rng: Random) -> QuickLook | None:
        plays = {RANK[move["card"]]: move for move in state["legal"] if move["type"] == "play"}
        if len(plays) < 2:
            return None
        counter = self._counter
        found = compare_ranks(state, counter, *sorted(plays), max_samples=HARD_SAMPLES, rng=rng)
        percent = _percent_after(state)
        ranked = [
            (plays[rank], fmean(map(percent, endings)))
            for rank, endings in ((found.rank, found.endings), (found.other, found.other_endings))
        ]
        return QuickLook(ranked, lambda: hints.explain(state, counter, plays[found.rank], found))

    def play_outs(self, state: State, moves: Sequence[Move], rng: Random) -> Iterator[list[float]]:
        options, seat = state["options"], state["seat"]
        effects = card_effects(ace_wraps=options["ace_wraps"], eight_skips=options["eight_skips"])
        cards, percent = [pack_card(RANK[move["card"]]) for move in moves], _percent_after(state)
        for hands, stock in sample_hidden_cards(state, self._counter, rng):
            biases = rng.choices(BIASES, k=len(hands))
            biases[seat] = MOST_HELD
            yield [percent(play_out(effects, hands, stock, seat, c, biases)) for c in cards]

    def kind_of(self, state: State, played: Move, best: Move) -> str:
        has_court = any(RANK[move["card"]] in DRAWS_CAUSED for move in (played, best))
        return "court" if has_court else "direction"

    def is_same(self, one: Move, other: Move) -> bool:
        return RANK[one["card"]] == RANK[other["card"]]

    @staticmethod
    def outlook(position: SvaltaPosition) -> list[float]:
        # Fitted to the scores of simulated rounds. While the stock lasts, a hand of many ranks is
        # seldom stuck, and a court card fills the next seat's.
        ranks = [[RANK[card] for card in hand] for hand in position.hands]
        early = len(position.stock) / (len(DECK) - 1 - HAND_SIZE * len(ranks))
        return [
            (0.75 - 0.17 * early) * len(own)
            - 0.22 * early * len(set(own))
            + 0.16 * early * sum(DRAWS_CAUSED.get(rank, 0) for rank in ranks[seat - 1])
            for seat, own in enumerate(ranks)
        ]


def _percent_after(state: State) -> Callable[[Ending], float]:
    return cache(lambda ending: 100 * chance_of_winning(state, ending))
