"""Pairing a round, taking in its results, and finishing. All for a locked tournament."""

from collections import Counter
from datetime import timedelta
from itertools import cycle, islice

from django.conf import settings
from django.utils import timezone

from games.lobby.signals import notices_topic
from games.matches.models import Player
from games.moderation.tables import ENDED
from games.ratings.queries import ratings_of
from games.tables.managing import start_tables
from games.tables.models import Maker, Seat, Status
from games.tables.state.timing import Timing
from tournaments.formats import knockout
from tournaments.formats.pairing import pair
from tournaments.formats.sizes import Layout, lay_out
from tournaments.formats.standings import lot_of
from tournaments.models import Entry, Heat, Stage, State, Tournament
from tournaments.running.round_alerts import alert_round
from tournaments.running.scoreboard import Scoreboard
from tournaments.signals import heat_scored


def open_round(tournament: Tournament) -> None:
    """Pair the next round and start its tables, or finish if too few are left."""
    board = Scoreboard(tournament)
    field = next_field(board)
    if len(field) < tournament.fewest_players:
        finish(tournament)
        return
    seats, bots = tournament.rules.seats, tournament.house_bots
    layout = lay_out(len(field), tournament.table_size, seats, bots=bots)
    byes = _byes(board, field, layout.byes)
    tournament.round += 1
    tournament.next_round_at = None
    if tournament.is_knockout:
        is_final = len(layout.sizes) == 1 and not byes
    else:
        is_final = tournament.round > tournament.rounds
    lineups = _lineups(board, [player for player in field if player not in byes], layout)
    lineups += ([player] for player in byes)
    heats, tables = [], []
    for number, lineup in enumerate(lineups, 1):
        heat = Heat(tournament=tournament, round=tournament.round, number=number, lineup=lineup)
        heat.is_final, heat.scored = is_final, len(lineup) == 1
        heats.append(heat)
        if not (heat.scored or tournament.real_cards):
            heat.table = table = tournament.new_table()
            if tournament.cap_minutes:
                cap = timedelta(minutes=tournament.cap_minutes) * settings.TIME_SCALE
                table.cap_at = timezone.now() + cap
            tables.append((table, [player and board.entries[player].user_id for player in lineup]))
    start_tables(tables, {one.user_id: one.name for one in _named_entries(board) if one.user_id})
    Heat.objects.bulk_create(heats)
    notices_topic.publish(user_id for _, users in tables for user_id in users if user_id)
    seated = (board.entries[one] for heat in heats if not heat.scored for one in heat.lineup if one)
    alert_round(tournament, [entry.user_id for entry in seated if entry.user_id])


def _named_entries(board: Scoreboard) -> list[Entry]:
    """The entries, with a name stored for each that an older release made without one."""
    unnamed = [entry for entry in board.entries.values() if not entry.name]
    for entry in unnamed:
        entry.name = board.name_of(entry.pk)
    Entry.objects.bulk_update(unnamed, ["name"], batch_size=200)
    return list(board.entries.values())


def take_in_results(tournament: Tournament) -> None:
    """Score the tables that have been finalized. After the round's last, the break begins."""
    ended = tournament.heats.filter(scored=False, table__status=Status.CLOSED)
    for heat in ended.select_related("table"):
        results = list(Player.objects.filter(match_id=heat.table_id))
        places = [result.place for result in results]
        heat.places = places if places and None not in places else None
        heat.forfeited = [result.seat for result in results if result.forfeited]
        heat.scored, heat.no_shows = True, sorted(_no_shows(tournament, heat))
        heat.save()
        _leave_out_no_shows(heat)
        heat_scored.send(Heat, tournament=tournament, heat=heat)
    _end_round_if_played(tournament)


def _no_shows(tournament: Tournament, heat: Heat) -> set[int]:
    """The seats of those who lost them at this table without having come.

    Only a lost seat counts, since a match can be over before one who is on the way gets there.
    """
    table = heat.table
    assert table is not None
    if table.result and table.result["reason"] == ENDED:
        return set()
    timing = Timing.read(table.timing)
    unseen = set(table.seats.filter(arrived=False).values_list("number", flat=True))
    absent = set(heat.forfeited if heat.places else unseen | timing.stand_ins) - timing.resigned
    if tournament.pace == "instant":
        # Here a latecomer cannot get a move in before the bot.
        absent &= unseen
    elif absent:
        # A page that is left open goes to the table by itself, so it takes a move to have come.
        absent -= set(table.moves.filter(maker=Maker.PERSON).values_list("seat", flat=True))
    return {seat for seat in absent if heat.lineup[seat]}


