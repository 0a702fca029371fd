"""The log decides between processes, and any of them can rebuild a position from it."""

import time

from games.engine.fox.moves import Ready
from games.tables import hosting
from games.tables.models import Maker
from games.tables.store.move_log import replay_whole, store


def ready(sitting, seat, client_id=None):
    return sitting.judge(Ready(seat), Maker.PERSON, time.time(), client_id)


def test_of_two_rival_moves_one_is_stored_and_other_tables_are_not_failed(evening):
    contested, quiet = evening(), evening()
    first, second = ready(contested.sitting, 0), ready(contested.sitting, 1)
    assert store([first]) == {contested.id}
    assert store([second, ready(quiet.sitting, 0)]) == {quiet.id}
    assert [row.seat for row in contested.log()] == [None, 0]


def test_a_move_judged_under_an_older_epoch_is_not_stored(evening):
    game = evening()
    entry = ready(game.sitting, 0)
    hosting.pause_table(game.id, game.host)
    assert store([entry]) == set()


def test_judging_changes_nothing(evening):
    sitting = evening().sitting
    before = sitting.state(0)
    ready(sitting, 0)
    assert sitting.state(0) == before


def test_a_position_is_rebuilt_from_the_last_deal_alone(evening, django_assert_max_num_queries):
    game = evening(pace="instant")
    for _ in range(2):
        game.get_ready()
        game.move(game.turn, "fox")
        game.wait(0)
    game.get_ready()
    with django_assert_max_num_queries(4):
        sitting = game.sitting
    assert [match.seq for match in sitting.history] == [9, 10, 11]
    assert sitting.match.reveal() == replay_whole(game.table).match.reveal()
