"""Fills an empty PostgreSQL database with many players and matches, by copying a few real ones."""

from django.db import connection, models, transaction
from django.utils import timezone

from accounts.models import User
from games.engine import GAMES
from games.matches.demo import play_demo
from games.matches.models import DayCount, FinishedMatch, Player
from games.ratings.models import Rating, RatingChange
from games.tables.models import Table
from tournaments.models import Stage, State, Tournament

SEATS = 4
# One match in so many has a whole record. No route but the bulk one reads those of the rest.
WHOLE_RECORDS = 1000
_FIRST_USER = 1000


def fill(players: int, matches: int) -> None:
    """Fill the database. A fifth of the matches are unlisted, and half are rated."""
    with transaction.atomic():
        list(play_demo(len(GAMES)))
    games = f"(ARRAY{list(GAMES)})"
    match = {"id": "'m' || n", "game": f"{games}[1 + n % {len(GAMES)}]"}
    ended = f"now() - interval '700 days' * (1 - n / {matches}.0)"
    each_match = f"generate_series(1, {matches}) AS n"
    each_seat = f"{each_match}, generate_series(0, {SEATS - 1}) AS s"
    luck = "(hashint8(n * 8::bigint + s) & 65535) / 65536.0::float"
    user = f"{_FIRST_USER} + s + {SEATS} * floor({players // SEATS} * power({luck}, 2))"
    with connection.cursor() as cursor:
        # The copies are consistent, and checking millions of keys would double the time.
        cursor.execute("SET session_replication_role = replica")
        name = "'player' || n"
        copy_first_row(
            User,
            f"generate_series(0, {players - 1}) AS n",
            id=f"{_FIRST_USER} + n",
            username=name,
            name_key=name,
            name_shape=name,
            is_demo="false",
        )
        copy_first_row(
            Rating,
            f"generate_series(0, {players - 1}) AS n, unnest({games}) AS g",
            user_id=f"{_FIRST_USER} + n",
            game="g",
            rating="1500 + 400 * (random() - random())",
        )
        copy_first_row(
            Table,
            each_match,
            **match,
            status="'closed'",
            due_at="NULL",
            tournament="CASE WHEN n % 5 = 1 THEN 't' || (n / 100 + 1) ELSE '' END",
        )
        copy_first_row(
            FinishedMatch,
            each_match,
            table_id=match["id"],
            game=match["game"],
            private="n % 5 = 0",
            rated="n % 2 = 1",
            ended_at=ended,
            record=f"CASE WHEN n % {WHOLE_RECORDS} = 1 THEN real.record ELSE '{{}}' END",
        )
        seat = {"match_id": match["id"], "user_id": user}
        copy_first_row(
            Player, each_seat, **seat, seat="s", place=f"1 + (n + s) % {SEATS}", ended_at=ended
        )
        copy_first_row(RatingChange, f"{each_seat} WHERE n % 2 = 1", **seat, game=match["game"])
        copy_first_row(
            DayCount,
            f"generate_series(0, 700) AS n, unnest({games}) AS g",
            game="g",
            with_bots="false",
            day="current_date - n",
        )
        _play_tournament()
        copy_first_row(
            Tournament,
            f"generate_series(1, {matches // 100}) AS n",
            id="'t' || n",
            series="'t' || n",
            starts_at="now() - n * interval '1 hour'",
            status="'finished'",
            due_at="NULL",
        )
        cursor.execute("RESET session_replication_role")
        cursor.execute("VACUUM ANALYZE")


def _play_tournament() -> None:
    """Play the tournament that the benchmark reads: 64 players over five rounds."""
    now, users = timezone.now(), User.objects.filter(pk__gte=_FIRST_USER).order_by("pk")[:64]
    tournament = Tournament.objects.create(
        id="t0",
        organiser=users[0],
        game="fox",
        rounds=5,
        status=Stage.FINISHED,
        starts_at=now,
        series_starts_at=now,
    )
    entries = [
        tournament.entries.create(user=user, state=State.READY, confirmed_at=now).pk
        for user in users
    ]
    for number in range(tournament.rounds * len(entries) // SEATS):
        tournament.heats.create(
            round=1 + number * SEATS // len(entries),
            number=number,
            table_id=f"m{number + 1}",
            lineup=[entries[(number * SEATS + seat) % len(entries)] for seat in range(SEATS)],
            scored=True,
            places=list(range(1, SEATS + 1)),
        )


def copy_first_row(model: type[models.Model], rows: str, **columns: str) -> None:
    """One copy of the model's first row for each of `rows`, with these columns in SQL."""
    table, key = model._meta.db_table, model._meta.pk
    values = {
        field.column: columns.get(field.column, f'real."{field.column}"')
        for field in model._meta.concrete_fields
        if field.column and (field != key or field.column in columns)
    }
    names = ", ".join(f'"{name}"' for name in values)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({names}) SELECT {', '.join(values.values())} "
            f"FROM (SELECT * FROM {table} LIMIT 1) AS real, {rows}"
        )
