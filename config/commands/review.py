"""`ravspel review` has the coach go through match records. It needs no site and no data folder."""

import json
from functools import partial

import click
from rich.console import Console
from rich.progress import track

from config.commands.record_commands import answer_each_record, max_megabytes_option
from games.coach import join_rounds, review_round, rounds_of
from games.coach.telling import tell_review
from games.engine import Match
from games.engine.game import Json, write_move
from games.engine.records import InvalidRecord, RefusedMove, read_record
from games.engine.telling import names_in


@click.command()
@click.argument("file", metavar="FILE")
@click.option("--seat", type=click.IntRange(min=0), help="Review only this seat, from 0.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each record.")
@max_megabytes_option
def review(file: str, seat: int | None, as_json: bool, max_megabytes: int) -> None:
    """Tell what each seat's choices cost, and what luck gave it.

    FILE is read as by `ravspel replay`, and the exit status is the same. A match is reviewed as far
    as it goes, or up to a move that the rules refuse.
    """
    answer_each_record(file, max_megabytes, partial(_answer, seat, as_json), as_json=as_json)


def _answer(seat: int | None, as_json: bool, written: object) -> tuple[str, bool]:
    record = read_record(written)
    if seat is not None and seat >= record.setup.seats:
        raise InvalidRecord(f"it has no seat {seat}; its seats are 0 to {record.setup.seats - 1}")
    positions: list[Match] = []
    faults: Json = {}
    try:
        positions.extend(record.positions())
    except RefusedMove as refused:
        faults["error"] = {"move": refused.index, "reason": refused.reason}
    if broken := record.seal_fault():
        faults["broken_seal"] = broken
    seats = range(record.setup.seats) if seat is None else [seat]
    reviews = _review(record.game.key, rounds_of(positions), list(seats))
    if as_json:
        return json.dumps({"seats": reviews, **faults}), bool(faults)
    names = names_in(written, record.setup.seats)
    moves = [write_move(one.move) for one in positions if one.move]
    lines = [line for one in reviews for line in tell_review(one, names[one["seat"]], moves)]
    if error := faults.get("error"):
        lines.append(f"Move {error['move']} is refused: {error['reason']}")
    if broken:
        lines.append(f"The seal does not hold: {broken}.")
    return "\n".join(lines), bool(faults)


def _review(game: str, rounds: list[list[Match]], seats: list[int]) -> list[Json]:
    parts: dict[int, list[Json]] = {seat: [] for seat in seats}
    work, console = [(seat, one) for seat in seats for one in rounds], Console(stderr=True)
    shown = track(
        work, "Reviewing", console=console, transient=True, disable=not console.is_terminal
    )
    for seat, positions in shown:
        parts[seat].append(review_round(positions, seat))
    return [join_rounds(game, seat, parts[seat]) for seat in seats]
