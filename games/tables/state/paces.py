"""How long everything takes at each pace, in seconds."""

from functools import cache

from django.conf import settings
from msgspec import Struct, structs

HOUR = 3600
DAY = 24 * HOUR
DAYS = "days"
TURN_HOURS = (12, 24, 72)
USUAL_TURN_HOURS = 24


class Pace(Struct, frozen=True):
    turn: float | None  # None: no clock
    step: float | None  # `ready`, a power or a gift
    lie: float  # the least time that a target lies
    sheet: float  # the time for the score sheet; the least, if it waits for taps
    bot_thinks: tuple[float, float]
    bot_throws: tuple[float, float]  # after the target was laid
    waits_for_taps: bool = False
    grace: float = 2  # from the deadline shown until the clock moves
    throw_hold: float = 0.15  # less the thrower's round trip
    layer_hold: float = 0.3  # more for the seat that laid the target
    after_no_throw: float = 0.15  # how long a target then lies, so that the bots' throws come first
    seal_wait: float = 3  # the most that the first deal waits for the seats' values
    page_wait: float = 20  # the same, while a player's page is loading
    expiry: float = 600  # with a clock, until a table that everyone has left is ended
    alert_wait: float = 30  # with no running clock, until whoever has not seen their turn is told
    over_days: bool = False
    after_outage: float = HOUR  # over days, the least that is left of a turn once the site is back

    @property
    def has_clock(self) -> bool:
        return self.turn is not None

    @property
    def has_running_clock(self) -> bool:
        """Whether the clock is so short that the players must stay at the table."""
        return self.has_clock and not self.over_days


PACES = {
    "relaxed": Pace(None, None, 4, 1, (0.9, 1.6), (4, 4), waits_for_taps=True),
    "brisk": Pace(None, None, 1.5, 1, (0.4, 0.7), (1.1, 1.7), waits_for_taps=True),
    "normal": Pace(40, 20, 1.5, 12, (0.9, 1.7), (1.1, 2.2)),
    "blitz": Pace(12, 8, 1.5, 6, (0.6, 1.2), (0.9, 1.6)),
    "instant": Pace(
        None, None, 0, 0, (0, 0), (0, 0), throw_hold=0, layer_hold=0, seal_wait=0, page_wait=0
    ),
    DAYS: Pace(DAY, DAY, 0, 8, (0.6, 1.2), (0, 0), throw_hold=0, layer_hold=0, over_days=True),
}
LIVE_PACES = [name for name in PACES if name != DAYS]
CLOCKED = [name for name, pace in PACES.items() if pace.has_running_clock]
FOR_PEOPLE = [name for name in LIVE_PACES if name != "instant"]
# How long a table with no running clock waits for somebody to come back.
UNCLOCKED_EXPIRY = 7 * DAY
# The same for a table over days that is open or paused, not counting its players' holidays.
DAYS_EXPIRY = 30 * DAY


def pace_named(name: str, turn_hours: int | None = None) -> Pace:
    return _scaled(name, turn_hours, settings.TIME_SCALE)


@cache
def _scaled(name: str, turn_hours: int | None, scale: float) -> Pace:
    def scaled(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(scaled, value))
        is_duration = isinstance(value, int | float) and not isinstance(value, bool)
        return value * scale if is_duration else value  # type: ignore[operator]

    pace = PACES[name]
    if turn_hours:
        pace = structs.replace(pace, turn=turn_hours * HOUR, step=turn_hours * HOUR)
    return structs.replace(pace, **{k: scaled(v) for k, v in structs.asdict(pace).items()})
