"""Sanctions and the moderators' decisions, as a tournament meets them."""

from datetime import timedelta

import pytest

from games.lobby.bot_accounts import declare_bot
from games.matches.finalizing import finalize_match
from games.moderation.models import Action, Entry
from games.moderation.people import sanction
from games.moderation.tables import end_table, void_match
from games.moderation.undoing import undo
from tests.moderation.cast import account, refusal, text_at
from tests.tournaments.events import client_of
from tournaments.entering import join_tournament
from tournaments.models import State, Tournament
from tournaments.moderating import take_down
from tournaments.organising import cancel_tournament, correct_result, may_run


@pytest.fixture
def moderator(db):
    return account("Vera", is_staff=True)


def rated_event(event, players):
    cup = event(0, rated=True)
    cup.users = [account(f"Rated {number}") for number in range(players)]
    for user in cup.users:
        join_tournament(cup.id, user)
    return cup


def points_of(cup):
    return [line["points"] for line in cup.told["standings"]]


def test_whoever_is_shut_out_or_barred_is_not_paired_until_it_is_lifted(event, moderator):
    cup = rated_event(event, 4)
    banned, barred, *others = cup.users
    ban = sanction(moderator, banned, Action.BAN, "Threats")
    sanction(moderator, barred, Action.UNRATE, "Trading")
    assert refusal(join_tournament, cup.id, banned) == "shut_out"
    assert refusal(join_tournament, cup.id, barred) == "barred_from_rated"
    assert cup.start().paired == set(others)
    undo(moderator, ban.pk, "A mistake")
    assert cup.decide().skip(60).paired == {banned, *others}


def test_a_bar_from_rated_play_leaves_unrated_tournaments_open(event, moderator):
    cup = event(2)
    sanction(moderator, cup.users[0], Action.UNRATE, "Trading")
    join_tournament(cup.id, cup.users[0])
    assert cup.start().paired == set(cup.users)


def test_a_tournament_does_not_start_on_the_strength_of_a_banned_entrant(event, moderator):
    cup = event(2)
    sanction(moderator, cup.users[0], Action.BAN, "Threats")
    assert cup.start().told["cause"] == "too_few"


def test_a_table_whose_players_are_banned_does_not_hold_up_its_round(event, moderator):
    cup = event(2, pace="blitz").start()
    cup.arrive()
    for user in cup.users:
        sanction(moderator, user, Action.BAN, "Threats")
    assert cup.wait(65).now.in_break


def test_a_bot_account_neither_enters_nor_is_paired(event):
    cup = event(3)
    declare_bot(bot := cup.users[0])
    answer = client_of(bot).post(f"/tournaments/{cup.id}/join/")
    assert "A bot account cannot enter a tournament." in answer.text
    assert cup.start().paired == set(cup.users[1:])


def test_a_suspended_organiser_runs_nothing_and_a_moderator_not_other_staffs(event, moderator):
    cup = event(0)
    sanction(moderator, cup.organiser, Action.SUSPEND, "Insults", timedelta(hours=1))
    assert refusal(cancel_tournament, cup.id, cup.organiser) == "shut_out"
    assert may_run(cup.now, moderator)
    assert may_run(cup.skip(3601).now, cup.organiser)
    Tournament.objects.update(organiser=account("Astrid", is_staff=True, is_superuser=True))
    assert not may_run(cup.now, moderator)
    assert refusal(take_down, moderator, cup.id, "No") == "on_staff"


def test_a_round_waits_for_an_ended_table_and_blames_nobody_at_it(event, moderator, client):
    cup = event(2).start()
    [table] = cup.tables
    undo(moderator, end_table(moderator, table, "Abuse").pk, "Wrong table")
    end_table(moderator, table, "Abuse")
    assert cup.skip(299).now.in_round
    assert "A moderator has ended this table." in text_at(client, f"/tournaments/{cup.id}/")
    cup.skip(2)
    finalize_match(table.id)
    assert cup.skip(0).now.in_break
    assert points_of(cup) == [0, 0]
    assert {cup.entry_of(user).state for user in cup.users} == {State.READY}


def test_an_ended_table_cannot_be_reopened_in_a_cancelled_tournament(event, moderator):
    cup = event(2).start()
    ending = end_table(moderator, cup.tables[0], "Abuse")
    cancel_tournament(cup.id, cup.organiser)
    assert refusal(undo, moderator, ending.pk, "Wrong table") == "too_late"


def test_a_voided_match_gives_no_points_or_trophy_unless_it_is_corrected(event, moderator, client):
    cup = event(2, rounds=1).start().decide()
    [table], winner = cup.tables, cup.users[0]
    voiding = void_match(moderator, table, "Cheating")
    assert (points_of(cup), cup.entry_of(winner).place) == ([0, 0], None)
    assert "has voided the match" in text_at(client, f"/tournaments/{cup.id}/")
    undo(moderator, voiding.pk, "No cheating")
    assert (points_of(cup), cup.entry_of(winner).place) == ([1, 0], 1)
    void_match(moderator, table, "Cheating after all")
    places = [2 if seat.user == winner else 1 for seat in table.seats.all()]
    correct_result(cup.id, cup.organiser, table.id, places, "The cheat is last")
    assert (points_of(cup), cup.entry_of(winner).place) == ([1, 0], 2)


def test_taking_down_stops_and_hides_a_whole_series_and_can_be_undone(event, moderator, client):
    cup, desk = event(2, name="Filth", repeat="weekly").start(), client_of(moderator)
    page = f"/tournaments/{cup.id}/"
    assert f"{page}take-down/" in text_at(desk, page)
    assert desk.post(f"{page}take-down/", {"reason": "The name"}).status_code == 302
    dates = Tournament.objects.order_by("starts_at").values_list("name", "status", "repeat")
    assert list(dates.all()) == [("FOX!", "cancelled", "once")] * 2
    assert cup.tables[0].status == "over"
    assert cup.id not in text_at(client, "/tournaments/")
    assert "Tournament taken down" in text_at(client_of(cup.organiser), "/messages/")
    assert refusal(take_down, moderator, cup.id, "Again") == "taken_down"
    undo(moderator, Entry.objects.get().pk, "It is a village")
    assert list(dates.all()) == [("Filth", "cancelled", "once"), ("Filth", "scheduled", "weekly")]
    assert cup.id in text_at(client, "/tournaments/")
