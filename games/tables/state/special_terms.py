"""The terms that another app can give a table that it opens. The defaults are an ordinary one's."""

from msgspec import Struct


class TimeLimits(Struct, frozen=True):
    """How long a table waits for a person, in seconds, at any pace."""

    arrival: float  # for one who has never come, and for a tap on the score sheet
    idle: float  # for one who has come and makes no move, with no clock, or whose page is loading
    capped_pace: str  # the pace of the last deal, once the table's `cap_at` has passed


class SpecialTerms(Struct, frozen=True):
    time_limits: TimeLimits | None = None
    hints: bool = True
    # Whether a match is called off when someone resigns against people who never came, and a
    # rated one when someone who never came loses their seat.
    no_show_calls_off: bool = True
    # Whether a match that every seat forfeits is called off. If not, it is ranked.
    total_forfeit_calls_off: bool = False
    # The code and message that refuse pausing, ending, removing a player and moving a seat.
    hosting_refusal: tuple[str, str] | None = None


class Circle(Struct, frozen=True):
    """Those whom a table is kept for, as one user meets them. Others see it only from a seat."""

    includes_user: bool
    # For those whom it includes, if it has a page.
    name: str = ""
    url: str = ""
