"""What `ravspel replay` and `ravspel review` share: reading records, and the exit status."""

import os
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

import click

from config.commands.record_files import read_values
from games.engine.records import InvalidRecord
from games.engine.telling import printable

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2

# Returns what to print for a record, and whether a move or the seal failed.
Answer = Callable[[object], tuple[str, bool]]

max_megabytes_option = click.option(
    "--max-megabytes",
    type=click.IntRange(min=1),
    default=50,
    show_default=True,
    help="The largest file to read.",
)


def answer_each_record(file: str, max_megabytes: int, answer: Answer, *, as_json: bool) -> NoReturn:
    source = "standard input" if file == "-" else printable(file)
    if file == "-" and sys.stdin is None:
        _fail(f"{source}: it is closed")
    failed = False
    try:
        with click.open_file(file, "rb") as stream:
            for count, (line, written) in enumerate(read_values(stream, max_megabytes)):
                try:
                    text, has_failed = answer(written)
                except InvalidRecord as error:
                    raise InvalidRecord(f"line {line}, record {count + 1}: {error}") from None
                _print(f"\n{text}" if count and not as_json else text)
                failed |= has_failed
    except InvalidRecord as error:
        _fail(f"{source}: {error}")
    except OSError as error:
        _fail(f"{source}: cannot be read: {error.strerror}")
    sys.exit(EXIT_FAILED if failed else 0)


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
