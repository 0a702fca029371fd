"""`python -m benchmarks` measures the bots' strength and speed, and the engines' speed."""

from collections.abc import Iterator, Sequence

import click

from benchmarks import speed, strength

PARTS = ("shares", "plain", "ladder", "cost", "engine")
MAX_TIMED_MATCHES = 50


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS), metavar="[PART]...")
@click.option("--game", "games", multiple=True, type=click.Choice(list(strength.SEATS)))
@click.option("--matches", type=click.IntRange(min=1), default=2000, show_default=True)
@click.option("--seed", default=2027, show_default=True)
@click.option("--cores", type=click.IntRange(min=1), help="[default: all]")
def main(
    parts: Sequence[str], games: Sequence[str], matches: int, seed: int, cores: int | None
) -> None:
    """Measure these parts, or all, for the chosen games, or all.

    \b
    shares  one hard against random and against each plain player
    plain   each plain player against random
    ladder  each level against the one below
    cost    hard's CPU time for a choice and for a match
    engine  the engine's moves a second
    """
    for game in games or strength.SEATS:
        for part in parts or PARTS:
            for line in _measure(part, game, matches, seed, cores):
                click.echo(f"{game}: {line}")


def _measure(part: str, game: str, matches: int, seed: int, cores: int | None) -> Iterator[str]:
    timed = min(matches, MAX_TIMED_MATCHES)
    if part == "cost":
        for opponent in ("random", "hard"):
            yield speed.measure_cost(game, opponent, timed, seed)
    elif part == "engine":
        yield speed.measure_engine(game, timed, seed)
    else:
        for pairing in strength.pairings(game)[part]:
            yield strength.measure_share(game, pairing, matches, seed, cores)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
