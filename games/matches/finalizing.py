"""Turning a table whose match is over into a result, a record and rating changes, once."""

import time
from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from games.engine import Match
from games.engine.game import Json
from games.engine.seal import write_seal
from games.engine.tally import Tally
from games.matches.models import FinishedMatch, Player
from games.matches.personal_data import copy_seat_names
from games.matches.signals import match_finalized
from games.matches.statistics import add_to_careers, add_to_statistics, counts_of
from games.ratings.ledger import Outcome, rate_match
from games.tables.managing import close_table
from games.tables.models import Seat, Status, Table
from games.tables.state.timing import Timing
from games.tables.store.move_log import replay_log
from games.tables.store.names import keep_final_names, replace_kept_names
from games.tables.store.queries import find_table, seal_values_of


def finalize_match(table_id: str) -> None:
    """Store a match's result, record and ratings. It does nothing unless it has just ended."""
    table = find_table(table_id)
    if table.status != Status.OVER or Timing.read(table.timing).held_until > time.time():
        return
    # The log of a match that is over cannot change, so the long part needs no lock.
    seal_values, figures = seal_values_of(table), Tally.empty(table.size)
    replayed = replay_log(table, seal_values, figures)
    record = replayed.record() | {"seal": write_seal(table.secret, seal_values)}
    if table.result:
        record["result"] = table.result

    with transaction.atomic():
        if (closed := close_table(table_id)) is None:
            return
        seats = list(closed.seats.select_related("user", "removed_user"))
        keep_final_names(seats)
        _store_result(closed, seats, replayed.match, record, figures)
    _catch_up_on_names([seat.owner.pk for seat in seats if seat.owner and seat.owner.is_guest])


def outcome_of(match: FinishedMatch, players: Sequence[Player]) -> Outcome:
    """What rating needs of a rated match, where every seat has a user and a place."""
    user_ids = [player.user_id for player in players if player.user_id]
    places = [player.place for player in players if player.place]
    return Outcome(match.pk, match.game, match.ended_at, user_ids, places)


def _catch_up_on_names(guest_ids: list[int]) -> None:
    """Replace the names of guests who signed up or were deleted while their result was stored."""
    for user in User.objects.filter(pk__in=guest_ids).exclude(is_guest=True, is_deleted=False):
        replace_kept_names(user)
        copy_seat_names(user)


def _store_result(
    table: Table, seats: Sequence[Seat], end: Match, record: Json, figures: Tally
) -> None:
    assert table.started_at is not None
    assert table.ended_at is not None
    result = table.result or {"places": end.game.places(end.position), "forfeited": []}
    places = result["places"]
    match = FinishedMatch(
        table=table,
        game=table.game,
        private=table.private,
        rated=table.rated and places is not None,
        started_at=table.started_at,
        ended_at=table.ended_at,
        result=table.result,
        record=record,
        with_bots=any(not seat.user or seat.user.is_bot or seat.user.is_demo for seat in seats),
    )
    players = [
        Player(
            match=match,
            seat=seat.number,
            user_id=seat.user_id,
            bot=seat.bot,
            bot_name=seat.bot_name,
            kept_name=seat.kept_name if seat.user else "",
            total=end.position.totals[seat.number],
            place=places[seat.number] if places else None,
            forfeited=seat.number in result["forfeited"],
            figures=figures.seats[seat.number],
            by_token=seat.by_token,
            ended_at=table.ended_at,
        )
        for seat in seats
    ]
    match.counts = counts_of(match, players, figures.table) if places else {}
    match.save(force_insert=True)
    if places:
        match_finalized.send(FinishedMatch, match=match, players=players)
        add_to_statistics(match)
        if not table.preset:
            add_to_careers(table.game, players)
    if match.rated:
        rate_match(outcome_of(match, players))
    # Under those locks, so that a player's results are numbered in the order of the ledger.
    Player.objects.bulk_create(players)
