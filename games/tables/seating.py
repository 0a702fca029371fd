"""Making a table, sitting down at it and getting up."""

import time
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from accounts.models import User
from accounts.reserved import BOT_NAMES
from accounts.throttle import spend
from games.bots import LEVELS
from games.engine import GAMES, Refusal
from games.engine.options import Options
from games.tables.changes import changing, require_playing, retime, seat_of, show_again
from games.tables.hosting import is_away, require_host
from games.tables.log_reader import find_table
from games.tables.models import LIVE, Seat, Status, Table
from games.tables.paces import PACES
from games.tables.refusals import Forbidden, NotFound, table_closed, table_full
from games.tables.snapshot import STAND_IN_LEVEL
from games.tables.terms import (
    require_bots_allowed,
    require_eligible,
    require_offered,
    require_sound_terms,
)
from games.tables.timing import Timing


def create_table(
    user: User,
    game: str,
    seats: int,
    *,
    options: Options | None = None,
    bots: Sequence[str] = (),
    pace: str = "relaxed",
    private: bool = True,
    rated: bool = False,
    min_rating: int | None = None,
    max_rating: int | None = None,
    allow_bot_accounts: bool = False,
) -> Table:
    """Seats the user and the bots. Raises InvalidSetup for bad seats or options."""
    table = Table(
        game=game,
        size=seats,
        options=options or {},
        pace=pace,
        private=private,
        rated=rated,
        min_rating=min_rating,
        max_rating=max_rating,
        allow_bot_accounts=allow_bot_accounts or user.is_bot,
        host=user,
    )
    _complete(table)
    spend("tables", user.pk)
    return _open(table, [user], bots)


def seat_together(
    users: Sequence[User], game: str, *, bots: Sequence[str] = (), pace: str, rated: bool
) -> Table:
    """Start a public table that has no host."""
    size = len(users) + len(bots)
    table = Table(game=game, size=size, options={}, pace=pace, private=False, rated=rated)
    _complete(table)
    return _open(table, users, bots)


def change_table(
    table_id: str,
    user: User,
    *,
    seats: int | None = None,
    options: Options | None = None,
    pace: str | None = None,
) -> Table:
    """Change an open table. It starts if that leaves no seat empty."""
    with changing(table_id) as table:
        require_host(table, user)
        require_open(table)
        setup = GAMES[table.game].make_setup(seats or table.size, options or table.options)
        if setup.seats < table.seats.count():
            raise Refusal("too_few_seats", gettext_noop("More players than that are seated."))
        table.size, table.options, table.pace = setup.seats, setup.options, pace or table.pace
        require_sound_terms(table)
        _close_gaps(table)
        _start_if_full(table)
    return table


def join_table(table_id: str, user: User) -> Table:
    table = find_table(table_id)
    if table.seats.filter(user=user).exists():
        return table
    spend("joins", user.pk)
    with changing(table_id) as table:
        if not table.seats.filter(user=user).exists():
            _seat_person(table, user)
    return table


def add_bot(table_id: str, user: User, level: str) -> Table:
    with changing(table_id) as table:
        require_host(table, user)
        _seat_bot(table, level)
    return table


def start_table(table_id: str, user: User) -> Table:
    """Start with those who are seated."""
    with changing(table_id) as table:
        require_host(table, user)
        require_open(table)
        table.size = table.seats.count()
        if table.size not in GAMES[table.game].seats:
            raise Refusal(
                "too_few_players",
                gettext_noop("The game needs more players. Invite a friend, or add a bot."),
            )
        _close_gaps(table)
        _start_if_full(table)
    return table


def leave_table(table_id: str, user: User) -> Table:
    """Before the start this frees the seat. After it, a bot holds it until the user returns."""
    with changing(table_id) as table:
        seat = seat_of(table, user)
        if table.status == Status.OPEN:
            _free(table, seat)
        else:
            require_playing(table)
            retime(
                table, lambda timing, now: replace(timing.with_stand_in(seat.number), person_at=now)
            )
    return table


def remove_player(table_id: str, user: User, number: int) -> Table:
    """Before the start this frees the seat. After it, a bot has the seat for good."""
    with changing(table_id) as table:
        require_host(table, user)
        seat = table.seats.filter(number=number).first()
        if seat is None or (seat.bot and table.status != Status.OPEN):
            raise NotFound("no_such_player", gettext_noop("No player can be removed from there."))
        if seat.user == user:
            raise Refusal("own_seat", gettext_noop("To give up your own seat, leave the table."))
        if table.status == Status.OPEN:
            if seat.user:
                table.removed.add(seat.user)
            _free(table, seat)
        else:
            seat.user, seat.bot, seat.bot_name = None, STAND_IN_LEVEL, _bot_name(table)
            seat.link_digest = ""
            seat.save()
            retime(table, lambda timing, now: timing.with_owner_back(number, now))
    return table


