"""What the organiser can do. So can the staff, but a moderator not at other staff's."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from accounts.sanctions import require_unbarred
from common.refusals import Forbidden, InvalidInput, NotFound, Refusal
from games.engine.game import rank
from games.moderation.roles import may_look_into
from tournaments.creating import clean_text, may_organise, require_within
from tournaments.entering import make_ready, resign_from
from tournaments.models import GONE, REASON_LENGTH, Cause, Heat, Repeat, Stage, State, Tournament
from tournaments.running import rounds, schedule
from tournaments.running.changes import edit_tournament, find_entry, require_ahead
from tournaments.running.scoreboard import Scoreboard

EXTENSIONS = range(1, 3601)


def may_run(tournament: Tournament, user: object) -> bool:
    if not (isinstance(user, User) and may_organise(user)):
        return False
    is_own = user.pk == tournament.organiser_id
    return is_own or (user.is_staff and may_look_into(user, tournament.organiser))


def require_in_charge(tournament: Tournament, user: User) -> None:
    require_unbarred(user.pk)
    if not may_run(tournament, user):
        message = gettext_noop("Only this tournament's organiser can do that.")
        raise Forbidden("not_organiser", message)


def check_player_in(tournament_id: str, user: User, entry_id: str) -> Tournament:
    """Check a player in, also before check-in has opened or after a no-show."""
    with _as_organiser(tournament_id, user) as tournament:
        entry = find_entry(tournament, entry_id)
        if entry.state in GONE:
            raise Refusal("entry_gone", gettext_noop("That player is not in the tournament."))
        make_ready(tournament, entry)
    return tournament


def remove_player(tournament_id: str, user: User, entry_id: str) -> Tournament:
    with _as_organiser(tournament_id, user) as tournament:
        require_ahead(tournament)
        entry = find_entry(tournament, entry_id)
        entry.state = State.REMOVED
        entry.save()
    resign_from(tournament, entry.user)
    return tournament


def start_now(tournament_id: str, user: User) -> Tournament:
    """Start the tournament, or end its break. Before check-in has opened, all who entered play."""
    with _as_organiser(tournament_id, user) as tournament:
        require_ahead(tournament)
        if tournament.status == Stage.RUNNING:
            _require_break(tournament)
            if len(rounds.next_field(Scoreboard(tournament))) < tournament.fewest_players:
                raise _too_few()
            rounds.open_round(tournament)
            return tournament
        if not tournament.check_in_open:
            tournament.entries.filter(state=State.ENTERED).update(state=State.READY)
        if not schedule.has_enough_players(tournament):
            raise _too_few()
        schedule.start(tournament)
    return tournament


def extend_break(tournament_id: str, user: User, seconds: int = 300) -> Tournament:
    with _as_organiser(tournament_id, user) as tournament:
        require_within("seconds", seconds, EXTENSIONS)
        _require_break(tournament)
        assert tournament.next_round_at is not None
        tournament.next_round_at += timedelta(seconds=seconds)
    return tournament


def correct_result(
    tournament_id: str, user: User, table_id: str, places: Sequence[int], reason: str
) -> Tournament:
    """Change a table's places in the standings, but not its record, ratings or pairings."""
    with _as_organiser(tournament_id, user) as tournament:
        rounds.take_in_results(tournament)
        heat = find_heat(tournament, table_id)
        if not heat.scored:
            raise Refusal("match_not_over", gettext_noop("The match is not over."))
        size = len(heat.lineup)
        if len(places) != size or not all(1 <= place <= size for place in places):
            message = gettext("Give each of the %(size)d seats a place from 1 to %(size)d.")
            raise InvalidInput("bad_places", message % {"size": size}, "places")
        if 1 not in places:
            raise InvalidInput("bad_places", gettext("Somebody must have place 1."), "places")
        reason, after = clean_text(reason, "reason", REASON_LENGTH), rank(places)
        heat.corrections.create(by=user, before=heat.places, after=after, reason=reason)
        heat.places = after
        stayed = [place for seat, place in enumerate(after) if seat not in heat.forfeited]
        heat.forfeited = [seat for seat in heat.forfeited if after[seat] > max(stayed, default=1)]
        heat.save()
        if tournament.status == Stage.FINISHED:
            rounds.award_places(tournament)
    return tournament


def cancel_tournament(tournament_id: str, user: User) -> Tournament:
    """Call off one date. A series goes on with its next."""
    with _as_organiser(tournament_id, user) as tournament:
        require_ahead(tournament)
        schedule.call_off(tournament, Cause.ORGANISER)
    return tournament


def end_series(tournament_id: str, user: User) -> Tournament:
    """End a series. The date that is already open for entries becomes the last."""
    with _as_organiser(tournament_id, user) as tournament:
        tournament.repeat = Repeat.ONCE
    coming = Tournament.objects.filter(series=tournament.series, status=Stage.SCHEDULED)
    # One that starts meanwhile has scheduled another.
    while following := coming.exclude(repeat=Repeat.ONCE).first():
        with edit_tournament(following.id) as following:
            following.repeat = Repeat.ONCE
    return tournament


def find_heat(tournament: Tournament, table_id: str) -> Heat:
    heats = tournament.heats.all()
    if (heat := heats.filter(table_id=table_id).first() if table_id.isalnum() else None) is None:
        raise NotFound("no_such_table", gettext_noop("There is no such table."))
    return heat


@contextmanager
def _as_organiser(tournament_id: str, user: User) -> Iterator[Tournament]:
    with edit_tournament(tournament_id) as tournament:
        require_in_charge(tournament, user)
        yield tournament


def _require_break(tournament: Tournament) -> None:
    if not tournament.in_break:
        raise Refusal("no_break", gettext_noop("That can be done only between rounds."))


def _too_few() -> Refusal:
    return Refusal("too_few_players", gettext_noop("Too few players are ready to start."))
