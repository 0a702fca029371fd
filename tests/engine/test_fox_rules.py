"""The rules of FOX!, one by one."""

import pytest

from games.engine import Match, Refusal
from games.engine.catalogue import EDITIONS
from games.engine.game import DEAL
from tests.engine.fox_table import DEALER, FOX, Table

# The deal and a turn


def test_each_round_is_started_by_the_next_seat():
    match, starters = Match.start(FOX, FOX.make_setup(3, {}, 2)), []
    for _ in range(2):
        match = match.play(DEAL, DEALER)
        for seat in range(3):
            assert match.reveal()["turn"] is None
            match = match.play(FOX.parse_move({"seat": seat, "type": "ready"}), DEALER)
        starters.append(match.reveal()["turn"])
        match = match.play(FOX.parse_move({"seat": starters[-1], "type": "fox"}), DEALER)
    assert starters == [2, 0]


def test_no_deal_in_a_round_and_no_move_between_rounds():
    table = Table([1], [2])
    with pytest.raises(Refusal, match="not over"):
        table.match.play(DEAL, DEALER)
    assert table.play(0, "fox").refusal(1, "draw") == "between_rounds"


def test_fox_cannot_be_called_after_drawing():
    assert Table([1], [2]).play(0, "draw").refusal(0, "fox") == "not_now"


def test_card_discarded_by_a_take_is_a_target_with_no_power():
    table = Table([1], [11, 2], stock=[3]).discard(0).play(1, "take", 0)
    assert (table["hands"][1], table["discard_top"], table["turn"]) == ([3, 2], 11, 0)
    assert table.view(0)["target"] == 2


def test_card_cannot_be_laid_in_an_empty_slot():
    table = Table([1], [None, 2], stock=[3, 4]).discard(0)
    assert table.refusal(1, "take", 0) == "empty_slot"
    assert table.play(1, "draw").refusal(1, "replace", 0) == "empty_slot"


def test_seat_with_no_cards_can_draw_discard_and_call_with_a_sum_of_0():
    table = Table([None], [1], stock=[3, 4])
    assert table.play(0, "draw").legal(0) == {"discard"}
    table.play(0, "discard").discard(1)
    assert table.legal(0) == {"draw", "fox"}
    assert table.play(0, "fox")["scores"] == [[-5, 1]]


# The powers


@pytest.mark.parametrize(
    ("card", "owners"), [(7, [0]), (8, [0]), (9, [1]), (10, [1]), (12, [0, 1])]
)
def test_peek_reaches_the_cards_that_its_power_names(card, owners):
    table = Table([1], [2], stock=[card]).discard(0)
    assert [move.owner for move in table.match.legal(0)] == owners


def test_swap_needs_two_different_seats():
    table = Table([1, 2], [3], stock=[11]).discard(0)
    assert table.refusal(0, "swap", 0, 0, 0, 1) == "same_owner"


def test_twelve_may_swap_cards_that_it_did_not_see():
    table = Table([1], [2], [3], stock=[12]).discard(0).play(0, "peek", 0, 0)
    assert table.play(0, "swap", 2, 0, 1, 0)["hands"] == [[1], [3], [2]]


def test_twelve_still_peeks_when_its_swap_lapses():
    table = Table([None], [2], stock=[12]).discard(0)
    assert table.legal(0) == {"peek"}
    assert table.play(0, "peek", 1, 0)["turn"] == 1


@pytest.mark.parametrize("peeks", [False, True])
def test_skip_ends_the_turn_at_either_step_of_a_twelve(peeks):
    table = Table([1], [2], stock=[12], optional_powers=True).discard(0)
    if peeks:
        table.play(0, "peek", 1, 0)
    assert table.play(0, "skip")["turn"] == 1


# Throwing in


def test_nothing_can_be_thrown_before_the_first_discard():
    table = Table([1], [2])
    assert {table.refusal(1, "throw", 1, 0, target) for target in (0, 1)} == {"no_target"}


def test_target_lasts_while_the_next_player_holds_a_drawn_card():
    table = Table([3, 1], [2], stock=[3, 5]).discard(0).play(1, "draw").play(0, "throw", 0, 0, 1)
    assert (table["hands"][0], table["sour"], table["drawn"]) == ([None, 1], True, 5)
    assert not table.play(1, "discard")["sour"]


def test_seat_throws_once_at_a_target():
    table = Table([1, 3], [2], stock=[3, 5]).discard(0).play(0, "throw", 0, 0, 1)
    assert table.refusal(0, "throw", 0, 1, 1) == "already_thrown"


