"""Members come, move to a device, leave and are deleted, and the results stay whole."""

from datetime import timedelta

from django.test import Client

from accounts.blocking import block
from accounts.deleting import clear_guests, delete_account
from accounts.models import User
from accounts.personal_data import export_user, hand_over_all
from clubs import joining, leading
from clubs.models import Club, Member
from games.moderation import people
from games.moderation.models import Action
from tests.moderation.cast import account, browser_of, guest, refusal


def link_for(family, index):
    return family.post(f"members/{family.members[index]}/", action="link").context["link"]


def leaders(family):
    return [member.name for member in family.club.members.filter(is_leader=True)]


def test_a_stranger_joins_as_a_guest_by_a_pasted_link_until_it_is_renewed(family):
    link, child = f"/clubs/join/{family.invite}/", Client()
    page = child.get(f"{link.upper()}).", follow=True).text
    assert ("Rävarna" in page, "Farmor" in page) == (True, False)
    assert child.post(link, {"name": "Lisa"}).url == f"/clubs/{family.id}/"
    assert "Lisa" in family.page("members/").text
    family.post("members/", renew="")
    assert Client().get(link).status_code == 404
    assert child.get(f"/clubs/{family.id}/").status_code == 200


def test_a_link_gives_a_member_and_their_results_to_one_device(family, bo):
    family.play(2, 1)
    for index in (1, 2):
        link, phone = link_for(family, index), Client()
        assert phone.get(link).status_code == 200
        assert "Farmor" in phone.post(link, follow=True).text
        assert Client().post(link).status_code == 404
    assert family.table() == [("Farmor", 1, 1, 1), ("Bo", 0, 1, 0)]
    assert family.page(by=bo).status_code == 404
    assert refusal(leading.make_member_link, family.id, family.leader, family.members[0]) == (
        "not_movable"
    )


def test_a_link_joins_two_members_into_one_unless_they_have_met(family, bo, time_machine):
    family.members.append(family.add(phone := guest("Farmors mobil")).pk)
    family.play(2, 1), family.play(3, 0)
    link = link_for(family, 2)
    assert browser_of(bo).post(link).status_code == 409
    browser_of(phone).post(link)
    assert family.table()[0] == ("Farmors mobil", 2, 2, 2)
    link = link_for(family, 1)
    time_machine.shift(leading.LINK_LASTS)
    assert Client().get(link).status_code == 404


def test_leaving_keeps_the_results_and_coming_back_gets_them_again(family, bo):
    family.play(1, 0)
    before = family.table()
    family.post("members/", bo, leave="")
    assert (family.page(by=bo).status_code, family.table()) == (404, before)
    assert family.add(bo).pk == family.members[1]


def test_a_club_always_has_a_leader(family, asa, bo):
    own, guests, farmor = family.members
    assert refusal(joining.leave_club, family.id, asa) == "last_leader"
    assert refusal(leading.remove_member, family.id, asa, own) == "last_leader"
    assert family.post(f"members/{own}/", action="demote").status_code == 409
    assert family.post(f"members/{farmor}/", action="promote").status_code == 409
    family.add(cia := account("Cia"))
    family.play(0, 1)
    delete_account(asa)
    assert leaders(family) == ["Cia"]
    assert "Åsa" not in family.page(by=cia).text
    family.post(f"members/{guests}/", cia, action="promote")
    joining.leave_club(family.id, cia)
    assert leaders(family) == ["Bo"]
    delete_account(bo)
    assert not Club.objects.exists()


def test_a_guest_who_is_a_member_is_not_cleared_away(family, bo, time_machine):
    passing = guest("Förbi")
    time_machine.shift(timedelta(days=400))
    clear_guests()
    assert list(User.objects.filter(pk__in=[bo.pk, passing.pk], is_deleted=False)) == [bo]


def test_a_guest_who_logs_in_brings_their_clubs_along(family, asa, bo):
    family.play(1, 2)
    hand_over_all(bo, own := account("Bosse"))
    assert family.table()[0] == ("Bosse", 1, 1, 1)
    [exported] = export_user(own)["clubs"]
    assert (exported["club"], exported["results"][0]["points"]) == ("Rävarna", 1)

    family.members.append(family.add(rival := guest("Rival")).pk)
    family.play(3, 0)
    hand_over_all(rival, asa)
    assert ("Rival", 1, 1, 1) in family.table()
    assert Member.objects.get(user=rival).has_left


def test_bans_blocks_and_limits_keep_people_out(family, asa, bo, monkeypatch):
    block(asa, blocked := account("Blockad"))
    assert refusal(family.add, blocked) == "not_welcome"
    assert refusal(family.add, "FARMOR") == "name_taken"
    people.sanction(account("Vera", is_staff=True), bo, Action.BAN, "Threats")
    assert family.call("post", "results/", bo, **family.body(1, 0)).status_code == 403
    monkeypatch.setattr(leading, "MOST_MEMBERS", 3)
    assert refusal(family.add, guest("Sen")) == refusal(family.add, "Sen") == "club_full"
    monkeypatch.setattr(leading, "MOST_CLUBS", 1)
    assert refusal(leading.create_club, asa, "En till") == "too_many_clubs"


def test_deleting_a_club_erases_all_of_it(family):
    family.play(0, 1)
    family.post("play/", game="fox")
    family.post("settings/", delete="")
    assert (Club.objects.count(), Member.objects.count()) == (0, 0)
