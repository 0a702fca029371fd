"""What a chat app shows for each kind of link, and what it must never show."""

import html
import re
import struct

import pytest
from django.conf import settings
from django.test import Client
from django.utils import timezone

from clubs import leading
from clubs.models import Club
from games.engine import GAMES
from games.matches.models import FinishedMatch
from games.tables import seating
from games.tables.seat_links import find_seat_link, make_seat_link
from tests.matches.results import beat
from tests.moderation.cast import browser_of, guest, table_of
from tournaments.models import Tournament

NAME = '"Vinter" <b>& vår'


def preview(path, user=None, **headers):
    page = browser_of(user).get(path, headers=headers).text
    tags = re.findall(r'<meta property="og:(\S+)" content="([^"<]*)">', page)
    return {name: html.unescape(text) for name, text in tags}


def tournament_of(organiser, **terms):
    start = timezone.now().replace(hour=21)
    return Tournament.objects.create(
        **{"name": NAME, "game": "fuji_flush", "time_zone": "Europe/Stockholm"} | terms,
        organiser=organiser,
        starts_at=start,
        series_starts_at=start,
    )


@pytest.mark.parametrize("name", ["site", *GAMES])
def test_each_picture_has_the_stated_size_and_is_small_enough_for_chat_apps(name):
    png = (settings.OWN_STATIC / f"art/previews/{name}.png").read_bytes()
    assert struct.unpack(">II", png[16:24]) == (1200, 630)
    assert len(png) < 300_000


def test_a_table_says_who_invites_to_which_game_until_it_starts(bo, settings):
    settings.PUBLIC_URL = "https://cards.example"
    host = guest("Cia O'Hara")
    table = table_of(host, free=1, private=True)
    shown = preview(path := f"/t/{table.id}/")
    assert shown["title"] == "Cia O'Hara invites you to FOX!"
    assert shown["url"] == f"https://cards.example{path}"
    assert shown["image"] == f"https://cards.example{settings.STATIC_URL}art/previews/fox.png"
    assert shown == preview(path, host)
    assert table.seats.count() == 1

    host.language = "sv"
    host.save()
    assert "bjuder in dig till FOX!" in preview(path)["title"]
    assert preview(path, **{"Accept-Language": "en"}) == shown

    seating.join_table(table.id, bo)
    assert preview(path)["description"] == "The match has begun."


def test_a_seats_link_names_nobody_and_is_not_spent(asa, bo):
    key = make_seat_link(table_of(asa, bo, private=True).id, bo, 1)
    response = Client().get(f"/seat/{key}/")
    assert not re.search(r"\bBo\b", response.text.partition("</head>")[0])
    assert preview(f"/seat/{key}/")["title"] == "Your seat"
    assert find_seat_link(key).user == bo


def test_a_replay_names_its_players(asa, bo):
    beat(asa, bo, rated=False, private=True)
    shown = preview(f"/matches/{FinishedMatch.objects.get().pk}/")
    assert shown["title"] == "Replay of FOX!"
    assert shown["description"] == "Åsa, Bo. See the match move by move."


def test_a_tournament_says_when_it_starts_in_its_own_time_zone(asa):
    tournament = tournament_of(asa)
    shown = preview(tournament.get_absolute_url())
    assert shown["title"] == NAME
    assert "Fuji Flush. It starts 10 Feb 2027, 22:00 (Europe/Stockholm)" in shown["description"]
    Tournament.objects.update(status="cancelled", cause="too_few", revision=1)
    assert "called off" in preview(tournament.get_absolute_url())["description"]


def test_no_preview_names_a_private_club_or_its_members_whoever_asks(family, asa, bo):
    _, key = leading.make_member_link(family.id, asa, family.members[2])
    waiting, playing = (seating.create_table(asa, "fox", 2, opened_for=family.id) for _ in "ab")
    seating.join_table(playing.id, bo)
    beat(asa, bo, rated=False, private=True, opened_for=family.id)
    evening = tournament_of(asa, club=family.id, name="Rävarnas kväll", private=True)
    club, invitation = f"/clubs/{family.id}/", f"/clubs/join/{family.invite}/"
    paths = [club, invitation, f"{club}members/", f"/clubs/member/{key}/"]
    paths += [f"/t/{waiting.id}/", f"/t/{playing.id}/", evening.get_absolute_url()]
    paths.append(f"/matches/{FinishedMatch.objects.get().pk}/")
    names = re.compile(r"Rävarna|Åsa|\bBo\b|Farmor")
    for path in paths:
        assert not names.search(Client().get(path).text.partition("</head>")[0]), path
        assert not names.search(str(preview(path, asa))), path
    assert preview(invitation)["title"] == "An invitation to a family or a club"
    assert preview(f"/t/{waiting.id}/")["title"] == "A table for FOX!"
    assert family.club.members.get(pk=family.members[2]).link_digest

    Club.objects.update(is_public=True)
    assert preview(club)["title"] == preview(club, asa)["title"] == "Rävarna"
    assert preview(invitation)["title"] == "An invitation to Rävarna"
