"""What each action does, and that undoing it puts things back."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts.guests import rename_guest
from accounts.models import Sanction, User
from accounts.signing_up import sign_up
from games.lobby.live.notices import read_notices
from games.lobby.models import Seek
from games.lobby.quick_match import start_seeking
from games.matches.finalizing import finalize_match
from games.matches.models import FinishedMatch
from games.moderation import people, tables
from games.moderation.models import Action, Entry
from games.moderation.reporting import report
from games.moderation.roles import Role, role_of
from games.moderation.switches import set_switches
from games.moderation.undoing import undo
from games.ratings.models import Rating
from games.tables import leaving, seating
from games.tables.chat.reading import read_transcript
from games.tables.personal_data import hand_over_seats
from games.tables.seat_links import claim_seat, make_seat_link
from games.tables.store.queries import find_table
from tests.accounts import visiting
from tests.matches.results import beat
from tests.moderation.cast import account, browser_of, guest, refusal, said, table_of, text_at

DAY = timedelta(days=1)


@pytest.fixture(params=[account, guest])
def anyone(request, db):
    return request.param("Lurifax")


@pytest.mark.parametrize("action", ["warn", "mute", "rename", "unrate", "suspend", "ban"])
def test_an_action_needs_a_reason_is_told_and_can_be_undone(desk, anyone, action):
    page, typed = f"/moderation/people/{anyone.pk}/", {"form": "act", "action": action, "hours": 24}
    desk.post(page, typed | {"reason": " "})
    assert not Entry.objects.exists()
    desk.post(page, typed | {"reason": "For shouting"})
    assert "For shouting" in text_at(browser_of(anyone), "/messages/")
    path = f"/moderation/log/{Entry.objects.get().pk}/undo/"
    assert [desk.post(path, {"reason": "My mistake"}).status_code for _ in range(2)] == [302, 200]
    assert "My mistake" in text_at(browser_of(anyone), "/messages/")
    assert list(Entry.objects.order_by("pk").values_list("action", flat=True)) == [action, "undo"]
    assert (User.objects.get(pk=anyone.pk).name, Sanction.objects.count()) == ("Lurifax", 0)


def test_a_mute_stops_the_chat_alone_and_ends_by_itself(moderator, anyone, kind, time_machine):
    time_machine.move_to(1_800_000_000, tick=False)
    people.sanction(moderator, anyone, Action.MUTE, "Spam", DAY)
    table = table_of(anyone, kind)
    assert refusal(said, table, anyone, "hello") == "muted"
    assert read_transcript(table.id, [anyone.pk]).may_send_of(anyone.pk) == "none"
    time_machine.shift(DAY)
    assert said(table, anyone, "sorry").text == "sorry"


def test_a_bar_from_rated_play_leaves_unrated_play(moderator, rude, kind):
    waiting = table_of(kind, rude, free=1, rated=True, pace="blitz")
    start_seeking(rude, "fox")
    people.sanction(moderator, rude, Action.UNRATE, "Trading wins")
    assert (waiting.seats.count(), Seek.objects.count()) == (1, 0)
    assert refusal(seating.join_table, waiting.id, rude) == "barred_from_rated"
    assert not start_seeking(rude, "fox").rated


def test_a_ban_closes_every_way_to_a_seat_or_a_word(moderator, anyone, kind):
    table = table_of(kind, free=1)
    people.sanction(moderator, anyone, Action.BAN, "Threats")
    for action, *arguments in [
        (table_of, anyone, kind),
        (seating.join_table, table.id, anyone),
        (start_seeking, anyone, "fox"),
        (claim_seat, make_seat_link(table.id, kind, 0), anyone),
        (said, table, anyone, "hello"),
    ]:
        assert refusal(action, *arguments) == "shut_out"
    assert refusal(report, anyone, "spam", subject=kind) == "shut_out"
    hand_over_seats(kind, anyone)
    assert not anyone.seats.exists()


def test_a_sanction_follows_a_guest_who_signs_up(moderator):
    people.sanction(moderator, visitor := guest("Nils"), Action.BAN, "Threats")
    assert (
        refusal(start_seeking, sign_up("Nils", "", "a long phrase", visitor), "fox") == "shut_out"
    )


def test_a_bot_plays_a_banned_players_seat_until_every_ban_is_undone(moderator, evening):
    game = evening()
    first = people.sanction(moderator, game.host, Action.SUSPEND, "Threats", DAY)
    second = people.sanction(moderator, game.host, Action.BAN, "More threats")
    game.wait(5)
    assert [(move.seat, move.maker) for move in game.log()[1:]] == [(0, "bot")]
    assert game.table.host == game.users[1]
    undo(moderator, first.pk, "Replaced by a ban")
    assert refusal(leaving.return_to_table, game.id, game.host) == "resigned"
    undo(moderator, second.pk, "The wrong person")
    leaving.return_to_table(game.id, game.host)
    assert game.state.table.bot_at(0) is None


def test_a_renamed_guest_cannot_take_the_name_back(moderator):
    people.rename(moderator, visitor := guest("Fuling"), "Rude name")
    assert visitor.name.startswith("Player ")
    assert refusal(rename_guest, visitor, "Fuling") == "name_locked"


def test_changes_of_name_are_undone_latest_first(moderator, rude):
    first, second = (people.rename(moderator, rude, "The name") for _ in range(2))
    assert refusal(undo, moderator, first.pk, "Wrong") == "renamed_since"
    for entry in (second, first):
        undo(moderator, entry.pk, "Wrong")
    assert User.objects.get(pk=rude.pk).name == "Lurifax"


def test_undoing_a_guests_renaming_leaves_the_name_of_their_new_account(moderator):
    renaming = people.rename(moderator, visitor := guest("Nils"), "The name")
    User.objects.filter(pk=visitor.pk).update(is_guest=False, username="Holgersson")
    undo(moderator, renaming.pk, "Wrong")
    assert User.objects.get(pk=visitor.pk).name == "Holgersson"


def test_a_reopened_rated_room_has_no_seat_for_one_barred_meanwhile(moderator, rude, kind):
    room = table_of(kind, rude, free=1, rated=True, pace="normal")
    ending = tables.end_table(moderator, room, "Spam")
    people.sanction(moderator, rude, Action.UNRATE, "Trading")
    undo(moderator, ending.pk, "Wrong table")
    assert [seat.user for seat in room.seats.all()] == [kind]


def test_renaming_takes_nobody_elses_name(moderator, rude, kind):
    with pytest.raises(ValidationError):
        people.rename(moderator, rude, "Rude name", "GRETA")
    entry = people.rename(moderator, rude, "Rude name", "Snäll")
    account("Lurifax")
    assert refusal(undo, moderator, entry.pk, "Fine after all") == "name_taken"


def test_a_hidden_line_leaves_the_chat_and_comes_back(moderator, anyone, kind):
    table = table_of(anyone, kind)
    entry = tables.hide_line(moderator, said(table, anyone, "you stink"), "An insult")
    assert read_transcript(table.id, []).lines == []
    assert "you stink" in text_at(browser_of(anyone), "/messages/")
    undo(moderator, entry.pk, "A joke between friends")
    assert len(read_transcript(table.id, []).lines) == 1


def test_an_ended_table_shows_no_card_while_it_can_be_reopened(moderator, evening, time_machine):
    game = evening(rated=True, pace="blitz")
    entry = tables.end_table(moderator, game.table, "Stuck")
    time_machine.shift(timedelta(minutes=4))
    finalize_match(game.id)
    assert (game.table.result["reason"], FinishedMatch.objects.count()) == ("ended_by_moderator", 0)
    undo(moderator, entry.pk, "The wrong table")
    game.wait(1)
    game.get_ready()
    assert [move.maker for move in game.log()] == ["table", "person", "person"]

    entry = tables.end_table(moderator, game.table, "Stuck")
    time_machine.shift(timedelta(minutes=5))
    finalize_match(game.id)
    assert not FinishedMatch.objects.get().rated
    assert refusal(undo, moderator, entry.pk, "Oops") == "too_late"


def test_a_reopened_waiting_room_has_no_seat_for_one_banned_meanwhile(moderator, rude, kind):
    table = table_of(kind, rude, free=1)
    entry = tables.end_table(moderator, table, "Spam")
    people.sanction(moderator, rude, Action.BAN, "Spam")
    undo(moderator, entry.pk, "Greta did nothing")
    assert (find_table(table.id).status, [one.user for one in table.seats.all()]) == (
        "open",
        [kind],
    )


def test_voiding_reverses_the_ratings_and_tells_both_players(desk, moderator, rude, kind):
    def ratings():
        return list(Rating.objects.order_by("user_id").values_list("rating", flat=True))

    match_id = beat(rude, kind)
    for _ in range(2):
        desk.post(f"/moderation/tables/{match_id}/", {"form": "void", "reason": "Fixed"})
    assert ratings() == [1500, 1500]
    assert all(told["unread"] for told in read_notices([rude.pk, kind.pk]).values())
    undo(moderator, Entry.objects.get().pk, "It was fair")
    assert ratings() == [1520, 1480]


def test_a_moderator_cannot_act_on_staff_or_give_a_role(desk, moderator, admin, rude):
    colleague = account("Ville", is_staff=True)
    entry = people.warn(admin, colleague, "Too harsh")
    for staff in (colleague, admin, moderator):
        table = table_of(staff, rude)
        assert refusal(people.sanction, moderator, staff, Action.BAN, "Ha") == "on_staff"
        assert refusal(people.rename, moderator, staff, "Ha") == "on_staff"
        assert refusal(tables.hide_line, moderator, said(table, staff, "hi"), "Ha") == "on_staff"
        assert refusal(tables.end_table, moderator, table, "Ha") == "on_staff"
        case = report(rude, "abuse", subject=staff).case
        assert desk.get(f"/moderation/cases/{case.pk}/").status_code == 404
    assert refusal(undo, moderator, entry.pk, "Ha") == "on_staff"
    for subject in (moderator, rude):
        typed = {"form": "role", "role": "administrator", "reason": "Ha"}
        assert desk.post(f"/moderation/people/{subject.pk}/", typed).status_code == 403
    assert list(Entry.objects.all()) == [entry]


def test_an_administrator_gives_roles_to_other_accounts(admin, kind):
    for role in reversed(Role):
        typed = {"form": "role", "role": role, "reason": "Asked for it"}
        browser_of(admin).post(f"/moderation/people/{kind.pk}/", typed)
        assert role_of(User.objects.get(pk=kind.pk)) == role
    assert refusal(people.give_role, admin, admin, Role.PLAYER, "Tired") == "not_administrator"
    assert refusal(people.give_role, admin, guest("Nils"), Role.MODERATOR, "Nice") == "no_account"


def test_a_suspended_moderator_cannot_moderate(desk, moderator, admin):
    people.sanction(admin, moderator, Action.SUSPEND, "Cool down", DAY)
    assert desk.get("/moderation/").status_code == 403


def test_each_switch_closes_its_own_door(moderator, kind):
    visitor = guest("Nils")
    table = table_of(kind, visitor)
    set_switches(moderator, "A raid", signup_closed=True)
    assert "Sign-up is closed" in visiting.sign_up(Client()).text
    set_switches(moderator, "A raid", signup_closed=False, guests_closed=True)
    assert visiting.sign_up(Client()).status_code == 302
    assert refusal(table_of, visitor, free=1) == "guests_closed"
    assert refusal(start_seeking, visitor, "fox") == "guests_closed"
    assert refusal(said, table, visitor, "hello") == "guests_closed"
    said(table, kind, "hello")
    set_switches(moderator, "A raid", guests_closed=False, chat_closed=True)
    assert refusal(said, table, kind, "hello") == "chat_closed"
    table_of(visitor, free=1)
    assert Entry.objects.filter(action=Action.SWITCH).count() == 3


def test_a_notice_reaches_everyone_in_their_language_if_it_has_one(desk, client):
    desk.post("/moderation/switches/", {"sv": "Omstart kl. 20", "reason": "An upgrade"})
    assert "Omstart kl. 20" in text_at(client, "/")
    desk.post("/moderation/switches/", {"sv": "Omstart", "en": "Restart at 8", "reason": "Again"})
    assert "Restart at 8" in text_at(client, "/rules/fox/")
    desk.post("/moderation/switches/", {"reason": "Done"})
    assert "announcement" not in text_at(client, "/")
    assert "The notice was taken down." in text_at(desk, "/moderation/log/")
