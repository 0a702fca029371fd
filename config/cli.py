"""The `ravspel` command."""

from typing import Any

import click

from config import site_commands
from config.backups.commands import backup, restore
from config.connect import connect
from config.data_folder import StartupError
from config.demo import demo
from config.replay import replay
from config.simulate import simulate


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StartupError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[
        site_commands.serve,
        site_commands.web,
        site_commands.worker,
        site_commands.beat,
        site_commands.manage,
        backup,
        restore,
        connect,
        demo,
        replay,
        simulate,
    ],
)
@click.version_option(package_name="ravspel")
def main() -> None:
    """Rävspel: card games from Swedish rules, live in the browser."""
