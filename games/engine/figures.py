"""What is worth counting in a game, for profiles and statistics."""

from msgspec import Struct

# Something that happened once: the seat that it is counted for (None for all), and its key.
Tick = tuple[int | None, str]


class Figure(Struct, frozen=True):
    """A count to show, as a share of another if `out_of` names one. The label is in English."""

    key: str
    label: str
    out_of: str | None = None
    # Counted under `key/rank`, and drawn as a chart of the whole site's matches.
    by_rank: bool = False
