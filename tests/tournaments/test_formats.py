"""Table sizes, pairing, standings and the knockout's cut."""

from collections import Counter
from fractions import Fraction
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.pairing import cut_standings, play, repeats
from games.engine import GAMES
from tournaments.formats.knockout import going_on, spread
from tournaments.formats.pairing import pair
from tournaments.formats.sizes import Layout, lay_out
from tournaments.formats.standings import Outcome, standings, table_points

FIELDS = range(2, 201)


def order(outcomes, **rules):
    players = {player for outcome in outcomes for player in outcome.players}
    return [line.player for line in standings(players, outcomes, "seed", **rules)]


def test_eleven_at_tables_of_four_sit_as_four_four_three():
    assert lay_out(11, 4, range(2, 7)) == Layout([4, 4, 3])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_field_sits_at_even_tables_that_suit_the_game(game):
    for players in range(game.seats[0], 201):
        for size in game.seats:
            layout = lay_out(players, size, game.seats, bots=True)
            assert (sum(layout.sizes), layout.byes, layout.bots) == (players, 0, 0)
            assert max(layout.sizes) - min(layout.sizes) <= 1
            assert set(layout.sizes) <= set(game.seats)
            one_more_is_too_small = players // (len(layout.sizes) + 1) < game.seats[0]
            assert max(layout.sizes) <= size or one_more_is_too_small


def test_a_bye_or_a_bot_comes_only_where_the_seats_leave_no_way():
    assert lay_out(9, 4, range(4, 5)) == Layout([4, 4], byes=1)
    assert lay_out(7, 4, range(4, 5), bots=True) == Layout([4, 4], bots=1)
    assert lay_out(2, 4, range(3, 9), bots=True) == Layout([3], bots=1)


def test_every_field_is_paired_whole_and_repeats_no_more_than_the_plain_way():
    for players in FIELDS:
        size = 2 + players % 7
        rounds, _ = play(pair, players, 3, size, players)
        for tables in rounds:
            assert sorted(chain(*tables)) == list(range(players))
            assert sorted(map(len, tables)) == sorted(lay_out(players, size, range(2, 9)).sizes)
        assert repeats(rounds) <= repeats(play(cut_standings, players, 3, size, players)[0])
        assert players < 2 * size * size or repeats(rounds) == 0


def test_the_same_seed_gives_the_same_tables():
    assert play(pair, 23, 4, 4, 1)[0] == play(pair, 23, 4, 4, 1)[0] != play(pair, 23, 4, 4, 2)[0]


def test_pairing_saves_nine_tenths_of_the_repeated_meetings():
    for seed in range(10):
        ours, plain = (repeats(play(way, 64, 5, 4, seed)[0]) for way in (pair, cut_standings))
        assert ours <= plain / 10


def test_two_second_meetings_are_better_than_one_third():
    earlier = [[[1, 2]], [[1, 2]], [[1, 3], [2, 4]], [[1, 4], [2, 3]]]
    for seed in "abcde":
        tables = pair({1: 3, 2: 3, 3: 0, 4: 0}, [2, 2], earlier, seed)
        assert [1, 2] not in map(sorted, tables)


def test_like_scores_sit_together():
    tables = pair({player: player // 4 for player in range(12)}, [4, 4, 4], [], "seed")
    assert list(map(sorted, tables)) == [[8, 9, 10, 11], [4, 5, 6, 7], [0, 1, 2, 3]]


def test_the_small_tables_are_shared_out():
    for seed in range(5):
        tables = chain(*play(pair, 63, 5, 4, seed)[0])
        smalls = Counter(player for table in tables if len(table) == 3 for player in table)
        assert len(smalls) >= 14


@given(st.lists(st.integers(1, 8), min_size=2, max_size=8))
def test_a_table_gives_half_a_point_a_player_whatever_its_size(places):
    points = [table_points(places, seat) for seat in range(len(places))]
    assert sum(points) == Fraction(len(places), 2)
    assert all(0 <= each <= 1 for each in points)


def test_a_tie_counts_as_half_a_win():
    points = [table_points([1, 2, 2, 4], seat) for seat in range(4)]
    assert points == [1, Fraction(1, 2), Fraction(1, 2), 0]


def test_equal_points_go_by_opponents_then_first_places_then_lot():
    swiss = [([1, 2], 1), ([3, 4], 1), ([1, 3], 2), ([4, 5], 2)]
    assert order([Outcome(number, two, [1, 2]) for two, number in swiss])[:3] == [1, 3, 4]
    firsts = [Outcome(1, [1, 2, None], [1, 2, 3]), Outcome(2, [1, 2, None], [3, 2, 1])]
    assert order(firsts) == [1, 2]
    level = [Outcome(1, [1, 2], [1, 1])]
    assert {standings([1, 2], level, str(seed))[0].player for seed in range(20)} == {1, 2}


def test_a_final_decides_the_order_of_its_players():
    rounds = [Outcome(number, [1, 2, 3], [1, 2, 3]) for number in (1, 2, 3)]
    assert order([*rounds, Outcome(4, [1, 2], [2, 1], is_final=True)]) == [2, 1, 3]


def test_a_tie_at_the_cut_goes_by_the_standings():
    table = [Outcome(1, [1, 2, 3, 4], [1, 2, 2, 4])]
    assert going_on(table, [1, 3, 2, 4], 2, 2) == [1, 3]


def test_the_next_best_replace_who_has_left_and_fill_the_final():
    tables = [Outcome(1, [1, 2, 3], [1, 2, 3]), Outcome(1, [4, 5, 6], [1, 2, 2], [1, 2])]
    assert going_on(tables, [4, 2, 5, 6, 3], 1, 2) == [4, 2]
    assert going_on(tables, [4, 2, 5, 6, 3], 1, 3) == [4, 2, 3]


def test_the_best_of_a_knockout_are_kept_apart():
    assert spread(range(1, 8), [4, 3]) == [[1, 4, 5, 7], [2, 3, 6]]
