import pytest

from tests.accounts.conftest import mail  # noqa: F401
from tests.clubs.conftest import asa, bo, family  # noqa: F401
from tests.servers.push_service import PushService
from tests.tournaments.conftest import event  # noqa: F401


@pytest.fixture
def service(settings):
    """A push service that the site in this process may send to."""
    with PushService() as running:
        settings.PUSH_ORIGINS = [running.origin]
        yield running
