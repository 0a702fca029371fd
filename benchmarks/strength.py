"""Measures how often one player wins against a table of another kind of player."""

from collections.abc import Mapping
from functools import partial
from importlib import import_module
from itertools import pairwise

from games.bots import LEVELS, make_bot
from games.bots.simulation.plan import MakeBot, Plan
from games.bots.simulation.summary import Summary
from games.bots.simulation.workers import simulate
from games.engine import GAMES

SEATS = {"fox": 4, "fuji_flush": 5, "svalta_rav": 4}

Pairing = tuple[str, str]  # the player in seat 0, and the player in all the other seats


def plain_players(game_key: str) -> Mapping[str, MakeBot]:
    players: Mapping[str, MakeBot] = import_module(f"benchmarks.plain_players.{game_key}").PLAYERS
    return players


def players(game_key: str) -> dict[str, MakeBot]:
    levels = {level: partial(make_bot, game_key, level) for level in LEVELS}
    return {**levels, **plain_players(game_key)}


def pairings(game_key: str) -> dict[str, list[Pairing]]:
    """Return the pairings that each part of the benchmark measures."""
    plain = plain_players(game_key)
    return {
        "shares": [("hard", opponent) for opponent in ("random", *plain)],
        "plain": [(player, "random") for player in plain],
        "ladder": [(higher, lower) for lower, higher in pairwise(LEVELS)],
    }


def one_against_many(game_key: str, one: MakeBot, many: MakeBot, matches: int, seed: int) -> Plan:
    game, seats = GAMES[game_key], SEATS[game_key]
    options = game.make_setup(seats, {}).options
    return Plan(game, [one, *[many] * (seats - 1)], options, matches, seed)


def measure_share(
    game_key: str, pairing: Pairing, matches: int, seed: int, cores: int | None
) -> str:
    (one, many), known = pairing, players(game_key)
    plan = one_against_many(game_key, known[one], known[many], matches, seed)
    summary = Summary(len(plan.players))
    with simulate(plan, cores) as outcomes:
        for outcome in outcomes:
            summary.add(outcome)
    low, high = summary.intervals()[0]
    return (
        f"{one} against {len(plan.players) - 1} {many}: wins {summary.shares()[0]:.1%} "
        f"({low:.1%} to {high:.1%}) of {matches:,} matches"
    )
