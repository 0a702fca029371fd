"""A tournament's entries, tables and standings, read together."""

from functools import cached_property

from django.utils.translation import gettext

from accounts.sanctions import in_force
from tournaments.formats.standings import Line, Outcome, standings
from tournaments.models import Correction, Entry, Heat, Stage, State, Tournament
from tournaments.running.names import names_of


class Scoreboard:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        # In this order, so that whoever is at a table is among the entries. A round that was
        # paired after the tournament's row was read would contradict its status.
        self.heats = list(tournament.heats.filter(round__lte=tournament.round))
        self.voided = voided_heats(tournament)
        for heat in self.heats:
            if heat.pk in self.voided:
                heat.places, heat.forfeited = None, []
        entries = tournament.entries.select_related("user").order_by("pk")
        self.entries: dict[int, Entry] = {entry.pk: entry for entry in entries}

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [heat.outcome for heat in self.heats]

    @cached_property
    def rounds(self) -> list[list[Heat]]:
        rounds: dict[int, list[Heat]] = {}
        for heat in self.heats:
            rounds.setdefault(heat.round, []).append(heat)
        return list(rounds.values())

    @cached_property
    def lines(self) -> list[Line]:
        """The standings: all who have been paired, and those who are waiting to be."""
        tournament = self.tournament
        paired = {player for outcome in self.outcomes for player in outcome.players}
        waiting = [State.READY] if tournament.status == Stage.RUNNING else []
        if not self.heats:
            waiting = [State.READY, State.ENTERED]
        lines = standings(
            [pk for pk, entry in self.entries.items() if pk in paired or entry.state in waiting],
            self.outcomes,
            tournament.seed,
            knockout=tournament.is_knockout,
            removed={pk for pk, entry in self.entries.items() if entry.state == State.REMOVED},
        )
        return lines if self.heats else sorted(lines, key=lambda line: line.player)

    @cached_property
    def ready(self) -> list[int]:
        """Those who can be paired, best first."""
        entries = (self.entries[line.player] for line in self.lines)
        return [one.pk for one in entries if one.state == State.READY and self._can_play(one)]

    def _can_play(self, entry: Entry) -> bool:
        if (user := entry.user) is None:
            return self.tournament.real_cards
        return user.is_active and not (user.is_bot or user.pk in self.barred)

    @cached_property
    def barred(self) -> set[int]:
        """The ids of the users whom a sanction keeps from playing here."""
        return set(in_force(*self.tournament.bars).values_list("user_id", flat=True))

    def name_of(self, entry_id: int | None) -> str:
        return gettext("House bot") if entry_id is None else self._names[entry_id]

    @cached_property
    def _names(self) -> dict[int, str]:
        return names_of(self.entries.values())


def voided_heats(tournament: Tournament) -> set[int]:
    """The ids of the tables that give no points, since a moderator has voided their matches.

    A correction is the organiser's own word on a table, and stands whatever became of the match.
    """
    voided = tournament.heats.filter(table__match__voided=True, corrections=None)
    return set(voided.values_list("pk", flat=True))


def corrections_of(tournament: Tournament) -> dict[int, list[Correction]]:
    """A tournament's corrections, by heat."""
    found: dict[int, list[Correction]] = {}
    for one in Correction.objects.filter(heat__tournament=tournament).select_related("by"):
        found.setdefault(one.heat_id, []).append(one)
    return found
