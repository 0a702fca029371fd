"""The seal: how a table's secret and its seats' values fix every shuffle, and the check of that.

docs/seal.md gives the method. Stored matches are rebuilt with it, so it must never change.
"""

import hashlib
import hmac
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from games.engine.game import Json, Setup
from games.engine.shuffles import SecretDealer

METHOD = "ravspel-1"
VALUE_PATTERN = r"\A[0-9a-f]{1,64}\Z"

Values = Sequence[str | None]
_Hex256 = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class BrokenSeal(Exception):
    """A record's shuffles are not those that its seal promises. The message says how."""


class _Written(Struct, frozen=True):
    hash: _Hex256
    secret: _Hex256
    values: list[Annotated[str, Meta(pattern=VALUE_PATTERN)] | None]


def hash_of(secret: str) -> str:
    """What may be shown of a secret while it is one."""
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def sealed_dealer(secret: str, values: Values) -> SecretDealer:
    mixed = ",".join(value or "" for value in values).encode()
    return SecretDealer(hmac.digest(bytes.fromhex(secret), mixed, hashlib.sha256))


def write_seal(secret: str, values: Values) -> Json:
    """The seal as a finished record reveals it."""
    return {"method": METHOD, "hash": hash_of(secret), "secret": secret, "values": list(values)}


def is_sealed(record: Json) -> bool:
    """A `seal` of some other program's making is just another key."""
    return isinstance(seal := record.get("seal"), dict) and seal.get("method") == METHOD


def open_seal(written: object, setup: Setup) -> SecretDealer:
    """The dealer that a record's seal reveals. Raises BrokenSeal unless its start holds."""
    try:
        seal = msgspec.convert(written, _Written)
    except (msgspec.ValidationError, UnicodeError):
        raise BrokenSeal("its hash, secret or values are missing or not hexadecimal") from None
    if hash_of(seal.secret) != seal.hash:
        raise BrokenSeal("the secret is not the one that was hashed")
    if len(seal.values) != setup.seats:
        raise BrokenSeal(f"it has {len(seal.values)} values for {setup.seats} seats")
    dealer = sealed_dealer(seal.secret, seal.values)
    if (first := dealer.first_seat(setup.seats)) != setup.first_seat:
        raise BrokenSeal(f"first_seat is {setup.first_seat}, and should be {first}")
    return dealer


def check_shuffle(dealer: SecretDealer, number: int, order: Sequence[Any]) -> None:
    if {type(card) for card in order} not in ({int}, {str}):
        raise BrokenSeal(f"shuffles[{number}] is no list of cards")
    for place, (card, due) in enumerate(zip(order, dealer.shuffle(number, order), strict=True)):
        if card != due:
            raise BrokenSeal(f"shuffles[{number}][{place}] is not the card that belongs there")
