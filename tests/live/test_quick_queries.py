"""A subquery of keys, and `fetch`, find what a plain query finds, on both databases."""

_FIND = r"""
import uuid
from django.apps import apps
from django.db import connection, transaction
from common.database import fetch, strings_subquery, ids_subquery
from accounts.models import User
from games.tables.models import Presence, Server
from games.tables.seating import create_table

names = ["007", "7", "Åsa", 'a"b', "a\\b", "a'b", "%s", "null"]
with transaction.atomic():
    users = User.objects.bulk_create(
        User(pk=2**30 + n, guest_name=name, is_guest=True, username=f"among{n}")
        for n, name in enumerate(names)
    )
    ours = User.objects.filter(pk__gte=2**30)
    for name in names:
        found = ours.filter(guest_name__in=strings_subquery([name]))
        assert [user.guest_name for user in found] == [name]
    assert list(ours.filter(pk__in=ids_subquery([users[1].pk] * 2 + [2**40]))) == [users[1]]
    assert ours.filter(pk__in=ids_subquery(range(2**30, 2**30 + 70_000))).count() == len(names)
    assert not ours.filter(pk__in=ids_subquery([]))
    assert not ours.filter(guest_name__in=strings_subquery([]))
    assert fetch(User, "guest_name", ["a'b"]) == [users[5]]
    assert set(fetch(User, "guest_name", names)) >= set(users)
    assert fetch(User, "id", []) == fetch(User, "id", [2**40]) == []

    table = create_table(users[0], "fox", 3, bots=["easy"], options={"limit": 50})
    server = Server.objects.create(id=uuid.uuid4(), seen_at=table.created_at)
    Presence.objects.create(server=server, table=table, users=[1], on_pages=[], strangers=0)
    for model in apps.get_models():
        if (orms := model.objects.select_for_update(skip_locked=True).last()) is None:
            continue
        if type(orms.pk) in (int, str):
            [ours] = fetch(model, model._meta.pk.column, [orms.pk])
            for field in model._meta.concrete_fields:
                got, wanted = getattr(ours, field.attname), getattr(orms, field.attname)
                assert (type(got), got) == (type(wanted), wanted), field
    transaction.set_rollback(True)
print(connection.vendor)
"""


def test_quick_queries_find_their_keys_and_no_others_on_sqlite(db, capsys):
    exec(_FIND, {})
    assert capsys.readouterr().out == "sqlite\n"


def test_quick_queries_find_their_keys_and_no_others_on_postgresql(cluster):
    assert cluster.manage("shell", "-c", _FIND).split()[-1] == "postgresql"
