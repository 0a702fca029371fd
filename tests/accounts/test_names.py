from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client

from accounts.models import User
from accounts.names import clean_account_name, clean_guest_name, find_account
from accounts.signing_up import sign_up
from accounts.tokens import user_of_header
from games.lobby.models import Invitation
from tests.accounts.visiting import PASSWORD, guest_at_a_table, log_in, manage, signed_up, who

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Åsa", "åSA"),
        ("Åsa", "A\u030asa"),
        ("Åsa", "Å\u0455\u0430"),
        ("Bo", "\uff22\uff4f"),
        ("Bo", "B0"),
        ("Bo", "Bo\ufe0f"),
        ("Lina", "Iina"),
        ("Ian", "\u0456an"),
        ("Lina", "Li\u0307na"),
        ("Emma", "Ernrna"),
        ("Straße", "STRASSE"),
        ("Νίκος", "νίκοσ"),
        *(("O'Neill", f"O{sign}Neill") for sign in "\u2019\u2018\u00b4`\u02bc"),
        ("O\u2019Neill", "o'neill"),
        ("Anna-Lena", "Anna\u2013Lena"),
        ("Bo \u2764\ufe0f", " Bo  \u2764"),
        ("علی\u200cرضا", "علیرضا"),
    ],
)
def test_a_name_that_differs_only_by_case_form_or_look_is_taken_and_finds_its_owner(first, second):
    owner = User.objects.create_user(first)
    assert find_account(second) == owner
    for clean in (clean_account_name, clean_guest_name):
        with pytest.raises(ValidationError) as refusal:
            clean(second)
        assert refusal.value.code == "taken"


@pytest.mark.parametrize(
    "name",
    ["Asa", "Äsa", "Åsa Öberg", "李", "Иван", "O'Neil 🦊", "Talbot", "Botvid", "Badminton", "Moa"],
)
def test_an_honest_name_is_free(name):
    User.objects.create_user("Åsa")
    assert clean_account_name(name) == clean_guest_name(name) == name


@pytest.mark.parametrize(
    "name",
    [
        *("Mickel", "mickeI", "Bo bot", "FoxBot", "B0t7", "b.o.t", "Bo 🤖", "\u0430dmin"),
        *("Admin_Bo", "TheModerator", "Rävspel", "staff2", "Anonymous 1234567"),
        *("Ädmin", "Moderatör", "Du", "you", "Jumbo", "Reynard", "Zorro"),
        *("Ad\u034fmin Bo", "Bo b\ufe0fot7", "Bo \U0001f171\U0001f17e\U0001f183"),
    ],
)
def test_nobody_poses_as_a_bot_or_as_staff(name):
    for clean in (clean_account_name, clean_guest_name):
        with pytest.raises(ValidationError) as refusal:
            clean(name)
        assert refusal.value.code == "reserved"


def test_no_invisible_character_makes_a_second_name():
    User.objects.create_user("Bo")
    ignorable = [0xAD, 0x34F, 0x61C, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x3164, 0xFEFF, 0xFFA0]
    for first, last in [(0x180B, 0x180F), (0x200B, 0x200F), (0xFE00, 0xFE0F), (0xE0000, 0xE01EF)]:
        ignorable += range(first, last + 1)
    for code in [*ignorable, 0x2800, 0xFFFC, 0x1D159]:
        with pytest.raises(ValidationError):
            clean_account_name(f"Bo{chr(code)}")


@pytest.mark.parametrize("name", ["Guest 1234", "Gäst1234", "guest-0123456789abcdef", "Demo Bo"])
def test_no_account_is_called_guest_or_demo(name):
    assert clean_guest_name(name) == name
    with pytest.raises(ValidationError):
        clean_account_name(name)


def test_the_database_refuses_a_look_alike_that_passed_the_form_at_the_same_moment():
    sign_up("Lina", "", PASSWORD)
    with pytest.raises(ValidationError):
        sign_up("Iina", "", PASSWORD)


def test_an_account_is_found_in_any_case_or_form_and_a_guest_never():
    asa = who(signed_up())
    guest = who(guest_at_a_table()[0])
    assert find_account(" a\u030aSA ") == asa
    assert [find_account(name) for name in ("Bosse", guest.username, "", "\0")] == [None] * 4


def test_a_guest_is_told_beside_the_field_that_a_name_is_an_accounts(client):
    signed_up()
    page = client.post("/", {"game": "fox", "name": "åsa", "level": "easy", "play": "bots"})
    assert "An account has this name" in page.text
    page = client.post(client.get("/daily/fox/").url, {"name": "åsa"})
    assert "An account has this name" in page.text
    assert 'value="åsa"' in page.text
    guest, table = guest_at_a_table()
    guest.post(f"/t/{table}/name/", {"name": "åsa"})
    assert who(guest).name == "Bosse"


