"""The command that holds a club's evening, or compares one viewer's update in two fields."""

import asyncio
import os
import resource
import tempfile
from pathlib import Path

import click

from benchmarks.evening.room import Evening, Plan
from tests.servers.environment import forget_site_settings
from tests.servers.sites import RAVSPEL, embedded_site

_OPEN_FILES = 10_000


@click.group()
def main() -> None:
    """Measure a club's tournament. docs/tournaments.md has the method."""


@main.command(context_settings={"show_default": True})
@click.option("--guests", type=click.IntRange(2, 500), default=200)
@click.option("--rounds", type=click.IntRange(1, 10), default=3)
@click.option("--deals", type=click.IntRange(1, 10), default=2, help="In each match.")
@click.option("--pause", type=click.IntRange(0, 600), default=30, help="Seconds before each round.")
@click.option(
    "--program",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    default=str(RAVSPEL),
    show_default=False,
    help="Another installation's `ravspel`, to compare with.",
)
def room(guests: int, rounds: int, deals: int, pause: int, program: str) -> None:
    """Hold the evening. It fails after a time-out, a failed request, or over 5 s to a table."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
    with (
        tempfile.TemporaryDirectory() as folder,
        embedded_site(Path(folder), program=program, RAVSPEL_TIME_SCALE=1) as site,
    ):
        if not asyncio.run(Evening(site, Plan(guests, rounds, deals, pause)).run()):
            raise click.ClickException("The evening missed its goal.")


@main.command()
def update() -> None:
    """Compare one viewer's update at 60 and at 2,000 players."""
    forget_site_settings()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RAVSPEL_DATA"] = folder
        from config.env import startup

        startup.set_up_django()
        startup.migrate()
        from benchmarks.evening.update import compare_fields

        compare_fields()


if __name__ == "__main__":
    main()
