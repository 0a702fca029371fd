"""What a client may send to the chat."""

from typing import Annotated

from msgspec import Meta, Struct


class Say(Struct, frozen=True, tag="say"):
    id: Annotated[str, Meta(max_length=64)]
    text: str = ""
    phrase: str = ""


class BlockAuthor(Struct, frozen=True, tag="block"):
    line: str
