"""Setting up a tournament, and checking its terms."""

import re
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import Bar, Block, User
from accounts.names import find_account
from accounts.sanctions import is_barred, require_unbarred
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, InvalidInput, Refusal
from common.times import time_zones
from games.engine.options import InvalidSetup
from games.engine.real_cards import ROUND_TYPES
from games.tables.terms import require_offered, require_valid_terms
from tournaments.membership import roles_in
from tournaments.models import DESCRIPTION_LENGTH, MOST_PLAYERS, NAME_LENGTH, Tournament
from tournaments.running.mail import send_appointment
from tournaments.running.recurrence import wall_time_exists
from tournaments.running.schedule import schedule_date

LIMITS = {
    "rounds": range(1, 31),
    "advance": range(1, 8),
    "check_in_minutes": range(24 * 60 + 1),
    "break_seconds": range(24 * 3600 + 1),
    "cap_minutes": range(1, 241),
    "max_players": range(2, MOST_PLAYERS + 1),
}
# A request for "now" takes a moment to arrive.
_JUST_NOW = timedelta(seconds=10)
_FURTHEST = timedelta(days=2 * 366)


def may_organise(user: object, club: str = "") -> bool:
    """Whether the user may make a tournament: by a role, or for a club as its leader."""
    if not isinstance(user, User):
        return False
    is_able = roles_in(club, [user.pk]).get(user.pk) if club else user.is_staff or user.is_organiser
    return bool(is_able) and user.is_account and not is_barred(user.pk, Bar.SITE)


def require_organiser_role(user: User, club: str = "") -> None:
    require_unbarred(user.pk)
    if not may_organise(user, club):
        for_club = gettext_noop("Only a leader of the club who has an account can do that.")
        message = for_club if club else gettext_noop("Only an organiser can do that.")
        raise Forbidden("not_organiser", message)


def create_tournament(organiser: User, *, starts_at: datetime, **terms: Any) -> Tournament:
    """Make a tournament from fields of `Terms`.

    A `starts_at` with no offset is read in the `time_zone`. `co_organiser` is a typed name.
    """
    require_organiser_role(organiser, club := terms.get("club", ""))
    require_unbarred(organiser.pk, Bar.CHAT)
    tournament = draft_tournament(organiser=organiser, **read_texts(terms, organiser, club))
    require_playable(tournament)
    tournament.series = tournament.id
    tournament.series_starts_at = read_start(starts_at, tournament.time_zone)
    check_last_date(tournament, tournament.series_starts_at)
    check_rate_limit("tables", organiser.pk)
    tournament.appointed_at = timezone.now() if tournament.co_organiser else None
    schedule_date(tournament, tournament.series_starts_at)
    if tournament.co_organiser:
        send_appointment(tournament)
    return tournament


def draft_tournament(**terms: Any) -> Tournament:
    """A tournament on these terms, neither checked nor stored."""
    tournament = Tournament(**terms)
    if "advance" not in terms:
        tournament.advance = tournament.half_a_table
    return tournament


def read_texts(terms: dict[str, Any], organiser: User, club: str) -> dict[str, Any]:
    """The terms with their texts cleaned, and the co-organiser's name as an account."""
    read = dict(terms)
    if "name" in terms:
        read["name"] = clean_text(terms["name"], "name", NAME_LENGTH)
    if "description" in terms:
        read["description"] = clean_lines(terms["description"], "description", DESCRIPTION_LENGTH)
    if "co_organiser" in terms:
        read["co_organiser"] = _find_co_organiser(terms["co_organiser"], organiser, club)
    return read


def _find_co_organiser(name: str | None, organiser: User, club: str) -> User | None:
    if not (name and name.strip()):
        return None
    if (account := find_account(name.strip())) is None:
        message = gettext("No account has that name.")
        raise InvalidInput("no_such_account", message, "co_organiser")
    has_blocked = Block.objects.filter(user=account, other=organiser).exists()
    if account == organiser or account.is_bot or has_blocked or is_barred(account.pk, Bar.SITE):
        message = gettext("That account cannot be the co-organiser.")
        raise InvalidInput("bad_co_organiser", message, "co_organiser")
    if club and not roles_in(club, [account.pk]):
        message = gettext("The co-organiser must be a member of the club.")
        raise InvalidInput("bad_co_organiser", message, "co_organiser")
    return account


