"""The rows and tables of a tournament's lists, as plain values.

Most of them are the same in the next version, so each is rendered once for as long as it lasts.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language

from accounts.faces import look_of
from accounts.models import User
from accounts.names import translated_name
from games.engine import Game
from tournaments.models import Cause, Heat, State
from tournaments.views.live.overview import Overview

_ITEMS_KEPT = 8000


@dataclass(frozen=True)
class Player:
    entry: int
    name: str
    is_masked: bool
    game: Game[Any] = field(compare=False)
    user: User | None = field(compare=False)
    drawn_from: tuple[object, ...]  # all that the template takes from the game and the user


@dataclass(frozen=True)
class Entrant:
    """A player in the list of those who have entered."""

    template: ClassVar[str] = "entrant"
    player: Player
    tag: str


@dataclass(frozen=True)
class Standing:
    template: ClassVar[str] = "standing"
    player: Player
    tag: str
    is_out: bool
    place: int
    is_awarded: bool
    is_last_finalist: bool
    points: float
    opponents: float
    firsts: int


class HeatSeat(NamedTuple):
    name: str
    place: int
    points: float | None
    is_awaited: bool
    forfeited: bool
    no_show: bool
    through: bool


class HeatCorrection(NamedTuple):
    by: str
    reason: str
    before: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class HeatCard:
    template: ClassVar[str] = "heat"
    pk: int
    tournament_id: str
    table_id: str | None
    key: str | None
    number: int
    scored: bool
    has_places: bool
    is_held: bool
    is_voided: bool
    may_correct: bool
    seats: tuple[HeatSeat, ...]
    corrections: tuple[HeatCorrection, ...]


Item = Entrant | Standing | HeatCard


def render_item(item: Item) -> str:
    return _rendered(item, get_language())


@lru_cache(_ITEMS_KEPT)
def _rendered(item: Item, language: str) -> str:
    return render_to_string(f"tournaments/items/{item.template}.html", {"item": item})


def player_at(overview: Overview, rank: int, *, on_wall: bool) -> Player:
    entry = overview.board.entries[overview.board.lines[rank].player]
    user, name = entry.user, overview.name_of(entry.pk, on_wall=on_wall)
    game = overview.tournament.rules
    shown: tuple[object, ...] = (game.key,)
    if user:
        shown += look_of(user), user.username, user.is_guest, user.is_deleted, user.is_bot
    is_masked = on_wall and entry.is_off_the_wall
    return Player(entry.pk, name, is_masked, game, user, shown)


def entrant_at(overview: Overview, rank: int, *, on_wall: bool) -> Entrant:
    tournament, player = overview.tournament, player_at(overview, rank, on_wall=on_wall)
    entry = overview.board.entries[player.entry]
    had_to_check_in = tournament.check_in_open or tournament.cause == Cause.TOO_FEW
    is_tagged = entry.state == State.ENTERED and had_to_check_in
    return Entrant(player, entry.get_state_display() if is_tagged else "")


def standing_at(overview: Overview, rank: int, *, on_wall: bool) -> Standing:
    line = overview.board.lines[rank]
    entry = overview.board.entries[line.player]
    return Standing(
        player=player_at(overview, rank, on_wall=on_wall),
        tag="" if entry.state == State.READY else entry.get_state_display(),
        is_out=overview.tournament.is_knockout and entry.pk in overview.out,
        place=rank + 1,
        is_awarded=bool(entry.place),
        is_last_finalist=rank + 1 == overview.context["finalists"],
        points=float(line.points),
        opponents=float(line.opponents),
        firsts=line.firsts,
    )


def heat_card(
    overview: Overview, heat: Heat, going_on: set[int], *, on_wall: bool, may_correct: bool
) -> HeatCard:
    names = [overview.name_of(player, on_wall=on_wall) for player in heat.lineup]
    shows_points = heat.scored and not overview.tournament.is_knockout
    seats = (
        HeatSeat(
            name=names[seat],
            place=heat.places[seat] if heat.places else 0,
            points=float(heat.outcome.points(seat)) if shows_points else None,
            is_awaited=player in overview.awaited and not heat.scored,
            forfeited=seat in heat.forfeited,
            no_show=seat in heat.forfeited and seat in heat.no_shows,
            through=player in going_on,
        )
        for seat, player in enumerate(heat.lineup)
    )
    corrections = (
        HeatCorrection(
            translated_name(one.by.name),
            one.reason,
            tuple(sorted(zip(one.before or [], names, strict=False))),
        )
        for one in overview.corrections.get(heat.pk, [])
    )
    return HeatCard(
        pk=heat.pk,
        tournament_id=heat.tournament_id,
        table_id=heat.table_id,
        key=heat.key,
        number=heat.number,
        scored=heat.scored,
        has_places=bool(heat.places),
        is_held=heat.pk in overview.held,
        is_voided=heat.pk in overview.board.voided,
        may_correct=may_correct,
        seats=tuple(sorted(seats, key=lambda seat: seat.place)),
        corrections=tuple(corrections),
    )
