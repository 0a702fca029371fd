"""The histories that the signals are worked out from, read from finished matches only."""

from collections import defaultdict

from django.db.models import Exists, OuterRef, Prefetch, Q

from games.engine import GAMES
from games.engine.game import Json, Move
from games.engine.records import read_record
from games.matches.models import FinishedMatch, Player
from games.moderation.fair_play.signals import LEAVING_WINDOW, TRADING_WINDOW, Meeting
from games.tables.models import LoggedMove, Maker, Seat
from games.tables.state.paces import pace_named


def meetings_of(user_id: int) -> list[Meeting]:
    results = (
        Player.objects.filter(user_id=user_id, match__rated=True, match__voided=False)
        .select_related("match")
        .defer("figures", "match__record")
        .prefetch_related(Prefetch("match__players", Player.objects.defer("figures")))
        .order_by("-ended_at", "-pk")
    )
    return [_meeting(result.match) for result in results[:TRADING_WINDOW]][::-1]


def departures_of(user_id: int) -> list[bool]:
    """For each public or rated match against people: whether the person left it, or never came."""
    people = Player.objects.filter(match=OuterRef("match"), bot="").exclude(user_id=user_id)
    came = Seat.objects.filter(table=OuterRef("match"), user_id=user_id, arrived=True)
    rows = (
        Player.objects.filter(Q(match__private=False) | Q(match__rated=True), user_id=user_id)
        .filter(Exists(people))
        .annotate(came=Exists(came))
        .order_by("-ended_at", "-pk")
        .values_list("forfeited", "came", "place", "match__result", "match__table__size")
    )
    return [_has_left(*row) for row in rows[:LEAVING_WINDOW]][::-1]


def reactions_in(match: FinishedMatch) -> dict[int, list[float]]:
    """By seat: the most that each first throw at another seat's target can have taken a person.

    A throw is stored after its hold and its round trip, which together last at least the pace's
    hold. Lag can thus only make a person seem slower.
    """
    if not (hold := pace_named(match.table.pace).throw_hold):
        return {}
    game, record = GAMES[match.game], read_record(match.record)
    moves = map(game.parse_move, match.record["moves"])
    if not any(isinstance(move, Move) and game.races(move) for move in moves):
        return {}
    log = LoggedMove.objects.filter(table_id=match.pk).values_list("seq", "maker", "made_at")
    made = {seq: (maker, at.timestamp()) for seq, maker, at in log}
    seconds, target, laid_at = defaultdict(list), 0, 0.0
    knew: set[int | None] = set()
    for after in record.positions():
        if (move := after.move) is None:
            continue
        maker, at = made[after.seq]
        if isinstance(move, Move) and after.game.races(move) and move.seat not in knew:
            knew.add(move.seat)
            if maker == Maker.PERSON:
                seconds[move.seat].append(round(max(0, at - laid_at - hold), 3))
        if (now := after.game.target(after.position)) != target:
            target, laid_at, knew = now, at, {move.seat}
    return seconds


def _meeting(match: FinishedMatch) -> Meeting:
    players = match.players.all()
    winners = [player.user_id for player in players if player.won]
    return Meeting(
        players=frozenset(player.user_id for player in players if player.user_id),
        winner=winners[0] if len(winners) == 1 else None,
        forfeited=any(player.forfeited for player in players),
        seconds=(match.ended_at - match.started_at).total_seconds(),
    )


def _has_left(
    forfeited: bool, came: bool, place: int | None, result: Json | None, size: int
) -> bool:
    if result is None:
        return False
    # Giving up against a single opponent spoils nothing, unless one walked off before they did.
    left_first = len(result["forfeited"]) == size and place == size
    conceded = result["reason"] == "resigned" and size == 2 and not left_first
    return (forfeited and not conceded) or (result["reason"] == "no_show" and not came)
