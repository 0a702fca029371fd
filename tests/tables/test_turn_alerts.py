"""Who is told of a turn, a reminder, a nudge and the end of a match."""

import time

import pytest

from accounts.blocking import block
from accounts.models import Notification
from games.engine.game import write_move
from games.lobby.live.notices import read_notices
from games.matches.finalizing import finalize_match
from games.tables import hosting, leaving, managing
from games.tables.models import Maker
from games.tables.state.paces import HOUR
from games.tables.store.presence import mark_looked
from games.tables.turns.alerts import nudge, outdated_alerts
from games.tables.turns.waiting import waiting_tables
from tests.tables.days import code_of, mover, other, play, to_send, told
from tests.tables.playing import new_user


def test_a_player_is_told_then_reminded_and_two_time_outs_bring_the_stand_in(days):
    game = days(turn_hours=12)
    slow, seat = mover(game), game.turn
    game.wait(29)
    assert told() == []
    game.wait(2)
    assert told() == [(slow, "turn")]
    game.wait(9.6 * HOUR - 32)
    assert len(told()) == 1
    game.wait(2)
    assert told() == [(slow, "turn"), (slow, "reminder")]
    assert "3" in Notification.objects.last().title

    keys = set(Notification.objects.values_list("key", flat=True))
    assert list(outdated_alerts(keys | {"invitation:x"})) == []
    harmless, seq = write_move(game.state.match.harmless(seat)), game.state.seq
    game.wait(2.4 * HOUR + 2)
    assert (game.log()[seq].maker, game.log()[seq].move) == (Maker.CLOCK, harmless)
    assert set(outdated_alerts(keys)) == keys
    while game.turn != seat:
        play(game)
    assert not game.state.table.timing.stand_ins
    game.wait(12 * HOUR + 2)
    assert game.state.table.timing.stand_ins == {seat}
    assert waiting_tables(slow.pk) == []


def test_one_who_has_seen_their_turn_is_not_told_of_it_but_is_reminded(days):
    game = days()
    game.wait(5)
    mark_looked(game.id, game.turn)
    game.wait(23 * HOUR)
    assert told() == [(mover(game), "reminder")]


def test_one_who_has_just_looked_gets_no_reminder_and_no_nudge(days):
    game = days(turn_hours=12)
    game.wait(9.6 * HOUR - 10)
    mark_looked(game.id, game.turn)
    nudge(game.id, other(game))
    game.wait(20)
    assert (len(told()), to_send()) == (3, [])


@pytest.mark.parametrize("is_pause", [True, False])
def test_a_clock_that_starts_afresh_is_told_of_afresh(days, is_pause):
    game = days()
    while mover(game) == game.host:
        play(game)
    game.wait(20 * HOUR)
    if is_pause:
        hosting.pause_table(game.id, game.host)
        hosting.resume_table(game.id, game.host)
    else:
        managing.call_off_table(game.id, "moderator", reopenable_until=time.time() + HOUR)
        managing.reopen_table(game.id, paused=False)
    assert (mover(game), "reminder") not in to_send()
    game.wait(20 * HOUR)
    assert told() == [(mover(game), "turn"), (mover(game), "reminder")] * 2


def test_a_forgotten_tab_does_not_silence_the_end(days):
    game = days()
    game.present(*game.users, on_pages=game.users)
    game.wait(HOUR)
    active, asleep = mover(game), other(game)
    play(game)
    hosting.end_table(game.id, game.host)
    finalize_match(game.id)
    assert told() == [(active, "turn"), (asleep, "end")]


@pytest.mark.parametrize(("pace", "is_told"), [("relaxed", True), ("normal", False)])
def test_a_turn_is_told_of_only_where_no_clock_runs(days, pace, is_told):
    game = days(pace=pace)
    game.wait(35)
    assert told() == [(mover(game), "turn")] * is_told
    assert read_notices([mover(game).pk])[mover(game).pk]["your_turn"] == [game.id]


def test_a_player_can_nudge_once_a_turn_and_a_blocked_one_causes_nothing(days):
    game = days()
    waiting, slow = other(game), mover(game)
    assert code_of(nudge, game.id, slow) == "nobody_to_nudge"
    assert code_of(nudge, game.id, new_user()) == "not_seated"
    nudge(game.id, waiting)
    assert code_of(nudge, game.id, waiting) == "nudged"
    [note] = Notification.objects.all()
    assert (note.user, waiting.name in note.title) == (slow, True)
    play(game)
    block(mover(game), other(game))
    nudge(game.id, other(game))
    assert Notification.objects.count() == 1


def test_a_blocked_opponent_causes_no_turn_or_end_but_the_clock_still_reminds(days):
    game = days()
    blocker, blocked = mover(game), other(game)
    game.wait(HOUR)
    assert to_send() == [(blocker, "turn")]
    block(blocker, blocked)
    assert to_send() == []
    game.wait(19 * HOUR)
    assert to_send() == [(blocker, "reminder")]
    assert Notification.objects.last().body == "Svälta räv"

    while mover(game) == blocker:
        play(game)
    game.wait(HOUR)
    assert to_send() == [(blocked, "turn")]
    hosting.end_table(game.id, game.host)
    finalize_match(game.id)
    assert to_send() == [(blocked, "end")]


def test_turns_are_told_of_again_once_the_blocked_player_has_resigned(days):
    game = days(people=3)
    blocker, blocked = mover(game), game.users[game.turn - 1]
    block(blocker, blocked)
    leaving.resign(game.id, blocked)
    game.wait(HOUR)
    assert to_send() == [(blocker, "turn")]
