"""`ravspel simulate` plays matches between bots. It needs no site and no data folder."""

import json
import secrets
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click
from rich import box
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from games.bots import LEVELS
from games.bots.simulation import workers
from games.bots.simulation.match import SimulationStopped
from games.bots.simulation.plan import (
    ANSWER_SECONDS,
    MAX_ANSWER_SECONDS,
    InvalidPlan,
    Plan,
    read_plan,
)
from games.bots.simulation.summary import Summary
from games.engine import GAMES
from games.engine.options import quote
from games.engine.telling import printable


class _BadInput(click.ClickException):
    exit_code = 2


class _OneLineErrorCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            raise _BadInput(error.format_message()) from None


@click.command(cls=_OneLineErrorCommand)
@click.option("--game", required=True, metavar="GAME", help=f"One of {', '.join(GAMES)}.")
@click.option(
    "--bot",
    "bots",
    multiple=True,
    metavar="BOT",
    help=f"One for each seat: {', '.join(LEVELS)}, or run:COMMAND for your own program.",
)
@click.option(
    "--matches", required=True, type=click.IntRange(1, 10**9), metavar="N", help="How many to play."
)
@click.option("--seed", type=int, help="The same seed gives the same matches.  [default: by lot]")
@click.option("--option", "options", multiple=True, metavar="K=V", help="An option of the game.")
@click.option("--records", metavar="FILE", help="Write one record a line to this file.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object instead of a table.")
@click.option(
    "--cores",
    "max_cores",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="How many matches to play at once.  [default: one for each core]",
)
@click.option(
    "--time-limit",
    default=ANSWER_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="How long a program may take over one answer.",
)
def simulate(
    game: str,
    bots: Sequence[str],
    matches: int,
    seed: int | None,
    options: Sequence[str],
    records: str | None,
    as_json: bool,
    max_cores: int | None,
    time_limit: float,
) -> None:
    """Play matches between bots, and print each seat's share of first places.

    Each bot keeps its seat, and the first seat rotates. A run: program gets each state of its seat
    as a line of JSON, and answers each with a line: a move, or null. The exit status is 1 if a
    player stopped the run, 2 for bad input, and 130 after Ctrl-C.
    """
    if not 0 < time_limit <= MAX_ANSWER_SECONDS:
        raise _BadInput(f"--time-limit must be above 0 and at most {MAX_ANSWER_SECONDS} seconds")
    try:
        plan = read_plan(
            game,
            bots,
            _read_options(options),
            matches=matches,
            seed=secrets.randbelow(10**9) if seed is None else seed,
            keeps_records=records is not None,
            answer_seconds=time_limit,
        )
    except InvalidPlan as error:
        raise _BadInput(str(error)) from None
    # Exit by an exception on these signals, as on Ctrl-C, so that the workers are stopped.
    for signum in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(signum) != signal.SIG_IGN:
            signal.signal(signum, lambda number, _: sys.exit(128 + number))
    began = time.perf_counter()
    try:
        with _open_records(records) as file:
            summary = _play(plan, max_cores, file)
    except SimulationStopped as stopped:
        raise click.ClickException(str(stopped)) from None
    except KeyboardInterrupt:
        click.echo("Interrupted.", err=True)
        sys.exit(128 + signal.SIGINT)
    except OSError as error:
        raise click.ClickException(f"the run cannot go on: {error.strerror}") from None
    seconds = time.perf_counter() - began
    if as_json:
        click.echo(json.dumps(_as_json(plan, summary, seconds)))
    else:
        _print_table(plan, bots, summary, seconds)


def _read_options(pairs: Sequence[str]) -> dict[str, object]:
    options: dict[str, object] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InvalidPlan(f"--option takes NAME=VALUE, not {quote(pair)}")
        if name in options:
            raise InvalidPlan(f"option {quote(name)} is given twice")
        try:
            options[name] = json.loads(value)
        except (ValueError, RecursionError):
            options[name] = value
    return options


@contextmanager
def _open_records(path: str | None) -> Iterator[TextIO | None]:
    if path is None:
        yield None
        return
    if path == "-":
        raise _BadInput("--records needs a file, since the result goes to standard output")
    try:
        file = Path(path).open("w", encoding="utf-8")  # noqa: SIM115
    except OSError as error:
        raise _BadInput(f"{printable(path)}: cannot be written: {error.strerror}") from None
    with file:
        yield file


def _play(plan: Plan, max_cores: int | None, records: TextIO | None) -> Summary:
    summary = Summary(len(plan.players))
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not (sys.stderr and sys.stderr.isatty()),
    )
    # The workers are forked before the bar starts its thread.
    with workers.simulate(plan, max_cores) as outcomes, progress:
        task = progress.add_task(plan.game.title, total=plan.matches)
        for outcome in outcomes:
            summary.add(outcome)
            if records:
                records.write(f"{outcome.record}\n")
            progress.advance(task)
    return summary


def _as_json(plan: Plan, summary: Summary, seconds: float) -> dict[str, object]:
    return {
        "matches": summary.matches,
        "moves": summary.moves,
        "seconds": round(seconds, 4),
        "wins": summary.shares(),
        "intervals": summary.intervals(),
        "seed": plan.seed,
    }


def _print_table(plan: Plan, bots: Sequence[str], summary: Summary, seconds: float) -> None:
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("seat", justify="right")
    table.add_column("bot", overflow="fold")
    table.add_column("wins", justify="right", no_wrap=True)
    table.add_column("95% confidence interval", justify="right", no_wrap=True)
    rows = zip(bots, summary.shares(), summary.intervals(), strict=True)
    for seat, (bot, share, (low, high)) in enumerate(rows):
        # Wrap it in Text, since rich would read a plain string as markup.
        name = Text(bot.encode(errors="replace").decode())
        table.add_row(str(seat), name, f"{share:.1%}", f"{low:.1%} to {high:.1%}")
    console = Console(highlight=False)
    console.print(f"{plan.game.key}, seed {plan.seed}")
    console.print(table)
    console.print(
        f"{summary.matches:,} {'match' if summary.matches == 1 else 'matches'} and "
        f"{summary.moves:,} moves in {seconds:.1f} s. An even share is {1 / len(bots):.1%}."
    )
