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
from tests.servers.mail import MailServer, write_certificate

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


@pytest.mark.parametrize(
    "answer",
    [
        "554 5.7.1 <{}>: Relay access denied",
        "554 Transaction failed",
        "530 5.7.0 Authentication required",
        "504 5.5.2 <web1>: Helo command rejected: need fully-qualified hostname",
        "550 relay not permitted",
        "550 5.7.1 <{}>: Recipient address rejected",
        "553 5.1.8 Domain of sender address does not exist",
        "552 5.2.2 Mailbox full",
        "450 4.1.1 <{}>: Recipient address rejected: unverified address",
    ],
)
def test_a_refusal_that_is_not_of_the_address_keeps_the_letter_and_logs_the_code(
    mail, caplog, answer
):
    queue_mail(EMAIL, "Hej", "Text")
    mail.refusals.append(answer.format(EMAIL))
    send_due_mail()
    assert f"the mail server answered {answer[:3]}" in caplog.text
    assert "the address was refused" not in caplog.text
    assert EMAIL not in caplog.text
    send_after(minutes=1)
    assert len(mail.letters) == 1


@pytest.mark.parametrize(
    "answer",
    [
        "550 5.1.1 <{}>: User unknown in relay recipient table",
        "556 5.1.10 The domain takes no mail",
        "550 <{}> is unknown",
    ],
)
def test_a_bad_address_is_given_up_at_once(mail, caplog, answer):
    queue_mail("author@ravspel.test", "Hej", "Text")
    mail.refusals.append(answer.format("author@ravspel.test"))
    send_due_mail()
    assert f"the address was refused: the mail server answered {answer[:3]}" in caplog.text
    assert not Letter.objects.exists()


def test_an_unwritable_recipient_is_given_up_and_an_unwritable_sender_is_not(mail, settings):
    settings.DEFAULT_FROM_EMAIL = "fox@ravspel.test, bo@ravspel.test"
    queue_mail(EMAIL, "Hej", "Text")
    queue_mail("bo@ö..test", "Hej", "Text")
    send_due_mail()
    assert Letter.objects.get().to == EMAIL


@pytest.mark.parametrize(
    ("url", "greeting"),
    [
        ("https://cards.test:8443", "cards.test"),
        ("http://192.0.2.1:8000", "[192.0.2.1]"),
        ("http://[2001:db8::1]", "[IPv6:2001:db8::1]"),
        ("http://localhost:8000", "ravspel.test"),
        ("", "ravspel.test"),
    ],
)
def test_the_site_greets_with_its_host_or_else_its_senders_domain(mail, settings, url, greeting):
    settings.PUBLIC_URL = url
    queue_mail(EMAIL, "Hej", "Text")
    send_due_mail()
    assert mail.greetings == [greeting]
    assert mail.letters[0]["Message-ID"].endswith(f"@{greeting}>")


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    path = write_certificate(tmp_path / "mail.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    return path


def send_through(server, settings):
    settings.MAIL_URL, settings.MAIL_SERVER = server.url, mail_server(server.url)
    settings.DEFAULT_FROM_EMAIL = "fox@ravspel.test"
    queue_mail(EMAIL, "Hej", "Text")
    send_due_mail()


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("scheme", "password", "lacking"),
    [
        ("smtp+tls", "hemligt", []),
        ("smtp+ssl", "hemligt", []),
        ("smtp+tls", "lösenord", ["LOGIN"]),
        ("smtp+ssl", "lösenord", ["PLAIN"]),
    ],
)
def test_a_letter_goes_encrypted_and_a_wrong_password_keeps_it(
    settings, caplog, certificate, scheme, password, lacking
):
    options = {"login": ("fox@home", password), "auth_exclude_mechanism": lacking}
    with MailServer(scheme, certificate=certificate, **options) as server:
        server.login = ("fox@home", "another")
        send_through(server, settings)
        assert "the log-in was refused: the mail server answered 535" in caplog.text
        server.login = options["login"]
        send_after(minutes=1)
        assert [letter["To"] for letter in server.letters] == [EMAIL]


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_nothing_is_sent_to_a_server_with_an_unknown_certificate(
    settings, caplog, tmp_path, scheme
):
    with MailServer(scheme, certificate=write_certificate(tmp_path / "unknown.pem")) as server:
        send_through(server, settings)
    assert "certificate verify failed" in caplog.text
    assert (server.letters, Letter.objects.count()) == ([], 1)


def test_nothing_is_sent_in_the_clear_when_starttls_is_not_offered(settings):
    with MailServer("smtp+tls") as server:
        send_through(server, settings)
    assert (server.letters, Letter.objects.count()) == ([], 1)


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
