"""Making a challenge by link, and the daily deals."""

from datetime import date, datetime, time, timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from accounts.switches import require_welcome
from common.database import fetch
from common.rate_limits import check_rate_limit
from common.refusals import NotFound, Refusal
from common.times import site_day
from games.challenges.deals import DEALS
from games.challenges.models import Attempt, Challenge, SentChallenge
from games.engine import GAMES
from games.tables.models import is_id
from games.tables.terms import require_offered

OPEN_FOR = timedelta(days=7)
# After midnight, the time that is left to those who have begun the day's deals.
GRACE = timedelta(hours=2)
PAST_DAYS = 365
MOST_OPEN = 100  # that one user has made


def create_challenge(user: User, game: str) -> Challenge:
    require_offered(game)
    require_welcome(user)
    check_rate_limit("tables", user.pk)
    ends_at = timezone.now() + OPEN_FOR
    if user.challenges.filter(ends_at__gt=timezone.now()).count() >= MOST_OPEN:
        message = gettext("You can have at most %(most)d open challenges. Send one of those.")
        raise Refusal("too_many_challenges", message % {"most": MOST_OPEN})
    terms = _terms_for(game)
    return Challenge.objects.create(
        game=game, maker=user, ends_at=ends_at, closes_at=ends_at, **terms
    )


def daily_challenge(game: str, day: date | None = None) -> Challenge:
    """A day's challenge, or today's. It is drawn when it is first asked for, and never before."""
    require_offered(game)
    day = require_past_day(day or site_day())
    midnight = datetime.combine(day + timedelta(days=1), time(), settings.SITE_TIME_ZONE)
    times = {"ends_at": midnight, "closes_at": midnight + GRACE}
    return Challenge.objects.get_or_create(game=game, day=day, defaults=_terms_for(game) | times)[0]


def require_past_day(day: date) -> date:
    if not 0 <= (site_day() - day).days <= PAST_DAYS:
        message = gettext_noop(
            "There is a daily deal for today, and for each day of the last year."
        )
        raise NotFound("no_such_day", message)
    return day


def _terms_for(game: str) -> dict[str, int]:
    return {"rules_version": GAMES[game].rules_version, "deals": DEALS[game]}


def find_challenge(challenge_id: str) -> Challenge:
    if not (is_id(challenge_id) and (found := fetch(Challenge, "id", [challenge_id]))):
        message = gettext_noop("There is no such challenge. Check that you got the whole link.")
        raise NotFound("no_such_challenge", message)
    return found[0]


def delete_unused() -> None:
    """Forget to whom ended challenges were sent, and those by link that nobody played."""
    now = timezone.now()
    SentChallenge.objects.filter(challenge__ends_at__lt=now).delete()
    is_played = Exists(Attempt.objects.filter(challenge=OuterRef("pk")))
    Challenge.objects.filter(~is_played, day=None, closes_at__lt=now - 4 * OPEN_FOR).delete()
