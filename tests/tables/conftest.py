from functools import partial

import pytest

from accounts.models import Subscription
from tests.tables.playing import Evening


@pytest.fixture
def evening(db, time_machine):
    time_machine.move_to(1_800_000_000, tick=False)
    return partial(Evening, time_machine)


@pytest.fixture
def days(evening):
    def open_table(**settings):
        game = evening(**{"game": "svalta_rav", "pace": "days"} | settings)
        for user in game.users:
            Subscription.objects.create(user=user, endpoint=f"https://push.invalid/{user.pk}")
        return game

    return open_table
