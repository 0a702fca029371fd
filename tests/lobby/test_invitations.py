"""Inviting by name, by the page and by the API."""

from html import unescape

import pytest

from accounts.blocking import block
from accounts.models import User
from accounts.personal_data import erase_all, export_all
from games.engine import Refusal
from games.lobby import invitations
from games.lobby.invitations import accept_invitation, decline_invitation, invite
from games.lobby.live.notices import read_notices
from games.lobby.models import Invitation
from games.tables import leaving, seating


@pytest.fixture
def room(people):
    ada, asa, cy = people("Ada", "Åsa", "Cy")
    return seating.create_table(ada, "fox", 3), ada, asa, cy


def senders_to(user):
    return [one["from"] for one in read_notices([user.pk])[user.pk]["invitations"]]


def test_an_invitation_is_seen_once_and_accepting_takes_a_seat(room, browser_of):
    table, ada, asa, cy = room
    for name in ("åsa", " ÅSA "):
        body = {"table": table.id, "name": name}
        sent = browser_of(ada).post("/api/v1/invitations/", body, content_type="application/json")
        assert sent.status_code == 201
    [seen] = browser_of(asa).get("/api/v1/invitations/").json()["results"]
    assert (seen["from"], seen["table"], senders_to(cy)) == ("Ada", table.id, [])
    route = f"/api/v1/invitations/{seen['id']}/accept/"
    assert browser_of(cy).post(route).status_code == 404
    assert [seat["name"] for seat in browser_of(asa).post(route).json()["seats"]] == ["Ada", "Åsa"]
    seating.leave_table(table.id, asa)
    assert senders_to(asa) == []


@pytest.mark.parametrize("id", ["0", "x", "9" * 40, "%00"])
def test_an_unknown_invitation_is_not_found(room, browser_of, id):
    assert browser_of(room[1]).post(f"/api/v1/invitations/{id}/decline/").status_code == 404


def test_no_is_shown_at_the_table_and_cannot_be_nagged(room, browser_of):
    table, ada, asa, _ = room
    decline_invitation(str(invite(table.id, ada, "Åsa").pk), asa)
    assert "Åsa said no thanks." in browser_of(ada).get(f"/t/{table.id}/").text
    with pytest.raises(Refusal, match="already said no"):
        invite(table.id, ada, "Åsa")
    assert senders_to(asa) == []


def test_a_block_hides_an_invitation_and_is_not_given_away(room, browser_of):
    table, ada, asa, cy = room
    block(asa, ada)
    answer = browser_of(ada).post(f"/t/{table.id}/invite/", {"player": "Åsa"})
    assert "Åsa is invited." in answer.text
    assert senders_to(asa) == export_all(asa)["invitations"] == []
    seating.join_table(table.id, cy)
    invite(table.id, cy, "Åsa")
    invite(table.id, ada, "Åsa")
    assert senders_to(asa) == ["Cy"]
    block(asa, cy)
    assert senders_to(asa) == []


def test_an_invitation_goes_when_the_table_starts(room):
    table, ada, asa, _ = room
    invitation = invite(table.id, ada, "Åsa")
    for _ in range(2):
        seating.add_bot(table.id, ada, "easy")
    assert senders_to(asa) == []
    with pytest.raises(Refusal, match="full"):
        accept_invitation(str(invitation.pk), asa)
    with pytest.raises(Refusal, match="already started"):
        invite(table.id, ada, "Cy")
    invitations.delete_old_invitations()
    assert not Invitation.objects.exists()


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("", "Type a name."),
        ("Nobody<b>", "No player has that name."),
        ("Gus", "No player has that name."),
        ("Ada", "already at the table"),
        ("Cy", "You have blocked"),
        ("Åsa", "terms for rating"),
    ],
)
def test_a_bad_name_is_answered_beside_the_field_and_kept(people, browser_of, name, error):
    ada, _, cy = people("Ada", "Åsa", "Cy")
    people("Gus", guest=True)
    block(ada, cy)
    table = seating.create_table(ada, "fox", 3, min_rating=1600)
    answer = browser_of(ada).post(f"/t/{table.id}/invite/", {"player": name})
    assert error in answer.context["form"].errors["player"][0]
    assert not name or f'value="{name}"' in unescape(answer.text)
    assert not Invitation.objects.exists()


