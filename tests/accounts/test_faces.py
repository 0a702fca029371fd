"""The players' faces: who has which, picking one, and where it is shown."""

import re
from itertools import pairwise

import pytest
from django.conf import settings
from django.template import Context, Template
from django.test import Client

from accounts.deleting import delete_account
from accounts.faces import NEUTRAL, look_of, look_of_bot, pick_look
from accounts.models import Bar, Colour, Face, User
from accounts.names import BOT_NAMES, FORMER_BOT_NAMES
from games.matches.models import Player
from games.tables.api.serializers import TableSerializer
from games.tables.models import Seat
from games.tables.seating import create_table, join_table
from games.tables.store.move_log import read_update
from games.tables.store.queries import take_snapshot
from tests.accounts.visiting import (
    PASSWORD,
    errors,
    guest_at_a_table,
    log_in,
    sign_up,
    signed_up,
    who,
)
from tests.matches.results import beat
from tests.tables.playing import Evening, new_user
from tests.tournaments.events import client_of

pytestmark = pytest.mark.django_db

PAGE = "/settings/face/"
OWL = {"face": "owl", "colour": "pink"}
PINK_OWL = ("owl", "pink")


def faces_in(html):
    return re.findall(r'data-animal="([^"]*)" data-colour="([^"]*)"', html)


def faces_at(client, path):
    """The faces on a page, less the visitor's own in its header."""
    return faces_in(client.get(path).text.partition("<main")[2])


def test_those_who_have_not_picked_differ_from_their_neighbours_and_use_every_pair():
    looks = [look_of(User(pk=pk)) for pk in range(1, 300)]
    assert all(a.face != b.face and a.colour != b.colour for a, b in pairwise(looks))
    assert len(set(looks)) == len(Face) * len(Colour)


def test_each_house_bot_has_its_own_first_letter_face_and_colour():
    faces, colours = zip(*map(look_of_bot, BOT_NAMES), strict=True)
    assert len({name[0] for name in BOT_NAMES}) == len(set(faces)) == len(set(colours)) == 8
    assert max(map(len, BOT_NAMES)) <= 6
    assert not set(faces) & set(Face.values)


def test_a_bot_of_any_name_has_a_bots_face_and_those_of_an_old_table_differ():
    looks = set(map(look_of_bot, BOT_NAMES))
    assert set(map(look_of_bot, ["Mickel", "Kettu", *FORMER_BOT_NAMES])) == looks
    assert set(map(look_of_bot, ["Åsa", "", "Bo 🦊", "Anonymous 1234567"])) <= looks


def test_every_face_is_drawn_and_every_colour_is_styled():
    sprite = (settings.OWN_STATIC / "art/faces.svg").read_text()
    styles = (settings.OWN_STATIC / "css/faces.css").read_text()
    faces = {*Face.values, *(look_of_bot(name).face for name in BOT_NAMES), NEUTRAL.face}
    assert set(re.findall('<symbol id="face-([^"]+)"', sprite)) == faces
    assert set(re.findall('data-colour="([^"]+)"', styles)) == {*Colour.values, NEUTRAL.colour}


def test_a_stranger_who_picks_becomes_a_guest_and_one_who_only_looks_does_not(client):
    assert client.get(PAGE).status_code == 200
    assert not User.objects.exists()
    assert client.post(f"{PAGE}?next=/lobby/", OWL).url == "/lobby/"
    assert (who(client).is_guest, look_of(who(client))) == (True, PINK_OWL)
    assert client.get(PAGE).context["form"].initial == OWL


@pytest.mark.parametrize("way_back", ["//elsewhere.test/", "https://elsewhere.test/", "lobby"])
def test_picking_returns_only_to_a_path_of_the_site(client, way_back):
    assert client.get(PAGE, {"next": way_back}).context["way_back"] is None
    assert client.post(PAGE, OWL, query_params={"next": way_back}).url == PAGE


@pytest.mark.parametrize("wrong", [{"face": "tin-fox"}, {"face": "neutral"}, {"colour": "grey"}])
def test_nobody_picks_the_look_of_a_bot_or_of_a_deleted_user(wrong):
    client = signed_up()
    assert errors(client.post(PAGE, OWL | wrong)).keys() == wrong.keys()
    assert client.post("/api/v1/account/face/", OWL | wrong, "application/json").status_code == 400
    assert (who(client).face, who(client).colour) == ("", "")


