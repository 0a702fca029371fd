"""The opponents that `hard` trains against, and the rounds that it plays with them."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from benchmarks.plain_players.fox import PlainPlayer, Thresholds
from games.bots import Bot, make_bot
from games.bots.fox.beliefs import Memory
from games.bots.fox.hard import HardBot
from games.bots.fox.hard.weights import Weights
from games.engine import GAMES, Match
from games.engine.game import DEAL, Json
from games.engine.shuffles import SecretDealer

MakeBot = Callable[[int], Bot]
_FOX = GAMES["fox"]


def draw_table(lot: Random, earlier: Sequence[Weights]) -> tuple[Match, list[MakeBot]]:
    """Return a match before its first deal, and the other seats' players, usually of one kind."""
    seats = lot.choice([2, 2, 3, 3, *[4] * 14, 5, 6])
    options = lot.choice([{}] * 10 + [{"limit": 50}, {"max_rounds": 1}])
    setup = _FOX.make_setup(seats, options, lot.randrange(seats))
    kinds = [_draw_player(lot, earlier) for _ in range(1 if lot.random() < 0.8 else seats)]
    return Match.start(_FOX, setup), [lot.choice(kinds) for _ in range(seats - 1)]


def _draw_player(lot: Random, earlier: Sequence[Weights]) -> MakeBot:
    kind = lot.random()
    if kind < 0.24:
        return partial(make_bot, "fox", lot.choice(["random"] * 10 + ["easy", "medium"]))
    if kind < 0.25:
        return partial(HardBot, weights=lot.choice(earlier))
    reckons, forgets = lot.random() < 0.8, lot.random() < 0.15
    thresholds = Thresholds(
        max_take=lot.randint(2, 6),
        max_call=lot.uniform(-2, 5) if reckons else lot.uniform(4, 13),
        calls_blind=lot.random() < 0.8,
        throws_own=lot.random() < 0.95,
        throws_others=lot.random() < 0.85,
        lead=lot.uniform(2, 10) if reckons else None,
        unseen=lot.uniform(5.3, 6.7),
        kept=lot.uniform(3, 5) if lot.random() < 0.3 else None,
        drop=lot.uniform(0, 1.3),
        memory=Memory(0.95, 0.7, 0.8, mixes_up=0.1) if forgets else Memory(),
    )
    return partial(PlainPlayer, thresholds)


def play_round(
    match: Match,
    bot: Bot,
    opponents: Sequence[MakeBot],
    seed: str,
    step_in: Callable[[Match, Json], Json] = lambda _, move: move,
) -> Match:
    """Deal and play a round with `bot` in seat 0. `step_in` sees each move, and may change it."""
    dealer, lot = SecretDealer(seed.encode()), Random(seed)
    bots = [bot, *(make(lot.getrandbits(32)) for make in opponents)]
    match = match.play(DEAL, dealer)
    while match.position.in_round:
        for one, state in zip(bots, match.states(range(len(bots))).values(), strict=True):
            one.observe(state)
        # One lot for each position, so that two plays of a deal stay alike for as long as they can.
        order = Random(f"{seed} {match.seq}").sample(bots, len(bots))
        move = next(offer for one in order if (offer := one.choose()))
        match = match.play(_FOX.parse_move(step_in(match, move)), dealer)
    return match
