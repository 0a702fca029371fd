"""The waiting room."""

import re

import pytest
from django.test import Client

from accounts.models import User
from games.engine import GAMES
from games.tables.models import Table

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}
SETTINGS = {"size": 4, "pace": "relaxed", "limit": 100, "max_rounds": 100}


@pytest.fixture
def host():
    return Client()


@pytest.fixture
def room(host):
    return host.post("/", {"game": "fox", "level": "easy", "play": "friends", "name": "Åsa"}).url


@pytest.fixture
def friend(room):
    client = Client()
    client.post(f"{room}join/", {"name": "Bo"})
    return client


def seated():
    return [seat.bot or seat.user.name for seat in Table.objects.get().seats.all()]


def error_at(field, response):
    return re.search(f'id="id_{field}_error".*?</div>', response.text, re.DOTALL)[0]


def test_visitor_sees_who_is_there_and_sits_down_in_one_post(client, room):
    assert "Åsa" in client.get(room).text
    assert client.post(f"{room}join/", {"name": "Bo"}).url == room
    assert seated() == ["Åsa", "Bo"]


def test_nobody_needs_a_name_to_sit_down(client, room):
    client.post(f"{room}join/", {"name": " "})
    assert seated()[1].startswith("Guest ")


def test_name_full_of_markup_gets_no_seat_and_stays_text(client, room):
    response = client.post(f"{room}join/", {"name": '"><img src=x>'})
    assert "can have letters" in error_at("name", response)
    assert 'value="&quot;&gt;&lt;img src=x&gt;"' in response.text
    assert seated() == ["Åsa"]


def test_latecomer_is_invited_to_watch_and_becomes_no_user(client, host, room):
    for _ in range(3):
        host.post(f"{room}seats/", {"bot": "easy"})
    response = client.post(f"{room}join/", {"name": "Bo"})
    assert response.status_code == 409
    assert "Watch the match" in response.text
    assert User.objects.count() == 1


def test_second_tap_on_sit_down_leads_to_the_started_table(host, room, friend):
    host.post(f"{room}seats/", {"start": "now"})
    assert friend.post(f"{room}join/", {"name": "Bo"}).url == room


def test_host_starts_with_those_who_are_here(host, room, friend):
    host.post(f"{room}seats/", {"start": "now"})
    table = Table.objects.get()
    assert (table.status, table.size) == ("playing", 2)


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["plain", "htmx"])
@pytest.mark.parametrize(
    ("pressed", "reason"),
    [
        ({"start": "now"}, "needs more players"),
        ({"bot": "genius"}, "no bot of that level"),
        ({"remove": "9" * 30}, "No player can be removed"),
        ({"remove": "0"}, "leave the table"),
        ({}, "No player can be removed"),
    ],
)
def test_refused_button_says_why(host, room, pressed, reason, headers):
    assert reason in host.post(f"{room}seats/", pressed, headers=headers).text
    assert seated() == ["Åsa"]


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        ("seats", {"bot": "easy"}),
        ("seats", {"start": "now"}),
        ("seats", {"remove": 0}),
        ("settings", {**SETTINGS, "pace": "blitz"}),
    ],
)
def test_only_the_host_changes_the_table(client, room, friend, route, fields):
    before = Table.objects.values().get()
    assert "Only the host" in friend.post(f"{room}{route}/", fields, headers=HTMX).text
    assert "You have no seat" in client.post(f"{room}{route}/", fields, headers=HTMX).text
    assert Table.objects.values().get() == before


def test_removed_player_is_told_and_not_offered_a_seat(host, room, friend):
    host.post(f"{room}seats/", {"remove": 1})
    page = friend.get(room).text
    assert "The host has removed you" in page
    assert "Sit down" not in page


def test_late_tap_on_remove_takes_nobody_out_of_the_match(host, room, friend):
    host.post(f"{room}seats/", {"start": "now"})
    host.post(f"{room}seats/", {"remove": 1})
    assert seated() == ["Åsa", "Bo"]


def test_table_that_everyone_left_says_that_it_is_closed(host, room):
    assert host.post(f"{room}leave/").url == "/"
    assert host.post(f"{room}leave/").url == "/"
    response = host.get(room)
    assert response.status_code == 410
    assert "This table is closed" in response.text


def test_seated_guest_can_change_name(room, friend):
    assert "Type a name" in error_at("name", friend.post(f"{room}name/", {"name": ""}))
    friend.post(f"{room}name/", {"name": "Bosse"})
    assert seated() == ["Åsa", "Bosse"]


