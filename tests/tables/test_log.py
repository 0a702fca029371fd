"""The log decides between processes, and any of them can rebuild a position from it."""

import time

from games.engine.fox.moves import Ready
from games.tables import hosting
from games.tables.models import Maker
from games.tables.store.move_log import replay_log, store_moves


def ready(state, seat, client_id=None):
    return state.validate(Ready(seat), Maker.PERSON, time.time(), client_id)


def test_of_two_rival_moves_one_is_stored_and_other_tables_are_not_failed(evening):
    contested, quiet = evening(), evening()
    first, second = ready(contested.state, 0), ready(contested.state, 1)
    assert store_moves([first]) == {contested.id}
    assert store_moves([second, ready(quiet.state, 0)]) == {quiet.id}
    assert [row.seat for row in contested.log()] == [None, 0]


def test_a_move_judged_under_an_older_epoch_is_not_stored(evening):
    game = evening()
    entry = ready(game.state, 0)
    hosting.pause_table(game.id, game.host)
    assert store_moves([entry]) == set()


def test_judging_changes_nothing(evening):
    state = evening().state
    before = state.message(0)
    ready(state, 0)
    assert state.message(0) == before


def test_a_position_is_rebuilt_from_the_last_deal_alone(evening, django_assert_max_num_queries):
    game = evening(pace="instant")
    for _ in range(2):
        game.get_ready()
        game.move(game.turn, "fox")
        game.wait(0)
    game.get_ready()
    with django_assert_max_num_queries(5):  # table, presences, seats, their people and moves
        state = game.state
    assert [match.seq for match in state.history] == [9, 10, 11]
    assert state.match.reveal() == replay_log(game.table).match.reveal()
