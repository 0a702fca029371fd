"""Members come, move to a device, leave and are deleted, and the results stay whole."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.blocking import block
from accounts.deleting import clear_guests, delete_account
from accounts.models import User
from accounts.personal_data import export_user, hand_over_all
from clubs import joining, leading, results
from clubs.models import Club, Member
from games.moderation import people
from games.moderation.models import Action
from tests.clubs.test_tournaments import make
from tests.moderation.cast import account, browser_of, guest, refusal
from tournaments.entering import join_tournament
from tournaments.models import Entry, Reminder, Tournament
from tournaments.organising import cancel_tournament, start_now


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


def test_each_limit_is_named_in_its_refusal(family, asa, monkeypatch):
    monkeypatch.setattr(leading, "MOST_MEMBERS", 3)
    assert "at most 3 members" in family.post("members/", name="Sen").text
    monkeypatch.setattr(leading, "MOST_CLUBS", 1)
    assert "at most 1 clubs" in browser_of(asa).post("/clubs/", {"name": "En till"}).text
    monkeypatch.setattr(results, "MOST_RESULTS_A_DAY", 2)
    family.play(0, 1), family.play(0, 1)
    assert "at most 2 results" in family.call("post", "results/", **family.body(0, 1)).text


def test_a_leader_renames_only_a_member_with_no_device(family, asa):
    _, bo, farmor = family.members
    family.play(2, 1)
    refused = family.post(f"members/{farmor}/", name="BO").text
    assert ("A member has that name." in refused, 'value="BO"' in refused) == (True, True)
    for name in ("FARMOR", "Farmor Ulla"):
        family.post(f"members/{farmor}/", name=name)
        assert family.table()[0][0] == name
    assert refusal(leading.rename_member, family.id, asa, bo, "Bosse") == "has_device"


def test_a_match_that_waited_for_the_network_may_name_one_who_has_gone(family, asa, bo):
    waiting = family.body(2, 1)
    leading.remove_member(family.id, asa, family.members[2])
    joining.leave_club(family.id, bo)
    assert [one["name"] for one in family.call("get", "").json()["members"]] == ["Åsa"]
    assert export_user(bo)["clubs"] == []
    assert family.call("post", "results/", **waiting).status_code == 201
    assert [row[0] for row in family.table()] == ["Farmor", "Bo"]


def test_former_members_with_no_result_are_erased_with_their_account_or_by_number(
    family, asa, bo, monkeypatch
):
    joining.leave_club(family.id, bo)
    delete_account(bo)
    assert not Member.objects.filter(user=bo).exists()
    family.play(2, 0)
    monkeypatch.setattr(leading, "MOST_MEMBERS", 2)
    leading.remove_member(family.id, asa, family.members[2])
    for name in ("Ett", "Två", "Tre", "Fyra"):
        leading.remove_member(family.id, asa, family.add(name).pk)
    assert [one.name for one in Member.objects.all()] == ["Åsa", "Farmor", "Två", "Tre", "Fyra"]


def test_a_new_device_gets_the_members_entries_in_the_club_and_no_others(family, asa, bo):
    own = make(asa, club=family.id).json()["id"]
    other = make(account("Olle", is_organiser=True)).json()["id"]
    join_tournament(own, bo), join_tournament(other, bo)
    browser_of(phone := guest("Ny mobil")).post(link_for(family, 1))
    assert dict(Entry.objects.values_list("tournament", "user")) == {own: phone.pk, other: bo.pk}


@pytest.mark.parametrize("way", ["leaves", "is removed"])
def test_a_former_member_has_no_part_in_the_clubs_tournaments(family, asa, bo, way):
    member = family.add(cia := account("Cia"))
    account("Utanför")
    assert "co_organiser" in make(asa, club=family.id, co_organiser="Utanför").json()["fields"]
    coming, running = (make(asa, club=family.id, co_organiser="Cia").json()["id"] for _ in range(2))
    for cup, user in [(coming, cia), (running, cia), (running, bo)]:
        join_tournament(cup, user)
    Reminder.objects.create(series=coming, user=cia)
    start_now(running, asa)
    if way == "leaves":
        joining.leave_club(family.id, cia)
    else:
        leading.remove_member(family.id, asa, member.pk)
    assert list(cia.entries.values_list("tournament", "state")) == [(running, "withdrawn")]
    assert cia.seats.get().table.status == "over"
    assert not Reminder.objects.exists()
    assert not Tournament.objects.filter(co_organiser=cia).exists()
    assert browser_of(cia).get(f"/tournaments/{coming}/").status_code == 404
    assert running not in browser_of(cia).get("/tournaments/").text


@pytest.mark.parametrize("leaves_first", [True, False])
def test_a_series_outlives_the_leader_who_made_it(family, asa, leaves_first):
    family.post(f"members/{family.add(cia := account('Cia')).pk}/", action="promote")
    cup = make(asa, club=family.id, repeat="weekly").json()["id"]
    if leaves_first:
        joining.leave_club(family.id, asa)
    delete_account(asa)
    cancel_tournament(cup, cia)
    following = Tournament.objects.get(status="scheduled")
    assert (following.organiser, following.repeat) == (cia, "weekly")


def test_a_club_that_ends_with_its_last_account_calls_off_its_tournaments(family, asa, bo):
    _, running = (make(asa, club=family.id, repeat="weekly").json()["id"] for _ in range(2))
    join_tournament(running, asa), join_tournament(running, bo)
    start_now(running, asa)
    delete_account(asa)
    assert {one.is_ahead for one in Tournament.objects.all()} == {True}
    delete_account(bo)
    assert not Club.objects.exists()
    assert {one.status for one in Tournament.objects.all()} == {"cancelled"}


def test_an_account_takes_over_from_a_banned_leader(family, asa, bo):
    family.add(cia := account("Cia"))
    vera = account("Vera", is_staff=True)
    people.sanction(vera, asa, Action.SUSPEND, "Threats", timedelta(days=7))
    assert family.post("members/", cia, lead="").status_code == 409
    people.sanction(vera, asa, Action.BAN, "Threats")
    assert ["Become a leader" in family.page(by=one).text for one in (bo, cia)] == [False, True]
    assert family.post("members/", bo, lead="").status_code == 409
    family.post("members/", cia, lead="")
    assert leaders(family) == ["Åsa", "Cia"]
    assert refusal(joining.leave_club, family.id, cia) == "last_leader"


def test_a_guest_leader_who_has_lost_the_cookie_is_relieved_and_rescued(
    family, asa, bo, time_machine
):
    family.add(lisa := guest("Lisa"))
    delete_account(asa)
    assert family.post("members/", lisa, lead="").status_code == 409
    time_machine.shift(timedelta(days=31))
    family.post("members/", lisa, lead="")
    family.post(f"members/{family.members[1]}/", lisa, action="demote")
    link = family.post(f"members/{family.members[1]}/", lisa, action="link").context["link"]
    assert Client().post(link).url == f"/clubs/{family.id}/"
    assert leaders(family) == ["Lisa"]


@pytest.mark.parametrize("bar", ["block", "limit"])
def test_a_log_in_brings_no_account_into_a_club_that_it_could_not_join(
    family, asa, bo, bar, monkeypatch, django_capture_on_commit_callbacks
):
    family.play(1, 0)
    join_tournament(make(asa, club=family.id).json()["id"], bo)
    own = account("Bosse")
    if bar == "block":
        block(asa, own)
    else:
        leading.create_club(own, "Egen")
        monkeypatch.setattr(leading, "MOST_CLUBS", 1)
    with django_capture_on_commit_callbacks(execute=True):
        hand_over_all(bo, own)
    assert (family.page(by=own).status_code, Entry.objects.count()) == (404, 0)
    assert (family.table()[0][0], Member.objects.get(pk=family.members[1]).user) == ("Bo", own)
