"""What a move did, as everyone at the table saw it. Boards animate these; bots follow them."""

from typing import Literal

from msgspec import Struct, field

Card = int | str


class Place(Struct, frozen=True, gc=False, omit_defaults=True):
    """Somewhere a card can lie."""

    at: Literal["stock", "discard", "drawn", "slot", "hand", "table"]
    seat: int | None = None
    slot: int | None = None


class Event(Struct, frozen=True, gc=False, omit_defaults=True):
    """One step of a move. A card has travelled if it has both a source and a destination."""

    kind: str
    seat: int | None = None
    source: Place | None = field(default=None, name="from")
    destination: Place | None = field(default=None, name="to")
    card: Card | None = None  # only one that every seat may know for good

    def disturbs(self, place: Place) -> bool:
        """Whether another card, or none, lies at the place afterwards."""
        return self.destination is not None and place in (self.source, self.destination)


STOCK = Place("stock")
DISCARD = Place("discard")
