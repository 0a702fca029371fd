"""Signing up, logging in, and getting back in."""

import pytest
from django.core.management import CommandError
from django.test import Client

from accounts.models import Letter, User
from accounts.signing_up import verify_all_without_mail
from config.env.startup import prepare_accounts
from games.tables.models import Seat, Table
from tests.accounts.visiting import (
    EMAIL,
    PASSWORD,
    choose_password,
    errors,
    guest_at_a_table,
    link_for,
    log_in,
    manage,
    sign_up,
    signed_up,
    who,
)

pytestmark = pytest.mark.django_db
NEW = "en helt annan fras"


def test_an_account_is_verified_by_the_link_in_its_mail_and_not_by_a_preview_of_it(mail):
    client = signed_up()
    assert who(client).password.startswith("argon2$argon2id$")
    link = link_for(mail)
    assert EMAIL in Client().get(link).text
    assert not who(client).is_verified
    Client().post(link)
    assert who(client).is_verified
    assert "has been used" in client.get(link).text


def test_a_site_with_no_mail_asks_for_no_address_and_verifies_at_once(client):
    assert 'name="email"' not in client.get("/accounts/signup/").text
    assert sign_up(client, email="").status_code == 302
    assert who(client).is_verified
    assert not Letter.objects.exists()
    assert "sends no mail" in Client().get("/accounts/password/reset/").text


@pytest.mark.parametrize("mail_url", ["smtp://127.0.0.1:1", ""])
def test_a_stale_confirmation_link_leads_on_to_a_page_that_exists(db, client, settings, mail_url):
    settings.MAIL_URL = mail_url
    page = client.get("/accounts/confirm-email/stale/").text
    assert ("/accounts/email/" in page) == bool(mail_url)
    assert ("You do not need this link" in page) != bool(mail_url)


def test_accounts_that_waited_for_a_mail_are_verified_when_the_site_has_none(mail, settings):
    client, (guest, _) = signed_up(), guest_at_a_table()
    verify_all_without_mail()
    assert not who(client).is_verified
    settings.MAIL_URL = ""
    verify_all_without_mail()
    assert (who(client).is_verified, who(guest).is_verified) == (True, False)


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        *(("username", name) for name in ("", "admin", "<b>", "x" * 25, "a\0", "bo@ravspel.test")),
        *(("email", address) for address in ("", "asa", "a@b\nBcc: c@d.se")),
        *(("password1", password) for password in ("", "kort", "password123", EMAIL)),
        ("accepts", ""),
    ],
)
def test_sign_up_answers_beside_the_field_and_keeps_the_rest(mail, client, field, typed):
    page = sign_up(client, **{field: typed})
    assert list(errors(page)) == [field]
    kept = {"username": "Åsa", "email": EMAIL, "password1": PASSWORD}
    assert all(f'value="{text}"' in page.text for name, text in kept.items() if name != field)
    assert "no-store" in page["Cache-Control"]
    assert not User.objects.exists()


def test_an_address_belongs_to_whoever_confirms_it_first(mail):
    squatter = signed_up("Bo")
    squatters_link = link_for(mail)
    owner = signed_up("Åsa")
    owner.post(link_for(mail))
    squatter.post(squatters_link)
    assert (who(owner).is_verified, who(squatter).is_verified) == (True, False)


def test_a_sign_up_with_a_confirmed_address_leads_its_owner_to_their_own_account(mail):
    assert signed_up().post(link_for(mail)).url == "/lobby/"
    signed_up("Gunnar")
    assert link_for(mail).endswith("/accounts/password/reset/")


@pytest.mark.parametrize("login", ["Åsa", "åSA", "A\u030asa ", EMAIL.upper()])
def test_one_logs_in_by_name_or_address_in_any_case(mail, client, login):
    signed_up()
    log_in(client, login)
    assert who(client).name == "Åsa"


@pytest.mark.parametrize("login", ["Åsa", "Nobody", "no@ravspel.test"])
def test_a_failed_log_in_keeps_the_name_and_not_the_password(client, login):
    signed_up()
    page = log_in(client, login, NEW)
    assert errors(page) == {"password": ["That password does not fit this name or e-mail address."]}
    assert f'value="{login}"' in page.text
    assert NEW not in page.text


def test_a_poor_password_gets_one_error_at_a_time(client):
    assert len(errors(client.post("/accounts/signup/", {"password1": "123"}))["password1"]) == 1