def _leave_out_no_shows(heat: Heat) -> None:
    assert heat.table is not None
    Entry.objects.filter(
        pk__in=[heat.lineup[seat] for seat in heat.no_shows],
        state=State.READY,
        confirmed_at__lte=heat.table.started_at,
    ).update(state=State.AWAY)


def _end_round_if_played(tournament: Tournament) -> None:
    if tournament.status != Stage.RUNNING or tournament.in_break:
        return
    heats = tournament.heats.filter(round=tournament.round)
    if heats.filter(scored=False).exists():
        return
    was_last = not tournament.is_knockout and tournament.round >= tournament.rounds
    if heats.filter(is_final=True).exists() or (was_last and not tournament.final_table):
        finish(tournament)
    else:
        tournament.next_round_at = timezone.now() + timedelta(seconds=tournament.break_seconds)


def finish(tournament: Tournament) -> None:
    tournament.status, tournament.ended_at = Stage.FINISHED, timezone.now()
    tournament.next_round_at = None
    award_places(tournament)


def award_places(tournament: Tournament) -> None:
    """Store the final places. One who was removed, or never played, gets none."""
    board = Scoreboard(tournament)
    counting = tournament.heats.exclude(pk__in=board.voided)
    decided = counting.filter(places__isnull=False).values("table_id")
    seats = Seat.objects.filter(table__in=decided, arrived=True).values_list("table", "number")
    arrived = set(seats)
    played = {
        player
        for heat in board.heats
        for seat, player in enumerate(heat.lineup)
        if (heat.table_id, seat) in arrived or (heat.places and seat not in heat.forfeited)
    }
    for place, line in enumerate(board.lines, 1):
        entry = board.entries[line.player]
        entry.place = place if entry.pk in played and entry.state != State.REMOVED else None
    Entry.objects.bulk_update(board.entries.values(), ["place"], batch_size=200)


def next_field(board: Scoreboard) -> list[int]:
    """Who plays the next round, best first."""
    tournament, ready = board.tournament, board.ready
    if not tournament.is_knockout:
        return ready if tournament.round < tournament.rounds else ready[: tournament.table_size]
    if board.rounds:
        last = [heat.outcome for heat in board.rounds[-1]]
        return knockout.going_on(last, ready, tournament.advance, tournament.fewest_players)
    users = {player: board.entries[player].user_id for player in ready}
    ratings = ratings_of(tournament.game, [user for user in users.values() if user])
    # Those with no device have no rating, and come last.
    seeds = {player: -ratings[user].rating if user else 0 for player, user in users.items()}
    return sorted(ready, key=lambda one: (seeds[one], lot_of(tournament.seed, one)))


def _byes(board: Scoreboard, field: list[int], count: int) -> list[int]:
    """Choose who sits out: in a knockout the best, and in a Swiss the last, in turns."""
    had = Counter(outcome.lineup[0] for outcome in board.outcomes if outcome.is_bye)
    order = field if board.tournament.is_knockout else field[::-1]
    return sorted(order, key=lambda player: had[player])[:count]


def _lineups(board: Scoreboard, field: list[int], layout: Layout) -> list[list[int | None]]:
    tournament = board.tournament
    sizes = list(layout.sizes)
    for number in islice(cycle(range(len(sizes))), layout.bots):
        sizes[number] -= 1
    if tournament.is_knockout:
        tables = knockout.spread(field, sizes)
    else:
        playing = set(field)
        points = {one.player: float(one.points) for one in board.lines if one.player in playing}
        earlier = [[heat.outcome.players for heat in heats] for heats in board.rounds]
        tables = pair(points, sizes, earlier, f"{tournament.seed} {tournament.round}")
    lineups: list[list[int | None]] = [list(table) for table in tables]
    for _ in range(layout.bots):
        min(lineups, key=len).append(None)
    return lineups
