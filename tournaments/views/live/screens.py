"""Which of a tournament's pages a viewer has open, and at which page of each long list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from math import ceil
from typing import TypeVar
from urllib.parse import urlencode

PLAYERS_A_PAGE = 30
TABLES_A_PAGE = 12

_LIST_NAME = re.compile("players|round[0-9]{1,2}")
_PAGE_NUMBER = re.compile("[0-9]{1,4}")

Item = TypeVar("Item")


class Kind(StrEnum):
    EVENT = auto()
    PROJECTOR = auto()
    DESK = auto()


@dataclass(frozen=True)
class Page:
    """One page of a list. `own` is the page that has the viewer, if that is another one."""

    list_name: str
    size: int
    number: int
    count: int
    own: int | None

    @property
    def start(self) -> int:
        return (self.number - 1) * self.size

    def of(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self.start : self.start + self.size]

    @property
    def links(self) -> list[int | None]:
        """The numbers to offer: the first, the last and those beside this one. None is a gap."""
        near = {1, self.number - 1, self.number, self.number + 1, self.count}
        links: list[int | None] = []
        for number in sorted(one for one in near if 1 <= one <= self.count):
            links += [number] if number == 1 or number - 1 in near else [None, number]
        return links


@dataclass(frozen=True)
class Screen:
    kind: Kind
    asked: Mapping[str, int]  # page numbers, by the list's name

    @classmethod
    def read(cls, kind: Kind, query: Mapping[str, object]) -> "Screen":
        """The screen that a query asks for, such as `players=2&round1=3`."""
        texts = {name: str(query[name]) for name in query if _LIST_NAME.fullmatch(name)}
        return cls(
            kind, {k: int(text) for k, text in texts.items() if _PAGE_NUMBER.fullmatch(text)}
        )

    @property
    def query(self) -> str:
        return urlencode(self.asked)

    def page(self, list_name: str, length: int, size: int, own_index: int | None = None) -> Page:
        """The page of a list that was asked for, or else the one with the viewer, or the first."""
        count = max(1, ceil(length / size))
        own = None if own_index is None else own_index // size + 1
        number = min(self.asked.get(list_name) or own or 1, count)
        return Page(list_name, size, number, count, None if own == number else own)
