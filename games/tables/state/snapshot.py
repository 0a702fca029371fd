"""A table as it stood at one moment, less its moves: a plain value that any thread can hold."""

from msgspec import Struct

from games.engine.game import Json
from games.engine.options import Options
from games.ratings.elo import Standing
from games.tables.models import Status
from games.tables.state.paces import Pace, pace_named
from games.tables.state.seat_changes import SeatChange
from games.tables.state.special_terms import SpecialTerms
from games.tables.state.timing import Span, Timing

STAND_IN_LEVEL = "medium"


class SeatSnapshot(Struct, frozen=True, gc=False):
    seat: int
    name: str
    user_id: int | None
    removed_user_id: int | None
    bot: str | None
    face: str
    colour: str
    present: bool
    on_page: bool
    seen_at: float  # when the person last came or went
    arrived: bool
    bot_account: bool
    by_token: bool
    seal_value: str | None
    standing: Standing | None  # at a rated table
    holidays: tuple[Span, ...] = ()  # at a table over days

    def holiday_until(self, now: float) -> float | None:
        return max((end for start, end in self.holidays if start <= now < end), default=None)


class TableSnapshot(Struct, frozen=True, gc=False):
    id: str
    game: str
    rules_version: int
    options: Options
    size: int
    pace_name: str
    turn_hours: int | None
    private: bool
    rated: bool
    min_rating: int | None
    max_rating: int | None
    tournament: str
    preset: bool
    terms: SpecialTerms
    cap_at: float | None
    last_deal: bool
    allow_bot_accounts: bool
    seal_hash: str
    host_id: int | None
    seats: tuple[SeatSnapshot, ...]
    spectators: int
    status: str
    started: bool
    paused: bool
    result: Json | None
    rematch: Json | None
    seat_changes: tuple[SeatChange, ...]
    timing: Timing
    epoch: int
    revision: int

    @property
    def pace(self) -> Pace:
        return pace_named(self.pace_name, self.turn_hours)

    @property
    def in_play(self) -> bool:
        return self.status == Status.PLAYING and not self.paused

    @property
    def people(self) -> list[SeatSnapshot]:
        return [one for one in self.seats if one.user_id is not None]

    @property
    def has_one_person(self) -> bool:
        return len(self.people) == 1

    @property
    def gives_hints(self) -> bool:
        is_contest = self.rated or self.preset
        return self.started and self.terms.hints and not is_contest and self.has_one_person

    @property
    def host_seat(self) -> int | None:
        return self.seat_of(self.host_id)

    @property
    def seal_values(self) -> list[str | None]:
        values = {one.seat: one.seal_value for one in self.seats}
        return [values.get(seat) for seat in range(self.size)]

    def seat_of(self, user_id: int | None) -> int | None:
        """The user's seat, or None. One who has resigned has none until the match ends."""
        seat = next((one.seat for one in self.people if one.user_id == user_id), None)
        return None if self.status == Status.PLAYING and seat in self.timing.resigned else seat

    def seat_lost_by(self, user_id: int | None) -> int | None:
        """The seat that the user has been removed from or has resigned, if there is one."""
        lost = (one.seat for one in self.seats if user_id in (one.user_id, one.removed_user_id))
        return next(lost, None) if user_id and self.seat_of(user_id) is None else None

    def bot_at(self, seat: int) -> str | None:
        """The level of the bot that plays a seat of a started table now, if one does."""
        return self.seats[seat].bot or (STAND_IN_LEVEL if seat in self.timing.stand_ins else None)

    @property
    def clock_seconds(self) -> float | None:
        """The full length of the clock that is running, if one is."""
        clocks = {"turn": self.pace.turn, "step": self.pace.step}
        return clocks.get(self.timing.wait) if self.in_play else None

    @property
    def deadline(self) -> float | None:
        seconds = self.clock_seconds
        return None if seconds is None else self.timing.deadline(seconds, self.holidays)

    @property
    def holidays(self) -> list[Span]:
        """The holidays of those whom the clock runs for."""
        awaited = self.timing.awaited if self.turn_hours else ()
        return [span for seat in awaited for span in self.seats[seat].holidays]

    @property
    def alerts_turns(self) -> bool:
        """Whether people may be elsewhere when their turn comes, and so are told of it."""
        nobody_waits = self.pace_name == "instant" or self.preset
        return not (self.pace.has_running_clock or self.terms.time_limits or nobody_waits)
