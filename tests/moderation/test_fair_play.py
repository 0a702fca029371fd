"""The signals against scripted players: as plain histories, and at real tables."""

from datetime import timedelta

import pytest

from accounts.models import Sanction
from benchmarks.fair_play import SCRIPTS, first_alarms
from games.matches.finalizing import finalize_match
from games.moderation.fair_play.examining import examine_new_matches
from games.moderation.models import Entry, Reactions, Signal
from games.tables import leaving
from tests.matches.results import beat
from tests.moderation.cast import account, table_of, text_at

PEOPLE = 40
# docs/moderation.md gives these as the signals' limits.
MISTAKEN = {
    "two friends, one wins 85%",
    "median 0.4 s, 40% guesses",
    "fed, played out, 1 match in 4",
    "a program waits 0.3 s",
}


@pytest.mark.parametrize(
    "script", [one for one in SCRIPTS if one.name not in MISTAKEN], ids=lambda one: one.name
)
def test_a_signal_tells_the_dishonest_from_the_honest(script):
    flagged = len(list(first_alarms(script, PEOPLE, seed=1))) / PEOPLE
    assert flagged <= 0.05 if script.honest else flagged >= 0.85


def signals():
    examine_new_matches()
    return {(signal.user, signal.kind) for signal in Signal.objects.all()}


def test_resigning_in_turn_is_shown_to_a_moderator_and_punishes_nobody(desk, rude, kind):
    for number in range(6):
        assert signals() == set()
        beat(*([rude, kind] if number % 2 else [kind, rude]))
    assert signals() == {(rude, "trading"), (kind, "trading")}
    assert "6 of 6 rated matches" in text_at(desk, "/moderation/signals/")
    assert (Sanction.objects.count(), Entry.objects.count()) == (0, 0)
    desk.post(f"/moderation/signals/{Signal.objects.get(user=rude).pk}/dismiss/")
    beat(rude, kind)
    signals()
    assert [row["signal"].user for row in desk.get("/moderation/signals/").context["signals"]] == [
        kind
    ]


@pytest.mark.parametrize("private", [False, True])
def test_leaving_counts_among_strangers_and_not_among_friends(rude, kind, private):
    for number in range(8):
        other = account(f"Annan {number}")
        table = table_of(kind, rude, other, private=private)
        for user in (rude, other):
            leaving.resign(table.id, user)
        finalize_match(table.id)
    assert signals() == (set() if private else {(rude, "leaving")})


@pytest.mark.parametrize(
    ("reaction", "is_bot", "flagged"),
    [(0.05, False, True), (0.45, False, False), (0.05, True, False)],
)
def test_throws_are_timed_from_the_log_less_their_hold(
    evening, time_machine, reaction, is_bot, flagged
):
    game = evening(pace="normal")
    thrower = game.users[1]
    thrower.is_bot = is_bot
    thrower.save()
    Reactions.objects.create(user=thrower, seconds=[reaction] * 8)
    game.get_ready()
    throws = 0
    while throws < 2:
        seat = game.turn
        game.move(seat, "draw")
        game.move(seat, "replace", slot=0)
        if seat == 0:
            time_machine.shift(timedelta(seconds=0.15 + reaction))
            game.move(1, "throw", owner=1, slot=1 + throws, target=game.state.match.position.target)
            throws += 1
        time_machine.shift(timedelta(seconds=2))
    leaving.resign(game.id, game.host)
    finalize_match(game.id)
    assert signals() == ({(thrower, "reflexes")} if flagged else set())
    assert Reactions.objects.get().seconds == [reaction] * (8 if is_bot else 10)
