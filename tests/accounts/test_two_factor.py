import pytest
from allauth.mfa.models import Authenticator
from django.test import Client

from accounts.models import Session
from games.tables.models import Seat
from tests.accounts.visiting import (
    PASSWORD,
    code_of,
    errors,
    guest_at_a_table,
    log_in,
    manage,
    signed_up,
    turn_on_two_factor,
    who,
)

pytestmark = pytest.mark.django_db


def give_code(client, **typed):
    return client.post("/accounts/2fa/authenticate/", typed)


def test_the_password_alone_lets_nobody_in_and_a_guest_keeps_the_seat_on_the_way():
    secret, _ = turn_on_two_factor(signed_up())
    client, _ = guest_at_a_table()
    assert log_in(client).url == "/accounts/2fa/authenticate/"
    for typed in ({"code": "12345"}, {"code": "åäö"}, {}):
        assert list(errors(give_code(client, **typed))) == ["code"]
    assert who(client).is_guest
    give_code(client, code=code_of(secret))
    assert Seat.objects.get(bot="").user.name == who(client).name == "Åsa"


def test_a_recovery_code_works_once():
    _, codes = turn_on_two_factor(signed_up())
    for works in (True, False):
        log_in(client := Client())
        give_code(client, code=codes[0])
        assert who(client).is_authenticated is works


def test_the_database_holds_no_secret_in_the_clear():
    secret, _ = turn_on_two_factor(signed_up())
    sessions = [session.get_decoded() for session in Session.objects.all()]
    stored = {row.type: row.data for row in Authenticator.objects.all()}
    assert secret not in f"{stored} {sessions}"
    assert stored["recovery_codes"]["seed"].startswith("gAAAA")


def test_after_a_new_secret_key_no_code_fits_and_the_operator_can_help(settings, client):
    secret, _ = turn_on_two_factor(signed_up())
    settings.SECRET_KEY = "another" * 10
    log_in(client)
    assert list(errors(give_code(client, code=code_of(secret)))) == ["code"]
    manage("reset_link", "Åsa", "--drop-two-factor")
    assert log_in(Client()).url == "/"


def test_the_key_survives_a_reload_and_is_new_after_it_has_been_used():
    client, path = signed_up(), "/accounts/2fa/totp/activate/"
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    scanned = client.get(path).context["form"].secret
    reloaded = client.get(path)
    assert (reloaded.context["form"].secret, errors(reloaded)) == (scanned, {})
    assert client.post(path, {"code": code_of(scanned)}).status_code == 302
    client.post("/accounts/2fa/totp/deactivate/")
    assert client.get(path).context["form"].secret != scanned
