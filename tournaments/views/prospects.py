"""What play is still to come for an entrant, so that the page promises no more than that."""

from enum import StrEnum, auto

from django.utils.translation import gettext_lazy as _

from accounts.models import Bar
from accounts.sanctions import is_barred
from tournaments.models import Entry, Heat, Stage, State, Tournament
from tournaments.running.scoreboard import Scoreboard


class Prospect(StrEnum):
    REMOVED = auto()
    WITHDRAWN = auto()
    BARRED = auto()
    PLAYING = auto()
    MISSED_START = auto()
    KNOCKED_OUT = auto()
    PLAYED_LAST = auto()
    NO_ROUND_LEFT = auto()
    AWAY = auto()
    NOT_CHECKED_IN = auto()
    MAY_GO_ON = auto()
    NEXT_ROUND = auto()
    IN = auto()

    @property
    def sentence(self) -> str:
        return str(_SENTENCES[self])

    @property
    def is_final(self) -> bool:
        """Whether there is nothing left to withdraw from."""
        return self in (
            Prospect.REMOVED,
            Prospect.WITHDRAWN,
            Prospect.MISSED_START,
            Prospect.KNOCKED_OUT,
            Prospect.PLAYED_LAST,
            Prospect.NO_ROUND_LEFT,
        )


_SENTENCES = {
    Prospect.REMOVED: _("The organiser has removed you from this tournament."),
    Prospect.WITHDRAWN: _("You have withdrawn."),
    Prospect.BARRED: _("You cannot play here while the moderators’ decision is in force."),
    Prospect.PLAYING: _("Your match has started!"),
    Prospect.MISSED_START: _("The tournament started without you, and it is too late to join."),
    Prospect.KNOCKED_OUT: _("You are knocked out. Thank you for playing!"),
    Prospect.PLAYED_LAST: _("You have played your last round. Thank you for playing!"),
    Prospect.NO_ROUND_LEFT: _("No round is left for you to play."),
    Prospect.AWAY: _("You missed a round, and are not paired until you are back."),
    Prospect.NOT_CHECKED_IN: _("You have entered, but not checked in."),
    Prospect.MAY_GO_ON: _("When this round is over, you will see here whether you go on."),
    Prospect.NEXT_ROUND: _(
        "This round began without you. Wait for the next round: keep any page of the site open, "
        "and you are taken to your table."
    ),
    Prospect.IN: _("You are in. Keep any page of the site open, and you are taken to your table."),
}


def prospect_of(board: Scoreboard, entry: Entry, heat: Heat | None, *, is_out: bool) -> Prospect:
    """An entry's prospect in a tournament that is not over. `heat` is its own in the last round."""
    tournament = board.tournament
    if entry.state in (State.REMOVED, State.WITHDRAWN):
        return Prospect(entry.state)
    user = entry.user
    assert user is not None  # it is the viewer's own
    # A bar from rated play lets a match in play go on.
    is_shut_out = user.pk in board.barred and is_barred(user.pk, Bar.SITE)
    if heat and not heat.scored and not is_shut_out:
        return Prospect.PLAYING
    if user.pk in board.barred or user.is_bot:
        return Prospect.BARRED
    if entry.state == State.ENTERED:
        return Prospect.NOT_CHECKED_IN if tournament.takes_entries else Prospect.MISSED_START
    if tournament.is_knockout and (is_out or entry.state == State.AWAY):
        return Prospect.KNOCKED_OUT
    if is_out or _is_last_round(tournament):
        has_played = heat is not None and entry.state == State.READY
        return Prospect.PLAYED_LAST if has_played else Prospect.NO_ROUND_LEFT
    if entry.state == State.AWAY:
        return Prospect.AWAY
    if tournament.in_round and not tournament.takes_entries:
        return Prospect.MAY_GO_ON
    return Prospect.NEXT_ROUND if tournament.in_round and heat is None else Prospect.IN


def _is_last_round(tournament: Tournament) -> bool:
    """Whether a Swiss has paired its last round."""
    is_swiss_in_play = tournament.status == Stage.RUNNING and not tournament.is_knockout
    return is_swiss_in_play and tournament.round >= tournament.rounds + tournament.final_table
