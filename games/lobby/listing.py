"""What the lobby lists: the public tables, and who is online."""

from collections.abc import Sequence, Set
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from accounts.blocking import blocks_between, has_blocks
from accounts.faces import look_of_seat
from accounts.models import User
from games.engine.game import Json
from games.lobby.models import Visit
from games.ratings.elo import Standing
from games.ratings.queries import ratings_of
from games.tables.models import LIVE, Presence, Seat, Server, Status, Table, in_session
from games.tables.store.heartbeats import DEAD
from games.tables.store.queries import names_of, seats_at
from games.tables.terms import why_ineligible

DESERTED = timedelta(minutes=10)


def listed_tables(game: str | None, user: User | None) -> QuerySet[Table]:
    """The public tables, less those with someone blocked by or blocking the user."""
    tables = _public()
    if game:
        tables = tables.filter(game=game)
    if user and has_blocks(user.pk):
        seated = Seat.objects.filter(table=OuterRef(OuterRef("pk"))).values("user_id")
        own = Seat.objects.filter(table=OuterRef("pk"), user=user)
        tables = tables.filter(~Exists(blocks_between([user.pk], seated)) | Exists(own))
    return tables


def listed_ids(game: str | None, user: User | None) -> dict[str, list[str]]:
    """The ids of those tables by status, each list in its order."""
    # No open table has started, so one sorting gives both lists their orders.
    tables = listed_tables(game, user).order_by(
        order_of(Status.PLAYING), order_of(Status.OPEN), "id"
    )
    rows = list(tables.values_list("id", "status"))
    return {wanted: [key for key, status in rows if status == wanted] for wanted in LIVE}


def order_of(status: str) -> str:
    """A list's order. New open tables come last, so that no row slides away under a finger."""
    return "created_at" if status == Status.OPEN else "-started_at"


def listing_rows(tables: Sequence[Table], user: User | None) -> list[Json]:
    """What `ListedTableSerializer` needs of each table, with one query for each game."""
    seats = seats_at([table.id for table in tables])
    people = {seat.user_id for seated in seats.values() for seat in seated if seat.user_id}
    people |= {user.pk} if user else set()
    standings = {game: ratings_of(game, people) for game in {table.game for table in tables}}
    return [_row(one, seats[one.id], standings[one.game], user) for one in tables]


def read_lists_version() -> object:
    """A value that changes whenever the lobby's lists do."""
    is_open = Q(status=Status.OPEN)
    tables = _public().aggregate(
        Count("id"),
        Max("created_at"),
        Max("started_at"),
        open=Count("id", filter=is_open),
        changes=Sum("epoch", filter=is_open),
    )
    return tables, online_users().aggregate(Count("id"), Sum("id"))


def _public() -> QuerySet[Table]:
    # A match over days is not listed, since there is seldom anything to watch.
    live = Table.objects.filter(in_session(), status__in=LIVE, private=False)
    # The free seats of a rematch are for those who played.
    live = live.filter(Q(rematch_of=None) | Q(status=Status.PLAYING))
    people = Seat.objects.filter(table=OuterRef("pk"), bot="")
    lately = Q(seen_at__gt=timezone.now() - DESERTED) | Q(user__in=online_users())
    watched = Exists(Presence.objects.filter(table=OuterRef("pk")))
    can_wait = Q(turn_hours__isnull=False)
    return live.filter(can_wait | watched | Exists(people.filter(lately)) | ~Exists(people))


def _row(
    table: Table, seats: list[Seat], standings: dict[int, Standing], user: User | None
) -> Json:
    named = zip(seats, names_of(seats), strict=True)
    return vars(table) | {
        "yours": user is not None and any(seat.user_id == user.pk for seat in seats),
        "eligible": why_ineligible(table, user, standings[user.pk] if user else None) is None,
        "seats": [_seat(seat, name, standings) for seat, name in named],
    }


def _seat(seat: Seat, name: str, standings: dict[int, Standing]) -> Json:
    user = seat.user
    return {
        "seat": seat.number,
        "name": name,
        **look_of_seat(seat)._asdict(),
        "bot": seat.bot,
        "bot_account": user is not None and user.is_bot,
        "guest": user is not None and user.is_guest,
        "standing": standings[user.pk] if user and user.is_account else None,
    }


def online_users() -> QuerySet[User]:
    visits = Visit.objects.filter(server__seen_at__gt=timezone.now() - DEAD)
    return User.objects.filter(pk__in=visits.values("user_id"), is_deleted=False)


def store_visits(server_id: UUID, user_ids: Set[int]) -> None:
    """Make the server's stored visits these. Nothing is written if they are already."""
    visits = Visit.objects.filter(server_id=server_id)
    stored = set(visits.values_list("user_id", flat=True))
    # A server is unknown until its first heartbeat, and after it was taken for dead.
    if stored == user_ids or not Server.objects.filter(id=server_id).exists():
        return
    with transaction.atomic():
        visits.filter(user_id__in=stored - user_ids).delete()
        come = User.objects.filter(pk__in=user_ids - stored).values_list("pk", flat=True)
        Visit.objects.bulk_create(Visit(server_id=server_id, user_id=user) for user in come)
