import pytest

# A Thursday, at noon in Stockholm.
NOON = 1_800_529_200


@pytest.fixture(autouse=True)
def clock(db, time_machine):
    time_machine.move_to(NOON, tick=False)
    return time_machine
