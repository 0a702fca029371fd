"""What the templates show of a tournament, and the polling that keeps it fresh."""

from typing import Any
from urllib.parse import urlsplit

from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext

from accounts.visits import visitor_of
from frontend.options import value_label
from games.tables.forms import PACE_NAMES
from games.tables.links import public_url, qr_data_url
from games.tables.models import Seat
from tournaments.changes import check_in_at
from tournaments.estimate import USUAL_FIELD, estimate_minutes
from tournaments.formats.knockout import going_on
from tournaments.models import Entry, Heat, Stage, State, Tournament
from tournaments.organising import may_run
from tournaments.scoreboard import Scoreboard
from tournaments.summary import corrections_of

Context = dict[str, Any]


def render_live(
    request: HttpRequest, tournament: Tournament, page: str, **more: Any
) -> HttpResponse:
    """The page, or for htmx the part of it that changes: nothing, if that is as last seen."""
    is_poll = "HX-Request" in request.headers
    # Coming to a table is the one thing shown that does not change the tournament's row.
    awaited = _awaited(tournament)
    version = f"{tournament.revision}-{len(awaited)}"
    if is_poll and request.GET.get("seen") == version:
        return HttpResponse(status=204)
    context = _changing(request, tournament, awaited) | more | {"version": version}
    if is_poll:
        return render(request, f"tournaments/{page}/live.html", context)
    return render(request, f"tournaments/{page}/page.html", context | _fixed(request, tournament))


def estimated(tournament: Tournament) -> Context:
    players = tournament.max_players or USUAL_FIELD
    hours, minutes = divmod(estimate_minutes(tournament, players), 60)
    return {
        "hours": hours,
        "minutes": minutes,
        "players": players,
        "knockout": tournament.is_knockout,
    }


def _awaited(tournament: Tournament) -> set[int]:
    """The entries that have not come to their tables."""
    in_play = tournament.heats.filter(scored=False).values("table_id")
    seats = Seat.objects.filter(table__in=in_play, arrived=False)
    entries = tournament.entries.filter(user__in=seats.values("user_id"), state=State.READY)
    return set(entries.values_list("pk", flat=True)) if tournament.in_round else set()


def _fixed(request: HttpRequest, tournament: Tournament) -> Context:
    link = public_url(request, tournament.get_absolute_url())
    options = [
        f"{gettext(option.label)}: {value_label(option, tournament.options[name])}"
        for name, option in tournament.rules.options.items()
        if tournament.options.get(name, option.default) != option.default
    ]
    pace = PACE_NAMES.get(tournament.pace) or gettext("Instant")
    return {
        **estimated(tournament),
        "break_minutes": tournament.break_seconds / 60,
        "link": link,
        "qr": qr_data_url(link),
        "loopback": urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"),
        "terms": [f"{gettext('Pace')}: {pace}", *options],
    }


def _changing(request: HttpRequest, tournament: Tournament, awaited: set[int]) -> Context:
    board, user = Scoreboard(tournament), visitor_of(request)
    own = next((one for one in board.entries.values() if user and one.user_id == user.pk), None)
    rows: list[Context] = [
        {"place": place, "line": line, "entry": board.entries[line.player]}
        | {"name": board.name_of(line.player)}
        | {"points": float(line.points), "opponents": float(line.opponents)}
        for place, line in enumerate(board.lines, 1)
    ]
    rounds = _rounds(board, own)
    tables = rounds[-1]["tables"] if rounds else []
    own_table = next((one["heat"] for one in tables if one["is_own"]), None)
    later = Tournament.objects.filter(series=tournament.series, status=Stage.SCHEDULED)
    next_at = tournament.next_round_at
    if tournament.in_round and tournament.cap_minutes:
        next_at = tournament.heats.aggregate(at=Max("table__cap_at"))["at"]
    entries = [(board.name_of(pk), entry) for pk, entry in board.entries.items()]
    return {
        "tournament": tournament,
        "game": tournament.rules,
        "rows": rows,
        "entries": sorted(entries, key=lambda named: named[0].casefold()),
        "awaited": awaited,
        "has_results": any(heat.scored for heat in board.heats),
        "tables_done": sum(one["heat"].scored for one in tables),
        "ready": len(board.ready),
        "rounds": rounds,
        "podium": [row for row in rows[:3] if row["entry"].place],
        "own": own,
        "own_table": own_table,
        "is_out": _is_out(board, own, rounds),
        "in_charge": may_run(tournament, user),
        "check_in_at": check_in_at(tournament),
        "seconds_left": next_at and max(0, int((next_at - timezone.now()).total_seconds())),
        "following": later.exclude(id=tournament.id).first(),
    }


def _rounds(board: Scoreboard, own: Entry | None) -> list[Context]:
    corrections, rounds = corrections_of(board.tournament), []
    for index, heats in enumerate(board.rounds):
        through = _through(board, index)
        tables = [
            {
                "heat": heat,
                "seats": _seats(board, heat, through),
                "corrections": corrections.get(heat.pk, []),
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


def _through(board: Scoreboard, index: int) -> set[int]:
    """Who went on from a round of a knockout, or in its break, who is going to."""
    tournament = board.tournament
    if not tournament.is_knockout:
        return set()
    if index + 1 < len(board.rounds):
        return {player for heat in board.rounds[index + 1] for player in heat.outcome.players}
    if not tournament.in_break:
        return set()
    outcomes = [heat.outcome for heat in board.rounds[index]]
    return set(going_on(outcomes, board.ready, tournament.advance, tournament.fewest_players))


def _seats(board: Scoreboard, heat: Heat, through: set[int]) -> list[Context]:
    seats: list[Context] = [
        {
            "entry": player,
            "name": board.name_of(player),
            "place": heat.places[seat] if heat.places else 0,
            "points": float(heat.outcome.points(seat)),
            "forfeited": seat in heat.forfeited,
            "through": player in through,
        }
        for seat, player in enumerate(heat.lineup)
    ]
    return sorted(seats, key=lambda seat: seat["place"])


def _is_out(board: Scoreboard, own: Entry | None, rounds: list[Context]) -> bool:
    """Whether a player who is still in the tournament has no more to play."""
    tournament = board.tournament
    if own is None or own.state not in (State.READY, State.AWAY) or not rounds:
        return False
    if tournament.is_knockout and tournament.in_break:
        return own.pk not in rounds[-1]["through"]
    is_selective = tournament.is_knockout or rounds[-1]["is_final"]
    return is_selective and not any(table["is_own"] for table in rounds[-1]["tables"])
