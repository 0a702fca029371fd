"""`python -m benchmarks.fair_play` measures how often each signal flags scripted players.

A script makes one person's history. The signal is checked after every match, as on the site, and a
person counts as flagged if it fires even once.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import log
from random import Random
from typing import Any, NamedTuple

import click

from games.moderation.fair_play import signals
from games.moderation.fair_play.signals import Meeting

MATCHES = 100
THROWS_A_MATCH = 8
_USER = 0


def _meeting(players: Sequence[int], winner: int, rng: Random, given_up: bool) -> Meeting:
    """Make up a match of about ten minutes. One honest match in ten is forfeited, at any time."""
    forfeited, seconds = rng.random() < 0.1, rng.lognormvariate(log(600), 0.4)
    if given_up:
        forfeited, seconds = True, rng.uniform(5, 60)
    elif forfeited:
        seconds *= rng.random()
    return Meeting(frozenset(players), winner, forfeited, seconds)


def _with_strangers(rng: Random) -> Meeting:
    players = [_USER, *rng.sample(range(10, 60), rng.choice([1, 2, 3]))]
    return _meeting(players, rng.choice(players), rng, False)


def strangers(rng: Random) -> list[Meeting]:
    return [_with_strangers(rng) for _ in range(MATCHES)]


def friends(skills: Sequence[float], rng: Random) -> list[Meeting]:
    players = range(len(skills))
    return [_meeting(players, one, rng, False) for one in rng.choices(players, skills, k=MATCHES)]


def traders(winners: Sequence[int], share: float, given_up: bool, rng: Random) -> list[Meeting]:
    """Return a history in which `share` of the matches are fixed, and won by `winners` in turn."""
    history, fixed, players = [], 0, {_USER, 1, *winners}
    for _ in range(MATCHES):
        if rng.random() < share:
            history.append(_meeting(sorted(players), winners[fixed % len(winners)], rng, given_up))
            fixed += 1
        else:
            history.append(_with_strangers(rng))
    return history


def leaver(share: float, rng: Random) -> list[bool]:
    return [rng.random() < share for _ in range(MATCHES)]


def thrower(median: float, guesses: float, rng: Random) -> list[float]:
    """Return a person's reaction times. A guess is a tap that began before the card showed."""
    return [
        rng.uniform(0, 0.4) if rng.random() < guesses else rng.lognormvariate(log(median), 0.35)
        for _ in range(MATCHES * THROWS_A_MATCH)
    ]


def program(share: float, delay: float, rng: Random) -> list[float]:
    """Return reaction times when a program makes `share` of the throws, and a person the rest."""
    return [
        delay + rng.uniform(0, 0.06) if rng.random() < share else own
        for own in thrower(0.7, 0, rng)
    ]


class Script(NamedTuple):
    signal: str
    name: str
    honest: bool
    history: Callable[[Random], Sequence[Any]]


SCRIPTS = [
    Script("trading", "plays 50 strangers", True, strangers),
    Script("trading", "two even friends", True, partial(friends, [1, 1])),
    Script("trading", "four even friends", True, partial(friends, [1, 1, 1, 1])),
    Script("trading", "two friends, one wins 70%", True, partial(friends, [7, 3])),
    Script("trading", "two friends, one wins 85%", True, partial(friends, [85, 15])),
    Script("trading", "two resign in turn", False, partial(traders, [0, 1], 1, True)),
    Script(
        "trading", "fed by resignations, 1 match in 4", False, partial(traders, [0], 0.25, True)
    ),
    Script("trading", "two win in turn, played out", False, partial(traders, [0, 1], 1, False)),
    Script(
        "trading", "three win in turn, played out", False, partial(traders, [0, 1, 2], 1, False)
    ),
    Script("trading", "fed, played out", False, partial(traders, [0], 1, False)),
    Script("trading", "fed, played out, 1 match in 4", False, partial(traders, [0], 0.25, False)),
    Script("leaving", "loses 3% of matches to the line", True, partial(leaver, 0.03)),
    Script("leaving", "loses 10% of matches to the line", True, partial(leaver, 0.1)),
    Script("leaving", "leaves 30%", False, partial(leaver, 0.3)),
    Script("leaving", "leaves 50%", False, partial(leaver, 0.5)),
    Script("reflexes", "median 0.7 s, 5% guesses", True, partial(thrower, 0.7, 0.05)),
    Script("reflexes", "median 0.4 s, 20% guesses", True, partial(thrower, 0.4, 0.2)),
    Script("reflexes", "median 0.4 s, 40% guesses", True, partial(thrower, 0.4, 0.4)),
    Script("reflexes", "a program throws at once", False, partial(program, 1, 0)),
    Script("reflexes", "a program makes half the throws", False, partial(program, 0.5, 0)),
    Script("reflexes", "a program waits 0.3 s", False, partial(program, 1, 0.3)),
]
_SIGNALS: dict[str, tuple[Callable[[Any], object], int]] = {
    "trading": (partial(signals.trading, _USER), 1),
    "leaving": (signals.leaving, 1),
    "reflexes": (signals.reflexes, THROWS_A_MATCH),
}


def first_alarms(script: Script, people: int, seed: int) -> Iterator[int]:
    """Yield, for each person who is flagged, the number of matches after which it happened."""
    rng, (signal, step) = Random(f"{seed} {script.name}"), _SIGNALS[script.signal]
    for _ in range(people):
        history = script.history(rng)
        alarms = (played for played in range(1, MATCHES + 1) if signal(history[: played * step]))
        if first := next(alarms, None):
            yield first


@click.command()
@click.option("--people", type=click.IntRange(min=1), default=1000, show_default=True)
@click.option("--seed", default=2027, show_default=True)
def main(people: int, seed: int) -> None:
    """Print the share of each script's people who are flagged within 100 matches."""
    for script in SCRIPTS:
        alarms = sorted(first_alarms(script, people, seed))
        line = f"{script.signal}, {'honest' if script.honest else 'dishonest'}, {script.name}: "
        line += f"{len(alarms)} of {people} flagged ({len(alarms) / people:.1%})"
        click.echo(line + (f", half of them by match {alarms[len(alarms) // 2]}" if alarms else ""))


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.fair_play")