def test_host_changes_seats_pace_and_options(host, room):
    changed = {"size": 6, "pace": "blitz", "limit": 50, "max_rounds": 3, "memory_aid": "on"}
    host.post(f"{room}settings/", changed)
    table = Table.objects.get()
    assert (table.size, table.pace) == (6, "blitz")
    assert table.options == {
        "limit": 50,
        "max_rounds": 3,
        "optional_powers": False,
        "memory_aid": True,
    }


@pytest.mark.parametrize("headers", [{}, HTMX], ids=["plain", "htmx"])
@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("max_rounds", 101, "from 1 to 100"),
        ("max_rounds", "many", "from 1 to 100"),
        ("limit", 75, "valid choice"),
        ("pace", "instant", "valid choice"),
        ("size", 7, "valid choice"),
        ("size", 2, "no free seat"),
    ],
)
def test_bad_setting_is_answered_at_its_field(host, room, friend, field, value, reason, headers):
    before = Table.objects.values().get()
    response = host.post(f"{room}settings/", {**SETTINGS, field: value}, headers=headers)
    assert reason in error_at(field, response)
    assert Table.objects.values().get() == before


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_option_of_every_game_is_offered_and_can_be_changed(host, game):
    room = host.post("/", {"game": game.key, "level": "easy", "play": "friends"}).url
    page = host.get(room).text
    assert re.findall(r'name="size" value="(\d)"', page) == [str(size) for size in game.seats]
    assert [name for name in game.options if f'name="{name}"' not in page] == []
    changed = {
        name: next(value for value in option.values if value != option.default)
        for name, option in game.options.items()
    }
    # A box that is not ticked is not sent.
    sent = {name: value for name, value in changed.items() if value is not False}
    host.post(f"{room}settings/", {"size": game.seats[-1], "pace": "normal", **sent})
    assert Table.objects.values_list("size", "options").get() == (game.seats[-1], changed)


def test_refused_settings_keep_what_was_typed(host, room):
    assert 'value="101"' in host.post(f"{room}settings/", {**SETTINGS, "max_rounds": 101}).text


def test_paces_and_bots_for_programs_are_not_offered(host, room):
    page = host.get(room).text
    assert re.findall(r'name="pace" value="(\w+)"', page) == ["relaxed", "brisk", "normal", "blitz"]
    assert re.findall(r'name="bot" value="(\w+)"', page) == ["easy", "medium", "hard"]


@pytest.mark.parametrize(
    ("name", "public_url", "link", "warned"),
    [
        ("localhost:8000", "", "http://localhost:8000", True),
        ("127.0.0.1", "", "http://127.0.0.1", True),
        ("[::1]:8000", "", "http://[::1]:8000", True),
        ("localhost:8000", "http://192.0.2.7:8000", "http://192.0.2.7:8000", False),
    ],
)
def test_link_that_no_phone_can_open_is_pointed_out(
    host, room, settings, name, public_url, link, warned
):
    settings.PUBLIC_URL = public_url
    page = host.get(room, headers={"Host": name}).text
    assert f'value="{link}{room}"' in page
    assert ("--lan" in page) == warned


def test_news_is_sent_only_when_the_page_is_behind(host, room):
    shown = {"shown": re.search(r'name="shown" value="(\w+)"', host.get(room).text)[1]}
    assert host.get(f"{room}news/", shown).status_code == 204
    host.post(f"{room}seats/", {"bot": "easy"})
    assert "Mickel" in host.get(f"{room}news/", shown).text


def test_start_plays_the_settings_that_the_form_shows(host, room, friend):
    host.post(f"{room}seats/", {**SETTINGS, "size": 2, "limit": 50, "start": "now"})
    table = Table.objects.get()
    assert (table.status, table.size, table.options["limit"]) == ("playing", 2, 50)


def test_refused_seats_do_not_keep_the_other_settings_from_being_saved(host, room, friend):
    page = host.post(f"{room}settings/", {**SETTINGS, "size": 2, "limit": 50}, headers=HTMX)
    assert "Everything is saved except the number of seats." in page.text
    table = Table.objects.get()
    assert (table.status, table.size, table.options["limit"]) == ("open", 4, 50)


def test_start_stops_at_a_setting_that_cannot_be_played(host, room, friend):
    page = host.post(f"{room}seats/", {**SETTINGS, "max_rounds": 0, "start": "now"}, headers=HTMX)
    assert "The match did not start" in page.text
    assert Table.objects.get().status == "open"
