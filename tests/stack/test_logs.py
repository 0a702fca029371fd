"""Whatever goes wrong, the log says where, and not with what."""

import asyncio
import io
import json
import logging
import sys
import threading

import pytest
from django.test import Client

from config.celery import app
from config.logs import Discreet, log_uncaught_errors

HIDDEN = "the-ace-of-spades"
logger = logging.getLogger(__name__)


@pytest.fixture
def logged():
    handler = logging.StreamHandler(stream := io.StringIO())
    handler.setFormatter(Discreet(as_json=True, secrets=["the-key", ""]))
    logging.root.addHandler(handler)

    def last_line():
        assert HIDDEN not in stream.getvalue()
        return json.loads(stream.getvalue().splitlines()[-1])

    yield last_line
    logging.root.removeHandler(handler)


def fail(*_, **__):
    try:
        raise KeyError(HIDDEN)
    except KeyError as error:
        raise ValueError(HIDDEN) from error


def test_an_error_is_logged_with_its_type_and_place_and_without_its_text(logged):
    try:
        fail()
    except ValueError as error:
        logger.exception("Table %s: %r", "abc", error)
    line = logged()
    assert (line["level"], line["logger"], line["error"]) == ("ERROR", __name__, "ValueError")
    assert line["message"] == "Table abc: 'ValueError'"
    assert "in fail" in line["traceback"]
    assert "\nKeyError\n" in line["traceback"]


def test_an_outage_keeps_its_reason_but_no_password_or_key(logged):
    logger.error("%s", ConnectionError(f"redis://:{HIDDEN}@redis refused the-key"))
    assert logged()["message"] == "ConnectionError: redis://[hidden]@redis refused [hidden]"


@pytest.mark.django_db
def test_a_failed_page_is_logged_by_its_route_and_not_its_path(logged, monkeypatch):
    monkeypatch.setattr("allauth.account.views.ConfirmEmailView.dispatch", fail)
    Client(raise_request_exception=False).get(f"/accounts/confirm-email/{HIDDEN}/")
    assert logged()["message"].startswith("Answered 500 at /accounts/")


def test_a_failed_task_is_logged_without_its_data(logged, monkeypatch):
    monkeypatch.setattr("games.tables.tasks.runner_for", fail)
    app.tasks["tables.attend"].apply([HIDDEN, 1])
    assert "tables.attend" in logged()["message"]


def test_a_failed_callback_is_logged_without_its_arguments(logged):
    async def go():
        asyncio.get_running_loop().call_soon(fail, HIDDEN)
        await asyncio.sleep(0)

    asyncio.run(go())
    assert logged()["error"] == "ValueError"


def test_an_error_that_nothing_catches_is_logged_like_any_other(logged, monkeypatch):
    for module, hook in [(sys, "excepthook"), (sys, "unraisablehook"), (threading, "excepthook")]:
        monkeypatch.setattr(module, hook, getattr(module, hook))
    log_uncaught_errors()
    logging.captureWarnings(False)
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()
    assert logged()["error"] == "ValueError"


def test_a_line_that_cannot_be_formatted_is_logged_without_its_arguments():
    record = logging.makeLogRecord({"name": "any", "msg": "Seat %d", "args": (HIDDEN,)})
    assert Discreet(as_json=False, secrets=[]).format(record).endswith("any: Seat %d")
