"""The demo's club, which is public, and has played with real cards on some evenings."""

from datetime import timedelta
from random import Random

from accounts.models import User
from clubs.joining import join_club
from clubs.leading import create_club, set_public
from clubs.models import Club, Result
from clubs.results import store_played
from common.times import site_day

_EVENINGS, _SEATS = 6, 4


def make_demo_club() -> Club:
    leader, *others = User.objects.filter(is_demo=True).order_by("pk")
    club, chance = create_club(leader, "Demo Rävlyan").club, Random()
    set_public(club.id, leader, is_public=True)
    for user in others:
        join_club(club.id, user, club.invite)
    members = list(club.members.all())
    for evening in reversed(range(_EVENINGS)):
        chance.shuffle(members)
        for number, seated in enumerate((members[:_SEATS], members[_SEATS:])):
            day, key = site_day() - timedelta(days=3 * evening), f"{evening}-{number}"
            left = [0, *(chance.randint(1, 5) for _ in seated[1:])]
            result = Result(club=club, key=key, played_on=day, author=seated[0])
            store_played(
                result, "fuji_flush", [one.pk for one in seated], {}, [{"cards_left": left}]
            )
    return club