def test_the_api_reads_and_sets_the_look_and_the_download_has_it():
    client = signed_up()
    assert client.get("/api/v1/account/").json().items() >= look_of(who(client))._asdict().items()
    answer = client.post("/api/v1/account/face/", OWL, "application/json")
    assert answer.json().items() >= OWL.items()
    assert client.get("/settings/download/").json()["account"].items() >= OWL.items()


def test_a_banned_user_gets_no_new_look_by_picking_or_by_logging_in(client):
    account = who(banned := signed_up())
    account.sanctions.create(bar=Bar.SITE)
    assert "banned" in errors(banned.post(PAGE, OWL))["__all__"][0]
    client.post(PAGE, OWL)
    log_in(client)
    assert (who(client), who(client).face) == (account, "")


def test_a_guest_who_signs_up_keeps_the_look(client):
    client.post(PAGE, OWL)
    sign_up(client)
    assert (who(client).is_account, look_of(who(client))) == (True, PINK_OWL)


def test_only_an_account_that_has_not_picked_gets_what_a_guest_has_picked():
    account = who(signed_up())
    log_in(unpicked := guest_at_a_table()[0])
    assert (who(unpicked), who(unpicked).face) == (account, "")
    for picked in (OWL, {"face": "frog", "colour": "red"}):
        (client := Client()).post(PAGE, picked)
        log_in(client)
        assert (who(client), look_of(who(client))) == (account, PINK_OWL)


def test_deleting_blanks_the_look_and_shows_a_neutral_one():
    pick_look(user := new_user(), **OWL)
    delete_account(user)
    user.refresh_from_db()
    assert (user.face, user.colour, look_of(user)) == ("", "", NEUTRAL)


def test_a_new_look_is_sent_to_the_open_table(time_machine, django_capture_on_commit_callbacks):
    game = Evening(time_machine, people=1, bots=["easy"])
    shown = game.state
    with django_capture_on_commit_callbacks(execute=True):
        pick_look(game.host, **OWL)
    assert game.table.revision == shown.table.revision + 1
    seats = TableSerializer.write(read_update(shown.table, shown.seq)[0])["seats"]
    assert [(one["face"], one["colour"]) for one in seats] == [PINK_OWL, look_of_bot("Mickel")]


def test_an_older_account_with_a_bots_name_logs_in_and_keeps_its_name_and_face_at_a_table(client):
    account = User.objects.create_user("Jumbo", password=PASSWORD, **OWL)
    table = create_table(new_user(), "fox", 6, bots=["easy"] * 3)
    log_in(client, "Jumbo")
    join_table(table.id, who(client))
    bot, person = take_snapshot(table).seats[3:]
    assert (bot.name, bot.face) == ("Jumbo (2)", "tin-elephant")
    assert (person.name, person.face, person.user_id) == ("Jumbo", "owl", account.pk)


def test_the_tag_draws_the_same_from_a_user_and_from_every_form_of_a_seat():
    pick_look(user := new_user(), **OWL)
    table = create_table(user, "fox", 2)
    seats = [Seat(user=user), Player(user=user), take_snapshot(table).seats[0]]
    players = [user, *seats, TableSerializer.write(table)["seats"][0], None, {"seat": 0}]
    template = Template("{% load faces %}{% for one in players %}{% face one %}{% endfor %}")
    assert (
        faces_in(template.render(Context({"players": players}))) == [PINK_OWL] * 5 + [NEUTRAL] * 2
    )


def test_the_lobby_leaderboard_profiles_and_replay_show_faces(client):
    pick_look(winner := new_user(), **OWL)
    beat(winner, loser := new_user())
    create_table(winner, "fox", 3, bots=["easy"], private=False)
    other = look_of(loser)
    assert faces_at(client, "/lobby/") == [PINK_OWL, look_of_bot("Mickel")]
    assert faces_at(client, "/leaderboards/fox/") == [PINK_OWL, other]
    assert faces_at(client, f"/players/{winner.name}/") == [PINK_OWL, other, other]
    assert faces_at(client_of(loser), "/matches/") == [PINK_OWL]
    replay = client.get(f"/matches/{winner.results.get().match_id}/").context["replay"]
    assert {(one["face"], one["colour"]) for one in replay["table"]["seats"]} == {PINK_OWL, other}
