"""A table as the API, the socket and the pages describe it. No card is in it."""

import time

from django.db.models import QuerySet

from accounts.models import User
from common.times import as_text
from games.engine.game import Json
from games.tables.models import LIVE, Table
from games.tables.snapshot import Snapshot, take_snapshot


def describe_table(table: Table) -> Json:
    return describe(take_snapshot(table))


def describe(table: Snapshot) -> Json:
    return {
        "id": table.id,
        "game": table.game,
        "options": table.options,
        "pace": table.pace_name,
        "private": table.private,
        "rated": table.rated,
        "min_rating": table.min_rating,
        "max_rating": table.max_rating,
        "tournament": table.tournament or None,
        "cap_at": as_text(table.cap_at),
        "last_deal": table.last_deal,
        "allow_bot_accounts": table.allow_bot_accounts,
        "seal": {"hash": table.seal_hash, "values": table.seal_values},
        "status": table.status,
        "started": table.started,
        "hints": table.started and table.gives_hints,
        "paused": table.paused,
        "size": table.size,
        "host": table.seat_of(table.host_id),
        "spectators": table.spectators,
        "seats": [
            {
                "seat": sitter.seat,
                "name": sitter.name,
                "bot": sitter.bot,
                "bot_account": sitter.bot_account,
                "by_token": sitter.by_token,
                "stand_in": sitter.seat in table.timing.stand_ins,
                "resigned": sitter.seat in table.timing.resigned,
                "rating": sitter.standing and sitter.standing.shown,
                "provisional": sitter.standing and sitter.standing.provisional,
                "present": sitter.present,
                "tapped": sitter.seat in table.timing.tapped,
            }
            for sitter in table.sitters
        ],
        "deadline": as_text(table.deadline()),
        "clock_seconds": table.clock_seconds(),
        "now": as_text(time.time()),
        "rematch": table.rematch,
        "result": table.result,
    }


def open_tables_of(user: User) -> QuerySet[Table]:
    """The tables where the user has a seat and the match is not over, newest first."""
    return Table.objects.filter(seats__user=user, status__in=LIVE).order_by("-created_at")
