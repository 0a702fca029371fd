"""What a visitor does on the pages of accounts."""

import time
from io import StringIO

from allauth.mfa.totp.internal import auth
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from accounts.notifications.mail import send_due_mail

PASSWORD = "sju sorters kakor"
EMAIL = "asa@ravspel.test"


def sign_up(client, name="Åsa", email=EMAIL, **more):
    typed = {"username": name, "email": email, "password1": PASSWORD, "accepts": "on"} | more
    return client.post("/accounts/signup/", typed)


def signed_up(name="Åsa", email=EMAIL):
    client = Client()
    assert sign_up(client, name, email).status_code == 302
    return client


def log_in(client, login="Åsa", password=PASSWORD):
    return client.post("/accounts/login/", {"login": login, "password": password})


def guest_at_a_table(name="Bosse"):
    """A guest in a running match against bots, and the table's id."""
    typed = {"game": "fox", "name": name, "level": "easy", "play": "bots"}
    response = (client := Client()).post("/", typed)
    return client, response.url.split("/")[2]


def who(client):
    return get_user(client)


def errors(response):
    return response.context["form"].errors


def link_for(mail, address=EMAIL):
    send_due_mail()
    return mail.link_for(address)


def choose_password(client, link, password):
    page = client.get(link, follow=True)
    return client.post(page.request["PATH_INFO"], {"password1": password, "password2": password})


def code_of(secret):
    return auth.format_hotp_value(auth.hotp_value(secret, int(time.time()) // 30))


def turn_on_two_factor(client):
    """Returns the app's secret and the recovery codes."""
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    page = client.post("/accounts/2fa/totp/activate/", {"code": code_of(secret)}, follow=True)
    return secret, page.context["unused_codes"]


def manage(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue().splitlines()[-1]
