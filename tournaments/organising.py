"""What the organisers can do. So can the staff, but a moderator not at other staff's."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext, gettext_noop

from accounts.models import Bar, User
from accounts.sanctions import is_barred, require_unbarred
from common.refusals import Forbidden, InvalidInput, NotFound, Refusal
from games.engine.game import rank
from games.matches.real_cards import new_version
from games.moderation.roles import may_look_into
from tournaments.creating import clean_text, may_organise, require_within
from tournaments.entering import make_ready, resign_from
from tournaments.membership import roles_in
from tournaments.models import (
    GONE,
    REASON_LENGTH,
    Cause,
    Heat,
    Repeat,
    Scope,
    Stage,
    State,
    Tournament,
)
from tournaments.moderating import log_if_staff
from tournaments.running import rounds, schedule
from tournaments.running.changes import (
    edit_tournament,
    find_entry,
    find_tournament,
    lock_series,
    require_ahead,
)
from tournaments.running.scoreboard import Scoreboard
from tournaments.signals import heat_scored

EXTENSIONS = range(1, 3601)


def may_run(tournament: Tournament, user: object) -> bool:
    if not isinstance(user, User):
        return False
    # A co-organiser's say comes from the organiser, and rests while that one is shut out.
    if user.pk == tournament.co_organiser_id and not is_barred(tournament.organiser_id, Bar.SITE):
        is_outsider = tournament.club and not roles_in(tournament.club, [user.pk])
        return not (is_outsider or is_barred(user.pk, Bar.SITE))
    return _runs_by_role(tournament, user)


def may_see(tournament: Tournament, user: User | None) -> bool:
    """Anyone who has its link may, but a club's tournament is for its members."""
    if not tournament.club:
        return True
    return user is not None and bool(
        roles_in(tournament.club, [user.pk]) or may_run(tournament, user)
    )


def require_visible(tournament_id: str, user: User | None) -> None:
    if not may_see(find_tournament(tournament_id), user):
        message = gettext_noop("There is no such tournament, or it is for a club's members only.")
        raise NotFound("no_such_tournament", message)


def is_only_co_organiser(tournament: Tournament, user: User) -> bool:
    return user.pk == tournament.co_organiser_id and not _runs_by_role(tournament, user)


def _runs_by_role(tournament: Tournament, user: User) -> bool:
    if tournament.club and may_organise(user, tournament.club):
        return True
    is_own = user.pk == tournament.organiser_id and not tournament.club
    return may_organise(user) and (
        is_own or (user.is_staff and may_look_into(user, tournament.organiser))
    )


def require_in_charge(tournament: Tournament, user: User) -> None:
    require_unbarred(user.pk)
    if not may_run(tournament, user):
        message = gettext_noop("Only this tournament's organiser can do that.")
        raise Forbidden("not_organiser", message)


def check_player_in(tournament_id: str, user: User, entry_id: str) -> Tournament:
    """Check a player in, also before check-in has opened or after a no-show."""
    with as_organiser(tournament_id, user) as tournament:
        entry = find_entry(tournament, entry_id)
        if entry.state in GONE:
            raise Refusal("entry_gone", gettext_noop("That player is not in the tournament."))
        make_ready(tournament, entry)
        log_if_staff(user, tournament, gettext_noop("Checked a player in."), player=entry.user)
    return tournament


def remove_player(tournament_id: str, user: User, entry_id: str) -> Tournament:
    with as_organiser(tournament_id, user) as tournament:
        require_ahead(tournament)
        entry = find_entry(tournament, entry_id)
        entry.state = State.REMOVED
        entry.save()
        log_if_staff(user, tournament, gettext_noop("Removed a player."), player=entry.user)
    if entry.user:
        resign_from(tournament, entry.user)
    return tournament


def hide_name(tournament_id: str, user: User, entry_id: str, *, hidden: bool = True) -> Tournament:
    """Take a player's name off the projector view, or put it back."""
    with as_organiser(tournament_id, user) as tournament:
        entry = find_entry(tournament, entry_id)
        entry.hidden = hidden
        entry.save()
        off, on = gettext_noop("Took a name off the wall."), gettext_noop("Put a name on the wall.")
        log_if_staff(user, tournament, off if hidden else on, player=entry.user)
    return tournament


def start_now(tournament_id: str, user: User) -> Tournament:
    """Start the tournament, or end its break. Before check-in has opened, all who entered play."""
    with as_organiser(tournament_id, user) as tournament:
        require_ahead(tournament)
        log_if_staff(user, tournament, gettext_noop("Started a round early."))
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
    with as_organiser(tournament_id, user) as tournament:
        require_within("seconds", seconds, EXTENSIONS)
        _require_break(tournament)
        assert tournament.next_round_at is not None
        tournament.next_round_at += timedelta(seconds=seconds)
        log_if_staff(user, tournament, gettext_noop("Made a break longer."))
    return tournament


