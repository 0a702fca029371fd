"""What a table must be like, who may sit at it, and who may see it."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import Bar, User
from accounts.sanctions import is_barred, require_unbarred
from accounts.switches import require_welcome
from common.database import fetch
from common.refusals import Forbidden, InvalidInput, NotFound, Refusal
from common.signals import collect
from frontend.catalogue import offered_games
from games.engine import GAMES
from games.engine.match import match_over
from games.engine.options import Options
from games.ratings.elo import Standing
from games.ratings.queries import ratings_of
from games.tables.models import LIVE, Presence, Seat, Status, Table
from games.tables.signals import circle_requested
from games.tables.state.paces import DAYS, PACES, TURN_HOURS
from games.tables.state.refusals import no_such_pace, not_seated, not_started, table_closed
from games.tables.state.special_terms import Circle
from games.tables.state.timing import Timing
from games.tables.store.queries import find_table, special_terms_of

RATING_LIMITS = range(4001)
LIVE_ONLY = gettext_noop(
    "FOX! rests on memory and a race, so it is always played live. "
    "To play it at different hours, send a challenge."
)
MOST_DAYS_TABLES, MOST_DAYS_TABLES_OF_GUEST = 50, 15
_ARRIVAL = timedelta(minutes=1)


def require_offered(game: str) -> None:
    if game not in offered_games():
        raise Refusal("game_off", gettext_noop("This site does not offer that game any more."))


def require_valid_terms(table: Table) -> None:
    if table.pace not in PACES:
        raise no_such_pace()
    _require_valid_turn_hours(table)
    for field in ("min_rating", "max_rating"):
        if (limit := getattr(table, field)) is not None and limit not in RATING_LIMITS:
            raise InvalidInput("bad_range", gettext_noop("A rating is from 0 to 4000."), field)
    if table.max_rating is not None and (table.min_rating or 0) > table.max_rating:
        message = gettext_noop("The highest rating cannot be below the lowest.")
        raise InvalidInput("bad_range", message, "max_rating")
    if not table.rated:
        return
    if not PACES[table.pace].has_clock:
        raise InvalidInput("needs_clock", gettext_noop("A rated table needs a clock."), "pace")
    if table.options != usual_options(table.game, table.size, table.pace):
        message = gettext_noop("A rated table plays with the default options.")
        raise InvalidInput("needs_defaults", message, "options")


def usual_options(game_key: str, seats: int, pace: str) -> Options:
    """A game's default options, which make a shorter match over days."""
    game = GAMES[game_key]
    return game.make_setup(seats, (game.over_days or {}) if pace == DAYS else {}).options


def _require_valid_turn_hours(table: Table) -> None:
    if table.pace != DAYS:
        if table.turn_hours is not None:
            message = gettext_noop("Only a table over days has hours for each turn.")
            raise InvalidInput("not_over_days", message, "turn_hours")
    elif GAMES[table.game].over_days is None:
        raise InvalidInput("live_only", LIVE_ONLY, "pace")
    elif table.turn_hours not in TURN_HOURS:
        message = gettext_noop("A turn lasts 12, 24 or 72 hours.")
        raise InvalidInput("bad_turn_hours", message, "turn_hours")


def require_bots_allowed(table: Table) -> None:
    if table.rated:
        raise InvalidInput("no_bots", gettext_noop("A rated table has no house bots."), "bots")


def require_friendly(table: Table) -> None:
    """Refuse unless the table is unlisted and unrated, and its special terms allow a host."""
    if refusal := special_terms_of(table).hosting_refusal:
        raise Forbidden(*refusal)
    if not table.private or table.preset:
        raise Forbidden(
            "public_table", gettext_noop("That can be done only at a table among friends.")
        )
    if table.rated:
        raise Forbidden("rated_table", gettext_noop("That cannot be done in a rated match."))


def require_eligible(table: Table, user: User) -> None:
    """Refuse a user who may not sit at this table."""
    require_welcome(user)
    if table.rated:
        require_unbarred(user.pk, Bar.RATED)
    if refusal := why_ineligible(table, user):
        raise refusal


def circle_of(table: Table, user: User | None) -> Circle | None:
    """None for a table that anyone with its link may see."""
    answers: list[Circle] = (
        collect(circle_requested, table=table, user=user) if table.private else []
    )
    return answers[0] if answers else None


def may_see(table: Table, user: User | None) -> bool:
    """A table with a circle, and its match, show only to that, its players and the moderators."""
    return _is_let_in(table, user, circle_of(table, user))


