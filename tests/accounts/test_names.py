import pytest
from django.core.exceptions import ValidationError

from accounts.models import User
from accounts.names import clean_account_name, clean_guest_name, find_account
from accounts.signing_up import sign_up
from accounts.tokens import user_of_header
from tests.accounts.visiting import PASSWORD, guest_at_a_table, manage, signed_up, who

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
    ],
)
def test_no_name_differs_from_an_accounts_only_by_case_form_or_look(first, second):
    User.objects.create_user(first)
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
