"""A club's tables over days, whose members are mostly elsewhere."""

from datetime import timedelta

import pytest

from accounts.handing_over import hand_over_guest
from accounts.models import Notification, Subscription
from accounts.notifications.notifying import still_true
from clubs import club_tables, joining, leading
from games.lobby.invitations import decline_invitation
from games.lobby.live.notices import read_notices
from games.matches.finalizing import finalize_match
from games.tables import leaving, seating
from games.tables.store.queries import open_tables_of
from tests.moderation.cast import account, guest, refusal


def invitations_of(user):
    return read_notices([user.pk])[user.pk]["invitations"]


def invited_to(user):
    return [one["table"] for one in invitations_of(user)]


def club_table(family, pace="days", seats=3):
    return seating.create_table(family.leader, "svalta_rav", seats, pace=pace, opened_for=family.id)


def test_members_who_are_offline_find_an_invitation_once_the_table_is_over_days(family, asa, bo):
    at_once, changed = club_table(family), club_table(family, "relaxed")
    assert invited_to(bo) == [at_once.id]
    seating.change_table(changed.id, asa, pace="days")
    assert (invited_to(bo), invited_to(asa)) == ([at_once.id, changed.id], [])
    assert family.page(by=bo).text.count("<p>Over days · ") == 2

    decline_invitation(invitations_of(bo)[1]["id"], bo)
    for pace in ("relaxed", "days"):
        seating.change_table(changed.id, asa, pace=pace)
    assert invited_to(bo) == [at_once.id]


def test_the_clubs_page_makes_a_table_over_days_that_its_members_can_fill(family, bo):
    assert family.page().text.count(', Over days">') == 2
    family.post("play/", game="svalta_rav", pace="days")
    [table_id] = invited_to(bo)
    table = seating.join_table(table_id, bo)
    assert (table.turn_hours, table.status) == (24, "playing")
    refused = family.post("play/", game="fox", pace="days")
    assert (refused.status_code, "memory and a race" in refused.text) == (400, True)


def test_a_large_club_invites_those_who_were_here_most_lately(family, bo, monkeypatch):
    monkeypatch.setattr(club_tables, "_MOST_CALLED", 1)
    family.add(cia := account("Cia", seen_at=bo.seen_at + timedelta(hours=1)))
    table = club_table(family)
    assert (invited_to(bo), invited_to(cia)) == ([], [table.id])


def test_a_visitor_who_becomes_the_host_invites_no_member(family, asa, bo):
    table = club_table(family, "relaxed")
    seating.join_table(table.id, visitor := guest("Gäst"))
    seating.leave_table(table.id, asa)
    seating.change_table(table.id, visitor, pace="days")
    assert invited_to(bo) == []


@pytest.mark.parametrize(("pace", "left"), [("brisk", 0), ("days", 1)])
def test_an_unsent_call_outlasts_the_night_if_the_pace_becomes_days(
    family, asa, bo, time_machine, pace, left
):
    Subscription.objects.create(user=bo, endpoint="https://push.invalid/bo")
    seating.change_table(club_table(family, "relaxed").id, asa, pace=pace)
    time_machine.shift(timedelta(hours=9))
    assert len(still_true(Notification.objects.all())) == left


def test_a_removed_member_loses_the_clubs_invitations(family, asa, bo):
    club_table(family)
    leading.remove_member(family.id, asa, family.members[1])
    assert invited_to(bo) == []


@pytest.mark.parametrize("is_member", [False, True])
def test_a_guests_invitation_follows_them_to_their_account(family, bo, is_member):
    own = account("Bosse")
    if is_member:
        family.add(own)
    table = club_table(family)
    hand_over_guest(bo, own)
    assert invited_to(own) == [table.id]


def link_to_bo(family):
    return leading.make_member_link(family.id, family.leader, family.members[1])[1]


def test_a_rescued_guest_gets_their_seats_at_the_clubs_tables_and_the_match_counts(family, asa, bo):
    playing, waiting, invited = (club_table(family, seats=seats) for seats in (2, 3, 3))
    outside = seating.create_table(asa, "svalta_rav", 2, pace="days")
    for table in (playing, waiting, outside):
        seating.join_table(table.id, bo)
    hosted = seating.create_table(bo, "svalta_rav", 2, pace="days", opened_for=family.id)
    seating.leave_table(playing.id, bo)
    joining.claim_member(link_to_bo(family), phone := guest("Bo"))
    assert set(open_tables_of(phone)) == {playing, waiting, hosted}
    assert set(open_tables_of(bo)) == {outside}
    assert [invited_to(one) for one in (phone, bo, asa)] == [[invited.id], [], [hosted.id]]
    leaving.resign(playing.id, asa)
    finalize_match(playing.id)
    assert family.table() == [("Bo", 1, 1, 1), ("Åsa", 0, 1, 0)]


def test_a_rescue_gives_nobody_two_hands_or_a_resigned_seat(family, bo):
    family.add(phone := guest("Mobil"))
    shared, resigned = club_table(family), club_table(family)
    for table, third in ((shared, phone), (resigned, guest("Gäst"))):
        seating.join_table(table.id, bo), seating.join_table(table.id, third)
    leaving.resign(resigned.id, bo)
    joining.claim_member(link_to_bo(family), phone)
    assert (set(open_tables_of(phone)), set(open_tables_of(bo))) == ({shared}, {shared, resigned})


def test_a_refused_rescue_moves_no_seat(family, bo):
    family.members.append(family.add(rival := guest("Cia")).pk)
    family.play(1, 3)
    seating.join_table((table := club_table(family, seats=2)).id, bo)
    assert refusal(joining.claim_member, link_to_bo(family), rival) == "played_together"
    assert list(open_tables_of(bo)) == [table]
