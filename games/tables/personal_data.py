"""The tables' part in downloading and deleting a person's data."""

from contextlib import suppress

from accounts.models import User
from common.refusals import Refusal
from games.engine.game import Json
from games.tables.leaving import resign
from games.tables.models import Status
from games.tables.seating import leave_table
from games.tables.summary import open_tables_of


def export_tables(user: User) -> list[Json]:
    return [dict(row) for row in open_tables_of(user).values("id", "game", "status", "created_at")]


def leave_all_tables(user: User) -> None:
    for table in open_tables_of(user).order_by("id"):
        # The match may have started, or ended, since it was listed.
        if table.status == Status.OPEN:
            with suppress(Refusal):
                leave_table(table.id, user)
        with suppress(Refusal):
            resign(table.id, user)
