"""A table's clock. It is stored with every move, so any process can go on from it."""

from collections.abc import Iterable, Set

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games.engine import Match
from games.engine.game import Json
from games.tables.models import Maker

TIMEOUTS_BEFORE_BOT = 2

# When a holiday starts and ends, in Unix seconds.
Span = tuple[float, float]


def time_after(moment: float, seconds: float, holidays: Iterable[Span]) -> float:
    """When so many seconds have passed since the moment, not counting the holidays."""
    for start, end in sorted(holidays):
        if start >= moment + seconds:
            break
        if end > moment:
            seconds, moment = seconds - max(0, start - moment), end
    return moment + seconds


class Timing(Struct, frozen=True, gc=False, omit_defaults=True):
    """When the table's waits began, and which seats bots hold. Times are Unix seconds.

    The names are keys of the stored JSON, and must not change.
    """

    wait: str = "deal"  # the kind and key of the engine's Wait
    wait_key: str = ""
    since: float = 0  # when the wait began
    awaited: tuple[int, ...] = ()  # the seats that it is for
    moved_at: float = 0
    person_at: float = 0  # when a person last did something
    target_at: float = 0
    target_by: int | None = None
    no_throw_at: float | None = None  # when the table's only person let this target go
    unthrown: int = -1  # at a preset table, the latest seq at which no bot had a throw
    timeouts: dict[int, int] = {}  # in a row, by seat
    timed_out: frozenset[int] = frozenset()  # in this wait, which counts once
    stand_ins: frozenset[int] = frozenset()  # people's seats that a bot holds
    resigned: frozenset[int] = frozenset()  # those of them that it holds for good
    # The order in which they left, from 1. Those who left together share a number.
    departures: dict[int, int] = {}
    tapped: frozenset[int] = frozenset()  # the seats that have read the score sheet
    loading: frozenset[int] = frozenset()  # the users whose pages are yet to send a seal value
    # A match that a moderator has ended is not finalized before this, so that it can be reopened.
    held_until: float = 0
    # In this wait, the seats that need not be told of their turn, and those that have nudged.
    alerted: frozenset[int] = frozenset()
    nudged: frozenset[int] = frozenset()
    reminded: bool = False
    spared_until: float = 0  # after an outage, a clock over days does not run out before this

    @classmethod
    def read(cls, stored: Json) -> "Timing":
        return msgspec.convert(stored, cls, str_keys=True)

    def write(self) -> Json:
        written: Json = msgspec.to_builtins(self, str_keys=True)
        return written

    def after_move(self, before: Match, after: Match, maker: Maker, now: float) -> "Timing":
        assert after.move is not None
        seat, wait, game = after.move.seat, after.wait(), after.game
        timing = replace(self, moved_at=now, awaited=wait.seats)
        if seat is not None and maker == Maker.PERSON:
            timing = timing.with_owner_back(seat, now)
        elif seat is not None and maker == Maker.CLOCK:
            timing = timing.with_timeout(seat)
        if game.target(after.position) != game.target(before.position):
            timing = replace(timing, target_at=now, target_by=seat, no_throw_at=None)
        if wait.key != self.wait_key:
            timing = replace(
                timing,
                wait=wait.kind,
                wait_key=wait.key,
                since=now,
                timed_out=frozenset(),
                tapped=frozenset(),
                loading=frozenset(),
                alerted=frozenset(),
                nudged=frozenset(),
                reminded=False,
                spared_until=0,
            )
        elif seat is not None and maker == Maker.PERSON and seat in wait.seats:
            timing = replace(timing, alerted=timing.alerted | {seat})
        return timing

    def waits_for(self, seat: int) -> bool:
        """Whether this seat's own person is to move."""
        return seat in self.awaited and seat not in self.stand_ins

    def deadline(self, seconds: float, holidays: Iterable[Span] = ()) -> float:
        """When a clock of this length runs out. It stands still in the holidays."""
        return max(self.clock_reaches(seconds, holidays), self.spared_until)

    def clock_reaches(self, seconds: float, holidays: Iterable[Span]) -> float:
        """When this wait has lasted so long, not counting the holidays."""
        return time_after(self.since, seconds, holidays)

    def with_owner_back(self, seat: int, now: float) -> "Timing":
        timeouts = {other: count for other, count in self.timeouts.items() if other != seat}
        stand_ins = (self.stand_ins - {seat}) | self.resigned
        departures = {one: order for one, order in self.departures.items() if one in stand_ins}
        return replace(
            self, person_at=now, timeouts=timeouts, stand_ins=stand_ins, departures=departures
        )

    def with_stand_ins(self, seats: Set[int], order: int | None = None) -> "Timing":
        """The timing after these seats have left together: last, unless `order` says when.

        A seat that a bot already holds keeps its place in the order.
        """
        order = order or 1 + max(self.departures.values(), default=0)
        departures = self.departures | dict.fromkeys(seats - self.stand_ins, order)
        return replace(self, stand_ins=self.stand_ins.union(seats), departures=departures)

    def with_owner_away(self, seat: int, now: float) -> "Timing":
        return replace(self.with_stand_ins({seat}), person_at=now)

    def with_resigned(self, seat: int, now: float) -> "Timing":
        return replace(self.with_owner_away(seat, now), resigned=self.resigned | {seat})

    def with_loading(self, user_id: int) -> "Timing":
        return replace(self, loading=self.loading | {user_id})

    def with_loaded(self, user_id: int) -> "Timing":
        return replace(self, loading=self.loading - {user_id})

    def restarted(self, now: float) -> "Timing":
        """The timing with the full time again, for the clock and for the target."""
        return replace(
            self,
            since=now,
            moved_at=now,
            person_at=now,
            target_at=now,
            no_throw_at=None,
            reminded=False,
        )

    def with_turn_untold(self, but: int | None = None) -> "Timing":
        """The timing in which whoever is to move is told so again, unless it is this seat."""
        return replace(self, alerted=frozenset(() if but is None else [but]))

    def with_timeout(self, seat: int) -> "Timing":
        if seat in self.timed_out:
            return self
        timeouts = {**self.timeouts, seat: self.timeouts.get(seat, 0) + 1}
        timing = replace(self, timeouts=timeouts, timed_out=self.timed_out | {seat})
        lost = {one for one in timing.timed_out if timeouts.get(one, 0) >= TIMEOUTS_BEFORE_BOT}
        if seat not in lost:
            return timing
        # Seats that one clock has run out on leave together, though they are moved one by one.
        together = max(self.departures.get(one, 0) for one in lost)
        return timing.with_stand_ins({seat}, together)
