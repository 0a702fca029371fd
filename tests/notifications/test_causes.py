"""What the apps notify of, and when that is no longer sent."""

import uuid

import pytest

from accounts.blocking import block
from accounts.models import Bar, Sanction
from games.lobby.invitations import decline_invitation, invite
from games.moderation.models import Action, Entry
from games.moderation.notifying import notify_of_decision
from games.tables import seating
from games.tables.hosting import end_table
from games.tables.models import Server
from games.tables.store.presence import Visitors, store_visitors
from tests.moderation.cast import account, browser_of, table_of
from tests.notifications.telling import phone_of, send_pushes, tell, titles
from tournaments.running.schedule import advance_due


def test_an_invitation_is_pushed_once_unless_it_is_answered_or_blocked(asa, service):
    people = [account(name, language="sv") for name in ("Cia", "Dan", "Eva")]
    phones, table = [phone_of(one, service) for one in people], table_of(asa, free=3)
    block(people[2], asa)
    invitations = [invite(table.id, asa, one.name) for one in people]
    decline_invitation(str(invitations[1].pk), people[1])
    for _ in range(2):
        send_pushes()
        invite(table.id, asa, "Cia")
    told = {"title": "Åsa vill spela med dig", "body": "FOX!", "url": f"/t/{table.id}/"}
    assert [phone.messages for phone in phones] == [[told], [], []]


def test_a_start_is_pushed_to_those_who_have_not_seen_it(asa, service, time_machine):
    people = [asa, *map(account, ("Asleep", "Looking", "Program", "Last"))]
    phones, table = [phone_of(one, service) for one in people], table_of(*people)
    ended = table_of(*people)
    end_table(ended.id, asa)
    server = Server.objects.create(id=uuid.uuid4(), seen_at=table.started_at)
    asleep, _, program = (one.pk for one in people[1:4])
    store_visitors(server.pk, {table.id: Visitors([asleep, program], [asleep])})
    send_pushes()
    browser_of(people[2]).get(f"/t/{table.id}/")
    time_machine.shift(5)
    send_pushes()
    assert [len(phone.messages) for phone in phones] == [1, 1, 0, 0, 0]
    told = {"title": "Your match has started!", "body": "FOX!", "url": f"/t/{table.id}/"}
    assert phones[0].messages == [told]


def test_a_quick_match_is_pushed_to_all_and_a_match_with_bots_to_nobody(
    asa, bo, service, time_machine
):
    phones = [phone_of(one, service) for one in (asa, bo)]
    seating.seat_together([asa, bo], "fox", pace="normal", rated=False)
    seating.create_table(asa, "fox", 2, bots=["easy"])
    time_machine.shift(5)
    send_pushes()
    assert [len(phone.messages) for phone in phones] == [1, 1]


def test_a_tournaments_round_is_pushed_while_it_is_played(event, service, time_machine):
    cup = event(players=4, check_in_minutes=0)
    prompt, slow = phone_of(cup.users[0], service), phone_of(cup.users[1], service, 500)
    time_machine.shift(2 * 3600)
    advance_due()
    time_machine.shift(5)
    send_pushes()
    body = "Round 1 has started. Go to your table."
    assert prompt.messages == [{"title": "Cup", "body": body, "url": f"/tournaments/{cup.id}/"}]
    assert cup.post("cancel").status_code == 200
    time_machine.shift(5)
    send_pushes()
    assert (len(slow.tries), slow.messages) == (1, [])


def test_play_now_reaches_members_who_are_away_but_not_again_at_once(asa, bo, family, service):
    family.add(seated := account("Cia"))
    phones = [phone_of(one, service) for one in (asa, bo, seated, account("Outsider"))]
    table, _ = (seating.create_table(asa, "fox", 4, opened_for=family.id) for _ in range(2))
    seating.join_table(table.id, seated)
    send_pushes()
    told = {"title": "Rävarna", "body": "Åsa wants to play FOX!", "url": f"/t/{table.id}/"}
    assert [phone.messages for phone in phones] == [[], [told], [], []]


@pytest.mark.parametrize(("pace", "count"), [("relaxed", 0), ("days", 1)])
def test_play_now_outlasts_a_night_only_over_days(
    asa, bo, family, service, time_machine, pace, count
):
    phone = phone_of(bo, service)
    seating.create_table(asa, "svalta_rav", 2, pace=pace, opened_for=family.id)
    time_machine.shift(9 * 3600)
    send_pushes()
    assert len(phone.messages) == count


def test_a_banned_player_is_told_only_of_the_moderators_unread_message(asa, bo, service):
    phones = [phone_of(one, service) for one in (asa, bo)]
    tell(asa, title="From before the ban")
    Sanction.objects.create(user=asa, bar=Bar.SITE)
    entry = Entry.objects.create(actor=account("Vera"), action=Action.WARN, reason="Secret")
    notify_of_decision(entry, [asa, bo])
    browser_of(bo).get("/messages/")
    tell(asa)
    send_pushes()
    assert [titles(phone) for phone in phones] == [["A message from the moderators"], []]
    assert "Secret" not in str(phones[0].messages)
