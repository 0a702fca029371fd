"""Seeking a match, and turning seeks into tables exactly once."""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.models import Block, User
from accounts.sanctions import may_play_rated
from accounts.switches import require_welcome
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, NotFound, Refusal
from frontend.catalogue import offered_games
from games.engine import GAMES
from games.lobby import pairing
from games.lobby.models import Seek
from games.lobby.signals import notices_topic
from games.ratings.queries import ratings_of
from games.tables import seating
from games.tables.models import Seat, Status, Table
from games.tables.terms import require_eligible, require_offered, require_room_for_another_table

logger = logging.getLogger(__name__)

PACE = "normal"
BOT_LEVEL = "medium"
# These are about connections and not about play, so TIME_SCALE leaves them alone.
AWAKE = timedelta(seconds=6)
FORGOTTEN = timedelta(minutes=1)
DOUBLE_TAP = timedelta(seconds=2)


def start_seeking(user: User, game: str) -> Seek:
    """Replaces the user's seek for another game. One for the same game keeps its place."""
    require_offered(game)
    require_welcome(user)
    if user.is_bot:
        raise Forbidden("bot_account", gettext_noop("A bot account cannot use quick match."))
    check_rate_limit("joins", user.pk)
    rated = may_play_rated(user)
    with transaction.atomic():
        # Two taps at once would otherwise both find no seek to lock.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        seek, now = Seek.objects.select_for_update().filter(user=user).first(), timezone.now()
        if seek and seek.table and now - seek.table.created_at < DOUBLE_TAP:
            return seek
        require_room_for_another_table(user)
        if not (seek and (seek.game, seek.rated, seek.table) == (game, rated, None)):
            Seek.objects.filter(user=user).delete()
            seek = Seek(user=user, game=game, rated=rated, since=now)
        seek.awake_until = now + AWAKE
        seek.save()
        notices_topic.publish([user.pk])
    return seek


def stop_seeking(user: User) -> None:
    """Too late, this does nothing: the seek then says where the match is."""
    with transaction.atomic():
        for seek in Seek.objects.select_for_update().filter(user=user, table=None):
            seek.delete()
        notices_topic.publish([user.pk])


def keep_awake(user_ids: Collection[int]) -> None:
    _set_awake(user_ids, AWAKE)


def put_to_sleep(user_ids: Collection[int]) -> None:
    _set_awake(user_ids, timedelta())


def waited(seek: Seek) -> float:
    """In the pairing's seconds."""
    return max(0, (timezone.now() - seek.since).total_seconds() / settings.TIME_SCALE)


def offers_bots(seek: Seek) -> bool:
    return seek.table_id is None and waited(seek) >= pairing.BOTS_AFTER_SECONDS


def pair_seekers() -> None:
    """Any number of workers may run this at once."""
    if not Seek.objects.exists():
        return
    _forget_stale_seeks()
    pools = defaultdict(list)
    for seek in _awake():
        pools[seek.game, seek.rated].append(seek)
    for (game, rated), seeks in pools.items():
        by_user = {seek.user_id: seek for seek in seeks}
        for table in pairing.pair(_seekers(game, seeks), GAMES[game].seats):
            group = [by_user[seeker.id] for seeker in table]
            try:
                _seat(group, rated=rated)
            except Refusal:
                _forget_unseatable(group)
            except Exception:
                logger.exception("Could not start a quick match of %s", game)


def fill_with_bots(user: User) -> Table:
    """An unrated table. Others who seek an unrated one, and have waited as long, come along."""
    keep_awake([user.pk])
    seek = _seek_of(user)
    if seek.table:
        return seek.table
    if not offers_bots(seek):
        raise Refusal("too_soon", gettext_noop("Give the other players a moment to turn up."))
    others = _awake().filter(game=seek.game, rated=False).exclude(user=user)
    by_user = {one.user_id: one for one in [seek, *filter(offers_bots, others)]}
    first, *rest = _seekers(seek.game, list(by_user.values()))
    size = pairing.full_size(GAMES[seek.game].seats)
    company = [by_user[seeker.id] for seeker in pairing.gather(first, rest, size)]
    table = None
    if len(company) > 1 and all(map(_can_sit, company)):
        table = _seat(company, rated=False, bots=size - len(company))
    # A worker may have paired any of them meanwhile.
    table = table or _seat([seek], rated=False, bots=size - 1) or _seek_of(user).table
    if table is None:
        raise not_seeking()
    return table


