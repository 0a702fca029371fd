"""Monte Carlo search for Svälta räv: plays out the round after each of the two ranks that fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from math import exp, sqrt
from random import Random

from games.bots.bot import State
from games.bots.svalta_rav.counting import CardCounter
from games.bots.svalta_rav.packing import pack_card
from games.bots.svalta_rav.playout import card_effects, play_out
from games.bots.svalta_rav.sampling import sample_hidden_cards

ALWAYS_HIGH, MOST_HELD, ALWAYS_LOW = -4, 0, 4
# How the other players are assumed to choose, drawn at random. The bot itself plays MOST_HELD.
BIASES = (ALWAYS_HIGH, ALWAYS_HIGH, MOST_HELD, ALWAYS_LOW)

# The search stops early once one rank leads by this many standard errors.
CLEAR_LEAD = 2.5
SAMPLES_PER_CHECK = 40

# With this many points still to play for, a lead of SPREAD makes a seat e times as likely to win.
POINTS_AHEAD = 10
SPREAD = 4.0

Ending = tuple[int, ...]  # how many cards each seat ends the round with


@dataclass(frozen=True)
class Comparison:
    """The better of two ranks, and how each sample's round ended after it and after the other."""

    rank: int
    other: int
    endings: Sequence[Ending]
    other_endings: Sequence[Ending]


def compare_ranks(
    state: State, counter: CardCounter, low: int, high: int, *, max_samples: int, rng: Random
) -> Comparison:
    """Find the rank likelier to win the match. Both use the same samples, to even out luck."""
    options, seat, seats = state["options"], state["seat"], len(state["view"]["hands"])
    effects = card_effects(ace_wraps=options["ace_wraps"], eight_skips=options["eight_skips"])
    win_chance = cache(partial(chance_of_winning, state))
    low_card, high_card = pack_card(low), pack_card(high)
    after_low: list[Ending] = []
    after_high: list[Ending] = []
    lead = squares = 0.0
    samples = islice(sample_hidden_cards(state, counter, rng), max_samples)
    for tried, (hands, stock) in enumerate(samples, 1):
        biases = rng.choices(BIASES, k=seats)
        biases[seat] = MOST_HELD
        after_high.append(play_out(effects, hands, stock, seat, high_card, biases))
        after_low.append(play_out(effects, hands, stock, seat, low_card, biases))
        gain = win_chance(after_high[-1]) - win_chance(after_low[-1])
        lead += gain
        squares += gain * gain
        if tried % SAMPLES_PER_CHECK == 0 and lead**2 >= CLEAR_LEAD**2 * squares:
            break
    if lead >= 0:
        return Comparison(high, low, after_high, after_low)
    return Comparison(low, high, after_low, after_high)


def chance_of_winning(state: State, cards_left: Sequence[int]) -> float:
    """Return the seat's chance of winning the match, if the round ends with these hand sizes."""
    view, options, fewest = state["view"], state["options"], min(cards_left)
    totals = [
        total if cards == fewest else total + cards
        for total, cards in zip(view["totals"], cards_left, strict=True)
    ]
    rounds_ahead = options["max_rounds"] - view["round"]
    ahead = min(options["limit"] - max(totals), 4 * rounds_ahead)
    best = max(totals) if options["first_to_limit_wins"] else min(totals)
    # The spread stays above 0 at the match's end, so that the bot prefers a narrow loss.
    spread = SPREAD * sqrt((ahead + 3) / (POINTS_AHEAD + 3)) if ahead > 0 else 0.2
    weights = [exp(-abs(total - best) / spread) for total in totals]
    own: float = weights[state["seat"]]
    return own / sum(weights)
