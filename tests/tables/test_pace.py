"""Changing the pace at the table, and letting a target go with `no_throw`."""

import time
from contextlib import closing

import pytest

from games.engine import Refusal
from games.engine.game import write_move
from games.lobby.live.notices import read_notices
from games.tables import hosting
from games.tables.store.presence import store_no_throw
from tests.tables.serving import SteppedProcess


def reach_own_turn(game):
    """Let the bots play until seat 0 has its turn, with a target on the pile."""
    while True:
        match = game.state.match
        if match.legal(0) and match.position.phase == "turn" and match.position.target:
            return
        if match.legal(0):
            move = match.harmless(0)
            game.move(0, **write(move))
        else:
            game.wait(0.05)


def write(move):
    fields = write_move(move)
    return {"kind": fields.pop("type")} | {key: fields[key] for key in fields if key != "seat"}


def let_go(game):
    store_no_throw(game.id, game.state.table.timing.target_at)


def seconds_to_next_target(game, *, no_throw):
    reach_own_turn(game)
    game.move(0, "draw")
    game.move(0, "replace", slot=0)
    began, target = time.time(), game.state.match.position.target
    if no_throw:
        let_go(game)
    while game.state.match.position.target == target:
        game.wait(0.02)
    assert game.state.table.timing.no_throw_at is None
    return time.time() - began


@pytest.mark.parametrize(
    ("pace", "no_throw", "least", "most"),
    [("brisk", False, 1.95, 2.3), ("brisk", True, 0.4, 1.5), ("relaxed", True, 0.9, 3.3)],
)
def test_a_target_lies_until_the_only_person_lets_it_go(evening, pace, no_throw, least, most):
    game = evening(people=1, bots=["medium"] * 3, pace=pace)
    assert least <= seconds_to_next_target(game, no_throw=no_throw) <= most


def test_no_throw_releases_the_persons_own_held_move(evening, time_machine):
    game = evening(people=1, bots=["easy"], pace="relaxed")
    reach_own_turn(game)
    game.move(0, "draw")
    with closing(SteppedProcess(time_machine)) as server:
        runner, client = server.open_runner(game, game.host)
        server.loop.create_task(server.offer(runner, client, "replace", slot=0))
        server.wait(0.1)
        server.wait(0.1)
        assert not client.of_type("accepted")
        let_go(game)
        server.run(runner.refresh())
        server.wait(0.16)
        assert client.of_type("accepted")


def test_no_throw_counts_only_from_the_only_person_and_for_the_target_that_lies(evening):
    game = evening(people=1, bots=["easy"])
    assert not game.state.takes_no_throw(0)
    reach_own_turn(game)
    target = game.state.match.position.target
    assert [game.state.takes_no_throw(target + off) for off in (-1, 0, 1)] == [False, True, False]
    store_no_throw(game.id, game.state.table.timing.target_at - 1)
    assert game.state.table.timing.no_throw_at is None

    shared = evening(people=2)
    shared.get_ready()
    shared.move(shared.turn, "draw")
    shared.move(shared.turn, "replace", slot=0)
    assert not shared.state.takes_no_throw(1)


def test_a_new_pace_starts_or_stops_the_clock_in_mid_match(evening):
    game = evening(pace="relaxed")
    game.get_ready()
    game.wait(100)
    hosting.change_pace(game.id, game.host, "blitz")
    game.wait(5)
    hosting.change_pace(game.id, game.host, "blitz")
    assert game.state.table.deadline == pytest.approx(time.time() + 7, abs=0.01)
    hosting.change_pace(game.id, game.host, "brisk")
    game.wait(100)
    assert (game.state.table.deadline, game.table.seq) == (None, 3)


def test_a_new_clock_calls_only_those_who_are_not_at_the_table(evening):
    game = evening(pace="relaxed")
    game.table.seats.update(arrived=False)
    game.present(game.host)
    hosting.change_pace(game.id, game.host, "normal")
    notices = read_notices([user.pk for user in game.users])
    assert [len(notices[user.pk]["calls"]) for user in game.users] == [0, 1]


@pytest.mark.parametrize(
    ("terms", "who", "pace", "code"),
    [
        ({}, 1, "brisk", "not_host"),
        ({}, 0, "instant", "no_such_pace"),
        ({"private": False}, 0, "brisk", "public_table"),
        ({"rated": True, "pace": "normal"}, 0, "blitz", "rated_table"),
    ],
)
def test_only_the_host_of_a_friendly_table_changes_the_pace(evening, terms, who, pace, code):
    game = evening(**terms)
    with pytest.raises(Refusal) as refused:
        hosting.change_pace(game.id, game.users[who], pace)
    assert refused.value.code == code
