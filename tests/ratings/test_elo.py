import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.game import rank
from games.ratings.elo import Standing, rating_changes


@pytest.mark.parametrize(
    ("standings", "places", "changes"),
    [
        ([Standing()] * 2, [1, 2], [20, -20]),
        ([Standing()] * 2, [1, 1], [0, 0]),
        ([Standing()] * 4, [1, 2, 2, 4], [30, 0, 0, -30]),
        ([Standing(1500, 19), Standing(1500, 20)], [2, 1], [-20, 10]),
        ([Standing(1900, 50), Standing(1500, 50)], [2, 1], [-200 / 11, 200 / 11]),
    ],
)
def test_a_match_is_a_duel_with_each_opponent(standings, places, changes):
    assert rating_changes(standings, places) == pytest.approx(changes)


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.tuples(st.floats(500, 2500), st.integers(0, 3)), min_size=2, max_size=8))
def test_players_with_the_same_k_only_trade_points(seats):
    standings = [Standing(rating, 30) for rating, _ in seats]
    changes = rating_changes(standings, rank([total for _, total in seats]))
    assert sum(changes) == pytest.approx(0, abs=1e-9)
