"""The sums of finished matches, for each game and each person, added up as each is finalized."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, timedelta

from django.db.models import F
from django.utils import timezone

from games.engine import GAMES
from games.engine.game import Json
from games.matches.models import Career, DayCount, FinishedMatch, GameCounts, Player

# A win in parts that up to eight winners can share evenly, so that voiding undoes it exactly.
WHOLE_WIN = 840


def counts_of(match: FinishedMatch, players: Sequence[Player], figures: Json) -> Counter[str]:
    """The counts that a match with places adds. `figures` are the game's own, for the table."""
    size, first = len(players), match.record["first_seat"]
    counts = Counter({f"figures/{key}": count for key, count in figures.items()})
    counts["matches"] = counts[f"size/{size}"] = 1
    counts["moves"] = len(match.record["moves"])
    counts["seconds"] = round((match.ended_at - match.started_at).total_seconds())
    winners = [player.seat for player in players if player.won]
    for seat in winners:
        counts[f"seat/{size}/{seat}"] = WHOLE_WIN // len(winners)
        counts[f"turn/{size}/{(seat - first) % size}"] = WHOLE_WIN // len(winners)
    return counts


def add_to_statistics(match: FinishedMatch, sign: int = 1) -> None:
    """Add a match to its game's sums, or with sign -1 take it out.

    Call it in the transaction that stores or voids the result, before its other locks.
    """
    if match.private:
        return
    group: Json = {"game": match.game, "with_bots": match.with_bots}
    GameCounts.objects.bulk_create([GameCounts(**group)], ignore_conflicts=True)
    row = GameCounts.objects.select_for_update().get(**group)
    row.counts = add_counts(row.counts, match.counts, sign)
    row.save(update_fields=["counts"])
    # The lock above covers this row too.
    day, _ = DayCount.objects.get_or_create(day=match.ended_at.astimezone(UTC).date(), **group)
    DayCount.objects.filter(pk=day.pk).update(matches=F("matches") + sign)


def add_counts(counts: dict[str, int], more: dict[str, int], sign: int) -> dict[str, int]:
    sums = {key: counts.get(key, 0) + sign * more.get(key, 0) for key in counts | more}
    return {key: count for key, count in sums.items() if count}


def read_statistics(game: str, *, with_bots: bool) -> Json:
    row = GameCounts.objects.filter(game=game, with_bots=with_bots).first()
    counts = Counter(row.counts if row else {})
    year_ago = timezone.now().date() - timedelta(days=365)
    days = DayCount.objects.filter(game=game, with_bots=with_bots, day__gt=year_ago, matches__gt=0)
    lengths = {"moves": "moves", "rounds": "figures/rounds", "seconds": "seconds"}
    return {
        "matches": (matches := counts["matches"]),
        "days": list(days.order_by("day").values("day", "matches")),
        "mean_length": {
            name: counts[key] / matches if matches else None for name, key in lengths.items()
        },
        "table_sizes": [
            {
                "seats": size,
                "matches": counts[f"size/{size}"],
                "wins_by_seat": [counts[f"seat/{size}/{seat}"] / WHOLE_WIN for seat in range(size)],
                "wins_by_turn": [counts[f"turn/{size}/{seat}"] / WHOLE_WIN for seat in range(size)],
            }
            for size in GAMES[game].seats
        ],
        "figures": _figures(game, counts),
    }


def _figures(game: str, counts: Counter[str]) -> Json:
    figures: Json = {"rounds": counts["figures/rounds"]}
    for figure in GAMES[game].figures:
        if figure.out_of:
            figures[figure.out_of] = counts[f"figures/{figure.out_of}"]
        key = f"figures/{figure.key}"
        ranks = sorted(int(name[len(key) + 1 :]) for name in counts if name.startswith(f"{key}/"))
        by_rank = {str(rank): counts[f"{key}/{rank}"] for rank in ranks}
        figures[figure.key] = by_rank if figure.by_rank else counts[key]
    return figures


def add_to_careers(game: str, players: Sequence[Player], sign: int = 1) -> None:
    """Add a match to its people's sums, in the transaction that stores or voids it."""
    people = {player.user_id: player for player in players if player.user_id}
    # Rows are made and locked in one order, so two matches of one player wait for each other.
    Career.objects.bulk_create(
        [Career(user_id=user_id, game=game) for user_id in sorted(people)], ignore_conflicts=True
    )
    rows = Career.objects.filter(game=game, user_id__in=people).order_by("user_id")
    careers = list(rows.select_for_update(no_key=True))
    for career in careers:
        _add_result(career, people[career.user_id], sign)
    # Django takes far longer to write `bulk_update`'s statement than this one.
    sums = ["matches", "wins", "figures"]
    Career.objects.bulk_create(
        careers, update_conflicts=True, unique_fields=["pk"], update_fields=sums
    )


def move_between_careers(game: str, players: Sequence[Player], source: int, target: int) -> None:
    """Move results from one user's sums to another's, in the caller's transaction."""
    Career.objects.bulk_create([Career(user_id=target, game=game)], ignore_conflicts=True)
    rows = Career.objects.filter(game=game, user_id__in=[source, target]).order_by("user_id")
    for career in rows.select_for_update(no_key=True):
        for player in players:
            _add_result(career, player, 1 if career.user_id == target else -1)
        career.save()


def _add_result(career: Career, player: Player, sign: int) -> None:
    career.matches += sign
    career.wins += sign * player.won
    career.figures = add_counts(career.figures, player.figures, sign)
