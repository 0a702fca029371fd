from datetime import UTC, datetime, time

import pytest
from django.utils import timezone

from accounts.blocking import block
from accounts.models import Kind, Notification, NotificationSettings, Push, Subscription
from accounts.notifications import web_push
from accounts.notifications.choosing import after_quiet_hours
from accounts.notifications.pushing import MAX_ATTEMPTS, claim_due_pushes, next_push_at
from accounts.notifications.retention import erase_old
from accounts.signals import outdated_keys_requested
from tests.moderation.cast import browser_of
from tests.notifications.telling import phone_of, send_pushes, tell, titles
from tests.servers.push_service import HANG

SETTINGS = "/settings/notifications/"
NIGHT = {"quiet_from": "19.30", "quiet_until": "7", "time_zone": "Europe/Stockholm"}


def seconds_to_next():
    return (next_push_at() - timezone.now()).total_seconds()


def test_each_answer_of_a_push_service_has_its_outcome(asa, service, time_machine, monkeypatch):
    monkeypatch.setattr(web_push, "TIMEOUT_SECONDS", 1)
    elsewhere = service.device()
    moved = (307, {"Location": elsewhere.endpoint})
    answers = [201, 404, 410, 403, moved, 500, 429, HANG, (429, {"Retry-After": "60"})]
    phones = [phone_of(asa, service, answer) for answer in answers]
    tell(asa)
    send_pushes()
    assert Subscription.objects.count() == len(answers) - 2
    assert seconds_to_next() == 5
    time_machine.shift(59)
    send_pushes()
    assert [len(phone.tries) for phone in phones] == [1, 1, 1, 1, 1, 2, 2, 2, 1]
    time_machine.shift(1)
    send_pushes()
    assert [len(phone.messages) for phone in phones] == [1, 0, 0, 0, 0, 1, 1, 1, 1]
    assert (elsewhere.tries, next_push_at()) == ([], None)


def test_retries_slow_down_by_the_time_scale_and_end(asa, service, time_machine, settings):
    settings.TIME_SCALE = 0.5
    phone, waits = phone_of(asa, service, *[503] * 99), []
    tell(asa)
    while next_push_at():
        waits.append(seconds_to_next())
        time_machine.shift(waits[-1])
        send_pushes()
    assert (waits[:4], waits[-1], len(phone.tries)) == ([0, 2.5, 5, 10], 1800, MAX_ATTEMPTS)


def test_a_push_is_one_workers_until_that_has_had_its_time(asa, service, time_machine):
    phone = phone_of(asa, service)
    tell(asa)
    assert (len(claim_due_pushes()), claim_due_pushes()) == (1, [])
    time_machine.shift(30)
    send_pushes()
    assert titles(phone) == ["Hej"]


def test_a_retry_is_dropped_once_it_is_outdated_blocked_or_old(asa, bo, service, time_machine):
    def passed(keys, **_):
        return keys & {"test:passed"}

    def broken(**_):
        raise RuntimeError
        yield

    phone = phone_of(asa, service, *[500] * 4)
    tell(asa, title="Passed", key="test:passed")
    tell(asa, title="Blocked", actor_id=bo.pk)
    tell(asa, title="Old", kind=Kind.CLUB)
    tell(asa, title="True")
    send_pushes()
    block(asa, bo)
    time_machine.shift(2 * 3600)
    outdated_keys_requested.connect(broken)
    outdated_keys_requested.connect(passed)
    try:
        send_pushes()
    finally:
        outdated_keys_requested.disconnect(broken)
        outdated_keys_requested.disconnect(passed)
    assert (titles(phone), next_push_at()) == (["True"], None)


def test_nothing_goes_to_an_origin_that_the_operator_has_taken_away(asa, service, settings):
    phone = phone_of(asa, service)
    settings.PUSH_ORIGINS = []
    tell(asa)
    send_pushes()
    assert (phone.tries, next_push_at()) == ([], None)


def test_a_long_text_fits_and_is_erased_once_it_is_sent(asa, service, time_machine):
    phone = phone_of(asa, service, 500)
    tell(asa, title="🦊" * 5000, key="test:once")
    for _ in range(2):
        send_pushes()
        erase_old()
        time_machine.shift(5)
        tell(asa, key="test:once")
    assert (titles(phone), Notification.objects.get().title) == (["🦊" * 120], "")
    time_machine.shift(14 * 86400)
    erase_old()
    assert not Notification.objects.exists()


def test_the_settings_page_chooses_kinds_and_quiet_hours(bo, service, time_machine):
    phone, client = phone_of(bo, service), browser_of(bo)
    assert 'name="mailed"' not in client.get(SETTINGS).text
    for wrong, field in [("", "quiet_until"), ("19:30", "quiet_until"), ("25", "quiet_until")]:
        refused = client.post(SETTINGS, NIGHT | {"quiet_until": wrong})
        assert refused.context["form"].errors.keys() == {field}
    assert client.post(SETTINGS, NIGHT | {"pushed": ["turn"]}).status_code == 302
    tell(bo, title="Unwanted", kind=Kind.INVITATION)
    tell(bo, title="In the morning")
    send_pushes()
    assert (phone.tries, Notification.objects.count()) == ([], 1)
    assert next_push_at() == datetime(2027, 2, 11, 6, tzinfo=UTC)
    time_machine.move_to(next_push_at(), tick=False)
    send_pushes()

    time_machine.shift(15 * 3600)
    tell(bo, title="When quiet hours are removed")
    send_pushes()
    assert Push.objects.count() == 1
    client.post(SETTINGS, {"pushed": ["turn"], "time_zone": "UTC"})
    send_pushes()
    assert titles(phone) == ["In the morning", "When quiet hours are removed"]


@pytest.mark.parametrize(
    ("start", "end", "moment", "allowed"),
    [
        ("22:00", "07:00", "2027-01-10T20:59Z", "2027-01-10T20:59Z"),
        ("22:00", "07:00", "2027-01-10T21:00Z", "2027-01-11T06:00Z"),
        ("22:00", "07:00", "2027-01-11T06:00Z", "2027-01-11T06:00Z"),
        ("13:00", "15:00", "2027-07-01T11:30Z", "2027-07-01T13:00Z"),
        # Summer time begins, and 02:30 is skipped.
        ("22:00", "07:00", "2027-03-27T22:00Z", "2027-03-28T05:00Z"),
        ("22:00", "02:30", "2027-03-27T22:00Z", "2027-03-28T01:30Z"),
        # It ends, and 02:30 comes twice.
        ("22:00", "07:00", "2027-10-30T22:00Z", "2027-10-31T06:00Z"),
        ("22:00", "02:30", "2027-10-31T00:10Z", "2027-10-31T00:30Z"),
        ("22:00", "02:30", "2027-10-31T01:10Z", "2027-10-31T01:30Z"),
    ],
)
def test_quiet_hours_go_by_the_persons_own_clock(start, end, moment, allowed):
    chosen = NotificationSettings(
        quiet_from=time.fromisoformat(start),
        quiet_until=time.fromisoformat(end),
        time_zone="Europe/Stockholm",
    )
    found = after_quiet_hours(chosen, datetime.fromisoformat(moment))
    assert found == datetime.fromisoformat(allowed)
