"""What a client may send, and the reading of it."""

from typing import Annotated, Any

import msgspec
from django.conf import settings
from django.utils.translation import gettext_noop
from msgspec import Meta, Struct

from common.refusals import Refusal
from games.tables.chat.messages import BlockAuthor, Say

Seq = Annotated[int, Meta(ge=0)]


class MoveRequest(Struct, frozen=True, tag="move"):
    id: Annotated[str, Meta(max_length=64)]
    seq: Seq
    move: Any


class Pong(Struct, frozen=True, tag="pong"):
    n: Any = None


class Continue(Struct, frozen=True, tag="continue"):
    seq: Seq


class Probe(Struct, frozen=True, tag="probe"):
    pass


Message = MoveRequest | Pong | Continue | Probe | Say | BlockAuthor
_decoder: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)
_UNREADABLE = (msgspec.DecodeError, RecursionError)


class BadMessage(Refusal):
    """A message that makes no sense. `detail` is the parser's word on it, in English."""

    def __init__(self, code: str, message: str, data: bytes, detail: str) -> None:
        super().__init__(code, message)
        self.id = _id_in(data)
        self.detail = detail[:200]


def read_message(data: bytes) -> Message:
    if len(data) > settings.MAX_MESSAGE_BYTES:
        detail = f"{len(data)} > {settings.MAX_MESSAGE_BYTES} bytes"
        raise BadMessage("too_large", gettext_noop("The message is too long."), data, detail)
    try:
        return _decoder.decode(data)
    except (*_UNREADABLE, UnicodeError) as error:
        message = gettext_noop("The message makes no sense.")
        raise BadMessage("bad_message", message, data, str(error)) from None


class _WithId(Struct):
    id: str


def _id_in(data: bytes) -> str | None:
    try:
        found = msgspec.json.decode(data, type=_WithId).id
    except (*_UNREADABLE, UnicodeError):
        return None
    return found if len(found) <= settings.MAX_MESSAGE_BYTES else None
