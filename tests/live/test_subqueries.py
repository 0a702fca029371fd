"""A subquery of keys finds what a plain list finds, on both databases."""

_FIND = r"""
from django.db import connection, transaction
from common.database import strings_subquery, ids_subquery
from accounts.models import User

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
    transaction.set_rollback(True)
print(connection.vendor)
"""


def test_a_subquery_finds_its_keys_and_no_others_on_sqlite(db, capsys):
    exec(_FIND, {})
    assert capsys.readouterr().out == "sqlite\n"


def test_a_subquery_finds_its_keys_and_no_others_on_postgresql(cluster):
    assert cluster.manage("shell", "-c", _FIND).split()[-1] == "postgresql"
