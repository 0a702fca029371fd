from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.models import Letter
from accounts.notifications.mail import queue_mail, send_due_mail
from config.env.data_folder import StartupError
from config.env.stores import mail_server
from games.lobby.live.notices import read_notices
from tests.accounts.visiting import EMAIL, guest_at_a_table, sign_up, signed_up, who

pytestmark = pytest.mark.django_db


def send_after(**time):
    with time_machine.travel(timezone.now() + timedelta(**time)):
        send_due_mail()


def test_a_letter_is_in_the_visitors_language_and_links_to_the_sites_address(mail, settings):
    settings.PUBLIC_URL = "https://ravspel.test"
    sign_up(Client(HTTP_ACCEPT_LANGUAGE="sv"), "O'Neil")
    assert "confirm-email" not in str(Letter.objects.values().get())
    send_due_mail()
    letter = mail.take(EMAIL)
    assert letter["Subject"] == "Rävspel: Bekräfta din e-postadress"
    assert letter.get_content().startswith("Hej O'Neil!")
    assert "https://ravspel.test/accounts/confirm-email/" in letter.get_content()


def test_a_letter_is_tried_until_the_server_takes_it_and_is_sent_once(mail):
    queue_mail(EMAIL, "Hej", "Text")
    mail.stop()
    send_due_mail()
    mail.start()
    mail.refusals.append("451 Try later")
    send_after(minutes=1)
    send_due_mail()
    assert not mail.letters
    send_after(minutes=2)
    send_after(minutes=30)
    assert len(mail.letters) == 1
    assert not Letter.objects.exists()


@pytest.mark.parametrize(("answer", "hours"), [("550 Nobody here", 0), ("451 Try later", 25)])
def test_a_letter_is_given_up_if_refused_for_good_or_for_a_day(mail, caplog, answer, hours):
    queue_mail(EMAIL, "Hej", "Text")
    queue_mail("bo@ravspel.test", "Hej", "Text")
    mail.refusals.append(answer)
    send_after(hours=hours, seconds=1)
    assert [letter["To"] for letter in mail.letters] == ["bo@ravspel.test"]
    assert not Letter.objects.exists()
    assert "given up" in caplog.text
    assert EMAIL not in caplog.text


def test_the_mail_url_holds_the_login_and_the_kind_of_encryption():
    server = mail_server("smtp+tls://me%40home:p%2Fw@mail.example")
    assert (server["username"], server["password"]) == ("me@home", "p/w")
    assert (server["port"], server["use_tls"], server["use_ssl"]) == (587, True, False)


@pytest.mark.parametrize("url", ["mail.example", "http://a:1", "smtp://", "smtp://a:x", "smtp://["])
def test_a_bad_mail_url_stops_the_start(url):
    with pytest.raises(StartupError, match="RAVSPEL_MAIL_URL"):
        mail_server(url)


def test_a_sign_up_in_mid_match_is_told_of_its_mail_at_the_table_once(mail):
    client, table = guest_at_a_table()
    back = sign_up(client, next=f"/t/{table}/").url
    told = [f"We have sent a link to {EMAIL}." in client.get(back).text for _ in range(2)]
    assert told == [True, False]


def test_a_refused_address_is_told_to_its_user_until_a_new_link_is_sent(mail):
    client, other = signed_up(), signed_up("Bo", "bo@ravspel.test")
    users = [who(client).pk, who(other).pk]

    def told():
        notices = [one["undelivered"] for one in read_notices(users).values()]
        return [one and one["address"] for one in notices]

    assert told() == [None, None]
    mail.refusals.append("550 No such user")
    send_due_mail()
    assert told() == [EMAIL, None]
    assert f"{EMAIL} could not be delivered" in client.get("/accounts/email/").text
    client.post("/accounts/email/", {"email": EMAIL, "action_send": ""})
    assert told() == [None, None]
