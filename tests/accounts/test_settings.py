"""The settings, blocking, and the pages that anyone can read."""

import re

import pytest
from django.conf import settings as site_settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.blocking import block, blocked_by, blocks_between
from accounts.entrance.urls import urlpatterns
from accounts.models import User
from accounts.tokens import MAX_TOKENS, issue_token, user_of_header
from tests.accounts.visiting import (
    PASSWORD,
    errors,
    guest_at_a_table,
    log_in,
    manage,
    signed_up,
    turn_on_two_factor,
    who,
)

pytestmark = pytest.mark.django_db


def test_the_settings_follow_an_account_to_another_device_and_to_the_table(client):
    signed_up().post("/settings/", {"language": "sv", "theme": "dark"})
    log_in(client)
    table = client.post("/", {"game": "fox", "level": "easy", "play": "bots"}).url
    for path in ("/", table, "/terms/", "/nowhere/"):
        page = client.get(path).text
        assert '<html lang="sv" data-sound="off">' in page
        assert 'dark.css">' in page
    assert "Ljud" in client.get("/catalog.js").text


def test_a_visitor_who_saves_settings_becomes_a_guest_and_can_switch_language_anywhere(client):
    client.post("/settings/", {"language": "sv", "theme": "light", "sound": "on"})
    assert "dark.css" not in client.get("/accounts/login/").text
    client.post("/language/", {"language": "en"})
    client.post("/settings/sound/", {"sound": "off"})
    assert '<html lang="en" data-sound="off">' in client.get("/").text


def test_no_stylesheet_asks_the_device_for_the_theme_past_the_setting():
    sheets = (site_settings.ROOT / "frontend/static/css").rglob("*.css")
    assert [sheet.name for sheet in sheets if "prefers-color-scheme" in sheet.read_text()] == []


def test_a_token_needs_the_password_is_shown_once_and_only_its_owner_revokes_it():
    client = signed_up()
    asking = client.post("/settings/tokens/", {"label": "<b>bot"}).url
    assert not who(client).tokens.exists()
    page = client.post(asking, {"password": PASSWORD}, follow=True).text
    header = f"Bearer {re.search(r'rav_[-_0-9A-Za-z]+', page)[0]}"
    assert "&lt;b&gt;bot" in page
    assert "rav_" not in client.get("/settings/tokens/").text
    revoke = reverse("revoke-token", args=[who(client).tokens.get().pk])
    signed_up("Bo").post(revoke)
    assert user_of_header(header) == who(client)
    client.post(revoke)
    assert user_of_header(header) is None


def test_tokens_are_for_accounts_and_have_a_limit():
    guest, client = guest_at_a_table()[0], signed_up()
    assert guest.post("/settings/tokens/", {"label": "x"}).url.startswith("/accounts/login/")
    for _ in range(MAX_TOKENS):
        issue_token(who(client))
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert list(errors(client.post("/settings/tokens/", {"label": "x"}))) == ["label"]


def test_a_guest_blocks_and_unblocks_and_is_led_back():
    (client, _), asa = guest_at_a_table(), who(signed_up())
    guest = who(client)
    for _ in range(2):
        assert client.post("/block/", {"user": asa.pk, "next": "/terms/"}).url == "/terms/"
    client.post("/block/", {"user": guest.pk})
    assert (blocked_by(guest.pk), blocked_by(asa.pk)) == ({asa.pk}, set())
    assert blocks_between([asa.pk], [guest.pk]).exists()
    assert client.post("/unblock/", {"user": asa.pk, "next": "//ravspel.example"}).url == "/"
    assert not blocks_between([guest.pk], [asa.pk]).exists()
    for nobody in ("", "x", "9" * 30, "999"):
        assert client.post("/block/", {"user": nobody}).status_code == 404


def test_counting_through_the_ids_tells_no_guests_name():
    client, guest = signed_up(), who(guest_at_a_table("Bosse")[0])
    for action in ("block", "unblock"):
        assert "Bosse" not in client.post(f"/{action}/", {"user": guest.pk}, follow=True).text
    assert not blocked_by(who(client).pk)


def test_the_list_of_blocked_players_is_paged_and_costs_the_same_queries_however_long():
    client, counts = signed_up(), []
    client.get("/settings/")  # an account's first page also stores its language
    for names in (range(1), range(1, 25)):
        for name in names:
            block(who(client), User.objects.create_user(f"p{name}"))
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/settings/").text
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert page.count(">Unblock<") == 20


def test_only_an_administrator_edits_a_page_and_its_facts_stay(client, settings):
    settings.MINIMUM_AGE, settings.GUEST_DAYS = 16, 45
    admin, typed = signed_up(), {"text": "## Us\n<script>x</script> [a](javascript:x)"}
    assert admin.post("/privacy/edit/", typed).status_code == 403
    manage("make_admin", "Åsa")
    admin.post("/privacy/edit/", typed)
    page = client.get("/privacy/").text
    for part in ("<h2>Us</h2>", "&lt;script&gt;", "at least 16", "45 days", "Chat is kept"):
        assert part in page
    assert 'href="javascript' not in page
    admin.post("/privacy/edit/", {"text": ""})
    assert "no trackers" in client.get("/privacy/").text


@pytest.mark.parametrize("visitor", ["stranger", "guest", "account", "two-factor", "no password"])
def test_every_page_of_allauth_is_in_our_look_and_takes_an_empty_form(mail, visitor):
    client = guest_at_a_table()[0] if visitor == "guest" else Client()
    if visitor in ("account", "two-factor"):
        client = signed_up()
        client.post("/accounts/reauthenticate/", {"password": "sju sorters kakor"})
    if visitor == "two-factor":
        turn_on_two_factor(client)
    if visitor == "no password":
        client.force_login(User.objects.create_user("Åsa"))
    keys = {
        "account_confirm_email": ["x"],
        "account_reset_password_from_key": ["zzzzzzzzzzzz", "x"],
    }
    for name in sorted((one.name for one in urlpatterns), key=lambda n: n == "account_logout"):
        for ask in (client.get, client.post):
            page = ask(reverse(name, args=keys.get(name)), follow=True)
            if page.status_code != 405 and page["Content-Type"].startswith("text/html"):
                assert 'class="site-header"' in page.text, name
                assert not [t.name for t in page.templates if t.name.startswith("allauth/")], name


def test_mail_is_in_the_language_of_the_last_page_until_one_is_chosen(db, client):
    client.force_login(user := User.objects.create_user("Åsa"))
    client.get("/settings/", headers={"Accept-Language": "sv"})
    user.refresh_from_db()
    assert (user.language, user.mail_language) == ("", "sv")
    user.language = "en"
    assert user.mail_language == "en"
