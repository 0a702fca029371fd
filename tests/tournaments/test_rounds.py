"""From round to round, and what keeps anyone from holding one up."""

import time

import pytest

from games.engine import GAMES, Refusal
from games.lobby.live.notices import read_notices
from games.matches.models import FinishedMatch
from games.tables.hosting import claim_host
from games.tables.models import Maker
from games.tables.seat_links import make_seat_link
from games.tables.seating import leave_table
from games.tables.store.move_log import load_state, store_moves
from games.tables.store.presence import Visitors, store_visitors
from games.tables.store.queries import find_table
from tests.tables.playing import SERVER, new_user
from tournaments import organising
from tournaments.api.serializers import TournamentSerializer
from tournaments.entering import join_tournament, withdraw
from tournaments.personal_data import hand_over_entries


def names(cup):
    return [line["username"] for line in cup.told["standings"]]


def play_as(cup, users, until):
    """These players make their harmless moves, at once."""
    table_id = cup.tables[0].id
    for _ in range(2000):
        if until(table := find_table(table_id)):
            return table
        state = load_state(table)
        own = {state.table.seat_of(user.pk) for user in users}
        if movers := own & set(state.match.wait().seats):
            move = state.match.harmless(min(movers))
            assert store_moves([state.validate(move, Maker.PERSON, time.time())])
        else:
            cup.wait(5)
    raise AssertionError("the table never got there")


def is_closed(table):
    return table.status == "closed"


def test_a_swiss_plays_its_rounds_and_its_final_with_breaks_between(event):
    cup = event(8, rounds=2, final_table=True).start().decide()
    assert len(cup.skip(59).told["rounds"]) == 1
    best = names(cup.skip(1).decide())[:4]
    assert {user.name for user in cup.skip(60).paired} == set(best)
    assert cup.decide().told["status"] == "finished"
    assert names(cup)[:4] == [user.name for user in cup.users if user.name in best]
    assert cup.entry_of(cup.users[0]).place == 1


@pytest.mark.parametrize(
    ("game", "advance", "fields"),
    [("fox", 2, [13, 8, 4]), ("svalta_rav", 1, [13, 4]), ("fuji_flush", 1, [8, 3])],
)
def test_a_knockout_narrows_to_one_table(event, game, advance, fields):
    cup = event(fields[0], game=game, format="knockout", advance=advance, break_seconds=0).start()
    with pytest.raises(Refusal, match="too late"):
        join_tournament(cup.id, new_user())
    for field in fields:
        assert len(cup.paired) == field
        cup.decide()
    assert (cup.told["status"], names(cup)[0]) == ("finished", cup.users[0].name)


def test_byes_take_turns_in_a_game_that_cannot_seat_everyone(event, monkeypatch):
    monkeypatch.setattr(type(GAMES["fox"]), "seats", range(4, 5))
    cup = event(5, break_seconds=0).start().decide().decide().decide()
    assert cup.told["status"] == "finished"
    assert len({name for each in cup.told["rounds"] for name in each["byes"]}) == 3
    assert sum(line["points"] for line in cup.told["standings"]) == pytest.approx(3 * 2.5)


def test_late_entry_and_withdrawal_count_from_the_next_round(event):
    cup, late = event().start().decide(), new_user()
    join_tournament(cup.id, late)
    withdraw(cup.id, cup.users[0])
    assert cup.skip(60).paired == {late, *cup.users[1:]}
    assert cup.told["standings"][0]["points"] == 1


def test_it_finishes_when_too_few_are_left(event):
    cup = event(2).start()
    cup.decide(absent=cup.users[1:])
    with pytest.raises(Refusal, match="Too few"):
        organising.start_now(cup.id, cup.organiser)
    assert cup.skip(60).told["status"] == "finished"


