"""Subscribing, notifying and sending in the test's own process."""

import asyncio
import itertools

from accounts.models import Kind
from accounts.notifications import pushing, web_push
from accounts.notifications.notifying import notify
from tests.moderation.cast import browser_of

ROUTE = "/api/v1/push/subscriptions/"
_numbers = itertools.count()


def subscribe(client, device, **more):
    answer = client.post(ROUTE, device.subscription, content_type="application/json", **more)
    assert answer.status_code == 201, answer.text
    return device


def phone_of(user, service, *answers):
    return subscribe(browser_of(user), service.device(*answers))


def tell(*users, title="Hej", kind=Kind.TURN, url="/t/1/", key=None, **more):
    key = key or f"test:{next(_numbers)}"
    notify([one.pk for one in users], kind, key=key, url=url, write=lambda: (title, "Text"), **more)


def send_pushes():
    """Do what the task does, but store the answers on this thread, which has the transaction."""

    async def post(pushes):
        async with web_push.new_client() as client:
            return await asyncio.gather(*(web_push.post(client, one) for one in pushes))

    pushing.store_answers(asyncio.run(post(pushing.claim_due_pushes())))


def titles(device):
    return [message["title"] for message in device.messages]
