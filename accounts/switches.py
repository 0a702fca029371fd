"""The parts of the site that can be closed on a bad day."""

from django.utils.translation import gettext_noop

from accounts.models import Switches, User
from accounts.sanctions import require_unbarred
from common.database import fetch
from common.refusals import Forbidden


def read_switches() -> Switches:
    return next(iter(fetch(Switches, "id", [1])), None) or Switches()


def require_welcome(user: User) -> None:
    """Refuse a user who may sit down nowhere: shut out, or a guest while that is closed."""
    require_unbarred(user.pk)
    if user.is_guest and read_switches().guests_closed:
        raise guests_closed()


def guests_closed() -> Forbidden:
    return Forbidden(
        "guests_closed", gettext_noop("Guests cannot play just now. Log in, or come back later.")
    )