def not_seeking() -> Refusal:
    return NotFound("not_seeking", gettext_noop("You are not looking for a match."))


def _seek_of(user: User) -> Seek:
    if (seek := Seek.objects.filter(user=user).select_related("user").first()) is None:
        raise not_seeking()
    return seek


def _awake() -> QuerySet[Seek]:
    seeks = Seek.objects.filter(table=None, awake_until__gt=timezone.now(), user__is_active=True)
    return seeks.select_related("user")


def _locked(seeks: QuerySet[Seek]) -> list[Seek]:
    """Always in one order, so that two who lock several never wait for each other."""
    return list(seeks.select_for_update(of=["self"]).order_by("pk"))


@transaction.atomic
def _set_awake(user_ids: Collection[int], time: timedelta) -> None:
    seeks = _locked(Seek.objects.filter(user_id__in=user_ids, table=None))
    Seek.objects.filter(pk__in=[seek.pk for seek in seeks]).update(
        awake_until=timezone.now() + time
    )


def _seekers(game: str, seeks: Sequence[Seek]) -> list[pairing.Seeker]:
    users = [seek.user_id for seek in seeks]
    standings, blocked = ratings_of(game, users), defaultdict(set)
    for user, other in _blocks_among(users).values_list("user_id", "other_id"):
        blocked[user].add(other)
    return [
        pairing.Seeker(user, standings[user].rating, waited(seek), frozenset(blocked[user]))
        for user, seek in zip(users, seeks, strict=True)
    ]


def _blocks_among(user_ids: Collection[int]) -> QuerySet[Block]:
    return Block.objects.filter(user_id__in=user_ids, other_id__in=user_ids)


@transaction.atomic
def _seat(seeks: Sequence[Seek], *, rated: bool, bots: int = 0) -> Table | None:
    """Does nothing if anything that the plan relied on has changed since it was read."""
    ids, user_ids = [seek.pk for seek in seeks], [seek.user_id for seek in seeks]
    locked = _locked(_awake().filter(pk__in=ids))
    if len(locked) < len(seeks) or _blocks_among(user_ids).exists():
        return None
    users = [seek.user for seek in locked]
    table = seating.seat_together(
        users, seeks[0].game, bots=[BOT_LEVEL] * bots, pace=PACE, rated=rated
    )
    Seek.objects.filter(pk__in=ids).update(table=table, awake_until=timezone.now())
    notices_topic.publish(user_ids)
    return table


def _can_sit(seek: Seek) -> bool:
    try:
        require_eligible(Table(game=seek.game, rated=seek.rated), seek.user)
        require_room_for_another_table(seek.user)
    except Refusal:
        return False
    return True


def _forget_unseatable(seeks: Sequence[Seek]) -> None:
    """Or one who can no longer sit down would keep the others from a table for ever."""
    _forget(Seek.objects.filter(pk__in=[seek.pk for seek in seeks if not _can_sit(seek)]))


def _forget_stale_seeks() -> None:
    playing_elsewhere = Seat.objects.filter(
        user=OuterRef("user"), table__status=Status.PLAYING, table__started_at__gt=OuterRef("since")
    )
    pointless = Q(Exists(playing_elsewhere)) | ~Q(game__in=list(offered_games()))
    stale = Seek.objects.filter(
        Q(awake_until__lt=timezone.now() - FORGOTTEN) | (Q(table=None) & pointless)
    )
    # Most seconds there is nothing to do, and then nothing is locked.
    if stale.exists():
        _forget(stale)


@transaction.atomic
def _forget(seeks: QuerySet[Seek]) -> None:
    locked = _locked(seeks)
    Seek.objects.filter(pk__in=[seek.pk for seek in locked]).delete()
    notices_topic.publish(seek.user_id for seek in locked)
