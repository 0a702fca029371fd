"""Making a table, sitting down at it and getting up."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from accounts.names import BOT_NAMES
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, NotFound, Refusal
from games.bots import LEVELS
from games.engine import GAMES
from games.engine.options import Options
from games.tables import terms
from games.tables.hosting import require_host
from games.tables.models import Seat, Status, Table
from games.tables.signals import changed_to_days, table_opened
from games.tables.start_alerts import alert_start
from games.tables.state.paces import DAYS, USUAL_TURN_HOURS
from games.tables.state.refusals import table_closed
from games.tables.state.seat_changes import SeatChangeKind
from games.tables.state.snapshot import STAND_IN_LEVEL
from games.tables.state.timing import Timing
from games.tables.store.changes import add_seat_change, edit_table, update_timing
from games.tables.store.notify import bump_revision
from games.tables.store.queries import find_table, names_of


def create_table(
    user: User,
    game: str,
    seats: int,
    *,
    options: Options | None = None,
    bots: Sequence[str] = (),
    pace: str = "relaxed",
    turn_hours: int | None = None,
    private: bool = True,
    rated: bool = False,
    min_rating: int | None = None,
    max_rating: int | None = None,
    allow_bot_accounts: bool = False,
    opened_for: str | None = None,
) -> Table:
    """Make a table, and seat the user and the bots. Raises InvalidSetup for bad options.

    A table that is `opened_for` something of another app's is always private.
    """
    table = Table(
        game=game,
        size=seats,
        options=options or {},
        pace=pace,
        turn_hours=turn_hours,
        private=private or opened_for is not None,
        rated=rated,
        min_rating=min_rating,
        max_rating=max_rating,
        allow_bot_accounts=allow_bot_accounts or user.is_bot,
        host=user,
    )
    _check_terms(table)
    check_rate_limit("tables", user.pk)
    with transaction.atomic():
        table = _open_table(table, [user], bots)
        if opened_for is not None:
            table_opened.send(Table, table=table, user=user, opened_for=opened_for)
    return table


def seat_together(
    users: Sequence[User], game: str, *, bots: Sequence[str] = (), pace: str, rated: bool
) -> Table:
    """Start a public table that has no host."""
    size = len(users) + len(bots)
    table = Table(game=game, size=size, options={}, pace=pace, private=False, rated=rated)
    _check_terms(table)
    return _open_table(table, users, bots)


def change_table(
    table_id: str,
    user: User,
    *,
    seats: int | None = None,
    options: Options | None = None,
    pace: str | None = None,
    turn_hours: int | None = None,
) -> Table:
    """Change an open table. It starts if that leaves no seat empty."""
    with edit_table(table_id) as table:
        require_host(table, user)
        terms.require_open(table)
        setup = GAMES[table.game].make_setup(seats or table.size, options or table.options)
        if setup.seats < table.seats.count():
            raise Refusal("too_few_seats", gettext_noop("More players than that are seated."))
        table.size, table.options = setup.seats, setup.options
        was_live = table.pace != DAYS
        _set_pace(table, user, pace or table.pace, turn_hours)
        terms.require_valid_terms(table)
        close_gaps(table)
        start_if_full(table)
        if was_live and table.pace == DAYS and table.status == Status.OPEN:
            changed_to_days.send(Table, table=table, user=user)
    return table


def _set_pace(table: Table, host: User, pace: str, turn_hours: int | None) -> None:
    """Change an open table's pace. An option that was at its default gets the new pace's."""
    if (pace == DAYS) != (table.pace == DAYS):
        _require_room_for_all(table, host, pace)
        old, new = (terms.usual_options(table.game, table.size, one) for one in (table.pace, pace))
        table.options = {
            name: new[name] if value == old[name] else value
            for name, value in table.options.items()
        }
    table.pace = pace
    table.turn_hours = (
        (turn_hours or table.turn_hours or USUAL_TURN_HOURS) if pace == DAYS else None
    )


def _require_room_for_all(table: Table, host: User, pace: str) -> None:
    """Refuse a pace that would take anyone who is seated past their limit of tables."""
    terms.require_room_for_another_table(host, pace)
    seats = list(table.seats.select_related("user"))
    for seat, name in zip(seats, names_of(seats), strict=True):
        if seat.user and seat.user != host and not terms.has_room_for_table(seat.user, pace):
            message = gettext("%(name)s already sits at too many tables of that kind.")
            raise Refusal("too_many_tables", message % {"name": name})


def join_table(table_id: str, user: User) -> Table:
    table = find_table(table_id)
    if table.seats.filter(user=user).exists():
        return table
    check_rate_limit("joins", user.pk)
    with edit_table(table_id) as table:
        if not table.seats.filter(user=user).exists():
            seat_person(table, user)
    return table


def add_bot(table_id: str, user: User, level: str) -> Table:
    with edit_table(table_id) as table:
        require_host(table, user)
        seat_bot(table, level)
    return table


def start_table(table_id: str, user: User) -> Table:
    """Start with those who are seated."""
    with edit_table(table_id) as table:
        require_host(table, user)
        terms.require_open(table)
        table.size = table.seats.count()
        if table.size not in GAMES[table.game].seats:
            raise Refusal(
                "too_few_players",
                gettext_noop("The game needs more players. Invite a friend, or add a bot."),
            )
        close_gaps(table)
        start_if_full(table)
    return table


def leave_table(table_id: str, user: User) -> Table:
    """Free the user's seat, or after the start have a bot hold it until they return."""
    with edit_table(table_id) as table:
        seat = terms.seat_of(table, user)
        if table.status == Status.OPEN:
            free_seat(table, seat)
        else:
            terms.require_playing(table)
            if not table.preset:  # that just waits
                update_timing(table, lambda timing, now: timing.with_owner_away(seat.number, now))
    return table


