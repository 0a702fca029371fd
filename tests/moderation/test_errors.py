"""The errors on the administrator's page are few and discreet, and recording one is harmless."""

import logging
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test import Client

from common.outages import Part
from config.logs import Relay
from config.monitoring.error_recorder import ErrorRecorder
from games.moderation.models import LoggedError
from games.moderation.operating import errors
from games.moderation.retention import erase_old
from tests.moderation.cast import browser_of, text_at

HIDDEN = "the-ace-of-spades"
logger = logging.getLogger(__name__)


@pytest.fixture
def buffer(db, monkeypatch):
    monkeypatch.setattr(errors, "error_buffer", made := errors.ErrorBuffer())
    monkeypatch.setattr(Relay, "target", ErrorRecorder("web", made))
    return made


def fail(*_, **__):
    raise ValueError(HIDDEN)


def log_for(table):
    logger.error("Table %s failed", table)


def test_an_error_is_shown_as_text_without_its_data_path_or_secrets(
    buffer, admin, settings, monkeypatch
):
    monkeypatch.setattr("allauth.account.views.ConfirmEmailView.dispatch", fail)
    Client(raise_request_exception=False).get(f"/accounts/confirm-email/{HIDDEN}/")
    log_for(f"<b>\0\ud800{settings.SECRET_KEY}")
    logger.warning("Only a warning")
    assert Client(HTTP_HOST="stranger.test").get("/").status_code == 400
    assert buffer.store()
    page = text_at(browser_of(admin), "/moderation/site/")
    for text in ("ValueError", "Answered 500 at /accounts/", "in fail", "&lt;b&gt;??[hidden]"):
        assert text in page
    for text in (HIDDEN, settings.SECRET_KEY, "Only a warning", "stranger.test"):
        assert text not in page


def test_repeats_are_counted_and_old_errors_are_erased(buffer, time_machine):
    time_machine.move_to("2027-03-01T18:00Z")
    for table in "abc":
        log_for(table)
        time_machine.shift(1)
        if table != "a":
            assert buffer.store()
    assert [(one.message, one.count) for one in LoggedError.objects.all()] == [
        ("Table c failed", 3)
    ]
    time_machine.shift(errors.KEPT + timedelta(seconds=1))
    erase_old()
    assert errors.recent_errors() == []


def test_only_the_latest_errors_are_kept_in_memory_and_in_the_database(buffer, monkeypatch):
    monkeypatch.setattr(errors, "MOST_ERRORS", 3)
    for parts in ("abcde", "fg"):
        for part in parts:
            logging.getLogger(f"{__name__}.{part}").error(part * 600)
        assert len(buffer.waiting()) <= 3
        assert buffer.store()
    kept = LoggedError.objects.order_by("last_at").values_list("message", flat=True)
    assert list(kept) == [part * 500 for part in "efg"]


def test_an_error_waits_while_nothing_can_be_written_and_causes_no_other(buffer):
    def full_disk(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE")):
            logger.error("A library complains about the failed write")
            raise OperationalError("database or disk is full")
        return execute(sql, *arguments)

    with connection.execute_wrapper(full_disk):
        for _ in range(2):
            log_for("a")
            assert not buffer.store()
        assert [one.count for one in errors.recent_errors()] == [2]
    assert buffer.store()
    assert (LoggedError.objects.get().count, buffer.waiting()) == (2, [])


def test_an_outage_is_one_error_in_plain_words_and_the_health_check_is_none(buffer, monkeypatch):
    for place in ("Here", "There"):
        logger.error(place, exc_info=OperationalError())
    monkeypatch.setattr("config.monitoring.health.check_health", lambda _: [Part.DISK])
    assert Client().get("/healthz").status_code == 503
    assert [(one.message, one.count) for one in buffer.waiting()] == [
        ("The database did not answer.", 2)
    ]
