"""The people of these tests, and what they do."""

import itertools

import pytest
from django.test import Client

from accounts.guests import rename_guest
from accounts.models import User
from games.engine import Refusal
from games.tables import seating
from games.tables.chat.models import Line
from games.tables.chat.saying import say

_numbers = itertools.count()


def account(name, **fields):
    return User.objects.create_user(name, is_verified=True, **fields)


def guest(name):
    user = User.objects.create_user(f"guest-{next(_numbers)}", is_guest=True)
    rename_guest(user, name)
    return user


def browser_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def table_of(host, *others, free=0, **terms):
    table = seating.create_table(host, "fox", 1 + len(others) + free, **terms)
    for other in others:
        table = seating.join_table(table.id, other)
    return table


def said(table, user, text):
    say(table.id, user.pk, f"line-{next(_numbers)}", text=text)
    return Line.objects.latest("pk")


def refusal(action, *args, **kwargs):
    with pytest.raises(Refusal) as raised:
        action(*args, **kwargs)
    return raised.value.code


def text_at(client, path):
    response = client.get(path)
    assert response.status_code == 200
    return response.text