def test_a_no_show_is_not_paired_until_back(event):
    cup = event(rounds=4).start()
    absent = cup.users[0]
    assert absent not in cup.decide(absent=[absent]).skip(60).paired
    assert read_notices([absent.pk])[absent.pk]["bulletins"][0]["away"]
    join_tournament(cup.id, absent)
    assert absent in cup.decide().skip(60).paired
    # To say so while the round is still in play counts too.
    join_tournament(cup.skip(1).id, absent)
    assert absent in cup.decide(absent=[absent]).skip(60).paired


@pytest.mark.parametrize("pace", ["instant", "relaxed", "normal", "blitz"])
def test_a_bot_plays_for_a_no_show_who_is_placed_last(event, pace):
    cup = event(3, game="fuji_flush", pace=pace, rounds=1).start()
    absent, *present = cup.users
    cup.arrive(but=[absent])
    assert read_notices([absent.pk])[absent.pk]["calls"][0]["tournament"] == cup.id
    table = play_as(cup, present, is_closed)
    seat = table.seats.get(user=absent).number
    assert (table.result["forfeited"], table.result["places"][seat]) == ([seat], 3)
    assert set(table.moves.filter(seat=seat).values_list("maker", flat=True)) == {"bot"}
    assert (cup.told["status"], names(cup)[-1]) == ("finished", absent.name)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("pace", ["instant", "blitz"])
def test_a_table_that_nobody_comes_to_is_called_off_and_gives_no_points(event, game, pace):
    cup = event(game=game, pace=pace, rounds=1).start().wait(31)
    assert cup.told["status"] == "finished"
    assert {line["points"] for line in cup.told["standings"]} == {0}
    assert not cup.now.entries.exclude(place=None)


def test_leaving_again_and_again_keeps_no_table_standing(event):
    cup = event(2, pace="relaxed").start()
    cup.arrive()
    for _ in range(5):
        for user in cup.users:
            leave_table(cup.tables[0].id, user)
        cup.wait(59)
    assert is_closed(cup.wait(10).tables[0])


@pytest.mark.parametrize("pace", ["relaxed", "blitz"])
def test_a_table_where_everyone_forfeits_gives_no_points(event, pace):
    cup = event(3, game="fuji_flush", pace=pace, rounds=1).start()
    cup.arrive(but=cup.users[:1])
    assert cup.wait(1000).told["status"] == "finished"
    assert {line["points"] for line in cup.told["standings"]} == {0}
    assert {entry["state"] for entry in cup.told["entries"]} == {"away"}


def test_one_who_wins_before_getting_to_the_table_is_no_no_show(event):
    cup = event(2).start()
    organising.remove_player(cup.id, cup.organiser, str(cup.entry_of(cup.users[0]).pk))
    assert is_closed(cup.wait(1).tables[0])
    assert cup.entry_of(cup.users[1]).state == "ready"


def test_a_no_show_gets_no_trophy(event):
    cup = event(3, rounds=1).start()
    cup.decide(absent=cup.users[2:])
    assert [cup.entry_of(user).place for user in cup.users] == [1, 2, None]


def test_an_answer_has_no_round_that_its_status_does_not_know_of(event):
    cup = event()
    read_before = cup.now
    cup.start()
    assert TournamentSerializer.write(read_before)["rounds"] == []


def test_with_no_clock_a_bot_takes_over_from_one_who_came_and_went_silent(event):
    cup = event(3, game="fuji_flush", pace="relaxed").start()
    cup.arrive()
    table = play_as(cup, cup.users[1:], is_closed)
    assert table.result["forfeited"] == [table.seats.get(user=cup.users[0]).number]
    # With no move made, it may have been only a page left open.
    assert [entry["state"] for entry in cup.told["entries"]] == ["away", "ready", "ready"]


def test_an_unread_score_sheet_holds_up_nobody(event):
    cup = event(2, game="svalta_rav", pace="relaxed", options={"limit": 100}).start()
    cup.arrive()
    on_pages = [user.pk for user in cup.users]
    store_visitors(SERVER, {cup.tables[0].id: Visitors(on_pages, on_pages)})
    seq = play_as(cup, cup.users, lambda table: table.seq and "wait" not in table.timing).seq
    assert cup.wait(100).tables[0].seq == seq
    assert cup.wait(21).tables[0].seq > seq