def test_throw_of_an_empty_slot_costs_neither_a_card_nor_the_throw():
    table = Table([None, 3], [2], stock=[3, 5]).discard(0)
    assert table.refusal(0, "throw", 0, 0, 1) == "empty_slot"
    assert table.play(0, "throw", 0, 1, 1)["hands"][0] == [None, None]


def test_miss_with_the_card_of_another_seat_penalises_the_thrower():
    table = Table([1], [2], stock=[3, 5]).discard(0).play(0, "throw", 1, 0, 1)
    assert (table["hands"], table["sour"]) == ([[1, 5], [2]], False)


def test_only_throws_can_be_made_until_the_gift_is_chosen():
    table = Table([1], [3], [4], stock=[3, 5]).discard(0).play(0, "throw", 1, 0, 1)
    assert table["turn"] == 1
    assert table.refusal(1, "draw") == "gift_awaited"
    assert table.refusal(1, "keep") == "no_gift"
    assert table.play(2, "throw", 2, 0, 1).play(0, "give", 0)["hands"] == [[None], [1], [4, 5]]


def test_thrower_with_no_cards_has_no_gift_to_choose():
    table = Table([None], [3, 1], stock=[3, 5]).discard(0).play(0, "throw", 1, 0, 1)
    assert (table.legal(0), table.legal(1)) == (set(), {"draw", "fox"})


def test_misses_are_forgotten_at_the_next_deal():
    table = Table([1], [2], stock=[3, 5]).discard(0).play(0, "throw", 0, 0, 1)
    assert table.view(0)["misses"] == [1, 0]
    view = table.play(1, "fox").match.play(DEAL, DEALER).view(0)
    assert (view["misses"], view["target"], view["discard_top"]) == ([0, 0], 0, None)


# The black sheep and penalty cards


def test_take_into_the_sheep_leaves_the_pile_and_its_target():
    table = Table([1], [15], stock=[3, 5]).discard(0).play(1, "take", 0)
    assert (table["hands"][1], table["discard_top"], table["turn"]) == ([15, 5], 3, 0)
    assert table.view(0)["target"] == 1


def test_card_that_meets_the_sheep_is_a_target_with_no_power():
    table = Table([15], [2], stock=[11, 5]).play(0, "draw").play(0, "replace", 0)
    assert (table["hands"][0], table["discard_top"], table["turn"]) == ([15, 5], 11, 1)
    assert table.view(0)["target"] == 1


def test_sheep_drawn_into_an_empty_hand_goes_to_slot_0_and_discards_nothing():
    table = Table([None, None], [2], stock=[15]).play(0, "draw")
    assert table.refusal(0, "replace", 1) == "empty_slot"
    table.play(0, "replace", 0)
    assert (table["hands"][0], table["discard_top"], table["turn"]) == ([15, None], None, 1)


def test_penalty_card_fills_the_lowest_empty_slot():
    table = Table([1, None, None], [2], stock=[3, 5]).discard(0).play(0, "throw", 0, 0, 1)
    assert table["hands"][0] == [1, 5, None]


def test_penalty_card_refills_the_stock_from_under_the_top_discard():
    table = Table([1], [2], stock=[3, 4]).discard(0).discard(1).play(0, "throw", 0, 0, 2)
    assert (table["hands"][0], table["discard_top"], table["stock"]) == ([1, 3], 4, 0)


def test_with_no_card_left_a_draw_is_refused_and_a_penalty_waived():
    table = Table([1], [2], stock=[3]).discard(0)
    assert table.refusal(1, "draw") == "no_stock"
    assert table.play(0, "throw", 0, 0, 1)["hands"][0] == [1]
    assert table.view(0)["misses"] == [1, 0]


# Scoring


def test_stalled_round_is_scored_with_no_caller_after_the_last_power():
    table = Table([1], [2], stock=[7], turns_played=99).discard(0)
    assert table["scores"] == []
    assert table.play(0, "peek", 0, 0)["scores"] == [[1, 2]]


def quiet_table(turns, *cards):
    table = Table([1, 5], [2, 5], stock=[*[6] * turns, *cards])
    for turn in range(turns):
        table.discard(turn % 2)
    return table


def test_sixteen_quiet_turns_end_the_round_after_the_last_power():
    table = quiet_table(15, 7).discard(1)
    assert (table["scores"], table.view(0)["quiet_turns_left"]) == ([], 1)
    assert FOX.covers_target(table.match.position, FOX.parse_move(table.match.state(1)["legal"][0]))
    assert table.play(1, "peek", 1, 0)["scores"] == [[6, 7]]
    assert table.view(0)["reckoning"]["caller"] is None