def test_only_those_at_the_table_invite_or_see_who_is_invited(room, browser_of, client):
    table, ada, _, cy = room
    invite(table.id, ada, "Åsa")
    for visitor in (client, browser_of(cy)):
        assert visitor.get(f"/t/{table.id}/invite/").status_code == 403
        assert "Åsa" not in visitor.get(f"/t/{table.id}/").text
    with pytest.raises(Refusal, match="no seat"):
        invite(table.id, cy, "Åsa")


def test_invitations_are_throttled(room, browser_of, settings):
    settings.RATES_PER_MINUTE = settings.RATES_PER_MINUTE | {"invitations": 1}
    table, ada, _, cy = room
    invite(table.id, ada, "Åsa")
    answer = browser_of(ada).post(f"/t/{table.id}/invite/", {"player": "Cy"})
    assert "Try again in a minute" in answer.context["form"].errors["player"][0]
    assert senders_to(cy) == []


def test_invitations_are_personal_data(room):
    table, ada, *_ = room
    invite(table.id, ada, "Åsa")
    assert [one["to"] for one in export_all(ada)["invitations"]] == ["Åsa"]
    erase_all(ada)
    assert not Invitation.objects.exists()


def test_a_demo_account_cannot_be_invited(people, browser_of):
    [ada] = people("Ada")
    User.objects.create_user("Demo Hare", is_demo=True)
    asked = {"table": seating.create_table(ada, "fox", 3).id, "name": "Demo Hare"}
    answer = browser_of(ada).post("/api/v1/invitations/", asked, "application/json")
    assert answer.json()["code"] == "demo_account"


@pytest.mark.parametrize(
    ("pace", "rated", "then", "warning"),
    [
        ("relaxed", False, None, None),
        ("normal", False, None, "match with a clock"),
        ("normal", False, seating.leave_table, None),
        ("normal", True, None, "rated match"),
        ("normal", True, seating.leave_table, "rated match"),
        ("normal", True, leaving.resign, None),
    ],
)
def test_accepting_can_be_made_to_stop_at_a_running_clock_or_rating(
    room, browser_of, pace, rated, then, warning
):
    table, ada, asa, cy = room
    running = seating.seat_together([asa, ada, cy], "fox", pace=pace, rated=rated)
    if then:
        then(running.id, asa)
    route = f"/api/v1/invitations/{invite(table.id, ada, 'Åsa').pk}/accept/"
    answer = browser_of(asa).post(f"{route}?unless_playing=true")
    assert table.seats.filter(user=asa).exists() == (warning is None)
    if warning:
        assert answer.json()["code"] == "already_playing"
        assert warning in answer.json()["message"]
        assert browser_of(asa).post(route).json()["id"] == table.id


def test_a_guest_is_blocked_by_their_invitation_in_secret_until_it_is_undone(people, browser_of):
    [asa], [gus] = people("Åsa"), people("Gus", guest=True)
    first, second = (seating.create_table(gus, "fox", 3) for _ in range(2))
    route = f"/api/v1/invitations/{invite(first.id, gus, 'Åsa').pk}/block/"
    assert [browser_of(who).post(route).status_code for who in (gus, asa, asa)] == [404, 204, 204]
    invite(second.id, gus, "Åsa")
    assert senders_to(asa) == []
    assert [one.declined for one in invitations.invited_to(first)] == [False]
    browser_of(asa).post("/unblock/", {"user": gus.pk})
    assert senders_to(asa) == ["Gus", "Gus"]