def test_a_log_in_leads_only_to_this_site(client):
    signed_up()
    typed = {"login": "Åsa", "password": PASSWORD}
    assert Client().post("/accounts/login/", typed | {"next": "/terms/"}).url == "/terms/"
    for elsewhere in ("//ravspel.example/", "http://localhost:1/", "settings", "/a\nb", "//["):
        assert Client().post("/accounts/login/", typed | {"next": elsewhere}).url == "/"


def test_guessing_is_limited_for_a_name_however_it_is_spelt_and_spares_the_others(client):
    signed_up(), signed_up("Bo")
    for number in range(10):
        log_in(Client(REMOTE_ADDR=f"192.0.2.{number}"), ("Åsa", "A\u030asa")[number % 2], NEW)
    assert "Too many tries" in errors(log_in(client))["password"][0]
    assert log_in(client, "Bo").status_code == 302


def test_guessing_is_counted_across_host_names_and_a_new_password_ends_it(client):
    signed_up()
    for number in range(10):
        log_in(Client(HTTP_HOST=f"localhost:{8000 + number}"), password=NEW)
    assert "Too many tries" in errors(log_in(client))["password"][0]
    choose_password(client, manage("reset_link", "Åsa", "--url", "http://testserver"), NEW)
    assert log_in(Client(), password=NEW).status_code == 302


@pytest.mark.parametrize("login", ["O'Neill", "o\u2019neill", EMAIL.upper()])
def test_a_reset_by_mail_ends_the_lock_out_however_the_name_was_typed(mail, client, login):
    signed_up("O'Neill").post(link_for(mail))
    for _ in range(10):
        log_in(client, login, NEW)
    assert "Too many tries" in errors(log_in(client, login))["password"][0]
    client.post("/accounts/password/reset/", {"email": EMAIL})
    choose_password(client, link_for(mail), NEW)
    assert log_in(client, login, NEW).status_code == 302


def test_a_log_in_neither_counts_as_a_guess_nor_gives_the_guesses_back():
    signed_up()
    for _ in range(9):
        log_in(Client(), password=NEW)
    assert [log_in(Client()).status_code for _ in range(3)] == [302] * 3
    assert "Too many tries" not in str(errors(log_in(Client(), password=NEW)))
    assert "Too many tries" in errors(log_in(Client()))["password"][0]


def test_a_school_class_signs_up_from_one_address_with_a_slip_each():
    for number in range(32):
        sign_up(client := Client(), f"Elev {number}", accepts="")
        assert sign_up(client, f"Elev {number}").status_code == 302


