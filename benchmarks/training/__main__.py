"""`python -m benchmarks.training` learns FOX!'s `hard` anew, and writes its `weights.json`."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

import click
import msgspec

from benchmarks.training.regression import gather, refit
from benchmarks.training.search import SEARCHED, moved, try_out
from benchmarks.training.standing import fit_win_chance
from games.bots.fox.hard.weights import FILE, Weights

# Each stage either fits by regression, or takes one step of the search, on so many sets of matches.
PLAN = [("fit", 2), *[("search", 1)] * 5, ("fit", 6)]
# The steps that a weight moves for a gain of one whole win in every match.
_RATE = 25


@click.command()
@click.option("--matches", default=1200, show_default=True, help="In each set.")
@click.option("--seed", default=1, show_default=True)
@click.option("--output", default=FILE, type=click.Path(dir_okay=False, path_type=Path))
def main(matches: int, seed: int, output: Path) -> None:
    """The same seed gives the same weights, on any number of cores."""
    versions, winning = [Weights()], list[float]()
    with ProcessPoolExecutor() as pool:
        for number, (stage, sets) in enumerate(PLAN):
            weights, seeds = versions[-1], [f"{seed} {number} {n}" for n in range(sets * matches)]
            if stage == "fit":
                gathered = list(pool.map(partial(gather, weights, versions), seeds, chunksize=5))
                winning = fit_win_chance([one.standings for one in gathered])
                versions.append(refit(weights, gathered, winning))
            else:
                trial = partial(try_out, weights, versions, winning)
                gains = list(pool.map(trial, seeds, chunksize=5))
                steps = {name: _RATE * fmean(one[name] for one in gains) for name in SEARCHED}
                versions.append(moved(weights, steps))
            click.echo(f"Stage {number + 1} of {len(PLAN)} is done: {stage}")
    output.write_bytes(msgspec.json.format(msgspec.json.encode(versions[-1])) + b"\n")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.training")
