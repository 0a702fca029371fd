"""What is worth counting in a game, for profiles and statistics."""

from msgspec import Struct

# Something that happened once: the seat that it is counted for, and its key.
Tick = tuple[int, str]


class Figure(Struct, frozen=True):
    """A count to show, as a share of another if `out_of` names one. The label is in English."""

    key: str
    label: str
    out_of: str | None = None
