"""Keeps the settings of the shell that runs the tests away from the tests."""

import os

# A test that inherited these would write to somebody's real site.
_SITE_SETTINGS = ("DATABASE_URL", "REDIS_URL", "RAVSPEL_", "CELERY_", "PG")
_TEST_SETTINGS = {"RAVSPEL_CHROMIUM"}
# With the second, each of a hundred processes would compile the project again.
_NOT_INHERITED = {"DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE"}


def _is_site_setting(name):
    return name.startswith(_SITE_SETTINGS) and name not in _TEST_SETTINGS


def forget_site_settings():
    """Remove them from this process. Call it before Django's settings are read."""
    for name in list(filter(_is_site_setting, os.environ)):
        del os.environ[name]


def child_environment(**settings):
    """The environment of a process that a test starts: `settings`, and no others of the site."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not _is_site_setting(name) and name not in _NOT_INHERITED
    }
    return inherited | {"PYTHONUNBUFFERED": "1"} | {k: str(v) for k, v in settings.items()}
