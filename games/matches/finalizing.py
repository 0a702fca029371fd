"""Turning a table whose match is over into a result and a record, once."""

from django.db import transaction

from games.matches.models import FinishedMatch, Player
from games.tables.changes import changing
from games.tables.log_reader import find_table, replay_whole
from games.tables.models import Status


def finalize_match(table_id: str) -> None:
    """Does nothing if the match is not over, or has been finalized."""
    table = find_table(table_id)
    if table.status != Status.OVER:
        return
    # The log of a match that is over cannot change, so the long part needs no lock.
    replayed = replay_whole(table)
    position = replayed.match.position
    places = table.result["places"] if table.result else replayed.match.game.places(position)
    record = replayed.record() | ({"result": table.result} if table.result else {})

    with transaction.atomic():
        if find_table(table_id, lock=True).status != Status.OVER:
            return
        with changing(table_id) as table:
            assert table.started_at is not None
            assert table.ended_at is not None
            match = FinishedMatch.objects.create(
                table=table,
                game=table.game,
                private=table.private,
                rated=table.rated,
                started_at=table.started_at,
                ended_at=table.ended_at,
                result=table.result,
                record=record,
            )
            Player.objects.bulk_create(
                Player(
                    match=match,
                    seat=seat.number,
                    user_id=seat.user_id,
                    bot=seat.bot,
                    bot_name=seat.bot_name,
                    total=position.totals[seat.number],
                    place=places[seat.number] if places else None,
                )
                for seat in table.seats.all()
            )
            table.status = Status.CLOSED
