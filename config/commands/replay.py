"""`ravspel replay` checks match records and prints them. It needs no site and no data folder."""

import io
import json

import click
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from config.commands.record_commands import answer_each_record, max_megabytes_option
from games.engine.records import read_record
from games.engine.telling import tell


@click.command()
@click.argument("file", metavar="FILE")
@click.option("--json", "as_json", is_flag=True, help="Print each record's last position instead.")
@max_megabytes_option
def replay(file: str, as_json: bool, max_megabytes: int) -> None:
    """Check a match record, and tell the match in words.

    FILE holds one record, or one record a line; - reads standard input. The exit status is 0 if
    every move was allowed, 1 if one was refused or a seal does not hold, and 2 at the first thing
    that is no record.
    """
    answer_each_record(file, max_megabytes, _as_json if as_json else _as_text, as_json=as_json)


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
