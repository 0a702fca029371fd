"""Who is paired with whom, for any queue."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from games.engine import GAMES
from games.lobby.pairing import GATHER_SECONDS, Seeker, full_size, pair

seat_ranges = st.sampled_from([game.seats for game in GAMES.values()])


@st.composite
def queues(draw, waits=(0, 60), blocks=3):
    count = draw(st.integers(0, 14))
    return [
        Seeker(
            number,
            draw(st.integers(900, 2300)),
            draw(st.integers(*waits)),
            draw(st.frozensets(st.integers(0, count), max_size=blocks)),
        )
        for number in range(count)
    ]


def ids(tables):
    return [sorted(seeker.id for seeker in table) for table in tables]


@given(queues(), seat_ranges)
def test_nobody_sits_twice_and_every_table_suits_the_game(queue, seats):
    tables = pair(queue, seats)
    seated = [seeker for table in tables for seeker in table]
    assert len(seated) == len(set(seated))
    assert set(seated) <= set(queue)
    assert all(len(table) in seats and len(table) <= full_size(seats) for table in tables)


@given(queues(), seat_ranges)
def test_no_two_at_a_table_have_blocked_each_other_or_are_out_of_range(queue, seats):
    for table in pair(queue, seats):
        for one, other in combinations(table, 2):
            assert one.id not in other.blocked
            assert other.id not in one.blocked
            assert abs(one.rating - other.rating) <= 100 + 20 * min(one.waited, other.waited)


@given(queues(), seat_ranges)
def test_a_table_starts_short_only_for_someone_who_has_waited(queue, seats):
    for table in pair(queue, seats):
        assert len(table) == full_size(seats) or max(one.waited for one in table) >= GATHER_SECONDS


@given(queues(waits=(GATHER_SECONDS, 60)))
def test_no_two_who_suit_each_other_are_left_waiting_for_a_game_for_two(queue):
    seated = {seeker for table in pair(queue, range(2, 7)) for seeker in table}
    assert not any(one.suits(other) for one, other in combinations(set(queue) - seated, 2))


@given(queues(waits=(70, 200), blocks=0), seat_ranges)
def test_in_the_end_the_range_takes_in_everyone(queue, seats):
    assert len(queue) - sum(map(len, pair(queue, seats))) < seats[0]


@given(queues(), seat_ranges, st.randoms())
def test_the_order_of_the_queue_changes_nothing(queue, seats, chance):
    assert pair(chance.sample(queue, len(queue)), seats) == pair(queue, seats)


def test_the_longest_waiter_gets_the_nearest_in_rating():
    ratings = [1500, 1900, 1510, 1480, 1920, 1550]
    queue = [Seeker(number, rating, 40 - number) for number, rating in enumerate(ratings)]
    assert ids(pair(queue, range(2, 7))) == [[0, 2, 3, 5], [1, 4]]


def test_the_range_widens_with_the_wait():
    def paired_after(seconds):
        return ids(pair([Seeker(0, 1500, seconds), Seeker(1, 1800, seconds)], range(2, 7)))

    assert (paired_after(9), paired_after(10)) == ([], [[0, 1]])
