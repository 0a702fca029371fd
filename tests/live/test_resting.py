"""Background loops rest while there is no work, and work that is sent again expires."""

import asyncio
from contextlib import closing
from datetime import timedelta

import pytest
from celery import current_app
from django.utils import timezone

from common import queues
from common.live import due_work, loops
from common.live.due_work import LONGEST_REST, send_when_due
from common.live.loops import UNTIL_WOKEN, Loop, start_loops, wake_loops
from config.celery import PERIODIC_TASKS
from tests.tables.serving import SteppedProcess


@pytest.fixture
def server(time_machine, monkeypatch):
    time_machine.move_to(1_800_000_000, tick=False)
    monkeypatch.setattr(loops, "_alarms", {})
    with closing(SteppedProcess(time_machine)) as process:
        yield process


async def start(loop):
    start_loops([loop])


def pass_seconds(server, seconds):
    for _ in range(seconds):
        server.wait(1.001)


def test_a_loop_rests_until_it_is_woken_and_keeps_its_pause_however_often_that_is(server):
    runs = []

    async def work():
        runs.append(1)
        return UNTIL_WOKEN

    server.run(start(Loop(work, 2)))
    pass_seconds(server, 60)
    assert len(runs) == 1
    for _ in range(5):
        wake_loops()
        server.run()
    assert len(runs) == 2
    pass_seconds(server, 60)
    assert len(runs) == 3


def test_news_that_comes_while_a_loop_works_is_not_slept_through(server):
    runs = []

    async def work():
        runs.append(1)
        if len(runs) == 1:
            wake_loops()
        await asyncio.sleep(0)
        return UNTIL_WOKEN

    server.run(start(Loop(work, 1)))
    pass_seconds(server, 10)
    assert len(runs) == 2


def test_a_task_is_sent_only_while_its_work_is_due(server, monkeypatch):
    sent, due = [], []
    monkeypatch.setattr(due_work, "enqueue", lambda task, *_: sent.append(timezone.now()))
    server.run(start(send_when_due("task", "slow", lambda: min(due, default=None), pause=1)))
    pass_seconds(server, 20)
    due.append(timezone.now() + timedelta(seconds=LONGEST_REST + 2.5))  # with no hint
    pass_seconds(server, 8)
    assert len(sent) == 1
    assert timedelta(0) <= sent[0] - due[0] < timedelta(seconds=1)
    due.clear()
    pass_seconds(server, 20)
    assert len(sent) == 1


def test_every_task_that_would_be_sent_again_expires(monkeypatch):
    sent = []
    monkeypatch.setattr(current_app, "send_task", lambda *_, **options: sent.append(options))
    queues.enqueue("tables.attend", [], queues.PACED, timezone.now().timestamp() + 100)
    queues._sender.submit(list).result()
    assert sent[-1]["expires"] - sent[-1]["countdown"] == pytest.approx(queues.EXPIRY_SECONDS)
    for task in PERIODIC_TASKS:
        assert task["options"]["expires"] == task["schedule"].seconds
