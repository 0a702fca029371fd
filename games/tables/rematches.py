"""Playing again with the same people, on the same terms."""

from django.db import transaction
from django.utils.translation import gettext_noop

from accounts.models import User
from common.refusals import Refusal
from games.tables.hosting import is_away
from games.tables.models import LIVE, Status, Table
from games.tables.seating import create_table, free_seat, join_table
from games.tables.signals import rematch_opened
from games.tables.state.paces import CLOCKED
from games.tables.store.changes import edit_table
from games.tables.store.notify import bump_revision
from games.tables.store.queries import find_table
from games.tables.terms import seat_of


def join_rematch(table_id: str, user: User) -> Table:
    """Sit down at the match's rematch. The first to ask makes it, with the same bots and rules."""
    played = find_table(table_id)
    seat_of(played, user)
    offer = played.rematch
    if offer and offer.status == Status.OPEN and offer.pace in CLOCKED:
        _unseat_the_absent(offer.id, but=user)
    with transaction.atomic():
        played = find_table(table_id, lock=True)
        if played.status in LIVE:
            raise Refusal("match_not_over", gettext_noop("The match is not over."))
        if played.rematch is None or played.rematch.status not in LIVE:
            played.rematch = create_table(
                user,
                played.game,
                played.size,
                options=played.options,
                bots=[seat.bot for seat in played.seats.all() if seat.bot],
                pace=played.pace,
                turn_hours=played.turn_hours,
                private=played.private,
                rated=played.rated,
                min_rating=played.min_rating,
                max_rating=played.max_rating,
                allow_bot_accounts=played.allow_bot_accounts,
            )
            played.save(update_fields=["rematch"])
            rematch_opened.send(Table, table=played.rematch, played=played)
            bump_revision([played.id])
    # Outside the transaction: tables may be locked together only in the order of their ids.
    return join_table(played.rematch.id, user)


def _unseat_the_absent(table_id: str, *, but: User) -> None:
    """Free the seats of those who have left a rematch, so that no clock starts for them."""
    with edit_table(table_id) as table:
        for seat in table.seats.filter(bot="").exclude(user=but):
            if table.status == Status.OPEN and is_away(table, seat):
                free_seat(table, seat)
