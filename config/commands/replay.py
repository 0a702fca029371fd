"""`ravspel replay` checks match records and prints them. It needs no site and no data folder."""

import io
import json
import os
import signal
import sys
from typing import NoReturn

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from config.commands.record_files import read_values
from games.engine.records import InvalidRecord, read_record
from games.engine.telling import printable, tell

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2


@click.command()
@click.argument("file", metavar="FILE")
@click.option("--json", "as_json", is_flag=True, help="Print each record's last position instead.")
@click.option(
    "--max-megabytes",
    type=click.IntRange(min=1),
    default=50,
    show_default=True,
    help="The largest file to read.",
)
def replay(file: str, as_json: bool, max_megabytes: int) -> None:
    """Check a match record, and tell the match in words.

    FILE holds one record, or one record a line; - reads standard input. The exit status is 0 if
    every move was allowed, 1 if one was refused or a seal does not hold, and 2 at the first thing
    that is no record.
    """
    source = "standard input" if file == "-" else printable(file)
    if file == "-" and sys.stdin is None:
        _fail(f"{source}: it is closed")
    failed = False
    try:
        with click.open_file(file, "rb") as stream:
            for count, (line, written) in enumerate(read_values(stream, max_megabytes)):
                try:
                    text, has_failed = _as_json(written) if as_json else _as_text(written)
                except InvalidRecord as error:
                    raise InvalidRecord(f"line {line}, record {count + 1}: {error}") from None
                _print(f"\n{text}" if count and not as_json else text)
                failed |= has_failed
    except InvalidRecord as error:
        _fail(f"{source}: {error}")
    except OSError as error:
        _fail(f"{source}: cannot be read: {error.strerror}")
    sys.exit(EXIT_FAILED if failed else 0)


def _as_json(written: object) -> tuple[str, bool]:
    """Return the record's last position as JSON, and whether a move or the seal failed."""
    record = read_record(written)
    position = record.replay()
    if fault := record.seal_fault():
        position["broken_seal"] = fault
    return json.dumps(position), bool(fault) or "error" in position


def _as_text(written: object) -> tuple[str, bool]:
    """Return the match in words with its score sheet, and whether a move or the seal failed."""
    story = tell(written)
    return "\n".join(
        [*story.lines, "", _format_score_sheet(story.sheet), *story.ending]
    ), story.failed


def _format_score_sheet(sheet: list[list[str]]) -> str:
    # Wrap each cell in Text, since rich would read a plain string as markup.
    headings, *rounds, totals = [[Text(cell) for cell in row] for row in sheet]
    table = Table(box=box.ASCII2, show_footer=True, show_edge=False)
    for heading, total in zip(headings, totals, strict=True):
        table.add_column(heading, total, justify="right")
    for row in rounds:
        table.add_row(*row)
    drawn = io.StringIO()
    Console(file=drawn, width=1000, color_system=None).print(table)
    return f"Score sheet: each round's score (and the total after it)\n{drawn.getvalue()}"


def _print(text: str) -> None:
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    try:
        click.echo(text.encode(encoding, "replace").decode(encoding))
    except OSError as error:
        # Send the rest to /dev/null, or Python would print an error when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(128 + signal.SIGPIPE)
        _fail(f"standard output: cannot be written: {error.strerror}")


def _fail(message: str) -> NoReturn:
    click.echo(f"Error: {message}", err=True)
    sys.exit(EXIT_BAD_INPUT)