@pytest.mark.parametrize(
    "moves", [[(1, "take", 0)], [(1, "draw"), (1, "replace", 0)], [(0, "throw", 0, 0, 15)]]
)
def test_a_replace_a_take_or_a_throw_starts_the_quiet_count_again(moves):
    table = quiet_table(15, 3, 3)
    for move in moves:
        table.play(*move)
    assert (table["scores"], table.view(0)["quiet_turns_left"]) == ([], 16)


def test_a_throw_during_a_power_leaves_that_turn_as_the_first_quiet_one():
    table = quiet_table(15, 7, 3).discard(1).play(0, "throw", 0, 0, 16).play(1, "peek", 1, 0)
    assert table.view(0)["quiet_turns_left"] == 15


@pytest.mark.parametrize(("version", "rounds"), [(1, 0), (2, 1)])
def test_quiet_turns_end_a_round_only_from_rules_version_2(version, rounds):
    game = EDITIONS["fox", version]
    match = Match.start(game, game.make_setup(2, {})).play(DEAL, DEALER)
    while match.position.in_round and match.position.turns_played < 40:
        match = match.play(match.harmless(match.wait().seats[0]), DEALER)
    assert len(match.position.scores) == rounds


def test_total_of_100_halves_to_50_which_still_ends_a_short_match():
    table = Table([1], [12] * 5, scores=((0, 40),), limit=50).play(0, "fox")
    assert (table["totals"], table["finished"]) == ([-4, 50], True)


def test_total_can_be_halved_again_in_a_later_round():
    table = Table([1], [12, 12, 1], scores=((0, 50),)).play(0, "fox")
    assert table["totals"] == [-4, 25]


def test_match_ends_after_max_rounds_and_equal_totals_share_a_place():
    table = Table([6], [7], [7], [9], max_rounds=1).play(0, "fox")
    assert (table["finished"], table["places"]) == (True, [1, 2, 2, 4])


# What is seen


def test_near_cards_show_to_their_owner_until_ready():
    match = Match.start(FOX, FOX.make_setup(2, {})).play(DEAL, DEALER)
    near = match.reveal()["hands"][0][2:]
    assert match.view(0)["hands"] == [["?", "?", *near], ["?"] * 4]
    match = match.play(FOX.parse_move({"seat": 0, "type": "ready"}), DEALER)
    assert match.view(0)["hands"] == [["?"] * 4] * 2


def test_peeked_face_shows_to_the_peeker_until_the_next_move():
    table = Table([1], [2], stock=[9, 5]).discard(0).play(0, "peek", 1, 0)
    assert [table.view(seat)["hands"][1] for seat in (0, 1, None)] == [[2], ["?"], ["?"]]
    assert table.play(1, "draw").view(0)["hands"][1] == ["?"]
    assert [table.view(seat)["drawn"] for seat in (0, 1, None)] == ["?", 5, "?"]


def test_missed_card_shows_to_all_even_the_sheep_but_the_penalty_to_none():
    table = Table([15], [2], stock=[3, 5]).discard(0).play(0, "throw", 0, 0, 1)
    assert [table.view(seat)["hands"][0] for seat in (0, 1, None)] == [[15, "?"]] * 3


def test_all_cards_show_once_the_round_is_over():
    assert Table([1], [2]).play(0, "fox").view(None)["hands"] == [[1], [2]]


def test_memory_aid_follows_a_seen_card_through_a_swap():
    table = Table([1], [2], stock=[9, 11], memory_aid=True).discard(0).play(0, "peek", 1, 0)
    table.discard(1).play(1, "swap", 0, 0, 1, 0)
    assert (table.view(0)["hands"], table.view(1)["hands"]) == ([[2], ["?"]], [["?"], ["?"]])


# Moves as they are written


@pytest.mark.parametrize(
    "written",
    [
        None,
        [],
        {"type": "draw"},
        {"seat": 0},
        {"seat": None, "type": "draw"},
        {"seat": 0, "type": "deal"},
        {"type": "deal"},
        {"seat": 0, "type": "Draw"},
        {"seat": 0, "type": ["draw"]},
        {"seat": 0, "type": "draw", "slot": 0},
        {"seat": 0, "type": "take"},
        {"seat": 0, "type": "take", "slot": True},
        {"seat": 0, "type": "take", "slot": 1.0},
        {"seat": 0, "type": "take", "slot": "1"},
        {"seat": False, "type": "draw"},
        {"seat": 0, "type": "\ud800"},
    ],
    ids=ascii,
)
def test_move_with_a_missing_extra_or_mistyped_field_is_refused(written):
    with pytest.raises(Refusal, match="no move"):
        FOX.parse_move(written)
