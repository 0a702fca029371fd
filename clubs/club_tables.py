"""A club's tables on the site: calling the members to one, who sees it, and counting its match."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_noop

from accounts.models import User
from clubs.models import Club, ClubTable, Member, Result
from clubs.play_now_alerts import alert_members, prolong_alerts
from clubs.queries import find_membership, link_to, lock_club, memberships_of
from clubs.results import Placed, is_whole, set_struck, store_scores
from common.database import fetch
from common.refusals import InvalidInput
from common.times import site_day
from games.lobby.invitations import invite_all, move_invitations
from games.lobby.listing import online_users
from games.lobby.models import Invitation
from games.matches.models import FinishedMatch, Player
from games.tables.models import LIVE, Table
from games.tables.seat_links import move_seats
from games.tables.state.special_terms import Circle

_MOST_CALLED = 50


def adopt_table(table: Table, user: User, opened_for: str, **_: Any) -> None:
    """Make a new table the club's, invite members to it, and notify them all."""
    club = find_membership(opened_for, user).club
    if table.rated:
        raise InvalidInput(
            "rated_in_club", gettext_noop("A club's matches are not rated."), "rated"
        )
    ClubTable.objects.create(table=table, club=club)
    _invite_members(table, user, club)
    alert_members(table, club.members.get(user=user))


def call_absent_members(table: Table, user: User, **_: Any) -> None:
    """Invite those who are not online too, now that a club's table waits for them."""
    # The host may be a visitor, who must not learn who the members are.
    if member := memberships_of(user).filter(club__tables__table=table).first():
        _invite_members(table, user, member.club)
        prolong_alerts(table)


def _invite_members(table: Table, user: User, club: Club) -> None:
    """Invite the members who are online. Over days, those who were here most lately follow."""
    wanted = online_members(club)
    if table.turn_hours:
        is_online = Exists(wanted.filter(pk=OuterRef("pk")))
        members = User.objects.filter(memberships__club=club, memberships__has_left=False)
        wanted = members.order_by(is_online.desc(), "-seen_at", "pk")
    invite_all(table, user, wanted.exclude(pk=user.pk)[:_MOST_CALLED])


def adopt_rematch(table: Table, played: Table, **_: Any) -> None:
    for one in fetch(ClubTable, "table_id", [played.id]):
        ClubTable.objects.create(table=table, club_id=one.club_id)


def circle_of_table(table: Table, user: User | None, **_: Any) -> Circle | None:
    if table.tournament or not (owners := fetch(ClubTable, "table_id", [table.id])):
        return None
    link = link_to(owners[0].club_id, user) if user and owners[0].club_id else None
    return Circle(includes_user=True, **link) if link else Circle(includes_user=False)


def online_members(club: Club) -> QuerySet[User]:
    return online_users().filter(memberships__club=club, memberships__has_left=False)


def fellow_members(user: User, **_: Any) -> Q:
    """Those who are in a club with the user, for inviting to a table."""
    clubs = memberships_of(user).values("club")
    present = Member.objects.filter(club__in=clubs, has_left=False, user__isnull=False)
    return Q(pk__in=present.values("user"))


def live_tables(club: Club) -> QuerySet[Table]:
    live = Table.objects.filter(due_at__isnull=False, status__in=LIVE)
    return live.filter(id__in=club.tables.values("table")).order_by("-created_at")


def hand_over_club_seats(club: Club, guest: User, user: User) -> None:
    """Give the user a guest's seats at the club's tables, its tournaments' included.

    The guest's other tables are none of the club's business, so a leader cannot give them away.
    """
    entered = user.entries.filter(tournament__club=club.id).values("tournament")
    own = Table.objects.filter(Q(id__in=club.tables.values("table")) | Q(tournament__in=entered))
    move_seats(own, guest, user)


def hand_over_club_invitations(club: Club, guest: User, user: User) -> None:
    """Give the user a guest's invitations to and from the tables of a locked club."""
    move_invitations(Invitation.objects.filter(table__in=live_tables(club)), guest, user)


def count_match(match: FinishedMatch, players: Sequence[Player], **_: Any) -> None:
    """Add a club table's match to the season, if at least two members played it."""
    owners = fetch(ClubTable, "table_id", [match.pk])
    if not (owners and owners[0].club_id) or (club := lock_club(owners[0].club_id)) is None:
        return
    present = club.members.filter(has_left=False, user__in=[one.user_id for one in players])
    members = dict(present.values_list("user", "pk"))
    placed = [
        Placed(
            members[one.user_id],
            one.seat,
            one.total,
            one.place,
            one.figures.get("halvings", 0),
            one.forfeited,
        )
        for one in players
        if one.place and one.user_id in members
    ]
    if len(placed) >= 2:
        result = club.results.create(
            game=match.game,
            played_on=site_day(match.ended_at),
            match=match,
            is_whole=is_whole(match.game, [one.total for one in players]),
        )
        store_scores(result, placed)


def follow_voiding(match_id: str, **_: Any) -> None:
    """Follow a club table's match. A tournament tells of its own, since it is locked first."""
    for found in fetch(Result, "match_id", [match_id]):
        if found.heat_id is None and lock_club(found.club_id):
            set_struck(found, FinishedMatch.objects.filter(pk=match_id, voided=True).exists())
