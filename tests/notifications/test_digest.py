from datetime import UTC, datetime

import pytest
from django.test import Client

from accounts.models import Kind, Letter
from accounts.notifications.digest import next_digest_at, send_due_digests
from accounts.notifications.mail import send_due_mail
from games.lobby.invitations import decline_invitation, invite
from tests.accounts.visiting import EMAIL, link_for, signed_up, who
from tests.moderation.cast import account, table_of
from tests.notifications.telling import tell


@pytest.fixture
def reader(db, mail, time_machine):
    """The browser of an account that has confirmed its address, on a site with no RAVSPEL_URL."""
    time_machine.move_to("2027-02-10T12:00Z", tick=False)
    client = signed_up()
    client.post(link_for(mail))
    return client


@pytest.fixture
def next_digest(mail, time_machine):
    def send():
        while not Letter.objects.exists():
            time_machine.move_to(next_digest_at(), tick=False)
            send_due_digests()
        send_due_mail()
        return mail.take(EMAIL)

    return send


def test_a_digest_gathers_what_still_holds_at_most_once_a_day(reader, next_digest, settings):
    settings.PUBLIC_URL, user, host = "https://ravspel.test", who(reader), account("O'Neil")
    kept, declined = (invite(table_of(host, free=1).id, host, "Åsa") for _ in range(2))
    decline_invitation(str(declined.pk), user)
    tell(user, title="Earlier")
    tell(user, title="Later")
    tell(user, title="Only pushed", kind=Kind.START, url="/t/2/")
    letter = next_digest()
    text = letter.get_content()
    assert letter["Subject"] == "Rävspel: 2 things wait for you"
    assert "O'Neil invites you to play" in text
    assert f"https://ravspel.test/t/{kept.table_id}/" in text
    assert [part in text for part in ("Later", "Earlier", "Only", declined.table_id)] == [
        1,
        0,
        0,
        0,
    ]
    assert datetime.now(UTC) == datetime(2027, 2, 10, 12, 15, tzinfo=UTC)

    tell(user, title="The next day")
    assert next_digest()["Subject"] == "Rävspel: The next day"
    assert (datetime.now(UTC), next_digest_at()) == (
        datetime(2027, 2, 11, 12, 15, tzinfo=UTC),
        None,
    )


def test_a_digest_keeps_to_the_chosen_kinds_and_hours(reader, next_digest):
    chosen = {"mailed": ["turn"], "quiet_from": "12", "quiet_until": "18", "time_zone": "UTC"}
    reader.post("/settings/notifications/", chosen)
    tell(who(reader), title="Unwanted", kind=Kind.INVITATION, url="/t/2/")
    tell(who(reader))
    assert (next_digest()["Subject"], datetime.now(UTC).hour) == ("Rävspel: Hej", 18)


def test_one_click_with_no_cookie_ends_the_digests(reader, next_digest, time_machine):
    tell(user := who(reader))
    letter, program = next_digest(), Client(enforce_csrf_checks=True)
    assert letter["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    [written] = [value for name, value in letter.raw_items() if name == "List-Unsubscribe"]
    link = written.strip().removeprefix("<").removesuffix(">")
    assert link.startswith("http://testserver/unsubscribe/")
    assert link in letter.get_content()
    assert program.post(link.replace("/unsubscribe/", "/unsubscribe/1")).status_code == 404
    assert program.get(link).status_code == 200
    tell(user, title="Waiting")
    assert next_digest_at() is not None

    assert program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    tell(user)
    time_machine.shift(2 * 86400)
    send_due_digests()
    assert (Letter.objects.count(), next_digest_at()) == (0, None)


def test_an_address_that_is_not_confirmed_gets_no_digest(db, mail):
    tell(who(signed_up()))
    assert next_digest_at() is None