def test_a_guest_gives_way_to_a_new_account_of_the_same_name():
    guest, _ = guest_at_a_table("åsa")
    signed_up("Åsa")
    name, number = who(guest).name.split()
    assert (name, number.isdigit()) == ("åsa", True)


def test_the_operator_can_make_any_printable_name(mail):
    names = ["admin", "Lina", "Iina", "bot (1) <b>", "x" * 150, "???", "!!!"]
    users = [user_of_header(f"Bearer {manage('create_token', n, '--create')}") for n in names]
    assert [(user.name, user.is_verified) for user in users] == [(name, True) for name in names]
    assert [find_account(name) for name in names] == users


def test_create_token_makes_no_second_account_for_another_apostrophe():
    owner = User.objects.create_user("O\u2019Neill")
    token = manage("create_token", "o'neill", "--create")
    assert user_of_header(f"Bearer {token}") == owner


@pytest.mark.parametrize(
    "name",
    [
        *("ကျော်စွာ", "བསྒྲུབས་པ", "น้ำฝน", "علی\u200cرضا", "ශ්\u200dරී", "श्रीकृष्ण", "Nguyễn"),
        *(
            "ジョン・スミス",
            "Gal·la",
            "ג\u05f3ורג\u05f3",
            "二\u3007",
            "Bo_1. Ek-Å!",
            "O\u2019Neill",
        ),
        *("Bo 👩🏽\u200d🚀", "Bo 🏳\ufe0f\u200d🌈", "Bo \U0001face", "Bo 🇸🇪", "Bo 1\ufe0f\u20e3"),
        *("Bo \u2049\ufe0f", "Bo\u2122\ufe0f", "Bo #\ufe0f\u20e3", "Bo 🙂\u200d\u2194\ufe0f"),
        "Bo \U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ],
)
def test_letters_digits_and_emoji_of_any_script_are_stored_as_typed_and_log_in(name, client):
    assert clean_guest_name(name) == name
    signed_up(name)
    log_in(client, name)
    assert who(client).name == name


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("D\u00b4Angelo", "D'Angelo"),
        ("Bo\u2026", "Bo..."),
        ("李\uff01", "李!"),
        ("A\u2013B", "A-B"),
    ],
)
def test_a_keyboards_own_signs_are_stored_as_plain_ones(typed, stored):
    assert clean_account_name(typed) == clean_guest_name(typed) == stored


@pytest.mark.parametrize(
    "name",
    [
        "B\u200do",
        "Bo 🦊\u200d",
        "Bo\u00a8",
        "Bo #",
        "Bx" + "\u0301" * 4,
        "ก" + "\u0e49" * 7,
    ],
)
def test_a_stray_joiner_or_accent_and_a_pile_of_marks_are_refused(name):
    with pytest.raises(ValidationError) as refusal:
        clean_guest_name(name)
    assert refusal.value.code == "characters"


def test_a_phones_apostrophe_finds_the_account_everywhere():
    owner, typed = who(signed_up("O'Neill")), "o\u2019neill"
    log_in(phone := Client(), typed)
    assert who(phone) == owner
    host = signed_up("Bo")
    assert host.get(f"/players/{typed}/", follow=True).context["player"] == owner
    assert host.get(f"/api/v1/players/{typed}/").json()["username"] == "O'Neill"
    assert host.get(f"/report/player/{typed}/").status_code == 200
    table = host.post("/", {"game": "fox", "level": "easy", "play": "friends"}).url
    host.post(f"{table}invite/", {"player": typed})
    assert Invitation.objects.get().recipient == owner
    assert "/password/reset/key/" in manage("reset_link", typed)
    manage("make_admin", typed)
    assert phone.get("/moderation/search/", {"q": "O\u00b4Neill"}).context["people"] == [owner]


def test_a_name_stored_with_a_split_accent_is_mended_unless_another_has_the_mended_one():
    def stored(name):
        keys = {"name_key": name.lower(), "name_shape": name.lower()}
        return User.objects.create(username=name, **keys)

    alone, second = stored("D \u0301Angelo"), stored("O \u0301Hara")
    first = User.objects.create_user("O'Hara")
    migration = import_module("accounts.migrations.0004_apostrophes")
    migration.mend_apostrophes(apps, connection.schema_editor())
    assert find_account("D\u00b4Angelo") == find_account("D\u2019Angelo") == alone
    assert find_account("D'Angelo").name == "D'Angelo"
    assert (find_account("O'Hara"), find_account("O\u00b4Hara")) == (first, second)
