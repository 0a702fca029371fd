"""`ravspel demo`: a site with something on it."""

import shlex
from pathlib import Path

import click

from config.commands.site import data_option
from config.env.data_folder import StartupError


@click.command()
@data_option
@click.option(
    "--matches",
    type=click.IntRange(1, 100_000),
    default=120,
    show_default=True,
    help="How many matches to play.",
)
def demo(data: Path | None, matches: int) -> None:
    """Fill an empty site with demo accounts, and matches that bots play for them."""
    from config.env import startup

    startup.set_up_django()
    startup.check_stores()

    from django.conf import settings
    from django.db import transaction
    from rich.console import Console
    from rich.progress import track

    from clubs.demo import make_demo_club
    from games.matches.demo import ACCOUNTS, has_data, play_demo

    if startup.is_new_database():
        startup.migrate()
    # All or nothing, so that a run that is stopped can be made again.
    with transaction.atomic():
        if has_data():
            place = (
                "The database of DATABASE_URL" if settings.DATABASE_URL else settings.DATA_FOLDER
            )
            raise StartupError(f"{place} already has data. Name an empty folder with --data.")
        for _ in track(play_demo(matches), "Playing", matches, console=Console(stderr=True)):
            pass
        club = make_demo_club()
    folder = shlex.quote(str(settings.DATA_FOLDER))
    click.echo(f"Made {len(ACCOUNTS)} demo accounts. Matches played: {matches}.")
    click.echo(f"Their club, with made-up results, is at {club.get_absolute_url()}")
    click.echo(f"See them with: ravspel serve --data {folder}")
