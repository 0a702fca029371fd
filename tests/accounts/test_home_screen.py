"""The manifest, the copies for use offline, and a guest's way into the installed page."""

import struct
from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client

from accounts.deleting import delete_account
from accounts.guest_keys import KEY_LIFE
from tests.accounts.visiting import guest_at_a_table, log_in, sign_up, signed_up, who

pytestmark = pytest.mark.django_db

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"
ANDROID = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/126.0 Mobile Safari/537.36"
MAC_CHROME = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Chrome/126.0 Safari/537.36"


def manifest(client, agent=IPHONE):
    return client.get("/manifest.webmanifest", headers={"User-Agent": agent})


def key_of(client, agent=IPHONE):
    return manifest(client, agent).json()["start_url"].partition("#")[2]


def start(key, app=None):
    (app := app or Client()).post("/start/", {"key": key, "confirm": ""})
    return app


def test_each_icon_has_the_size_that_the_manifest_says(client):
    icons = manifest(client).json()["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    for icon in icons:
        png = (settings.OWN_STATIC / icon["src"].removeprefix(settings.STATIC_URL)).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]


def test_the_worker_and_its_copies_are_the_same_for_everyone_and_need_no_database(
    client, django_assert_num_queries
):
    user = signed_up()
    for path in ("/sw.js", "/offline.json"):
        with django_assert_num_queries(0):
            own = user.get(path, headers={"Accept-Language": "sv"})
        assert own.content == client.get(path).content
        assert not own.cookies
    assert {"", "/pad/", "/rules/fox/"} < set(own.json()["pages"]["sv"])


def test_only_a_guest_on_an_apple_device_gets_a_key_and_it_is_never_cached(client):
    guest, _ = guest_at_a_table()
    has_key = [bool(key_of(guest, agent)) for agent in (IPHONE, IPAD, ANDROID, MAC_CHROME)]
    assert has_key == [True, True, False, False]
    assert key_of(signed_up()) == key_of(client) == ""
    assert "no-store" in manifest(guest)["Cache-Control"]
    assert "no-store" in client.post("/start/", {"key": key_of(guest)})["Cache-Control"]


def test_a_key_asks_first_works_once_and_leaves_the_browser_its_guest():
    safari, _ = guest_at_a_table("Bosse")
    key, app = key_of(safari), Client()
    assert "Play on as Bosse?" in app.post("/start/", {"key": key}).text
    assert who(app).is_anonymous
    assert who(start(key, app)) == who(safari)
    assert who(safari).name == "Bosse"
    assert who(start(key)).is_anonymous
    assert who(start(key_of(safari))) == who(safari)


def test_a_key_replaces_nobody_and_needs_the_pages_own_form():
    key = key_of(guest_at_a_table("Bosse")[0])
    assert who(start(key, signed_up())).name == "Åsa"
    assert who(start(key, guest_at_a_table("Cia")[0])).name == "Cia"
    assert who(start(key, Client(enforce_csrf_checks=True))).is_anonymous
    assert who(start(key)).name == "Bosse"


@pytest.mark.parametrize("end", ["old", "signed up", "logged in", "deleted", "changed", "junk"])
def test_a_key_that_has_ended_lets_nobody_in_and_says_what_to_do(end, time_machine):
    time_machine.move_to(1_800_000_000, tick=False)
    signed_up()
    safari, _ = guest_at_a_table()
    key = key_of(safari)
    if end == "old":
        time_machine.shift(KEY_LIFE + timedelta(seconds=1))
    elif end == "signed up":
        sign_up(safari, "Bosse", "bosse@ravspel.test")
    elif end == "logged in":
        log_in(safari)
    elif end == "deleted":
        delete_account(who(safari))
    else:
        key = f"x{key}" if end == "changed" else "å\0:<b>:"
    page = (app := Client()).post("/start/", {"key": key, "confirm": ""})
    assert "Your seats did not come along" in page.text
    assert who(app).is_anonymous


@pytest.mark.parametrize("enter", [log_in, sign_up])
def test_the_installed_page_is_logged_out_when_its_guest_gets_an_account_in_the_browser(enter):
    if enter is log_in:
        signed_up()
    safari, _ = guest_at_a_table()
    app = start(key_of(safari))
    enter(safari)
    assert who(safari).name == "Åsa"
    assert who(app).is_anonymous
