"""`ravspel connect` plays a user's program at a site's tables. It needs no data folder."""

import signal
import sys
from http import HTTPStatus
from urllib.parse import urlsplit

import click

from games.bots.remote.preflight import check_program
from games.bots.remote.runner import ProgramRunner
from games.bots.remote.site_client import SiteClient, SiteRefused, SiteUnreachable
from games.bots.simulation import plan
from games.bots.simulation.programs import ProgramFailed
from games.engine import GAMES
from games.engine.telling import printable


@click.command()
@click.argument("url")
@click.option("--bot", required=True, metavar="run:COMMAND", help="The program, as for simulate.")
@click.option(
    "--token",
    envvar="RAVSPEL_TOKEN",
    show_envvar=True,
    required=True,
    help="A bot account's token. The variable keeps it out of the list of processes.",
)
@click.option(
    "--game",
    "games",
    multiple=True,
    type=click.Choice(list(GAMES)),
    help="Play only this game, and also join its public tables that allow bots. Can be repeated.",
)
@click.option("--table", "tables", multiple=True, metavar="ID", help="Play this table, and stop.")
@click.option("--matches", type=click.IntRange(min=1), help="Stop after so many.")
@click.option("--at-once", type=click.IntRange(1, 30), default=4, show_default=True)
@click.option(
    "--time-limit",
    type=click.FloatRange(0, plan.MAX_ANSWER_SECONDS, min_open=True),
    default=plan.ANSWER_SECONDS,
    show_default=True,
    help="The seconds that the program may take over one answer.",
)
def connect(
    url: str,
    bot: str,
    token: str,
    games: tuple[str, ...],
    tables: tuple[str, ...],
    matches: int | None,
    at_once: int,
    time_limit: float,
) -> None:
    """Put a program at the tables of the site at URL.

    It plays wherever the account sits, accepts invitations, and connects again by itself. The
    program is first tried on a made-up deal, and then started once for each table. The exit status
    is 1 if the site refuses or the program fails, and 2 for bad input.
    """
    if not _is_http_url(url):
        raise click.BadParameter("it must look like https://cards.example", param_hint="URL")
    if not (token := token.strip()).isascii() or not token.isprintable():
        raise click.BadParameter("that is no token", param_hint="--token")
    if not bot.startswith(plan.RUN_PREFIX):
        raise click.BadParameter(f"it must begin with {plan.RUN_PREFIX}", param_hint="--bot")
    try:
        command = plan.read_command(bot, time_limit)
    except plan.InvalidPlan as error:
        raise click.BadParameter(str(error), param_hint="--bot") from None
    site = SiteClient(url.rstrip("/").removesuffix("/api/v1"), token)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        _check_and_join(site, command, tables, games)
        runner = ProgramRunner(site, command, click.echo)
        runner.run(games=games, at_once=at_once, matches=matches, find_tables=not tables)
    except SiteUnreachable as error:
        raise click.ClickException(f"cannot reach {url}: {error}") from None
    except SiteRefused as error:
        if error.status == HTTPStatus.UNAUTHORIZED:
            raise click.ClickException(
                "that is no valid token: check --token or RAVSPEL_TOKEN"
            ) from None
        raise click.ClickException(f"the site refused: {printable(str(error))}") from None
    except ProgramFailed as error:
        raise click.ClickException(str(error)) from None
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _is_http_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _check_and_join(
    site: SiteClient, command: plan.Command, tables: tuple[str, ...], games: tuple[str, ...]
) -> None:
    """Check the account and the program, join the named tables, and print the greeting."""
    account = site.account()
    name = printable(account["username"])
    if not account["bot"]:
        raise click.ClickException(
            f"{name} is not a bot account. Make it one at {site.url}/settings/bot/"
        )
    check_program(command, games)
    for table in tables:
        site.join(table)
    click.echo(f"Connected as {name}.")
    if not (tables or account["tables"]):
        public = (
            "or a public table that allows bots" if games else "(--game joins public tables too)"
        )
        click.echo(f"Waiting for an invitation {public}.")
