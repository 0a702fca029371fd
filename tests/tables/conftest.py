from functools import partial

import pytest

from tests.tables.playing import Evening


@pytest.fixture
def evening(db, time_machine):
    time_machine.move_to(1_800_000_000, tick=False)
    return partial(Evening, time_machine)
