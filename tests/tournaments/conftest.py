import pytest

from tests.tournaments.events import Event


@pytest.fixture
def event(db, time_machine):
    """Makes a tournament that starts in two hours, on Friday 15 January 2027 at 10:00 UTC."""
    time_machine.move_to(1_800_000_000, tick=False)
    return lambda *args, **terms: Event(time_machine, *args, **terms)