def test_sign_ups_past_the_limit_get_a_page_that_says_so(settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    signed_up()
    page = sign_up(Client(HTTP_X_FORWARDED_FOR="192.0.2.9"), "Bo")
    assert (page.status_code, "Not so fast" in page.text) == (429, True)


def test_a_reset_link_works_once_and_logs_the_other_devices_out(mail, client):
    other = signed_up()
    link_for(mail)
    client.post("/accounts/password/reset/", {"email": EMAIL})
    choose_password(client, link := link_for(mail), NEW)
    assert not who(other).is_authenticated
    assert "has been used" in Client().get(link, follow=True).text
    assert log_in(client, password=NEW).status_code == 302


def test_a_reset_for_an_unknown_address_looks_the_same_and_sends_nothing(mail, client):
    page = client.post("/accounts/password/reset/", {"email": EMAIL}, follow=True)
    assert "If an account has that address" in page.text
    assert not Letter.objects.exists()


def test_the_operator_can_print_a_reset_link(client):
    manage("create_token", "Åsa", "--create")
    link = manage("reset_link", "åsa", "--url", "http://testserver/")
    choose_password(client, link, NEW)
    assert log_in(client, password=NEW).status_code == 302
    with pytest.raises(CommandError, match="no account named Bo"):
        manage("reset_link", "Bo")


def test_a_new_password_keeps_this_device_and_is_told_by_mail(mail):
    client, other = signed_up(), Client()
    client.post(link_for(mail))
    log_in(other)
    typed = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    page = client.post("/accounts/password/change/", typed | {"oldpassword": "fel"})
    assert list(errors(page)) == ["oldpassword"]
    client.post("/accounts/password/change/", typed)
    assert (who(client).is_authenticated, who(other).is_authenticated) == (True, False)
    assert link_for(mail).endswith("/accounts/password/reset/")


def test_a_new_address_needs_the_password_and_counts_once_confirmed(mail):
    client, new = signed_up(), "ny@ravspel.test"
    client.post(link_for(mail))
    asked = client.post("/accounts/email/", {"email": new, "action_add": ""})
    client.post(asked.url, {"password": PASSWORD})
    link = link_for(mail, new)
    assert (who(client).email, who(client).is_verified) == (EMAIL, True)
    Client().post("/accounts/password/reset/", {"email": new})
    assert not Letter.objects.exists()
    client.post(link)
    assert who(client).email == new
    assert link_for(mail, EMAIL)


def test_a_mistyped_address_can_be_replaced_before_it_is_confirmed(mail):
    client = signed_up(email="fel@ravspel.test")
    asked = client.post("/accounts/email/", {"email": EMAIL, "action_add": ""})
    page = client.post(asked.url, {"password": PASSWORD}, follow=True)
    assert "fel@ravspel.test is not" not in page.text
    client.post(link_for(mail))
    assert (who(client).email, who(client).is_verified) == (EMAIL, True)


def test_a_guest_who_signs_up_in_mid_match_is_the_same_user_with_a_new_cookie(
    mail, django_capture_on_commit_callbacks
):
    client, table = guest_at_a_table()
    guest, cookie = who(client), client.session.session_key
    revision = Table.objects.get().revision
    assert 'value="Bosse"' in client.get("/accounts/signup/").text
    with django_capture_on_commit_callbacks(execute=True):
        sign_up(client, "Bosse")
    user = who(client)
    assert (user.pk, user.is_guest, user.is_verified, user.name) == (
        guest.pk,
        False,
        False,
        "Bosse",
    )
    assert Seat.objects.get(table=table, bot="").user == user
    assert Table.objects.get().revision > revision
    assert client.session.session_key != cookie


def test_a_guest_who_logs_in_takes_the_seat_along():
    account = who(signed_up())
    client, table = guest_at_a_table()
    log_in(client, password=NEW)
    assert who(client).is_guest
    log_in(client)
    assert Seat.objects.get(table=table, bot="").user == Table.objects.get().host == account


def test_a_guest_who_logs_in_to_an_account_at_the_same_table_gets_no_second_seat():
    host, guest = signed_up(), Client()
    table = host.post("/", {"game": "fox", "level": "easy", "play": "friends"}).url
    guest.post(f"{table}join/", {"name": "Bosse"})
    log_in(guest)
    assert [seat.user.name for seat in Seat.objects.all()] == ["Åsa", "Bosse"]


def test_a_guest_who_opens_a_link_from_a_mail_stays_that_guest(mail):
    signed_up()
    client, _ = guest_at_a_table()
    client.post(link_for(mail))
    choose_password(client, manage("reset_link", "Åsa", "--url", "http://testserver"), NEW)
    assert who(client).name == "Bosse"


def test_the_start_tells_how_to_become_administrator_until_someone_is():
    assert "manage make_admin" in prepare_accounts()[-1]
    client = signed_up()
    manage("make_admin", "åsa")
    assert who(client).is_superuser
    assert prepare_accounts() == []


def test_a_language_chosen_before_sign_up_follows_the_account(client):
    client.post("/language/", {"language": "sv"})
    sign_up(client)
    log_in(laptop := Client())
    assert '<html lang="sv"' in laptop.get("/").text
    (borrowed := Client()).post("/language/", {"language": "en"})
    log_in(borrowed)
    assert who(borrowed).language == "sv"


def test_an_answer_to_an_outdated_cookie_does_not_delete_the_new_one(settings):
    name = settings.SESSION_COOKIE_NAME
    client, _ = guest_at_a_table()
    (other_tab := Client()).cookies[name] = client.cookies[name].value
    sign_up(client)
    assert name not in other_tab.get("/lobby/").cookies
    assert client.post("/accounts/logout/").cookies[name].value == ""


def test_a_new_password_renews_the_token_that_open_pages_watch(settings):
    client = signed_up()
    before = client.cookies[settings.CSRF_COOKIE_NAME].value
    typed = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    client.post("/accounts/password/change/", typed)
    assert client.cookies[settings.CSRF_COOKIE_NAME].value != before
