"""What every viewer of a tournament is shown, worked out once for each version."""

from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext

from accounts.names import translated_name
from tournaments.formats.knockout import cut_at
from tournaments.models import Entry, Heat, Stage, State, Tournament
from tournaments.running.changes import check_in_at
from tournaments.running.rounds import next_field
from tournaments.running.scoreboard import Scoreboard, corrections_of
from tournaments.views.estimate import knockout_layouts
from tournaments.views.live.version import awaited_seats, reopenable_heats

Context = dict[str, Any]


class Overview:
    """A tournament at one version, in no language. Threads share it, and only add to `rendered`."""

    def __init__(self, tournament: Tournament, version: str) -> None:
        self.tournament, self.version = tournament, version
        self.board = board = Scoreboard(tournament)
        self.rendered: dict[object, str] = {}
        self.corrections = corrections_of(tournament)
        self.entry_of: dict[int, Entry] = {
            one.user_id: one for one in board.entries.values() if one.user_id
        }
        self.rank_of = {line.player: rank for rank, line in enumerate(board.lines)}
        # For each round: by entry, the index of its heat; and who goes on from it.
        self.seating = [
            {player: index for index, heat in enumerate(heats) for player in heat.lineup if player}
            for heats in board.rounds
        ]
        self.going_on = [self._going_on(index) for index in range(len(board.rounds))]
        self.out = self._knocked_out()
        self.awaited: set[int] = set()
        self.held: set[int] = set()
        self.next_at: datetime | None = tournament.next_round_at
        if tournament.in_round:
            self._read_tables()
        self.context = self._context()

    def name_of(self, entry_id: int | None, *, on_wall: bool = False) -> str:
        """A player's name in the active language, or on the wall a number if it is hidden."""
        if entry_id and on_wall and self.board.entries[entry_id].is_off_the_wall:
            return gettext("Player %(number)d") % {"number": self._numbers[entry_id]}
        return translated_name(self.board.name_of(entry_id))

    def latest_heat_of(self, entry: Entry) -> Heat | None:
        """The entry's heat in the latest round, if it has one."""
        index = self.seating[-1].get(entry.pk) if self.seating else None
        return None if index is None else self.board.rounds[-1][index]

    @cached_property
    def by_name(self) -> list[Entry]:
        board = self.board
        return sorted(board.entries.values(), key=lambda one: board.name_of(one.pk).casefold())

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {entry_id: number for number, entry_id in enumerate(self.board.entries, 1)}

    def _read_tables(self) -> None:
        tournament = self.tournament
        users = awaited_seats(tournament).values_list("user_id", flat=True)
        entries = filter(None, map(self.entry_of.get, users))
        self.awaited = {entry.pk for entry in entries if entry.state == State.READY}
        self.held = set(reopenable_heats(tournament).values_list("pk", flat=True))
        if tournament.cap_minutes:
            self.next_at = tournament.heats.aggregate(at=Max("table__cap_at"))["at"]

    def _context(self) -> Context:
        tournament, board, coming = self.tournament, self.board, self._coming_rounds()
        played, latest = len(board.rounds), board.rounds[-1] if board.rounds else []
        final = next((heat for heat in board.heats if heat.is_final), None)
        return {
            "tournament": tournament,
            "game": tournament.rules,
            "version": self.version,
            "listed": len(board.lines),
            "entered": len(board.entries),
            "ready": len(set(board.ready) - self.out),
            "starters": len(board.ready if tournament.check_in_open else board.lines),
            "has_results": any(heat.scored for heat in board.heats),
            "rounds_paired": played,
            "in_final": self._is_in_final(),
            "tables": len(latest),
            "tables_done": sum(heat.scored for heat in latest),
            "coming": coming,
            "finalists": len(final.outcome.players) if final and final.places else 0,
            "last_round": played + len(coming) if tournament.is_knockout else tournament.rounds,
            "final_is_next": len(coming) == 1
            if tournament.is_knockout
            else played == tournament.rounds,
            "too_few": tournament.in_break and len(next_field(board)) < tournament.fewest_players,
            "cut_short": self._was_cut_short(),
            "check_in_at": check_in_at(tournament),
        }

    def _is_in_final(self) -> bool:
        return bool(self.board.rounds) and self.board.rounds[-1][0].is_final

    def _going_on(self, index: int) -> set[int]:
        """Who went on from a round that not all go on from, or in its break, who is going to."""
        tournament = self.tournament
        if not tournament.is_knockout and index + 1 != tournament.rounds:
            return set()
        if index + 1 < len(self.seating):
            return set(self.seating[index + 1])
        return set(next_field(self.board)) if tournament.in_break else set()

    def _coming_rounds(self) -> list[Context]:
        """The rest of a knockout's bracket: tables with nobody at them yet."""
        tournament, rounds = self.tournament, self.board.rounds
        if not (tournament.is_knockout and tournament.is_ahead and rounds) or self._is_in_final():
            return []
        going_on = sum(cut_at(len(heat.lineup), tournament.advance) for heat in rounds[-1])
        layouts = knockout_layouts(tournament, len(self.going_on[-1]) or going_on)
        return [
            {"number": number, "sizes": layout.sizes}
            for number, layout in enumerate(layouts, len(rounds) + 1)
        ]

    def _knocked_out(self) -> set[int]:
        """Those who are still in the tournament, and have no more to play."""
        tournament = self.tournament
        if tournament.status != Stage.RUNNING:
            return set()
        states = {State.READY, State.AWAY}
        is_cut = tournament.is_knockout or tournament.round == tournament.rounds
        if tournament.in_break and is_cut:
            playing = self.going_on[-1]
            if not tournament.is_knockout:
                # A no-show who comes back may have the points for the final.
                states = {State.READY}
        elif tournament.is_knockout or self._is_in_final():
            playing = set(self.seating[-1])
        else:
            return set()
        return {pk for pk, entry in self.board.entries.items() if entry.state in states} - playing

    def _was_cut_short(self) -> bool:
        tournament = self.tournament
        if tournament.status != Stage.FINISHED:
            return False
        if tournament.is_knockout or tournament.final_table:
            return not self._is_in_final()
        return tournament.round < tournament.rounds