def tap_sheet(table_id: str, user_id: int, seq: int) -> None:
    """The user has read the score sheet that was shown at seq."""
    with changing(table_id) as table:
        seat = table.seats.filter(user_id=user_id).first()
        if seat and table.seq == seq:
            tapped = Timing.read(table.timing).tapped | {seat.number}
            retime(table, lambda timing, now: replace(timing, tapped=tapped, person_at=now))


def join_rematch(table_id: str, user: User) -> Table:
    """Sit down at the match's rematch. The first to ask makes it, with the same bots and rules."""
    played = find_table(table_id)
    seat_of(played, user)
    offer = played.rematch
    if offer and offer.status == Status.OPEN and PACES[offer.pace].has_clock:
        _unseat_the_absent(offer.id, but=user)
    with transaction.atomic():
        played = find_table(table_id, lock=True)
        if played.status in LIVE:
            raise Refusal("match_not_over", gettext_noop("The match is not over."))
        if played.rematch is None or played.rematch.status not in LIVE:
            played.rematch = create_table(
                user,
                played.game,
                played.size,
                options=played.options,
                bots=[seat.bot for seat in played.seats.all() if seat.bot],
                pace=played.pace,
                private=played.private,
                rated=played.rated,
                allow_bot_accounts=played.allow_bot_accounts,
            )
            played.save(update_fields=["rematch"])
            show_again([played.id])
    # Outside the transaction: tables may be locked together only in the order of their ids.
    return join_table(played.rematch.id, user)


def _unseat_the_absent(table_id: str, *, but: User) -> None:
    """An offer lapses, or taking it would start the clock of one who has gone."""
    with changing(table_id) as table:
        for seat in table.seats.filter(bot="").exclude(user=but):
            if table.status == Status.OPEN and is_away(table, seat):
                _free(table, seat)


def _complete(table: Table) -> None:
    """Check the terms of a table that is not yet stored, and fill in its defaults."""
    require_offered(table.game)
    game = GAMES[table.game]
    table.options = game.make_setup(table.size, table.options).options
    table.rules_version = game.rules_version
    require_sound_terms(table)


@transaction.atomic
def _open(table: Table, users: Sequence[User], bots: Sequence[str]) -> Table:
    table.save(force_insert=True)
    with changing(table.id) as table:
        for user in users:
            _seat_person(table, user)
        for level in bots:
            _seat_bot(table, level)
    return table


def _seat_person(table: Table, user: User) -> None:
    number = _free_number(table)
    if table.removed.filter(pk=user.pk).exists():
        raise Forbidden("removed", gettext_noop("The host has removed you from this table."))
    require_eligible(table, user)
    require_room_for_another_table(user)
    table.seats.create(number=number, user=user)
    _seats_changed(table)


def _seat_bot(table: Table, level: str) -> None:
    if level not in LEVELS:
        raise Refusal("no_such_bot", gettext_noop("There is no bot of that level."))
    require_bots_allowed(table)
    table.seats.create(number=_free_number(table), bot=level, bot_name=_bot_name(table))
    _seats_changed(table)


def _free(table: Table, seat: Seat) -> None:
    seat.delete()
    if seat.user_id == table.host_id:
        table.host_id = table.seats.filter(bot="").values_list("user_id", flat=True).first()
    if table.host_id is None:
        table.status = Status.CLOSED
    _seats_changed(table)


def _seats_changed(table: Table) -> None:
    _start_if_full(table)
    # The match before this one shows who wants a rematch. It is locked after the commit, alone.
    earlier = list(Table.objects.filter(rematch=table).values_list("id", flat=True))
    transaction.on_commit(lambda: show_again(earlier))


def _start_if_full(table: Table) -> None:
    table.timing = Timing().restarted(time.time()).write()
    if table.seats.count() == table.size:
        table.status, table.started_at = Status.PLAYING, timezone.now()


def _free_number(table: Table) -> int:
    if table.status == Status.CLOSED and not table.started_at:
        raise table_closed()
    free = set(range(table.size)) - set(table.seats.values_list("number", flat=True))
    if not free:
        raise table_full()
    return min(free)


def _close_gaps(table: Table) -> None:
    for number, seat in enumerate(table.seats.all()):
        if seat.number != number:
            seat.number = number
            seat.save(update_fields=["number"])


def _bot_name(table: Table) -> str:
    taken = set(table.seats.values_list("bot_name", flat=True))
    return next(name for name in BOT_NAMES if name not in taken)


def require_open(table: Table) -> None:
    if table.started_at:
        raise Refusal("already_started", gettext_noop("The match has already started."))
    if table.status != Status.OPEN:
        raise table_closed()


def require_room_for_another_table(user: User) -> None:
    limit = settings.MAX_TABLES_PER_GUEST if user.is_guest else settings.MAX_TABLES_PER_ACCOUNT
    seats = user.seats.filter(table__status__in=LIVE).values_list("number", "table__timing")
    if sum(number not in Timing.read(timing).stand_ins for number, timing in seats) >= limit:
        raise Refusal(
            "too_many_tables",
            gettext_noop("You sit at as many tables as you can. Finish or leave one first."),
        )
