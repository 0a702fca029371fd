import pytest

from config.mail import mail_server as arguments


@pytest.fixture
def mail(settings, mail_server):
    """The site in this process has a real mail server."""
    settings.MAIL_URL, settings.MAIL_SERVER = mail_server.url, arguments(mail_server.url)
    settings.DEFAULT_FROM_EMAIL = "fox@ravspel.test"
    return mail_server


@pytest.fixture(autouse=True)
def _no_static_files(settings):
    """Each new client would list them all, and these tests make many clients."""
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "servestatic" not in name]
