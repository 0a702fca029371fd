import pytest

from tests.accounts.conftest import mail  # noqa: F401
from tests.moderation.cast import account, browser_of
from tests.tables.conftest import evening  # noqa: F401


@pytest.fixture
def moderator(db):
    return account("Vera", is_staff=True)


@pytest.fixture
def desk(moderator):
    """The moderator's browser."""
    return browser_of(moderator)


@pytest.fixture
def admin(db):
    return account("Astrid", is_staff=True, is_superuser=True)


@pytest.fixture
def rude(db):
    return account("Lurifax")


@pytest.fixture
def kind(db):
    return account("Greta")
