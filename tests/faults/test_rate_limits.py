"""Rate limits when the wall clock steps back."""

import pytest

from common.rate_limits import check_rate_limit
from common.refusals import RateLimited


def test_a_step_back_does_not_throttle_anyone_for_an_hour(settings, time_machine):
    settings.RATES_PER_MINUTE = {"knock": 2}
    for moment in (1_800_000_000, 1_800_000_000 - 3600):
        time_machine.move_to(moment, tick=False)
        check_rate_limit("knock", "Bo")
        check_rate_limit("knock", "Bo")
        with pytest.raises(RateLimited):
            check_rate_limit("knock", "Bo")
