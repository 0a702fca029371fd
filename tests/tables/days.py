"""Playing at a table over days, and reading what its players are told."""

import pytest

from accounts.models import Notification
from accounts.notifications.notifying import still_true
from common.refusals import Refusal
from games.engine.game import write_move
from games.tables.turns.waiting import waiting_tables


def mover(game):
    return game.users[game.turn]


def other(game):
    return game.users[1 - game.turn]


def play(game):
    """Make a move, and let the table make those that follow by themselves."""
    fields = write_move(game.state.match.legal(game.turn)[0])
    game.move(fields.pop("seat"), fields.pop("type"), **fields)
    match = game.state.match
    if match.position.in_round and len(match.legal(game.turn)) == 1:
        assert waiting_tables(mover(game).pk) == []
    game.wait(10)


def told():
    return [(one.user, one.key.split(":")[0]) for one in Notification.objects.order_by("pk")]


def to_send():
    stored = list(Notification.objects.order_by("pk"))
    true = still_true(stored)
    return [(one.user, one.key.split(":")[0]) for one in stored if one.pk in true]


def code_of(action, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **options)
    return refused.value.code
