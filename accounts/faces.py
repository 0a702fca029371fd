"""The face and the colour that a person or a house bot is shown with."""

import math
import zlib
from typing import NamedTuple, Protocol

from accounts.models import Bar, Colour, Face, User
from accounts.names import BOT_NAMES, FORMER_BOT_NAMES
from accounts.sanctions import is_barred, require_unbarred
from common.rate_limits import check_rate_limit


class Look(NamedTuple):
    face: str
    colour: str


class Seated(Protocol):
    """A seat at a table, or its result in a finished match."""

    @property
    def owner(self) -> User | None: ...

    @property
    def bot_name(self) -> str: ...


NEUTRAL = Look("neutral", "grey")

_FACES, _COLOURS = tuple(Face.values), tuple(Colour.values)
# After this many ids, the faces and the colours would meet in the same pairs again.
_PERIOD = math.lcm(len(_FACES), len(_COLOURS))

# In the order of `BOT_NAMES`.
_TIN_ANIMALS = (
    Look("tin-fox", "teal"),
    Look("tin-cat", "yellow"),
    Look("tin-elephant", "purple"),
    Look("tin-chick", "blue"),
    Look("tin-dog", "green"),
    Look("tin-sheep", "pink"),
    Look("tin-zebra", "red"),
    Look("tin-mouse", "orange"),
)
# A table takes the bots from the first on. So other names get the last looks, which are most
# often free.
_BOT_LOOKS = dict(zip(BOT_NAMES, _TIN_ANIMALS, strict=True)) | dict(
    zip(FORMER_BOT_NAMES, reversed(_TIN_ANIMALS), strict=False)
)
_SPARE_LOOKS = _TIN_ANIMALS[-4:]


def look_of(user: User) -> Look:
    """What the user has picked, or else a look that follows from the id."""
    if user.is_deleted:
        return NEUTRAL
    return Look(
        user.face or _FACES[user.pk % len(_FACES)],
        user.colour or _COLOURS[(user.pk + user.pk // _PERIOD) % len(_COLOURS)],
    )


def look_of_bot(name: str) -> Look:
    """A house bot's look. Any text is a name, and always gets the same tin animal."""
    return _BOT_LOOKS.get(name) or _SPARE_LOOKS[zlib.crc32(name.encode()) % len(_SPARE_LOOKS)]


def look_of_seat(seat: Seated) -> Look:
    return look_of(seat.owner) if seat.owner else look_of_bot(seat.bot_name)


def pick_look(user: User, face: str, colour: str) -> None:
    """Give a user one of `Face` and one of `Colour`. One who is shut out is refused."""
    require_unbarred(user.pk)
    if (user.face, user.colour) != (face, colour):
        check_rate_limit("faces", user.pk)
        _store_look(user, face, colour)


def hand_over_look(guest: User, account: User) -> None:
    """Give an account what a guest has picked, unless it has picked too or is shut out."""
    if guest.face and not account.face and not is_barred(account.pk, Bar.SITE):
        _store_look(account, guest.face, guest.colour)


def _store_look(user: User, face: str, colour: str) -> None:
    user.face, user.colour = face, colour
    user.save(update_fields=["face", "colour"])
