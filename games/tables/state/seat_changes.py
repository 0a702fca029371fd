"""Something other than a move that has happened to a seat, which everyone at the table is told."""

from enum import StrEnum

from msgspec import Struct

SEAT_CHANGES_KEPT = 30


class SeatChangeKind(StrEnum):
    REMOVED = "removed"  # by the host
    RESIGNED = "resigned"
    TOOK_OVER = "took_over"  # as host, from the seat `by`
    NEW_HOST = "new_host"
    LOGGED_OUT = "logged_out"
    MOVED = "moved"  # to another device
    UNSEATED = "unseated"  # by a moderator
    RESEATED = "reseated"


class SeatChange(Struct, frozen=True, gc=False):
    """The names are keys of the stored JSON, and must not change."""

    number: int  # from 1, at each table
    seq: int  # how many moves had been made
    kind: str
    seat: int
    by: int | None = None