def _is_let_in(table: Table, user: User | None, circle: Circle | None) -> bool:
    if circle is None or circle.includes_user:
        return True
    if user is None:
        return False
    if any(
        user.pk in (one.user_id, one.removed_user_id) for one in fetch(Seat, "table_id", [table.id])
    ):
        return True
    is_staff = (user.is_staff or user.is_superuser) and not is_barred(user.pk, Bar.SITE)
    return is_staff and not table.preset  # moderators play those cards too


def require_visible(table: Table, user: User | None) -> None:
    if not may_see(table, user):
        raise _not_visible(table)


def _not_visible(table: Table) -> Refusal:
    if table.preset:
        message = gettext_noop("You can see this deal when you have played it yourself.")
        return Forbidden("deal_not_played", message)
    message = gettext_noop("Only members and the players can see this table.")
    return NotFound("members_only", message)


def find_visible_table(table_id: str, user: User | None) -> Table:
    require_visible(table := find_table(table_id), user)
    return table


def admit_watcher(table_id: str, user: User | None) -> bool:
    """Refuse whoever may not see the table. Returns whether it has a circle, which can change."""
    table = find_table(table_id)
    if not _is_let_in(table, user, circle := circle_of(table, user)):
        raise _not_visible(table)
    return circle is not None


def require_room_for_another_table(user: User, pace: str = "") -> None:
    if not has_room_for_table(user, pace):
        raise Refusal(
            "too_many_tables",
            gettext_noop("You sit at as many tables as you can. Finish or leave one first."),
        )


def has_room_for_table(user: User, pace: str) -> bool:
    """Whether the user may sit at one more table. Those over days have a limit of their own."""
    counted = user.seats.filter(table__status__in=LIVE, table__turn_hours__isnull=pace != DAYS)
    if pace == DAYS:
        limit = MOST_DAYS_TABLES_OF_GUEST if user.is_guest else MOST_DAYS_TABLES
    else:
        limit = settings.MAX_TABLES_PER_GUEST if user.is_guest else settings.MAX_TABLES_PER_ACCOUNT
        counted = counted.filter(table__preset=False).exclude(_abandoned_against_bots())
    seats = counted.values_list("number", "table__timing")
    return sum(number not in Timing.read(timing).stand_ins for number, timing in seats) < limit


def _abandoned_against_bots() -> Q:
    """Filter for seats in a match against bots whose only person has gone, or never came."""
    table = OuterRef("table")
    others = Seat.objects.filter(table=table, bot="").exclude(pk=OuterRef("pk"))
    had_time = Q(seen_at__gt=F("table__started_at")) | Q(seen_at__lt=timezone.now() - _ARRIVAL)
    is_empty = ~Exists(Presence.objects.filter(table=table))
    return Q(~Exists(others), is_empty, had_time, table__status=Status.PLAYING)


def why_ineligible(
    table: Table, user: User | None, standing: Standing | None = None
) -> Refusal | None:
    """Why the user, or a new guest, may not sit here.

    Given the standing, this makes no query, and so takes the table for no rematch.
    """
    if user and user.is_bot and not table.allow_bot_accounts:
        return Forbidden("no_bot_accounts", gettext_noop("That table does not allow bot accounts."))
    if table.rated and not (user and user.is_verified):
        return Forbidden(
            "not_verified",
            gettext_noop("Rated play needs an account with a confirmed e-mail address."),
        )
    is_host = user is not None and user.pk == table.host_id
    if is_host or (table.min_rating is None and table.max_rating is None):
        return None
    # The match itself may have moved its players out of the range.
    if user and not standing and Seat.objects.filter(table__rematch=table.id, user=user).exists():
        return None
    standing = standing or (ratings_of(table.game, [user.pk])[user.pk] if user else Standing())
    # As it is shown, so that nobody is turned away by a fraction that they cannot see.
    too_low = table.min_rating is not None and standing.shown < table.min_rating
    if too_low or (table.max_rating is not None and standing.shown > table.max_rating):
        return Forbidden("out_of_range", gettext_noop("Your rating is outside this table's range."))
    return None


def seat_of(table: Table, user: User) -> Seat:
    seats = fetch(Seat, "table_id", [table.id])
    if (seat := next((one for one in seats if one.user_id == user.pk), None)) is None:
        raise not_seated()
    if table.status == Status.PLAYING and seat.number in Timing.read(table.timing).resigned:
        raise Forbidden("resigned", gettext_noop("You have resigned from this match."))
    return seat


def require_open(table: Table) -> None:
    if table.started_at:
        raise Refusal("already_started", gettext_noop("The match has already started."))
    if table.status != Status.OPEN:
        raise table_closed()


def require_playing(table: Table) -> None:
    if table.status == Status.OPEN:
        raise not_started()
    if table.status != Status.PLAYING:
        raise match_over() if table.started_at else table_closed()