def remove_player(table_id: str, user: User, number: int) -> Table:
    """Free a player's seat, or after the start give it to a bot for good."""
    with edit_table(table_id) as table:
        require_host(table, user)
        seat = table.seats.filter(number=number).first()
        if seat is None or (seat.bot and table.status != Status.OPEN):
            raise NotFound("no_such_player", gettext_noop("No player can be removed from there."))
        if seat.user == user:
            raise Refusal("own_seat", gettext_noop("To give up your own seat, leave the table."))
        if table.status == Status.OPEN:
            if seat.user:
                table.removed.add(seat.user)
            free_seat(table, seat)
        else:
            seat.user, seat.removed_user, seat.link_digest = None, seat.user, ""
            seat.bot, seat.bot_name = STAND_IN_LEVEL, free_bot_name(table)
            seat.save()
            add_seat_change(
                table, SeatChangeKind.REMOVED, number, by=terms.seat_of(table, user).number
            )
            update_timing(table, lambda timing, now: timing.with_owner_back(number, now))
    return table


def _check_terms(table: Table) -> None:
    """Check the terms of a table that is not yet stored, and fill in its defaults."""
    terms.require_offered(table.game)
    game = GAMES[table.game]
    usual = terms.usual_options(table.game, table.size, table.pace)
    table.options = game.make_setup(table.size, {**usual, **table.options}).options
    if table.pace == DAYS and table.turn_hours is None:
        table.turn_hours = USUAL_TURN_HOURS
    table.rules_version = game.rules_version
    terms.require_valid_terms(table)


@transaction.atomic
def _open_table(table: Table, users: Sequence[User], bots: Sequence[str]) -> Table:
    table.save(force_insert=True)
    with edit_table(table.id) as table:
        for user in users:
            seat_person(table, user)
        for level in bots:
            seat_bot(table, level)
    return table


def seat_person(table: Table, user: User) -> None:
    number = _free_number(table)
    if table.removed.filter(pk=user.pk).exists():
        raise Forbidden("removed", gettext_noop("The host has removed you from this table."))
    terms.require_eligible(table, user)
    terms.require_room_for_another_table(user, table.pace)
    table.seats.create(number=number, user=user)
    _seats_changed(table, newcomer=user)


def seat_bot(table: Table, level: str) -> None:
    if level not in LEVELS:
        raise Refusal("no_such_bot", gettext_noop("There is no bot of that level."))
    terms.require_bots_allowed(table)
    table.seats.create(number=_free_number(table), bot=level, bot_name=free_bot_name(table))
    _seats_changed(table)


def free_seat(table: Table, seat: Seat) -> None:
    seat.delete()
    if seat.user_id == table.host_id:
        table.host_id = table.seats.filter(bot="").values_list("user_id", flat=True).first()
    if table.host_id is None:
        table.status = Status.CLOSED
    _seats_changed(table)


def _seats_changed(table: Table, newcomer: User | None = None) -> None:
    start_if_full(table, newcomer)
    # The match before this one shows who wants a rematch. It is locked after the commit, alone.
    earlier = list(Table.objects.filter(rematch=table).values_list("id", flat=True))
    transaction.on_commit(lambda: bump_revision(earlier))


def start_if_full(table: Table, newcomer: User | None = None) -> None:
    update_timing(table, lambda timing, now: Timing(loading=timing.loading).restarted(now))
    if table.seats.count() == table.size:
        # Nobody starts a table that has no host: the site has seated them all.
        alert_start(table, newcomer.pk if newcomer and table.host_id else table.host_id)
        table.status, table.started_at = Status.PLAYING, timezone.now()
        _keep_numbers(table)
        if table.turn_hours:
            table.seats.update(over_days=True)


def _keep_numbers(table: Table) -> None:
    """Store each numbered name, so that Åsa (2) stays that if the first Åsa takes another name."""
    seats = list(table.seats.select_related("user"))
    for seat, name in zip(seats, names_of(seats), strict=True):
        if seat.user and name != seat.name:
            table.seats.filter(pk=seat.pk).update(kept_name=name)


def _free_number(table: Table) -> int:
    if table.status == Status.CLOSED and not table.started_at:
        raise table_closed()
    free = set(range(table.size)) - set(table.seats.values_list("number", flat=True))
    if not free:
        raise Refusal("table_full", gettext_noop("The table is full."))
    return min(free)


def close_gaps(table: Table) -> None:
    for number, seat in enumerate(table.seats.all()):
        if seat.number != number:
            seat.number = number
            seat.save(update_fields=["number"])


def free_bot_name(table: Table) -> str:
    taken = set(table.seats.values_list("bot_name", flat=True))
    return next(name for name in BOT_NAMES if name not in taken)
