"""Turns the space and accent that were stored for a typed acute accent into an apostrophe."""

from typing import Any

from django.db import migrations

from common.spelling import lookalike_key, spelling_key

_SPLIT_ACCENT = " \u0301"


def mend_apostrophes(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    for guest in users.filter(guest_shape__contains=_SPLIT_ACCENT):
        users.filter(pk=guest.pk).update(guest_shape=lookalike_key(guest.guest_name))
    for account in users.filter(username__contains=_SPLIT_ACCENT, is_guest=False):
        name = account.username.replace(_SPLIT_ACCENT, "'")
        key, shape = spelling_key(name), lookalike_key(name)
        # If another account has the mended name, this one keeps its own, and is found by that.
        if not (users.filter(name_key=key) | users.filter(name_shape=shape)).exists():
            users.filter(pk=account.pk).update(username=name, name_key=key, name_shape=shape)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_faces")]

    operations = [migrations.RunPython(mend_apostrophes, migrations.RunPython.noop)]
