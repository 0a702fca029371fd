"""A club's table of the week's daily deals."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Bar, Sanction
from games.challenges.making import daily_challenge
from games.challenges.models import Attempt
from tests.moderation.cast import account


def finish(game, *scored, **fields):
    challenge = daily_challenge(game)
    for user, score in scored:
        Attempt.objects.create(
            challenge=challenge, user=user, score=score, finished_at=timezone.now(), **fields
        )


def week_of(family):
    return [(row.place, row.name, row.deals, row.points) for row in family.page().context["week"]]


def test_the_week_adds_up_the_members_counted_deals_since_monday(family, asa, bo, time_machine):
    time_machine.move_to("2027-02-14T22:30Z", tick=False)
    finish("fox", (asa, 9), (bo, 3))
    assert week_of(family) == [(1, "Åsa", 1, 1), (2, "Bo", 1, 0)]
    time_machine.shift(timedelta(hours=1))  # into Monday, in Stockholm
    assert week_of(family) == []

    finish("fox", (asa, 3), (bo, 3), (account("Cia"), 9))
    finish("fuji_flush", (bo, -6))
    finish("fuji_flush", (asa, 9), is_voided=True)
    finish("svalta_rav", (asa, 9), is_practice=True)
    assert week_of(family) == [(1, "Bo", 2, 1), (2, "Åsa", 1, 0.5)]


def test_a_banned_member_is_left_out_until_the_ban_is_over(family, asa, bo, time_machine):
    finish("fox", (asa, 3), (bo, 9))
    Sanction.objects.create(user=asa, bar=Bar.CHAT)
    Sanction.objects.create(user=bo, bar=Bar.SITE, until=timezone.now() + timedelta(hours=1))
    assert week_of(family) == [(1, "Åsa", 1, 0.5)]
    time_machine.shift(timedelta(hours=2))
    assert week_of(family) == [(1, "Bo", 1, 1), (2, "Åsa", 1, 0)]
