"""The home page, seat links, the rules, languages and error pages."""

import re
import uuid
from datetime import timedelta
from html import unescape

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.engine import GAMES
from games.tables.models import Table
from games.tables.seat_links import make_seat_link
from games.tables.store.heartbeats import store_heartbeat
from games.tables.store.presence import Visitors, store_visitors

pytestmark = pytest.mark.django_db


def play(client, way, **fields):
    return client.post("/", {"game": "fox", "level": "easy", "play": way, **fields})


def save_name(client, name):
    return client.post("/", {"game": "fox", "level": "easy", "name": name}, follow=True)


def text(response):
    return unescape(response.text)


def test_looking_makes_no_user(client):
    room = play(Client(), "friends").url
    link = make_seat_link(Table.objects.get().id, User.objects.get(), 0)
    for path in ("/", "/rules/fox/", room, f"{room}news/", f"/seat/{link}/"):
        assert client.get(path).status_code == 200
    assert User.objects.count() == 1


def test_one_tap_starts_a_private_brisk_match_against_bots(client):
    response = play(client, "bots", level="medium")
    table = Table.objects.get()
    assert response.url == f"/t/{table.id}/"
    assert (table.status, table.private, table.pace) == ("playing", True, "brisk")
    assert [seat.bot for seat in table.seats.all()] == ["", "medium", "medium", "medium"]
    assert "tables/table.html" in [used.name for used in client.get(response.url).templates]


def test_the_choices_against_bots_are_remembered_for_each_game(client):
    chosen = {"fox-level": "hard", "fox-opponents": 1, "fox-pace": "blitz", "fox-limit": 50}
    client.post("/?game=fox", {"play": "bots", **chosen})
    client.post("/?game=fox", {"play": "bots"})
    for table in Table.objects.all():
        assert (table.pace, table.options["limit"]) == ("blitz", 50)
        assert [seat.bot for seat in table.seats.all()] == ["", "hard"]
    assert re.findall("data-chosen>(.*?)<", client.get("/").text) == [
        "Hard · 1 bot · Blitz · to 50",
        "Easy · 3 bots · Brisk",
        "Easy · 3 bots · Brisk · to 20",
    ]


def test_a_match_against_bots_that_its_player_has_gone_from_uses_up_no_limit(client, settings):
    settings.MAX_TABLES_PER_GUEST = 1
    play(client, "bots")
    table, here = Table.objects.get(), Visitors([User.objects.get().pk])
    store_heartbeat(server := uuid.uuid4())
    store_visitors(server, {table.id: here})
    page = text(play(client, "bots"))
    assert page.index("as many tables as you can") < page.index(f"/t/{table.id}/")
    store_visitors(server, {table.id: Visitors()})
    assert play(client, "bots").status_code == 302


def test_table_for_friends_is_unlisted_and_relaxed_with_four_seats(client):
    play(client, "friends", name="Åsa")
    table = Table.objects.get()
    assert (table.status, table.private, table.pace, table.size) == ("open", True, "relaxed", 4)
    assert table.host.name == "Åsa"


@pytest.mark.parametrize("key", GAMES)
def test_each_games_button_starts_that_game_at_the_chosen_level(client, key):
    assert f'formaction="/?game={key}"' in client.get("/").text
    client.post(f"/?game={key}", {"level": "hard", "play": "bots"})
    table = Table.objects.get()
    assert (table.game, table.status) == (key, "playing")
    assert {seat.bot for seat in table.seats.all()} == {"", "hard"}


def test_game_that_is_switched_off_leaves_the_home_page_and_keeps_its_rules(client, settings):
    settings.GAMES_OFF = ["fox"]
    linked = re.findall(r'href="/(?:learn|daily)/(\w+)/"', client.get("/").text)
    assert set(linked) == {"fuji_flush", "svalta_rav"}
    assert play(client, "bots").status_code == 404
    rules = client.get("/rules/fox/")
    assert rules.status_code == 200
    assert "/learn/" not in rules.text


def test_name_can_be_saved_when_every_game_is_switched_off(client, settings):
    settings.GAMES_OFF = list(GAMES)
    assert "No new matches can be started" in client.get("/").text
    page = save_name(client, "Åsa").text
    assert "No new matches can be started" in page
    assert User.objects.get().name == "Åsa"


def test_guest_can_change_name_and_stays_the_same_user(client):
    save_name(client, "Åsa")
    page = text(save_name(client, "Bo"))
    assert "Your name is saved." in page
    assert "Welcome back, <bdi>Bo</bdi>" in page
    assert User.objects.get().name == "Bo"
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    ("name", "reason"),
    [("<b>Bo</b>", "can have letters"), ("B" * 25, "at most 24"), ("", "Type a name")],
)
def test_bad_name_is_answered_at_its_field_and_kept(client, name, reason):
    assert reason in save_name(client, name).text
    response = client.post(client.get("/daily/fox/").url, {"name": name, "save": ""})
    assert reason in re.search(r'id="id_name_error".*?</div>', response.text, re.DOTALL)[0]
    field = unescape(re.search(r'<input type="text" name="name"[^>]*>', response.text)[0])
    assert 'aria-invalid="true"' in field
    assert not name or f'value="{name}"' in field
    assert "<b>Bo" not in response.text
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "chess"},
        {"level": "random"},
        {"fox-opponents": 6},
        {"fox-pace": "instant"},
        {"name": "B\0o"},
    ],
)
def test_made_up_choices_make_no_table(client, fields):
    assert play(client, "bots", **fields).status_code in (200, 404)
    assert not Table.objects.exists()


