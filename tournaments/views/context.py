"""What the templates show of a tournament, and the polling that keeps it fresh."""

from typing import Any

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext

from accounts.names import translated_name
from accounts.sanctions import in_force
from accounts.visits import visitor_of
from common.links import is_loopback, public_url, qr_data_url
from frontend.catalogue import changed_options
from games.moderation.tables import ENDED
from games.tables.models import Seat
from games.tables.views.forms import pace_name
from tournaments.announcing import may_read_messages, messages_for
from tournaments.formats.knockout import cut_at
from tournaments.models import Entry, Heat, Stage, State, Tournament
from tournaments.organising import may_run
from tournaments.running.changes import check_in_at
from tournaments.running.listing import other_dates
from tournaments.running.rounds import next_field
from tournaments.running.scoreboard import Scoreboard, corrections_of
from tournaments.views.estimate import USUAL_FIELD, estimate_minutes, knockout_layouts
from tournaments.views.prospects import prospect_of

Context = dict[str, Any]
_MESSAGES_SHOWN = 3


def render_live(
    request: HttpRequest, tournament: Tournament, page: str, **more: Any
) -> HttpResponse:
    """The page, or for htmx the part of it that changes: nothing, if that is as last seen."""
    is_poll = "HX-Request" in request.headers
    # What happens at the tables, and a sanction, does not change the tournament's row.
    awaited, held = _absent_entries(tournament), _reopenable_heats(tournament)
    barred = in_force(*tournament.bars).filter(user__entries__tournament=tournament).count()
    version = f"{tournament.sequence}.{tournament.revision}-{len(awaited)}-{len(held)}-{barred}"
    seen = request.GET.get("seen", "")
    if is_poll and seen == version:
        return HttpResponse(status=204)
    board = Scoreboard(tournament, for_wall=page == "projector")
    context = _live_context(request, board, awaited) | more | {"version": version, "held": held}
    if is_poll:
        response = render(request, f"tournaments/{page}/live.html", context)
        # The name and the terms stand outside the part that is renewed.
        if seen and not seen.startswith(f"{tournament.sequence}."):
            response["HX-Refresh"] = "true"
        return response
    return render(
        request, f"tournaments/{page}/page.html", context | _page_context(request, tournament)
    )


def shown_name(board: Scoreboard, player: int | None) -> str:
    return translated_name(board.name_of(player))


def names_at(board: Scoreboard, heat: Heat) -> list[str]:
    return [shown_name(board, player) for player in heat.lineup]


def estimated(tournament: Tournament) -> Context:
    players = tournament.max_players or USUAL_FIELD
    hours, minutes = divmod(estimate_minutes(tournament, players), 60)
    return {
        "hours": hours,
        "minutes": minutes,
        "players": players,
        "knockout": tournament.is_knockout,
    }


def _absent_entries(tournament: Tournament) -> set[int]:
    """The entries that have not come to their tables."""
    in_play = tournament.heats.filter(scored=False).values("table_id")
    seats = Seat.objects.filter(table__in=in_play, arrived=False)
    entries = tournament.entries.filter(user__in=seats.values("user_id"), state=State.READY)
    return set(entries.values_list("pk", flat=True)) if tournament.in_round else set()


def _reopenable_heats(tournament: Tournament) -> set[int]:
    """The heats whose tables a moderator has ended, and can still reopen."""
    ended = tournament.heats.filter(scored=False, table__result__reason=ENDED)
    return set(ended.values_list("pk", flat=True)) if tournament.in_round else set()


def _page_context(request: HttpRequest, tournament: Tournament) -> Context:
    link = public_url(request, tournament.get_absolute_url())
    pace, options = (
        pace_name(tournament.pace),
        changed_options(tournament.rules, tournament.options),
    )
    return {
        **estimated(tournament),
        "break_minutes": tournament.break_seconds / 60,
        "link": link,
        "other_dates": other_dates(tournament),
        "qr": qr_data_url(link),
        "loopback": is_loopback(link),
        "terms": [f"{gettext('Pace')}: {pace}", *options],
    }


