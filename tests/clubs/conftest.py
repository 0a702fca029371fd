import pytest

from tests.clubs.family import Family
from tests.moderation.cast import account, guest


@pytest.fixture
def asa(db, time_machine):
    time_machine.move_to("2027-02-10T19:00Z", tick=False)
    return account("Åsa")


@pytest.fixture
def bo(asa):
    return guest("Bo")


@pytest.fixture
def family(asa, bo):
    """Åsa leads it, Bo is a guest, and Farmor has no device."""
    return Family(asa, bo, "Farmor")
