"""Reading tables from the database."""

import re
from collections.abc import Collection, Iterable
from itertools import count

import msgspec
from django.db.models import QuerySet

from accounts.faces import look_of_seat
from accounts.models import User
from common.database import fetch, strings_subquery
from common.signals import collect
from games.engine.game import Json
from games.engine.seal import hash_of
from games.ratings.queries import ratings_of
from games.tables.models import ID_PATTERN, LIVE, Holiday, Presence, Seat, Table
from games.tables.signals import special_terms_requested
from games.tables.state.refusals import no_such_table
from games.tables.state.seat_changes import SeatChange
from games.tables.state.snapshot import SeatSnapshot, TableSnapshot
from games.tables.state.special_terms import SpecialTerms
from games.tables.state.table_state import Progress
from games.tables.state.timing import Timing

_ORDINARY = SpecialTerms()


def require_table_id(text: str) -> None:
    """Refuse a text that is no table's id. PostgreSQL would fail on some, such as a NUL."""
    if not re.fullmatch(ID_PATTERN, text):
        raise no_such_table()


def find_table(table_id: str, *, lock: bool = False) -> Table:
    require_table_id(table_id)
    if lock:
        found = list(Table.objects.select_for_update(no_key=True).filter(id=table_id))
    else:
        found = fetch(Table, "id", [table_id])
    if not found:
        raise no_such_table()
    return found[0]


def seats_at(table_ids: Collection[str]) -> dict[str, list[Seat]]:
    """Each table's seats in order, with their people."""
    seats = sorted(fetch(Seat, "table_id", table_ids), key=lambda seat: seat.number)
    ids = {one for seat in seats for one in (seat.user_id, seat.removed_user_id) if one}
    users = {user.pk: user for user in fetch(User, "id", ids)}
    by_table: dict[str, list[Seat]] = {table_id: [] for table_id in table_ids}
    for seat in seats:
        if seat.user_id in users:
            seat.user = users[seat.user_id]
        if seat.removed_user_id in users:
            seat.removed_user = users[seat.removed_user_id]
        by_table[seat.table_id].append(seat)
    return by_table


def special_terms_of(table: Table) -> SpecialTerms:
    """The terms of the app that opened the table, or else an ordinary table's."""
    answers: list[SpecialTerms] = collect(special_terms_requested, table=table)
    return answers[0] if answers else _ORDINARY


def take_snapshot(table: Table) -> TableSnapshot:
    """Read the rest of a table. What is newer than its row fails later, on the epoch."""
    presences = fetch(Presence, "table_id", [table.id])
    present = {user for presence in presences for user in presence.users}
    on_pages = {user for presence in presences for user in presence.on_pages}
    seats = seats_at([table.id])[table.id]
    people = [seat.user_id for seat in seats if seat.user_id]
    standings = ratings_of(table.game, people) if table.rated else {}
    holidays = fetch(Holiday, "user_id", people) if table.turn_hours else []
    snapshots = tuple(
        SeatSnapshot(
            seat.number,
            name,
            seat.user_id,
            seat.removed_user_id,
            seat.bot or None,
            *look_of_seat(seat),
            present=seat.user_id is None or seat.user_id in present,
            on_page=seat.user_id in on_pages,
            seen_at=seat.seen_at.timestamp(),
            arrived=seat.arrived,
            bot_account=seat.user is not None and seat.user.is_bot,
            by_token=seat.by_token,
            seal_value=seat.seal_value or None,
            standing=standings.get(seat.user_id or 0),
            holidays=tuple(one.span for one in holidays if one.user_id == seat.user_id),
        )
        for seat, name in zip(seats, names_of(seats), strict=True)
    )
    watching = present - {seat.user_id for seat in seats}
    return TableSnapshot(
        id=table.id,
        game=table.game,
        rules_version=table.rules_version,
        options=table.options,
        size=table.size,
        pace_name=table.pace,
        turn_hours=table.turn_hours,
        private=table.private,
        rated=table.rated,
        min_rating=table.min_rating,
        max_rating=table.max_rating,
        tournament=table.tournament,
        preset=table.preset,
        terms=special_terms_of(table),
        cap_at=table.cap_at.timestamp() if table.cap_at else None,
        last_deal=table.last_deal,
        allow_bot_accounts=table.allow_bot_accounts,
        seal_hash=hash_of(table.secret),
        host_id=table.host_id,
        seats=snapshots,
        spectators=len(watching) + sum(presence.strangers for presence in presences),
        status=table.status,
        started=table.started_at is not None,
        paused=table.paused,
        result=table.result,
        rematch=_rematch(table),
        seat_changes=msgspec.convert(table.seat_changes, tuple[SeatChange, ...]),
        timing=Timing.read(table.timing),
        epoch=table.epoch,
        revision=table.revision,
    )


def names_of(seats: Iterable[Seat]) -> list[str]:
    """The seats' names, told apart. If a person has a house bot's name, the bot gets the number."""
    seats = list(seats)
    in_turn = sorted(seats, key=lambda seat: seat.owner is None)
    names = number_duplicates(seat.name for seat in in_turn)
    return [names[in_turn.index(seat)] for seat in seats]


def shown_name_of(seat: Seat) -> str:
    """One seat's name as its table shows it."""
    seats = seats_at([seat.table_id])[seat.table_id]
    return dict(zip(seats, names_of(seats), strict=True)).get(seat, seat.name)


def number_duplicates(typed: Iterable[str]) -> list[str]:
    """Tell equal names apart, since guests may share one: a second Åsa is Åsa (2)."""
    wanted = list(typed)
    unclaimed, taken, names = set(wanted), set(wanted), []
    for name in wanted:
        numbered = (f"{name} ({number})" for number in count(2))
        names.append(name if name in unclaimed else next(x for x in numbered if x not in taken))
        unclaimed.discard(name)
        taken.add(names[-1])
    return names


def _rematch(table: Table) -> Json | None:
    if table.rematch_id is None:
        return None
    people = Seat.objects.filter(table_id=table.rematch_id, bot="").select_related("user")
    return {"id": table.rematch_id, "names": names_of(people)}


def seal_values_of(table: Table) -> list[str | None]:
    """The seal value of each seat of a table that has started."""
    return [value or None for value in table.seats.values_list("seal_value", flat=True)]


def read_progress(table_ids: list[str]) -> dict[str, Progress]:
    """Each table's seq, epoch and revision."""
    rows = Table.objects.filter(id__in=strings_subquery(table_ids))
    return {row[0]: row[1:] for row in rows.values_list("id", "seq", "epoch", "revision")}


def open_tables_of(user: User) -> QuerySet[Table]:
    """The tables where the user has a seat and the match is not over, newest first."""
    return Table.objects.filter(seats__user=user, status__in=LIVE).order_by("-created_at")