def _live_context(request: HttpRequest, board: Scoreboard, awaited: set[int]) -> Context:
    tournament, user = board.tournament, visitor_of(request)
    own = next((one for one in board.entries.values() if user and one.user_id == user.pk), None)
    rows: list[Context] = [
        {"place": place, "line": line, "entry": board.entries[line.player]}
        | {"name": shown_name(board, line.player), "is_masked": board.is_masked(line.player)}
        | {"points": float(line.points), "opponents": float(line.opponents)}
        for place, line in enumerate(board.lines, 1)
    ]
    rounds = _rounds(board, own)
    final = next((heat for heat in board.heats if heat.is_final), None)
    out, coming = _knocked_out(board, rounds), _coming_rounds(board, rounds)
    tables = rounds[-1]["tables"] if rounds else []
    own_table = next((one["heat"] for one in tables if one["is_own"]), None)
    later = tournament.linked_dates().filter(status=Stage.SCHEDULED)
    next_at = tournament.next_round_at
    if tournament.in_round and tournament.cap_minutes:
        next_at = tournament.heats.aggregate(at=Max("table__cap_at"))["at"]
    entries = [(shown_name(board, pk), entry) for pk, entry in board.entries.items()]
    reads = user is not None and may_read_messages(tournament, user)
    return {
        "tournament": tournament,
        "game": tournament.rules,
        "rows": rows,
        "entries": sorted(entries, key=lambda named: named[0].casefold()),
        "awaited": awaited,
        "voided": board.voided,
        "has_results": any(heat.scored for heat in board.heats),
        "tables_done": sum(one["heat"].scored for one in tables),
        "ready": len(set(board.ready) - out),
        "rounds": rounds,
        "podium": [row for row in rows[:3] if row["entry"].place],
        "own": own,
        "own_table": own_table,
        "out": out,
        "prospect": own and prospect_of(board, own, own_table, is_out=own.pk in out),
        "is_barred": user is not None and user.pk in board.barred,
        "news": messages_for(tournament, user)[:_MESSAGES_SHOWN] if user and reads else [],
        "coming": coming,
        "finalists": len(final.outcome.players) if final and final.places else 0,
        "last_round": len(rounds) + len(coming) if tournament.is_knockout else tournament.rounds,
        "final_is_next": len(coming) == 1
        if tournament.is_knockout
        else len(rounds) == tournament.rounds,
        "too_few": tournament.in_break and len(next_field(board)) < tournament.fewest_players,
        "cut_short": _was_cut_short(tournament, rounds),
        "starters": len(board.ready if tournament.check_in_open else rows),
        "in_charge": may_run(tournament, user),
        "check_in_at": check_in_at(tournament),
        "seconds_left": next_at and max(0, int((next_at - timezone.now()).total_seconds())),
        "following": later.exclude(id=tournament.id).first(),
    }


def _rounds(board: Scoreboard, own: Entry | None) -> list[Context]:
    corrections, rounds = corrections_of(board.tournament), []
    for index, heats in enumerate(board.rounds):
        through = _going_on(board, index)
        tables = [
            {
                "heat": heat,
                "seats": _seats(board, heat, through),
                "corrections": [
                    (one, _in_order(board, heat, one.before))
                    for one in corrections.get(heat.pk, [])
                ],
                "is_own": own is not None and own.pk in heat.lineup,
            }
            for heat in heats
        ]
        first = heats[0]
        rounds.append(
            {
                "number": first.round,
                "is_final": first.is_final,
                "tables": tables,
                "through": through,
            }
        )
    return rounds


def _going_on(board: Scoreboard, index: int) -> set[int]:
    """Who went on from a round that not all go on from, or in its break, who is going to."""
    tournament = board.tournament
    if not tournament.is_knockout and index + 1 != tournament.rounds:
        return set()
    if index + 1 < len(board.rounds):
        return {player for heat in board.rounds[index + 1] for player in heat.outcome.players}
    return set(next_field(board)) if tournament.in_break else set()


def _coming_rounds(board: Scoreboard, rounds: list[Context]) -> list[Context]:
    """The rest of a knockout's bracket: tables with nobody at them yet."""
    tournament = board.tournament
    if not (tournament.is_knockout and tournament.is_ahead and rounds) or rounds[-1]["is_final"]:
        return []
    going_on = sum(cut_at(len(heat.lineup), tournament.advance) for heat in board.rounds[-1])
    layouts = knockout_layouts(tournament, len(rounds[-1]["through"]) or going_on)
    return [
        {"number": number, "sizes": layout.sizes}
        for number, layout in enumerate(layouts, len(rounds) + 1)
    ]


def _seats(board: Scoreboard, heat: Heat, through: set[int]) -> list[Context]:
    seats: list[Context] = [
        {
            "entry": player,
            "name": shown_name(board, player),
            "place": heat.places[seat] if heat.places else 0,
            "points": float(heat.outcome.points(seat)),
            "forfeited": seat in heat.forfeited,
            "no_show": seat in heat.forfeited and seat in heat.no_shows,
            "through": player in through,
        }
        for seat, player in enumerate(heat.lineup)
    ]
    return sorted(seats, key=lambda seat: seat["place"])


def _in_order(board: Scoreboard, heat: Heat, places: list[int] | None) -> list[tuple[int, str]]:
    return sorted(zip(places or [], names_at(board, heat), strict=False))


def _knocked_out(board: Scoreboard, rounds: list[Context]) -> set[int]:
    """Those who are still in the tournament, and have no more to play."""
    tournament = board.tournament
    if tournament.status != Stage.RUNNING:
        return set()
    states = {State.READY, State.AWAY}
    if tournament.in_break and (tournament.is_knockout or tournament.round == tournament.rounds):
        playing: set[int | None] = rounds[-1]["through"]
        if not tournament.is_knockout:
            # A no-show who comes back may have the points for the final.
            states = {State.READY}
    elif tournament.is_knockout or rounds[-1]["is_final"]:
        playing = {player for heat in board.rounds[-1] for player in heat.lineup}
    else:
        return set()
    return {pk for pk, entry in board.entries.items() if entry.state in states} - playing


def _was_cut_short(tournament: Tournament, rounds: list[Context]) -> bool:
    if tournament.status != Stage.FINISHED:
        return False
    if tournament.is_knockout or tournament.final_table:
        return not (rounds and rounds[-1]["is_final"])
    return tournament.round < tournament.rounds