def correct_result(
    tournament_id: str, user: User, table_id: str, places: Sequence[int], reason: str
) -> Tournament:
    """Change a table's places in the standings, but not its record, ratings or pairings."""
    with as_organiser(tournament_id, user) as tournament:
        rounds.take_in_results(tournament)
        heat = find_heat(tournament, table_id)
        if not (heat.scored or tournament.real_cards):
            raise Refusal("match_not_over", gettext_noop("The match is not over."))
        size = len(heat.lineup)
        if len(places) != size or not all(1 <= place <= size for place in places):
            message = gettext("Give each of the %(size)d seats a place from 1 to %(size)d.")
            raise InvalidInput("bad_places", message % {"size": size}, "places")
        if 1 not in places:
            raise InvalidInput("bad_places", gettext("Somebody must have place 1."), "places")
        reason = clean_text(reason, "reason", REASON_LENGTH)
        heat.version = new_version()
        set_places(tournament, heat, user, rank(places), reason)
        log_if_staff(user, tournament, gettext_noop("Corrected a result."), text=reason)
    return tournament


def set_places(tournament: Tournament, heat: Heat, by: User, after: list[int], reason: str) -> None:
    """Give a table of a locked tournament its places. If it had a result, that is a correction."""
    if heat.scored:
        heat.corrections.create(by=by, before=heat.places, after=after, reason=reason)
    heat.places, heat.scored = after, True
    stayed = [place for seat, place in enumerate(after) if seat not in heat.forfeited]
    heat.forfeited = [seat for seat in heat.forfeited if after[seat] > max(stayed, default=1)]
    heat.save()
    heat_scored.send(Heat, tournament=tournament, heat=heat)
    if tournament.status == Stage.FINISHED:
        rounds.award_places(tournament)
    elif tournament.real_cards:
        rounds.take_in_results(tournament)


def cancel_tournament(tournament_id: str, user: User, *, apply_to: str = Scope.DATE) -> Tournament:
    """Call off one date, after which a series goes on, or that date and all later ones."""
    if apply_to == Scope.SERIES:
        return _cancel_series(tournament_id, user)
    with as_organiser(tournament_id, user) as tournament:
        require_ahead(tournament)
        schedule.call_off(tournament, Cause.ORGANISER)
        log_if_staff(user, tournament, gettext_noop("Cancelled the tournament."))
    return tournament


@transaction.atomic
def _cancel_series(tournament_id: str, user: User) -> Tournament:
    require_in_charge(tournament := find_tournament(tournament_id), user)
    dates = [
        date
        for date in lock_series(tournament.series)
        if date.status == Stage.SCHEDULED or (date == tournament and date.is_ahead)
    ]
    if not dates:
        require_ahead(find_tournament(tournament_id))
    for found in dates:
        with as_organiser(found.id, user) as date:
            schedule.call_off(date, Cause.ORGANISER, of_series=date.repeats)
    log_if_staff(user, tournament, gettext_noop("Cancelled the series."))
    return find_tournament(tournament_id)


@transaction.atomic
def end_series(tournament_id: str, user: User) -> Tournament:
    """End a series. The date that is already open for entries becomes the last."""
    require_in_charge(tournament := find_tournament(tournament_id), user)
    for found in lock_series(tournament.series):
        if found == tournament or found.status == Stage.SCHEDULED:
            with as_organiser(found.id, user) as date:
                date.repeat, date.last_date = Repeat.ONCE, None
    log_if_staff(user, tournament, gettext_noop("Ended the series."))
    return find_tournament(tournament_id)


@transaction.atomic
def step_down(tournament_id: str, user: User) -> Tournament:
    """Stop being a series' co-organiser, whatever has become of it or of its organiser."""
    series = find_tournament(tournament_id).series
    lock_series(series)
    own = Tournament.objects.filter(series=series, co_organiser=user)
    if not own.update(co_organiser=None, revision=F("revision") + 1):
        raise Forbidden("not_organiser", gettext_noop("You are not the co-organiser."))
    return find_tournament(tournament_id)


def find_heat(tournament: Tournament, table_id: str) -> Heat:
    heats = tournament.heats.all()
    if numbers := re.fullmatch("([0-9]{1,2})x([0-9]{1,4})", table_id):
        heat = heats.filter(round=numbers[1], number=numbers[2]).first()
    else:
        heat = heats.filter(table_id=table_id).first() if table_id.isalnum() else None
    if heat is None or heat.key != table_id:
        raise NotFound("no_such_table", gettext_noop("There is no such table."))
    return heat


@contextmanager
def as_organiser(tournament_id: str, user: User) -> Iterator[Tournament]:
    """Lock a tournament for the block, if the user may run it."""
    with edit_tournament(tournament_id) as tournament:
        require_in_charge(tournament, user)
        yield tournament


def _require_break(tournament: Tournament) -> None:
    if not tournament.in_break:
        raise Refusal("no_break", gettext_noop("That can be done only between rounds."))


def _too_few() -> Refusal:
    return Refusal("too_few_players", gettext_noop("Too few players are ready to start."))