def test_home_lists_only_your_own_open_tables(client):
    mine, closed = play(client, "friends").url, play(client, "friends").url
    theirs = play(Client(), "friends").url
    client.post(f"{closed}leave/")
    page = client.get("/").text
    assert mine in page
    assert closed not in page
    assert theirs not in page


def test_more_open_tables_cost_no_more_queries(client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get("/")
        return len(captured)

    play(client, "bots")
    with_one = queries()
    play(client, "bots")
    play(client, "friends")
    assert queries() == with_one


def test_guest_with_too_many_tables_is_told_and_can_leave_one(client, settings):
    settings.MAX_TABLES_PER_GUEST = 1
    first = play(client, "bots").url
    page = text(play(client, "bots"))
    assert "as many tables as you can" in page
    assert f"{first}leave/" in page
    assert "a bot holds your seat" in client.post(f"{first}leave/", follow=True).text
    assert play(client, "bots").status_code == 302


def test_too_many_new_guests_are_told_how_long_to_wait(settings):
    settings.RATES_PER_MINUTE = {**settings.RATES_PER_MINUTE, "guests": 1}
    play(Client(REMOTE_ADDR="192.0.2.7"), "friends")
    response = play(Client(REMOTE_ADDR="192.0.2.7"), "friends")
    assert response.status_code == 429
    assert "That was many at once. Try again in a minute." in response.text
    assert 0 < int(response["Retry-After"]) <= 60


@pytest.fixture
def link(client):
    play(client, "bots", name="Åsa")
    return f"/seat/{make_seat_link(Table.objects.get().id, User.objects.get(), 0)}/"


def test_seat_link_asks_on_get_and_moves_the_seat_on_post(link):
    phone, table, first_owner = Client(), Table.objects.get(), User.objects.get()
    assert "Play on as Åsa?" in phone.get(link).text
    assert table.seats.get(number=0).user == first_owner
    assert phone.post(link).url == f"/t/{table.id}/"
    assert table.seats.get(number=0).user == User.objects.exclude(pk=first_owner.pk).get()


def test_used_seat_link_says_so_and_makes_no_guest(link):
    Client().post(link)
    response = Client().post(link)
    assert response.status_code == 404
    assert "This link no longer works" in response.text
    assert User.objects.count() == 2


def test_old_seat_link_says_so(link):
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        response = Client().get(link)
    assert response.status_code == 404
    assert "Ask the host for a new one" in response.text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_has_rules_that_name_every_option(client, game):
    page = text(client.get(f"/rules/{game.key}/"))
    assert [option.label for option in game.options.values() if option.label not in page] == []


@pytest.mark.parametrize(
    ("language", "ruling", "reason"), [("en", "Ruling", "Why"), ("sv", "Tolkning", "Varför")]
)
@pytest.mark.parametrize(("key", "count"), [("fox", 16), ("fuji_flush", 4), ("svalta_rav", 8)])
def test_every_ruling_has_its_reason(client, language, ruling, reason, key, count):
    page = client.get(f"/rules/{key}/", headers={"Accept-Language": language}).text
    assert re.findall(f"<b>({ruling}|{reason}):</b>", page) == [ruling, reason] * count


@pytest.mark.parametrize(("asked", "given"), [("sv-SE,en;q=0.5", "sv"), ("de", "en")])
def test_language_follows_the_browser(client, asked, given):
    assert f'<html lang="{given}">' in client.get("/", headers={"Accept-Language": asked}).text


def test_chosen_language_beats_the_browsers(client):
    client.post("/language/", {"language": "sv", "next": "/"})
    assert "Spela mot bottar" in client.get("/", headers={"Accept-Language": "en"}).text


@pytest.mark.parametrize(
    ("path", "heading"),
    [
        ("/nowhere/", "Nothing here but a sheep"),
        ("/rules/chess/", "Nothing here but a sheep"),
        ("/t/abcdefghjkmn/", "No table here"),
        ("/t/%00%3Cb%3E/", "No table here"),
        ("/seat/made-up/", "This link no longer works"),
    ],
)
def test_unknown_address_gets_a_page_that_says_what_is_missing(client, path, heading):
    response = client.get(path)
    assert response.status_code == 404
    assert f"<h1>{heading}</h1>" in response.text


def test_form_without_its_token_is_refused_with_advice():
    response = play(Client(enforce_csrf_checks=True), "bots")
    assert response.status_code == 403
    assert "reload the page" in response.text
    assert not User.objects.exists()


def test_unknown_host_name_gets_the_bad_request_page(client):
    response = client.get("/", headers={"Host": "elsewhere.test"})
    assert response.status_code == 400
    assert "a name that this site does not go by" in response.text


def test_error_page_needs_no_database(client):
    def broken(*_):
        raise RuntimeError("the secret cause")

    play(client, "bots")
    client.raise_request_exception = False
    with connection.execute_wrapper(broken):
        response = client.get("/")
    assert response.status_code == 500
    assert "Something broke on our side" in response.text
    assert "secret cause" not in response.text
