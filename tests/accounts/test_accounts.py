from io import StringIO

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from accounts.guests import ensure_user
from accounts.models import Token, User
from accounts.names import clean_name
from accounts.sessions import SessionStore
from accounts.tokens import user_of_header
from common.refusals import RateLimited


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Åsa   Öberg ", "Åsa Öberg"),
        ("A\u030asa", "Åsa"),
        ("O'Neil 🦊", "O'Neil 🦊"),
        ("李", "李"),
    ],
)
def test_a_name_is_tidied(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    "typed",
    [
        " ",
        "x" * 25,
        "<b>Bo</b>",
        "Bo\0",
        "\u202eBo",
        "...",
        "Bo (bot)",
        "\u3164",
        "B" + "\u0316" * 9,
    ],
)
def test_a_name_that_is_empty_long_or_not_plain_text_is_refused(typed):
    with pytest.raises(ValidationError):
        clean_name(typed)


@pytest.fixture
def visit(rf, db):
    def visit(address="192.0.2.1"):
        request = rf.post("/", REMOTE_ADDR=address)
        request.user, request.session = AnonymousUser(), SessionStore()
        return request

    return visit


def test_a_guest_is_a_user_that_keeps_its_cookie_and_can_change_its_name(visit):
    request = visit()
    guest = ensure_user(request)
    assert guest.name.startswith("Guest ")
    assert not guest.has_usable_password()
    assert ensure_user(request, "Åsa") == guest
    assert User.objects.get().name == "Åsa"


def test_new_guests_are_throttled_by_address(visit, settings):
    settings.RATES_PER_MINUTE = settings.RATES_PER_MINUTE | {"guests": 1}
    ensure_user(visit("192.0.2.2"))
    with pytest.raises(RateLimited):
        ensure_user(visit("192.0.2.2"))
    assert ensure_user(visit("192.0.2.3"))


def create_token(*arguments):
    call_command("create_token", *arguments, stdout=(out := StringIO()))
    return out.getvalue().splitlines()[-1]


def test_create_token_prints_a_token_that_is_stored_as_a_hash(db):
    with pytest.raises(CommandError, match="--create"):
        create_token("Åsa")
    token = create_token("Åsa", "--create")
    user = user_of_header(f"Bearer {token}")
    assert (user.name, user.is_staff) == ("Åsa", False)
    assert token not in str(Token.objects.values().get())
    assert user_of_header(f"Bearer {create_token('Åsa', '--create', '--staff')}").is_superuser
    assert User.objects.count() == 1
