"""A table as it stood at one moment, less its moves: a plain value that any thread can hold."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from games.engine.game import Json
from games.engine.options import Options
from games.engine.seal import hash_of
from games.ratings.lookup import Standing, ratings_of
from games.tables.models import Presence, Seat, Status, Table
from games.tables.paces import Pace, pace_named
from games.tables.timing import Timing

STAND_IN_LEVEL = "medium"


class Sitter(Struct, frozen=True, gc=False):
    seat: int
    name: str
    user_id: int | None
    bot: str | None
    present: bool
    on_page: bool
    seen_at: float  # when the person last came or went
    arrived: bool
    bot_account: bool
    by_token: bool
    seal_value: str | None
    standing: Standing | None  # at a rated table


class Snapshot(Struct, frozen=True, gc=False):
    id: str
    game: str
    rules_version: int
    options: Options
    size: int
    pace_name: str
    private: bool
    rated: bool
    min_rating: int | None
    max_rating: int | None
    tournament: str
    cap_at: float | None
    last_deal: bool
    allow_bot_accounts: bool
    seal_hash: str
    host_id: int | None
    sitters: tuple[Sitter, ...]
    spectators: int
    status: str
    started: bool
    paused: bool
    result: Json | None
    rematch: Json | None
    timing: Timing
    epoch: int
    revision: int

    @property
    def pace(self) -> Pace:
        return pace_named(self.pace_name)

    @property
    def in_play(self) -> bool:
        return self.status == Status.PLAYING and not self.paused

    @property
    def people(self) -> list[Sitter]:
        return [sitter for sitter in self.sitters if sitter.user_id is not None]

    @property
    def gives_hints(self) -> bool:
        return not (self.rated or self.tournament) and len(self.people) == 1

    @property
    def seal_values(self) -> list[str | None]:
        values = {sitter.seat: sitter.seal_value for sitter in self.sitters}
        return [values.get(seat) for seat in range(self.size)]

    def seat_of(self, user_id: int | None) -> int | None:
        """Whoever has resigned is a spectator until the match is over, and may then rematch."""
        seat = next((sitter.seat for sitter in self.people if sitter.user_id == user_id), None)
        return None if self.status == Status.PLAYING and seat in self.timing.resigned else seat

    def bot_at(self, seat: int) -> str | None:
        """The level of the bot that plays a seat of a started table now, if one does."""
        return self.sitters[seat].bot or (STAND_IN_LEVEL if seat in self.timing.stand_ins else None)

    def deadline(self) -> float | None:
        return self.timing.deadline(self.pace) if self.in_play else None

    def clock_seconds(self) -> float | None:
        return self.timing.clock_seconds(self.pace) if self.in_play else None


def take_snapshot(table: Table) -> Snapshot:
    """Read the rest after the table's row: what is newer than the row fails on its epoch."""
    presences = list(Presence.objects.filter(table=table))
    present = {user for presence in presences for user in presence.users}
    on_pages = {user for presence in presences for user in presence.on_pages}
    seats = list(table.seats.select_related("user"))
    people = [seat.user_id for seat in seats if seat.user_id]
    standings = ratings_of(table.game, people) if table.rated else {}
    sitters = tuple(
        Sitter(
            seat.number,
            name,
            seat.user_id,
            seat.bot or None,
            present=seat.user_id is None or seat.user_id in present,
            on_page=seat.user_id in on_pages,
            seen_at=seat.seen_at.timestamp(),
            arrived=seat.arrived,
            bot_account=seat.user is not None and seat.user.is_bot,
            by_token=seat.by_token,
            seal_value=seat.seal_value or None,
            standing=standings.get(seat.user_id or 0),
        )
        for seat, name in zip(seats, names_of(seats), strict=True)
    )
    watching = present - {seat.user_id for seat in seats}
    return Snapshot(
        id=table.id,
        game=table.game,
        rules_version=table.rules_version,
        options=table.options,
        size=table.size,
        pace_name=table.pace,
        private=table.private,
        rated=table.rated,
        min_rating=table.min_rating,
        max_rating=table.max_rating,
        tournament=table.tournament,
        cap_at=table.cap_at.timestamp() if table.cap_at else None,
        last_deal=table.last_deal,
        allow_bot_accounts=table.allow_bot_accounts,
        seal_hash=hash_of(table.secret),
        host_id=table.host_id,
        sitters=sitters,
        spectators=len(watching) + sum(presence.strangers for presence in presences),
        status=table.status,
        started=table.started_at is not None,
        paused=table.paused,
        result=table.result,
        rematch=_rematch(table),
        timing=Timing.read(table.timing),
        epoch=table.epoch,
        revision=table.revision,
    )


def names_of(seats: Iterable[Seat]) -> list[str]:
    return told_apart(seat.user.name if seat.user else seat.bot_name for seat in seats)


def told_apart(typed: Iterable[str]) -> list[str]:
    """Guests may type the same name, so a second Åsa is Åsa (2)."""
    seen: Counter[str] = Counter()
    names = []
    for name in typed:
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _rematch(table: Table) -> Json | None:
    if table.rematch_id is None:
        return None
    people = Seat.objects.filter(table_id=table.rematch_id, bot="").select_related("user")
    return {"id": table.rematch_id, "names": names_of(people)}
