"""Points, tie-breaks and the order of the players."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from hashlib import sha256

from msgspec import Struct

BYE_POINTS = Fraction(1, 2)  # what a table gives on average


class Outcome(Struct, frozen=True):
    """One table of one round. A player alone has a bye."""

    round: int
    lineup: Sequence[int | None]  # by seat; None is a house bot
    places: Sequence[int] | None = None  # None while in play, and if called off
    forfeited: Sequence[int] = ()
    is_final: bool = False
    scores_forfeits: bool = False

    @property
    def players(self) -> list[int]:
        return [player for player in self.lineup if player is not None]

    @property
    def is_bye(self) -> bool:
        return len(self.lineup) == 1

    def counts_for(self, seat: int) -> bool:
        """Whether the table gives this seat points and opponents' points. A forfeit gives none."""
        return self.scores_forfeits or seat not in self.forfeited

    def points(self, seat: int) -> Fraction:
        if self.is_bye:
            return BYE_POINTS
        return (
            table_points(self.places, seat)
            if self.places and self.counts_for(seat)
            else Fraction(0)
        )


class Line(Struct, frozen=True):
    player: int
    points: Fraction
    opponents: Fraction
    firsts: int
    tables: int
    lot: int


def table_points(places: Sequence[int], seat: int) -> Fraction:
    beaten = sum(place > places[seat] for place in places)
    tied = places.count(places[seat]) - 1
    return Fraction(2 * beaten + tied, 2 * (len(places) - 1))


def lot_of(seed: str, player: int) -> int:
    return int.from_bytes(sha256(f"{seed} {player}".encode()).digest()[:6])


def standings(
    players: Iterable[int],
    outcomes: Sequence[Outcome],
    seed: str,
    *,
    knockout: bool = False,
    removed: Collection[int] = (),
) -> list[Line]:
    """Order the players, best first. A final decides among its own, as a knockout's rounds do."""
    points: dict[int, Fraction] = defaultdict(Fraction)
    firsts: Counter[int] = Counter()
    tables: Counter[int] = Counter()
    reached: dict[int, int] = {}
    final_places: dict[int, int] = {}
    for outcome in outcomes:
        for seat, player in enumerate(outcome.lineup):
            if player is None:
                continue
            place = outcome.places[seat] if outcome.places else 0
            points[player] += outcome.points(seat)
            firsts[player] += place == 1 and seat not in outcome.forfeited
            tables[player] += 1
            reached[player] = max(outcome.round, reached.get(player, 0))
            if outcome.is_final:
                final_places[player] = place

    # Each table's opponents count by their average, so that a small table is no handicap.
    opponents: dict[int, Fraction] = defaultdict(Fraction)
    for outcome in outcomes:
        if outcome.places and len(people := outcome.players) > 1:
            total = sum(points[player] for player in people)
            for player in people:
                if outcome.counts_for(outcome.lineup.index(player)):
                    opponents[player] += (total - points[player]) / (len(people) - 1)

    def order(line: Line) -> tuple[object, ...]:
        return (
            line.player in removed,
            -reached.get(line.player, 0) if knockout else 0,
            line.player not in final_places,
            final_places.get(line.player, 0),
            -line.points,
            -line.opponents,
            -line.firsts,
            line.lot,
        )

    lines = (
        Line(one, points[one], opponents[one], firsts[one], tables[one], lot_of(seed, one))
        for one in players
    )
    return sorted(lines, key=order)