def test_at_the_time_cap_the_deal_is_finished_at_blitz_and_ranked_by_totals(event):
    cup = event(2, game="svalta_rav", pace="relaxed", cap_minutes=1, options={"limit": 100})
    cup.start().arrive()
    assert cup.wait(59).tables[0].pace == "relaxed"
    assert cup.wait(2).tables[0].pace == "blitz"
    table = play_as(cup, cup.users, is_closed)
    match = FinishedMatch.objects.get(table=table)
    totals = [player.total for player in match.players.all()]
    places = [1 + sum(other < total for other in totals) for total in totals]
    assert match.record["result"] == {"reason": "time_cap", "places": places, "forfeited": []}
    assert [move["type"] for move in match.record["moves"]].count("deal") == 1
    assert not load_state(table).match.position.in_round


def test_nobody_becomes_host_or_hands_on_a_seat_at_a_private_tournament(event):
    cup = event(private=True).start()
    seat = cup.tables[0].seats.first()
    with pytest.raises(Refusal, match="in a tournament"):
        claim_host(seat.table_id, seat.user)
    with pytest.raises(Refusal, match="in a tournament"):
        make_seat_link(seat.table_id, seat.user, seat.number)


def test_a_rated_tournament_rates_its_matches(event):
    event(rated=True).start().decide()
    assert FinishedMatch.objects.get().rated


def test_a_guest_who_logs_in_plays_on_as_the_account(event):
    cup, guest, account = event(1), new_user(guest=True), new_user()
    join_tournament(cup.id, guest)
    hand_over_entries(guest, account)
    assert cup.start().paired == {account, *cup.users}


def test_the_organiser_starts_early_and_stretches_or_ends_a_break(event):
    cup = event(check_in_minutes=10)
    organising.start_now(cup.id, cup.organiser)
    with pytest.raises(Refusal, match="between rounds"):
        organising.start_now(cup.id, cup.organiser)
    organising.extend_break(cup.decide().id, cup.organiser, 100)
    assert len(cup.skip(159).told["rounds"]) == 1
    organising.start_now(cup.id, cup.organiser)
    assert len(cup.skip(5).told["rounds"]) == 2


def test_a_removed_player_loses_the_seat_and_cannot_come_back(event):
    cup = event().start()
    user = cup.users[0]
    organising.remove_player(cup.id, cup.organiser, str(cup.entry_of(user).pk))
    assert load_state(cup.tables[0]).table.seat_of(user.pk) is None
    withdraw(cup.id, user)
    with pytest.raises(Refusal, match="removed"):
        join_tournament(cup.id, user)
    assert user not in cup.decide().skip(60).paired


def test_a_correction_moves_the_standings_and_the_trophies(event):
    cup = event(2, rounds=1).start()
    table = cup.tables[0].id
    with pytest.raises(Refusal, match="not over"):
        organising.correct_result(cup.id, cup.organiser, table, [1, 2], "Too early")
    before = cup.decide().told["rounds"][0]["tables"][0]["places"]
    organising.correct_result(cup.id, cup.organiser, table, before[::-1], "Swapped phones")
    assert (names(cup)[0], cup.entry_of(cup.users[1]).place) == (cup.users[1].name, 1)
    [correction] = cup.told["rounds"][0]["tables"][0]["corrections"]
    assert correction == {"by": cup.organiser.name, "before": before, "reason": "Swapped phones"}


def test_cancelling_calls_off_the_matches_in_play(event):
    cup = event(8).start()
    organising.cancel_tournament(cup.id, cup.organiser)
    assert [table.result["reason"] for table in cup.tables] == ["cancelled"] * 2
    assert (cup.wait(600).told["status"], len(cup.told["rounds"])) == ("cancelled", 1)
