"""Limits on how often something may be done, shared by all servers."""

import logging
import math
import time
from contextlib import suppress
from functools import cache
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_noop
from limits import RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import Storage, storage_from_string
from limits.strategies import MovingWindowRateLimiter

from common.refusals import RateLimited

logger = logging.getLogger(__name__)

_CLOCK_SKEW_SECONDS = 5  # between two servers


def check_rate_limit(action: str, who: object, *, minutes: int = 1) -> None:
    """Count an action of `settings.RATES_PER_MINUTE`, and raise RateLimited if it is too many."""
    rate = _rate(action, minutes)
    try:
        if _limiter().hit(rate, action, str(who)):
            return
        reset = _limiter().get_window_stats(rate, action, str(who)).reset_time
        if reset > time.time() + rate.get_expiry() + _CLOCK_SKEW_SECONDS:
            # The clock has stepped back, and what was counted would stay until it had caught up.
            _limiter().clear(rate, action, str(who))
            _limiter().hit(rate, action, str(who))
            return
    except StorageError:
        logger.warning("The store of rate limits does not answer, so nothing is throttled.")
        return
    message = gettext_noop("That was many at once. Try again in a minute.")
    raise RateLimited("throttled", message, max(1, math.ceil(reset - time.time())))


def reset_rate_limit(
    action: str, who: object, *, minutes: int = 1, last_only: bool = False
) -> None:
    """Forget the actions that have been counted, or only the last of them."""
    rate, keys = _rate(action, minutes), (action, str(who))
    with suppress(StorageError):
        earlier = rate.amount - _limiter().get_window_stats(rate, *keys).remaining - 1
        _limiter().clear(rate, *keys)
        if last_only and earlier > 0:
            _limiter().hit(rate, *keys, cost=earlier)


def caller_key(request: HttpRequest) -> object:
    """Whom a request is counted against: its user, or else its address."""
    return request.user.pk or address_key(request.META.get("REMOTE_ADDR", ""))


def address_key(address: str) -> str:
    """What a limit by address counts. In IPv6 that is the /64, since one home has all of it."""
    if ":" in address:
        with suppress(ValueError):
            found = IPv6Address(address)
            return str(found.ipv4_mapped or IPv6Network((int(found), 64), strict=False))
    return address


def _rate(action: str, minutes: int) -> RateLimitItemPerMinute:
    return RateLimitItemPerMinute(settings.RATES_PER_MINUTE[action] * minutes, minutes)


@cache
def _limiter() -> MovingWindowRateLimiter:
    storage = storage_from_string(settings.THROTTLE_STORAGE, wrap_exceptions=True, socket_timeout=1)
    assert isinstance(storage, Storage)
    return MovingWindowRateLimiter(storage)
