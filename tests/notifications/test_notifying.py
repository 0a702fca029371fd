import pytest
from django.utils.translation import gettext

from accounts.blocking import block
from accounts.models import Kind, Notification, Subscription, User
from accounts.notifications.notifying import notify

pytestmark = pytest.mark.django_db


def subscribers(count, **fields):
    start = User.objects.count()
    users = User.objects.bulk_create(
        User(username=f"user{start + number}", **fields) for number in range(count)
    )
    Subscription.objects.bulk_create(Subscription(user=one, endpoint=one.username) for one in users)
    return users


def tell(users, key="test:1", **options):
    ids = [user.pk for user in users]
    notify(ids, Kind.TURN, key=key, url="/", write=lambda: (gettext("Settings"), ""), **options)


def test_two_thousand_are_told_once_each_in_their_languages_by_three_queries(
    django_assert_num_queries,
):
    users = subscribers(1000, language="sv") + subscribers(1000, seen_language="en")
    unreachable = User.objects.create(username="Nobody")
    for _ in range(2):
        with django_assert_num_queries(3):
            tell([*users, unreachable])
    assert Notification.objects.count() == 2000
    assert users[0].notifications.get().title == "Inställningar"
    assert users[-1].notifications.get().title == "Settings"


def test_a_block_in_either_direction_stops_a_notification():
    actor, blocking, blocked, friend = subscribers(4)
    block(blocking, actor)
    block(actor, blocked)
    tell([blocking, blocked, friend], actor_id=actor.pk)
    assert [one.user for one in Notification.objects.all()] == [friend]
