"""What differs between a tournament's viewers: their entry, their say, and their messages."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from accounts.models import Block, User
from common.database import ids_subquery
from tournaments.membership import roles_in
from tournaments.models import Announcement, Entry, Stage, State, Tournament
from tournaments.moderating import is_taken_down
from tournaments.organising import may_run
from tournaments.views.live.overview import Overview
from tournaments.views.prospects import Prospect, prospect_of

_MESSAGES_SHOWN = 3


@dataclass(frozen=True)
class Viewer:
    """One who looks at a tournament. The defaults are a stranger's."""

    own: Entry | None = None
    prospect: Prospect | None = None
    in_charge: bool = False
    news: tuple[Announcement, ...] = ()
    following: Tournament | None = None  # the series' next date, where the viewer is shown it


def read_viewers(overview: Overview, user_ids: Collection[int | None]) -> dict[int | None, Viewer]:
    """Read these users as viewers, with the same few queries however many they are."""
    tournament, known = overview.tournament, [user_id for user_id in user_ids if user_id]
    in_charge = _in_charge(tournament, known)
    readers = in_charge | {
        user_id
        for user_id in known
        if (entry := overview.entry_of.get(user_id)) and entry.state != State.REMOVED
    }
    news = _news_for(tournament, readers)
    following = _following_date(tournament) if in_charge or not tournament.is_ahead else None

    def viewer(user_id: int) -> Viewer:
        own, prospect = overview.entry_of.get(user_id), None
        if own:
            heat = overview.latest_heat_of(own)
            prospect = prospect_of(overview.board, own, heat, is_out=own.pk in overview.out)
        return Viewer(own, prospect, user_id in in_charge, news.get(user_id, ()), following)

    return {one: viewer(one) if one else Viewer(following=following) for one in user_ids}


def outsiders_among(tournament: Tournament, user_ids: Collection[int | None]) -> set[int | None]:
    """Those who may not see a club's tournament, as `may_see` would say of each."""
    if not tournament.club:
        return set()
    known = [user_id for user_id in user_ids if user_id]
    return set(user_ids) - roles_in(tournament.club, known).keys() - _in_charge(tournament, known)


def _in_charge(tournament: Tournament, user_ids: list[int]) -> set[int]:
    if not user_ids:
        return set()
    named = Q(pk=tournament.organiser_id) | Q(pk=tournament.co_organiser_id)
    named |= Q(pk__in=[pk for pk, leads in roles_in(tournament.club, user_ids).items() if leads])
    candidates = User.objects.filter(named | Q(is_staff=True), pk__in=ids_subquery(user_ids))
    return {user.pk for user in candidates if may_run(tournament, user)}


def _news_for(tournament: Tournament, readers: set[int]) -> dict[int, tuple[Announcement, ...]]:
    """Each reader's latest messages, less those from someone whom the reader has blocked."""
    sent = tournament.announcements.filter(is_move=False).order_by("-pk")
    if not (readers and sent.exists()) or is_taken_down(tournament):
        return {}
    messages = list(sent.select_related("by"))
    blocks = Block.objects.filter(
        user__in=ids_subquery(readers), other__in={one.by_id for one in messages}
    )
    blocked = set(blocks.values_list("user_id", "other_id"))
    return {
        reader: tuple(one for one in messages if (reader, one.by_id) not in blocked)[
            :_MESSAGES_SHOWN
        ]
        for reader in readers
    }


def _following_date(tournament: Tournament) -> Tournament | None:
    later = tournament.linked_dates().filter(status=Stage.SCHEDULED)
    return later.exclude(id=tournament.id).first()
