"""Limits on how often something may be done, shared by all servers."""

import logging
import math
import time
from functools import cache

from django.conf import settings
from django.utils.translation import gettext_noop
from limits import RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import Storage, storage_from_string
from limits.strategies import MovingWindowRateLimiter

from common.refusals import RateLimited

logger = logging.getLogger(__name__)


def check_rate_limit(action: str, who: object) -> None:
    """Count one of `settings.RATES_PER_MINUTE`'s actions. Raises Throttled past its rate."""
    rate = RateLimitItemPerMinute(settings.RATES_PER_MINUTE[action])
    try:
        if _limiter().hit(rate, action, str(who)):
            return
        reset = _limiter().get_window_stats(rate, action, str(who)).reset_time
    except StorageError:
        logger.warning("The store of rate limits does not answer, so nothing is throttled.")
        return
    message = gettext_noop("That was many at once. Try again in a minute.")
    raise RateLimited("throttled", message, max(1, math.ceil(reset - time.time())))


@cache
def _limiter() -> MovingWindowRateLimiter:
    storage = storage_from_string(settings.THROTTLE_STORAGE, wrap_exceptions=True, socket_timeout=1)
    assert isinstance(storage, Storage)
    return MovingWindowRateLimiter(storage)
