import pytest

from accounts.models import Letter
from common.encryption import decrypt
from tests.tournaments.events import Event


@pytest.fixture
def event(db, time_machine):
    """Makes a tournament that starts in two hours, on Friday 15 January 2027 at 10:00 UTC."""
    time_machine.move_to(1_800_000_000, tick=False)
    return lambda *args, **terms: Event(time_machine, *args, **terms)


@pytest.fixture
def letters(settings):
    settings.MAIL_URL = "smtp://127.0.0.1"
    return lambda: [(letter.to, decrypt(letter.sealed)) for letter in Letter.objects.order_by("pk")]
