"""The commands that run the site. Each loads Django only once its flags are in the environment."""

import os
import socket
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

import click

from common.queues import QUEUES
from config.env import variables
from config.env.data_folder import StartupError
from config.server import addresses

DEFAULT_PORT = 8000
# The flags with which `migrate` changes nothing.
_ONLY_LOOKING = {"--check", "--plan", "--help", "-h", "--version"}


def _use_data_folder(context: click.Context, option: click.Parameter, data: Path | None) -> Any:
    if data:
        os.environ["RAVSPEL_DATA"] = str(data)
    return data


data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    callback=_use_data_folder,
    help="The data folder.  [default: $RAVSPEL_DATA, or ~/.local/share/ravspel]",
)


def _listening_options(command: Callable[..., Any]) -> Callable[..., Any]:
    host = click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
    port = click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=DEFAULT_PORT,
        show_default=True,
        help="The port to listen on; 0 takes a free one.",
    )
    return host(port(command))


@click.command()
@_listening_options
@click.option("--lan", is_flag=True, help="Open the site to the phones on the local network.")
@data_option
def serve(host: str | None, port: int, lan: bool, data: Path | None) -> None:
    """Run the whole site in one process."""
    listener, url = _listen(host, port, lan=lan)
    _start_up(_back_up_and_migrate, *_same_port(port, listener))

    from common.cores import keep_to_one_core
    from config.backups.daily import start_daily_backups
    from config.env import startup
    from config.server import processes, workers

    start_daily_backups()
    keep_to_one_core()  # after that, so that a backup's process may use the others
    greet = partial(_print_greeting, url, startup.prepare_accounts(), lan=lan)
    processes.run_web(listener, greet, [*workers.make_workers(), workers.run_beat])


@click.command()
@_listening_options
def web(host: str | None, port: int) -> None:
    """Run one web server of a cluster."""
    listener, url = _listen(host, port, lan=False)
    _join_cluster(*_same_port(port, listener))

    from config.env import startup
    from config.server import processes

    lines = [f"Rävspel is running at {url}", *startup.prepare_accounts()]
    processes.run_web(listener, partial(click.echo, "\n".join(lines)))


@click.command()
@click.option(
    "--queue",
    "queues",
    multiple=True,
    type=click.Choice(QUEUES),
    default=QUEUES,
    help="Take only this queue's tasks. Can be repeated.",
)
def worker(queues: tuple[str, ...]) -> None:
    """Run one Celery worker of a cluster."""
    _join_cluster()

    from config.server import processes, workers

    click.echo(f"Rävspel's worker takes tasks from: {', '.join(queues)}")
    processes.run_parts(workers.make_workers(queues))


@click.command()
def beat() -> None:
    """Run the Celery beat of a cluster."""
    _join_cluster()

    from config.server import processes, workers

    click.echo("Rävspel's beat is running.")
    processes.run_parts([workers.run_beat])


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run one of Django's commands on the site's data."""
    from django.core.management import execute_from_command_line, get_commands

    from config.env import startup

    startup.set_up_django()
    app = get_commands().get(arguments[0], "") if arguments else ""
    if app.startswith(("accounts", "games", "tournaments")):
        # The site's own commands work before its first start too.
        startup.check_stores()
        if startup.is_new_database():
            startup.migrate()

    from config.backups.upgrading import backup_before_migration

    migrates = arguments[:1] == ("migrate",) and _ONLY_LOOKING.isdisjoint(arguments)
    has_target = len([word for word in arguments[1:] if not word.startswith("-")]) > 1
    with backup_before_migration(has_target=has_target) if migrates else nullcontext():
        execute_from_command_line(["ravspel manage", *arguments])


def _listen(host: str | None, port: int, *, lan: bool) -> tuple[socket.socket, str]:
    """Bind the port, and tell the settings by which names the site is reached."""
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    listener = addresses.listen(host, port)
    port = listener.getsockname()[1]
    shown, names = addresses.in_url(host), []
    if host in addresses.EVERY_ADDRESS:
        local = addresses.local_addresses()
        if lan and not local:
            raise StartupError("This machine is on no local network. Start without --lan.")
        shown = local[0] if lan else "127.0.0.1"
        names = [*local, *addresses.local_names()]
    allowed = [os.environ.get("RAVSPEL_ALLOWED_HOSTS", ""), addresses.in_url(host), *names]
    os.environ["RAVSPEL_ALLOWED_HOSTS"] = ",".join(allowed)
    url = f"http://{shown}:{port}/"
    if lan:
        os.environ.setdefault("RAVSPEL_URL", url)
    return listener, url


def _same_port(asked: int, listener: socket.socket) -> list[str]:
    return [] if asked else ["--port", str(listener.getsockname()[1])]


def _join_cluster(*more_arguments: str) -> None:
    for name in ("DATABASE_URL", "REDIS_URL"):
        if not variables.text(name):
            raise StartupError(f"A cluster needs {name}. For a single process, use: ravspel serve")

    from config.env import startup

    _start_up(startup.require_migrated, *more_arguments)


def _start_up(handle_migrations: Callable[[], None], *more_arguments: str) -> None:
    """Set Django up and check the stores. The arguments are for the restart after a restore."""
    from config import logs
    from config.backups.restarting import SharedAccess
    from config.env import startup

    startup.set_up_django()
    startup.check_stores()
    access = SharedAccess(*more_arguments)
    handle_migrations()
    logs.log_uncaught_errors()
    access.restart_on_restore()

    from config.monitoring.error_recorder import record_errors

    record_errors(click.get_current_context().command.name or "")


def _back_up_and_migrate() -> None:
    from config.backups.upgrading import backup_before_migration
    from config.env import startup

    startup.migrate(backup_before_migration)


def _print_greeting(url: str, advice: list[str], *, lan: bool) -> None:
    from django.conf import settings

    click.echo(f"Rävspel is running at {click.style(url, bold=True)}")
    if settings.PUBLIC_URL not in ("", url.rstrip("/")):
        click.echo(f"Its links and QR codes lead to {settings.PUBLIC_URL}/, as RAVSPEL_URL says.")
    if lan:
        click.echo("Phones on the same network can open that address.")
    else:
        click.echo("To let the phones at home join, start it with --lan.")
    click.echo(f"Its data is in {settings.DATA_FOLDER}. Stop it with Ctrl-C.")
    for line in advice:
        click.echo(line)
