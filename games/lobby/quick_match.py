"""Seeking a match, and turning seeks into tables exactly once."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.blocking import blocks_between
from accounts.models import User
from accounts.sanctions import may_play_rated
from accounts.switches import require_welcome
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, NotFound, Refusal
from frontend.catalogue import offered_games
from games.engine import GAMES
from games.lobby import pairing
from games.lobby.models import Seek
from games.lobby.signals import notices_topic
from games.lobby.timed_matches import TIMED, playing_on_a_clock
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
    """Seek a match. It replaces a seek for another game; one for the same keeps its place."""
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
        if playing_on_a_clock([user.pk]):
            raise _already_playing()
        require_room_for_another_table(user)
        if not (seek and (seek.game, seek.rated, seek.table) == (game, rated, None)):
            Seek.objects.filter(user=user).delete()
            seek = Seek(user=user, game=game, rated=rated, since=now)
        seek.awake_until = now + AWAKE
        seek.save()
        notices_topic.publish([user.pk])
    return seek


def stop_seeking(user: User) -> None:
    """Delete the user's seek, unless it has been paired: it then says where the match is."""
    with transaction.atomic():
        for seek in Seek.objects.select_for_update().filter(user=user, table=None):
            seek.delete()
        notices_topic.publish([user.pk])


def keep_awake(user_ids: Collection[int]) -> None:
    """Note a sign of life from these seekers, so that they can be paired for a while.

    A paused seek is left to be forgotten, so that no match starts the moment a long one ends.
    """
    _set_awake(set(user_ids) - playing_on_a_clock(user_ids), AWAKE)


def put_to_sleep(user_ids: Collection[int]) -> None:
    """Keep these seekers from being paired until their next sign of life."""
    _set_awake(user_ids, timedelta())


def note_paused(seeks: Iterable[Seek]) -> list[Seek]:
    """Return the seeks, with `paused` set on the unpaired ones whose users play on a clock."""
    seeks = list(seeks)
    playing = playing_on_a_clock([seek.user_id for seek in seeks]) if seeks else set()
    for seek in seeks:
        seek.paused = seek.table_id is None and seek.user_id in playing
    return seeks


def waited(seek: Seek) -> float:
    """How long a seek has waited, in seconds before `TIME_SCALE`."""
    return max(0, (timezone.now() - seek.since).total_seconds() / settings.TIME_SCALE)


def offers_bots(seek: Seek) -> bool:
    return not (seek.table_id or seek.paused) and waited(seek) >= pairing.BOTS_AFTER_SECONDS


def move_seeks_back(by: timedelta, **_: object) -> None:
    """Keep the seeks' waits as they were when the clock stepped back."""
    Seek.objects.update(since=F("since") - by, awake_until=F("awake_until") - by)


def next_pairing_at() -> datetime | None:
    """Now, if there is a seek: whom a seeker suits changes as they wait."""
    return timezone.now() if Seek.objects.exists() else None


def pair_seekers() -> None:
    """Start a table for each group that suits. Any number of workers may run this at once."""
    _drop_stale_seeks()
    pools = defaultdict(list)
    for seek in _unpaused(_awake_seeks()):
        pools[seek.game, seek.rated].append(seek)
    for (game, rated), seeks in pools.items():
        by_user = {seek.user_id: seek for seek in seeks}
        for table in pairing.pair(_seekers(game, seeks), GAMES[game].seats):
            group = [by_user[seeker.id] for seeker in table]
            try:
                _start_table(group, rated=rated)
            except Refusal:
                _drop_unseatable(group)
            except Exception:
                logger.exception("Could not start a quick match of %s", game)


def fill_with_bots(user: User) -> Table:
    """Start an unrated table with bots. Other unrated seekers who waited as long come too."""
    keep_awake([user.pk])
    seek = seek_of(user)
    if seek.table:
        return seek.table
    if seek.paused:
        raise _already_playing()
    if not offers_bots(seek):
        raise Refusal("too_soon", gettext_noop("Give the other players a moment to turn up."))
    others = _awake_seeks().filter(game=seek.game, rated=False).exclude(user=user)
    by_user = {one.user_id: one for one in [seek, *filter(offers_bots, _unpaused(others))]}
    first, *rest = _seekers(seek.game, list(by_user.values()))
    size = pairing.full_size(GAMES[seek.game].seats)
    company = [by_user[seeker.id] for seeker in pairing.gather(first, rest, size)]
    table = None
    if len(company) > 1 and all(map(_can_sit, company)):
        table = _start_table(company, rated=False, bots=size - len(company))
    # A worker may have paired any of them meanwhile.
    table = table or _start_table([seek], rated=False, bots=size - 1) or seek_of(user).table
    if table is None:
        raise not_seeking()
    return table


def not_seeking() -> Refusal:
    return NotFound("not_seeking", gettext_noop("You are not looking for a match."))


def seek_of(user: User) -> Seek:
    if not (seeks := note_paused(Seek.objects.filter(user=user).select_related("user"))):
        raise not_seeking()
    return seeks[0]


def _already_playing() -> Refusal:
    message = gettext_noop("You are playing a match with a clock. Finish or leave it first.")
    return Refusal("already_playing", message)


def _unpaused(seeks: Iterable[Seek]) -> list[Seek]:
    return [seek for seek in note_paused(seeks) if not seek.paused]


def _awake_seeks() -> QuerySet[Seek]:
    seeks = Seek.objects.filter(table=None, awake_until__gt=timezone.now(), user__is_active=True)
    return seeks.select_related("user")


def _locked(seeks: QuerySet[Seek]) -> list[Seek]:
    """Lock seeks, always in one order, so that two who lock several never wait for each other."""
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
    for user, other in blocks_between(users, users).values_list("user_id", "other_id"):
        blocked[user].add(other)
    return [
        pairing.Seeker(user, standings[user].rating, waited(seek), frozenset(blocked[user]))
        for user, seek in zip(users, seeks, strict=True)
    ]


@transaction.atomic
def _start_table(seeks: Sequence[Seek], *, rated: bool, bots: int = 0) -> Table | None:
    """Seat these seekers, unless anything that the plan relied on has changed since."""
    ids, user_ids = [seek.pk for seek in seeks], [seek.user_id for seek in seeks]
    locked = _unpaused(_locked(_awake_seeks().filter(pk__in=ids)))
    if len(locked) < len(seeks) or blocks_between(user_ids, user_ids).exists():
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


def _drop_unseatable(seeks: Sequence[Seek]) -> None:
    """Drop the seeks of users who can no longer sit down, so that they block no pairing."""
    _delete_seeks(Seek.objects.filter(pk__in=[seek.pk for seek in seeks if not _can_sit(seek)]))


def _drop_stale_seeks() -> None:
    playing_elsewhere = Seat.objects.filter(
        user=OuterRef("user"), table__status=Status.PLAYING, table__started_at__gt=OuterRef("since")
    ).exclude(TIMED)  # such a match pauses the seek instead, which tells its user why
    pointless = Q(Exists(playing_elsewhere)) | ~Q(game__in=list(offered_games()))
    stale = Seek.objects.filter(
        Q(awake_until__lt=timezone.now() - FORGOTTEN) | (Q(table=None) & pointless)
    )
    # Most seconds there is nothing to do, and then nothing is locked.
    if stale.exists():
        _delete_seeks(stale)


@transaction.atomic
def _delete_seeks(seeks: QuerySet[Seek]) -> None:
    locked = _locked(seeks)
    Seek.objects.filter(pk__in=[seek.pk for seek in locked]).delete()
    notices_topic.publish(seek.user_id for seek in locked)
