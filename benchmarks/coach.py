"""`python -m benchmarks.coach` measures whether the coach is right, and what it costs."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from math import sqrt
from random import Random
from statistics import fmean, linear_regression, stdev
from typing import Any

import click

from benchmarks.strength import SEATS
from games.bots import Bot, make_bot
from games.bots.bot import Move, State
from games.coach import review_round, review_seat, rounds_of
from games.coach.judging import judge, lot_for
from games.coach.luck import luck_of
from games.coach.reviewing import ADVISERS
from games.engine import GAMES, Match
from games.engine.game import DEAL
from games.engine.options import Options
from games.engine.shuffles import SecretDealer

Run = Callable[[Callable[[int], Any], int], list[Any]]
_LEVELS = ("random", "easy", "hard")


class Pupil:
    """Thinks of `medium`'s move, and makes the one that the coach then calls best."""

    def __init__(self, game: str, seed: int) -> None:
        self._adviser = ADVISERS[game]()
        self._medium, self._hard = (make_bot(game, level, seed) for level in ("medium", "hard"))

    def observe(self, state: State) -> None:
        self._state = state
        for one in (self._adviser, self._medium, self._hard):
            one.observe(state)

    def choose(self) -> Move | None:
        state, thought = self._state, self._medium.choose()
        # The coach judges no throws, so those are `hard`'s.
        move = self._hard.choose() if state["game"] == "fox" or not state["legal"] else thought
        if move is None or move not in state["legal"]:
            return move
        if not (look := self._adviser.look(state, lot_for(state))):
            return move
        tried = thought if thought and thought in state["legal"] else move
        best: Move = judge(self._adviser, state, look, tried)["best"]
        return best


def play(game: str, first: Bot, number: int, options: Options | None = None) -> list[Match]:
    """The positions of a match against `medium` bots. It has one round, unless `options` say."""
    rules, seats, lot = GAMES[game], SEATS[game], Random(number)
    one_round = {"max_rounds": 1} if "max_rounds" in rules.options else {}
    setup = rules.make_setup(seats, one_round if options is None else options, number % seats)
    bots = [first, *(make_bot(game, "medium", number + seat) for seat in range(1, seats))]
    dealer, positions = SecretDealer(b"coach %d" % number), [Match.start(rules, setup)]
    while not (match := positions[-1]).finished:
        offers: list[Move] = []
        for seat, bot in enumerate(bots if match.position.in_round else ()):
            bot.observe(match.state(seat))
            offers += filter(None, [bot.choose()])
        positions.append(
            match.play(rules.parse_move(lot.choice(offers)) if offers else DEAL, dealer)
        )
    return positions[1:]


def result_of(end: Match) -> float:
    """Seat 0's result, in the coach's unit."""
    if ADVISERS[end.game.key].unit == "percent":
        places = end.game.places(end.position)
        return 100 * (places[0] == 1) / places.count(1)
    own, *others = end.position.totals
    return fmean(others) - own


def _losses(game: str, level: str, number: int) -> list[float]:
    positions = play(game, make_bot(game, level, number), number)
    return [decision["loss"] for decision in review_round(positions, 0)["decisions"]]


def _luck(game: str, number: int) -> tuple[float, float]:
    positions = play(game, make_bot(game, "medium", number), number)
    return luck_of(ADVISERS[game], positions, 0), result_of(positions[-1])


def _lead_on_hard(game: str, number: int) -> float:
    pupil, hard = Pupil(game, number), make_bot(game, "hard", number)
    return result_of(play(game, pupil, number)[-1]) - result_of(play(game, hard, number)[-1])


def _still_mistakes(game: str, number: int) -> list[bool]:
    positions = play(game, make_bot(game, _LEVELS[number % 2], number), number)
    adviser, kept = ADVISERS[game](), []
    found = {one["move"] for one in review_round(positions, 0)["decisions"] if _is_mistake(one)}
    for before, after in pairwise(positions):
        adviser.observe(state := before.state(0))
        if before.seq in found and (look := adviser.look(state, lot_for(state, "look"))):
            kept.append(_is_mistake(judge(adviser, state, look, after.state(0)["move"], effort=10)))
    return kept


def _is_mistake(decision: dict[str, Any]) -> bool:
    return decision["verdict"] in ("mistake", "blunder")


def _cost(game: str, limit: int, number: int) -> tuple[float, int]:
    options: Options = {"limit": limit} if "limit" in GAMES[game].options else {}
    positions = play(game, make_bot(game, "easy", number), number, options)
    began = time.process_time()
    review_seat(game, positions, 0)
    return time.process_time() - began, len(rounds_of(positions))


def _mean(values: Sequence[float]) -> str:
    return f"{fmean(values):.2f} ± {2 * stdev(values) / sqrt(len(values)):.2f}"


def levels(game: str, run: Run, deals: int) -> Iterator[str]:
    for level in _LEVELS:
        losses = [loss for one in run(partial(_losses, game, level), deals) for loss in one]
        yield f"{level}'s error rate is {_mean(losses)}, in {len(losses)} choices"


def luck(game: str, run: Run, deals: int) -> Iterator[str]:
    lucks, results = zip(*run(partial(_luck, game), 10 * deals), strict=True)
    slope = linear_regression(lucks, results).slope
    yield f"luck is {_mean(lucks)} in {len(lucks)} deals, and each unit of it gives {slope:.2f}"


def strength(game: str, run: Run, deals: int) -> Iterator[str]:
    leads = run(partial(_lead_on_hard, game), 3 * deals)
    yield f"the coach's moves lead hard's by {_mean(leads)}, on the same {len(leads)} deals"


def firmness(game: str, run: Run, deals: int) -> Iterator[str]:
    kept = [one for deal in run(partial(_still_mistakes, game), deals) for one in deal]
    yield f"{sum(kept)} of {len(kept)} mistakes still are, with ten times as many fresh samples"


def cost(game: str, run: Run, deals: int) -> Iterator[str]:
    for limit in (50, 100) if "limit" in GAMES[game].options else (0,):
        seconds, rounds = zip(*run(partial(_cost, game, limit), max(deals // 10, 2)), strict=True)
        each = f"a round {sum(seconds) / sum(rounds):.2f} s"
        whole = f"{fmean(seconds):.1f} s, at most {max(seconds):.1f} s in {len(seconds)} matches"
        yield f"a seat{f' of a match to {limit}' if limit else ''} takes {whole}; {each}"


PARTS = {part.__name__: part for part in (levels, luck, strength, firmness, cost)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)), metavar="[PART]...")
@click.option("--game", "games", multiple=True, type=click.Choice(list(SEATS)))
@click.option("--deals", type=click.IntRange(min=2), default=60, show_default=True)
def main(parts: Sequence[str], games: Sequence[str], deals: int) -> None:
    """Measure levels, luck, strength, firmness and cost, or some. ± is two standard errors."""
    with ProcessPoolExecutor() as pool:

        def run(work: Callable[[int], Any], count: int) -> list[Any]:
            return list(pool.map(work, range(count)))

        for game in games or SEATS:
            for part in parts or PARTS:
                for line in PARTS[part](game, run, deals):
                    click.echo(f"{game}: {line}")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.coach")
