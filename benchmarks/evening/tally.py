"""What the browsers of one evening have seen."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field


@dataclass
class Tally:
    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    failures: Counter[str] = field(default_factory=Counter)
    timeouts: set[tuple[str, int]] = field(default_factory=set)  # a table and a seq
    stand_ins: set[tuple[str, int]] = field(default_factory=set)  # a table and a seat
    # When each player of the current round got the first state of their table.
    seated_at: list[float] = field(default_factory=list)
    dealt_at: list[float] = field(default_factory=list)  # and the first with cards
    counts: Counter[str] = field(default_factory=Counter)
