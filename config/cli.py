"""The `ravspel` command."""

from typing import Any

import click

from config.commands import site
from config.commands.backup import backup, restore
from config.commands.connect import connect
from config.commands.demo import demo
from config.commands.replay import replay
from config.commands.review import review
from config.commands.simulate import simulate
from config.env.data_folder import StartupError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except StartupError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[
        site.serve,
        site.web,
        site.worker,
        site.beat,
        site.manage,
        backup,
        restore,
        connect,
        demo,
        replay,
        review,
        simulate,
    ],
)
@click.version_option(package_name="ravspel")
def main() -> None:
    """Rävspel: card games from Swedish rules, live in the browser."""