def clean_lines(text: str, field: str, longest: int) -> str:
    """Clean a text that may be empty, or have several lines."""
    lines = "\n".join(" ".join(line.split()) for line in text.splitlines())
    text = re.sub(r"\n{3,}", "\n\n", lines).strip()
    if text:
        clean_text(text.replace("\n", "-"), field, longest)
    return text


def clean_text(text: str, field: str, longest: int) -> str:
    text = " ".join(text.split())
    # The joiner is part of some emoji.
    if not (0 < len(text) <= longest and text.replace("\u200d", "").isprintable()):
        message = gettext("Write 1 to %(most)d printable characters.") % {"most": longest}
        raise InvalidInput("bad_text", message, field)
    return text


def require_within(field: str, value: int | None, limits: range) -> None:
    if value is not None and value not in limits:
        message = gettext("Type a whole number from %(least)d to %(most)d.")
        raise InvalidInput(
            "out_of_range", message % {"least": limits[0], "most": limits[-1]}, field
        )


def require_within_limits(tournament: Tournament) -> None:
    for field, limits in LIMITS.items():
        require_within(field, getattr(tournament, field), limits)
    fewest = tournament.fewest_players
    require_within("max_players", tournament.max_players, range(fewest, MOST_PLAYERS + 1))


def require_playable(tournament: Tournament) -> None:
    """Check how it is to be played, and fill in the game's default options."""
    try:
        require_offered(tournament.game)
    except Refusal as refusal:
        raise InvalidInput(refusal.code, refusal.message, "game") from None
    game = tournament.rules
    if tournament.table_size not in game.seats:
        message = gettext("%(game)s is played at tables of %(least)d to %(most)d.")
        numbers = {"game": game.title, "least": game.seats[0], "most": game.seats[-1]}
        raise InvalidInput("bad_table_size", message % numbers, "table_size")
    try:
        tournament.options = game.make_setup(tournament.table_size, tournament.options).options
    except InvalidSetup as error:
        raise InvalidInput("bad_options", str(error), "options") from None
    require_within_limits(tournament)
    if tournament.is_knockout and tournament.advance >= tournament.table_size:
        message = gettext("Fewer must go on than sit at a table.")
        raise InvalidInput("bad_advance", message, "advance")
    if tournament.rated and tournament.club:
        raise InvalidInput("rated_in_club", gettext("A club's matches are not rated."), "rated")
    if tournament.rated and tournament.house_bots:
        raise InvalidInput("no_bots", gettext("A rated table has no house bots."), "house_bots")
    if tournament.real_cards:
        _require_suited_to_real_cards(tournament)
    tournament.private |= bool(tournament.club)
    require_valid_terms(tournament.new_table())


def _require_suited_to_real_cards(tournament: Tournament) -> None:
    unsuited = [
        name for name in ("rated", "house_bots", "cap_minutes") if getattr(tournament, name)
    ]
    if unsuited or tournament.game not in ROUND_TYPES:
        message = gettext("That does not go with real cards.")
        raise InvalidInput("not_with_real_cards", message, (*unsuited, "game")[0])


def check_last_date(series: Tournament, start: datetime) -> None:
    """Refuse a last date before the start, and clear that of a tournament that does not repeat."""
    if not series.repeats:
        series.last_date = None
    elif series.last_date and series.last_date < start.astimezone(series.zone).date():
        message = gettext("The last date cannot be before the start.")
        raise InvalidInput("bad_last_date", message, "last_date")


def read_zone(zone_name: str) -> ZoneInfo:
    if zone_name not in time_zones():
        message = gettext("There is no such time zone. Write it like Europe/Stockholm.")
        raise InvalidInput("bad_zone", message, "time_zone")
    return ZoneInfo(zone_name)


def read_start(start: datetime, zone_name: str) -> datetime:
    zone, now = read_zone(zone_name), timezone.now()
    moment = start if start.tzinfo else start.replace(tzinfo=zone)
    if moment < now - _JUST_NOW:
        raise InvalidInput("in_the_past", gettext("That time has already passed."), "starts_at")
    if moment > now + _FURTHEST:
        raise InvalidInput("too_far", gettext("Choose a time within two years."), "starts_at")
    if not start.tzinfo and not wall_time_exists(start, zone):
        message = gettext("That time does not exist in %(zone)s: the clocks go forward then.")
        raise InvalidInput("no_such_time", message % {"zone": zone_name}, "starts_at")
    return moment.astimezone(UTC)
