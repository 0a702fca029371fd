"""Everyone gets the same deals, and the same play meets the same answers."""

import time

import pytest
from msgspec.structs import replace

from common.refusals import Refusal
from games.challenges.deals import play_out, score_bots
from games.challenges.making import daily_challenge
from games.engine.game import write_move
from games.engine.seal import hash_of
from games.matches.models import FinishedMatch
from games.tables import leaving, seating
from games.tables.hints import give_hint
from games.tables.managing import call_off_table, reopen_table
from games.tables.models import Maker, Status
from games.tables.runner.holds import throw_hold
from games.tables.sealing import add_seal_value
from games.tables.seat_links import make_seat_link
from games.tables.store.heartbeats import store_heartbeat
from tests.challenges.playing import Sitting, play_all, short_challenge
from tests.moderation.cast import account, browser_of, guest
from tests.tables.playing import SERVER


def moves_of(sitting):
    return [row.move for row in sitting.log()]


@pytest.mark.parametrize("game", ["fox", "fuji_flush", "svalta_rav"])
def test_two_who_play_differently_still_get_the_same_cards_in_each_deal(clock, game):
    challenge = short_challenge(asa := account("Åsa"), game, deals=2)
    records = [
        [FinishedMatch.objects.get(pk=one.id).record for one in play_all(clock, challenge, *who)]
        for who in [(asa, "easy"), (guest("Bo"), "random")]
    ]
    for (one, other), sealed in zip(zip(*records, strict=True), challenge.hashes, strict=True):
        assert (one["shuffles"][0], one["first_seat"]) == (
            other["shuffles"][0],
            other["first_seat"],
        )
        assert one["seal"]["hash"] == sealed
    assert [one["moves"] for one in records[0]] != [one["moves"] for one in records[1]]
    assert records[0][0]["shuffles"][0] != records[0][1]["shuffles"][0]


def test_the_same_play_gives_the_same_match_however_quick_it_is_and_whoever_runs_it(clock):
    challenge = short_challenge(asa := account("Åsa"), "fox")
    slow = Sitting(clock, challenge, asa).play("medium")
    hasty = Sitting(clock, challenge, guest("Bo")).play("medium", think=0.45, restarts=True)
    assert moves_of(hasty) == moves_of(slow)
    assert sum(move["type"] == "throw" for move in moves_of(slow)) > 2


@pytest.mark.parametrize("game", ["fox", "fuji_flush", "svalta_rav"])
def test_a_bots_score_is_what_it_would_get_at_the_table(clock, game):
    challenge = short_challenge(asa := account("Åsa"), game)
    sitting = Sitting(clock, challenge, asa)
    leaving.resign(sitting.id, asa)
    sitting.wait(3600)
    sitting.finish()
    terms = challenge.terms_of(0)
    assert moves_of(sitting) == [write_move(one.move) for one in play_out(terms, "medium")]
    assert asa.attempts.get().scores == score_bots([terms])["medium"]


def test_a_deal_gives_no_help_takes_no_seal_value_and_waits_for_one_who_leaves(clock):
    challenge = short_challenge(asa := account("Åsa"), "fox")
    sitting = Sitting(clock, challenge, asa)
    table = add_seal_value(sitting.id, asa, hash_of(sitting.table.secret), "ab")
    assert (table.pace, table.options["memory_aid"]) == ("brisk", False)
    assert sitting.state.table.seal_values == [None] * 4
    for refused in (lambda: give_hint(table.id, asa), lambda: make_seat_link(table.id, asa, 0)):
        with pytest.raises(Refusal):
            refused()
    seating.leave_table(table.id, asa)
    sitting.wait(6 * 24 * 3600)
    assert [row.seat for row in sitting.log()] == [None, 3, 2, 1]
    assert Sitting(clock, challenge, asa).id == table.id


def test_the_stand_in_finishes_an_abandoned_deal_when_the_challenge_closes(clock):
    challenge = short_challenge(asa := account("Åsa"))
    sitting = Sitting(clock, challenge, asa)
    sitting.wait(7 * 24 * 3600 - 1)
    assert not sitting.table.ended_at
    sitting.wait(2)
    assert sitting.table.ended_at
    assert {row.maker for row in sitting.finish().log() if row.seat == 0} == {Maker.BOT}
    assert asa.attempts.get().is_counted


def test_the_stand_in_meets_the_same_answers_when_it_finishes_at_full_speed(clock):
    challenge = short_challenge(asa := account("Åsa"), "fox")
    sitting = Sitting(clock, challenge, asa)
    sitting.wait(7 * 24 * 3600 + 1)
    expected = play_out(challenge.terms_of(0), "medium")
    assert moves_of(sitting) == [write_move(one.move) for one in expected]


def test_a_deal_still_waits_until_its_challenge_closes_after_the_clock_steps_back(clock):
    challenge = short_challenge(asa := account("Åsa"))
    sitting = Sitting(clock, challenge, asa)
    clock.shift(-3600)
    store_heartbeat(SERVER)
    assert sitting.table.cap_at == challenge.closes_at
    assert sitting.play().table.result is None


def test_only_a_deal_that_is_played_to_its_end_opens_the_others_tables_and_at_once(clock):
    challenge = short_challenge(asa := account("Åsa"))
    [first] = play_all(clock, challenge, asa)
    record = f"/api/v1/matches/{first.id}/record/"
    sitting = Sitting(clock, challenge, bo := guest("Bo"))
    call_off_table(sitting.id, "ended_by_moderator", reopenable_until=time.time() + 60)
    assert browser_of(bo).get(record).status_code == 403
    reopen_table(sitting.id, paused=False)
    assert sitting.play().table.status == Status.OVER
    assert browser_of(bo).get(record).status_code == 200


def test_each_day_and_game_has_a_secret_of_its_own_and_tomorrow_has_none_yet(clock):
    today = daily_challenge("fox")
    assert daily_challenge("fox") == today
    with pytest.raises(Refusal):
        daily_challenge("fox", today.closes_at.date().replace(year=2030))
    clock.shift(12 * 3600 - 1)
    assert daily_challenge("fox") == today
    clock.shift(1)
    others = [daily_challenge("fox"), daily_challenge("svalta_rav")]
    assert len({one.secret for one in (today, *others)}) == 3


def test_a_throw_in_a_challenge_is_not_held_even_at_ones_own_target(clock):
    """A hold would let a bot take the target first, and make a miss of a throw that was in time."""
    table = Sitting(clock, short_challenge(asa := account("Åsa"), "fox"), asa).state.table
    laid = replace(table, timing=replace(table.timing, target_by=0))
    assert throw_hold(laid, 0, round_trip=0) == 0
    assert throw_hold(replace(laid, preset=False), 0, round_trip=0) == pytest.approx(0.45)
