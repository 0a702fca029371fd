import pytest

from config.env.stores import mail_server as arguments


@pytest.fixture
def mail(settings, mail_server):
    """The site in this process has a real mail server."""
    settings.MAIL_URL, settings.MAIL_SERVER = mail_server.url, arguments(mail_server.url)
    settings.DEFAULT_FROM_EMAIL = "fox@ravspel.test"
    return mail_server
