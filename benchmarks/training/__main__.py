"""`python -m benchmarks.training` learns FOX!'s `hard` anew, and writes its `weights.json`."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

import click
import msgspec

from benchmarks.training.regression import gather, refit
from benchmarks.training.search import SEARCHED, mean_of, moved, try_out
from games.bots.fox.hard.weights import FILE, Weights

# Each stage either fits by regression, or takes one step of the search.
PLAN = ["fit", *["search"] * 4, "fit", *["search"] * 8]
# The steps that a weight moves for a gain of one whole win in every match.
_RATE = 70
_AVERAGED = 5


@click.command()
@click.option("--matches", default=1200, show_default=True, help="For each stage.")
@click.option("--seed", default=1, show_default=True)
def main(matches: int, seed: int) -> None:
    """The same seed gives the same weights, on any number of cores."""
    versions = [Weights()]
    with ProcessPoolExecutor() as pool:
        for number, stage in enumerate(PLAN):
            weights, seeds = versions[-1], [f"{seed} {number} {n}" for n in range(matches)]
            if stage == "fit":
                gathered = pool.map(partial(gather, weights, versions), seeds, chunksize=5)
                versions.append(refit(weights, list(gathered)))
            else:
                gains = list(pool.map(partial(try_out, weights, versions), seeds, chunksize=5))
                rate = _RATE / (1 + PLAN[:number].count("search") / 4)
                steps = {name: rate * fmean(one[name] for one in gains) for name in SEARCHED}
                versions.append(moved(weights, steps))
            click.echo(f"{number + 1} of {len(PLAN)}, {stage}: {versions[-1]}")
    FILE.write_bytes(
        msgspec.json.format(msgspec.json.encode(mean_of(versions[-_AVERAGED:]))) + b"\n"
    )


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.training")
