"""A record told in words: its moves, its score sheet and how it ended."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from games.engine.game import Deal, Json
from games.engine.match import Match
from games.engine.records import Record, RefusedMove, read_record

_LONGEST_NAME = 40


@dataclass(frozen=True)
class Story:
    lines: list[str]
    sheet: list[list[str]]  # the headings, a row for each round, and the totals
    ending: list[str]
    failed: bool  # a move was refused, or the seal does not hold


def tell(written: Any) -> Story:
    """The story of a record in parsed JSON. Raises InvalidRecord if it is none."""
    record = read_record(written)
    names = names_in(written, record.setup.seats)
    lines = [_heading(record, names)]
    sheet = [["Round", *names]]
    match = Match.start(record.game, record.setup)
    refused = None
    try:
        for before, match in pairwise(record.positions()):
            lines += _tell_move(before, match, names)
            if not match.position.in_round:
                sheet.append(_round_row(match))
    except RefusedMove as refusal:
        refused = refusal
    sheet.append(["Total", *map(str, match.position.totals)])
    if refused:
        ending = [f"Move {refused.index} is refused: {refused.reason}"]
    else:
        ending = list(_ending(match, written.get("result"), names))
    if fault := record.seal_fault():
        ending.append(f"The seal does not hold: {fault}.")
    elif record.seal:
        ending.append(f"The seal holds. Its hash is {record.seal['hash']}.")
    elif "seal" in written:
        ending.append("The seal is of an unknown kind, and was not checked.")
    return Story(lines, sheet, ending, bool(refused or fault))


def printable(text: str) -> str:
    """A stranger's text, without the characters that steer a terminal or break a line."""
    return "".join(character if character.isprintable() else "?" for character in text)


def names_in(record: object, seats: int) -> list[str]:
    """The record's names, if it has one for each seat."""
    players = record.get("players") if isinstance(record, dict) else None
    given = players if isinstance(players, list) and len(players) == seats else [None] * seats
    names = [
        printable(name.strip()[:_LONGEST_NAME]) if isinstance(name, str) else "" for name in given
    ]
    return [
        f"Seat {seat}" if not name else f"{name} (seat {seat})" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]


def _heading(record: Record, names: Sequence[str]) -> str:
    changed = [
        f"{name} = {json.dumps(value)}"
        for name, value in record.setup.options.items()
        if value != record.game.options[name].default
    ]
    options = f" ({', '.join(changed)})" if changed else ""
    return f"{record.game.title}{options} with {_listed(names)}"


def _tell_move(before: Match, after: Match, names: Sequence[str]) -> Iterator[str]:
    assert after.move is not None
    if isinstance(after.move, Deal):
        yield from ("", f"Round {after.position.round}")
    sentences = after.game.tell(before.position, after.move, after.position, names)
    for count, sentence in enumerate(sentences):
        yield f"{'' if count else before.seq:>5}  {sentence}"


def _round_row(match: Match) -> list[str]:
    position = match.position
    cells = zip(position.scores[-1], position.totals, strict=True)
    return [str(position.round), *(f"{score:+} ({total})" for score, total in cells)]


def _ending(match: Match, result: object, names: Sequence[str]) -> Iterator[str]:
    if isinstance(result, dict) and "places" in result:
        yield from _result(match, result, names)
    elif match.finished:
        yield from _standings(match.game.places(match.position), names)
    else:
        yield "The record stops before the end of the match."


def _result(match: Match, result: Json, names: Sequence[str]) -> Iterator[str]:
    """What the table decided, which the moves alone do not show."""
    reason, places, forfeited = (result.get(key) for key in ("reason", "places", "forfeited"))
    why = f" ({printable(reason[:80]).replace('_', ' ')})" if isinstance(reason, str) else ""
    if places is None:
        yield f"The match was called off{why}."
    elif not match.finished:
        yield f"The match was ended early{why}."
    if isinstance(forfeited, list):
        yield from (f"{name} forfeits." for seat, name in enumerate(names) if seat in forfeited)
    if isinstance(places, list) and [type(place) for place in places] == [int] * len(names):
        yield from _standings(places, names)


def _standings(places: Sequence[int], names: Sequence[str]) -> Iterator[str]:
    ranked = sorted(zip(places, names, strict=True), key=lambda entry: entry[0])
    winners = [name for place, name in ranked if place == ranked[0][0]]
    yield f"{_listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}."
    yield "Places: " + ", ".join(f"{place}. {name}" for place, name in ranked)


def _listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
