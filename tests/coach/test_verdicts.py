"""The coach's verdicts are true, and rest only on what the seat had seen."""

from itertools import pairwise
from random import Random
from statistics import fmean, stdev

import pytest
from msgspec.structs import replace

from games.coach import review_round, review_seat
from games.coach.fox.playout import PlayOut
from games.coach.fox.sampling import SampledDeal, Style
from games.coach.fuji_flush import play_out
from games.coach.luck import luck_of
from games.coach.reviewing import ADVISERS
from games.engine import GAMES
from games.engine.game import write_move
from tests.coach.matches import FoxRound, round_of


def with_other_hidden_cards(match, lot):
    """The position with the stock, and the other seats' hidden cards, dealt anew."""
    position, shown = match.position, match.view(0)["hands"]
    hands, stock = [list(hand) for hand in position.hands], list(position.stock)
    hidden = [
        (owner, slot)
        for owner, hand in enumerate(shown)
        for slot, face in enumerate(hand)
        if face == "?"
    ]
    cards = stock + [hands[owner][slot] for owner, slot in hidden]
    lot.shuffle(cards)
    for owner, slot in hidden:
        hands[owner][slot] = cards.pop()
    return replace(
        match, position=replace(position, hands=tuple(map(tuple, hands)), stock=tuple(cards))
    )


@pytest.mark.parametrize("game", GAMES)
def test_no_decision_depends_on_a_card_that_the_seat_did_not_see_or_on_what_came_later(
    game, monkeypatch
):
    positions, lot = round_of(game, "easy", {"svalta_rav": 2}.get(game, 1)), Random(1)
    decisions = review_round(positions, 0)["decisions"]
    assert any(one["loss"] for one in decisions)
    cut = positions[: decisions[2]["move"] + 1]
    assert review_round(cut, 0)["decisions"] == decisions[:3]

    # These do look at the true cards, which no longer follow from one position to the next.
    monkeypatch.setattr("games.coach.reviewing.luck_of", lambda *_: 0)
    monkeypatch.setattr(ADVISERS[game], "memory_of", staticmethod(lambda *_: {}))
    others = [with_other_hidden_cards(match, lot) for match in positions]
    assert others[0].reveal() != positions[0].reveal()
    assert review_round(others, 0)["decisions"] == decisions


@pytest.mark.parametrize("game", GAMES)
def test_every_real_choice_is_judged_and_the_error_rate_orders_the_levels(game):
    rates, deals = [], {"fox": 5, "fuji_flush": 2, "svalta_rav": 8}[game]
    for level in ("random", "easy", "hard"):
        losses = []
        for positions in (round_of(game, level, number) for number in range(deals)):
            decisions = {one["move"]: one for one in review_round(positions, 0)["decisions"]}
            for before, after in pairwise(positions):
                legal = before.state(0)["legal"]
                choices = {
                    str(one | {"card": str(one.get("card")).rstrip("CDHS")}) for one in legal
                }
                is_choice = len(choices) > 1 and write_move(after.move) in legal
                assert (before.seq in decisions) == is_choice
                assert not is_choice or decisions[before.seq]["best"] in legal
            losses += [one["loss"] for one in decisions.values()]
        rates.append(fmean(losses))
    assert min(rates[:2]) > rates[2]
    # In Svälta räv those two are so close that it takes the benchmark's many deals to part them.
    assert game == "svalta_rav" or rates[0] > rates[1]


@pytest.mark.parametrize("game", GAMES)
def test_luck_averages_zero_and_goes_with_the_result(game):
    rounds = [round_of(game, "easy", number) for number in range(25)]
    lucks = [luck_of(ADVISERS[game], one, 0) for one in rounds]
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5
    ends = [one[-1].position.totals for one in rounds]
    assert sum(luck * (fmean(end[1:]) - end[0]) for luck, end in zip(lucks, ends, strict=True)) > 0


def test_planted_blunders_are_found_and_explained():
    game = FoxRound([9, 9, 12, -1], [3, 3, 3, 3], [11, 5, 0])
    game.move(0, "draw")
    wasted = game.move(0, "replace", slot=3)
    game.move(1, "take", slot=0)
    call = game.move(0, "fox")
    review = review_seat("fox", game.positions, 0)
    found = {one["move"]: one for one in review["decisions"]}
    assert (found[wasted]["verdict"], found[wasted]["best"]["type"]) == ("blunder", "discard")
    assert found[wasted]["best"] in found[wasted]["good_moves"]
    assert (found[call]["verdict"], found[call]["kind"]) == ("blunder", "early_call")
    assert found[call]["call_chance"] < 0.05
    assert "would hold about" in found[call]["why"]
    assert review["best_move"] is None
    assert review["error_rate"] == fmean(one["loss"] for one in found.values())


def test_slips_and_throws_name_the_card_when_it_was_seen_and_where_it_had_moved():
    game = FoxRound([1, 2, 5, 15], [4, 4, 6, 6], [11, 3, 5, 2, 0, 0, 0])
    game.move(0, "draw")
    game.move(0, "discard")
    game.move(0, "swap", owner=0, slot=2, other_owner=1, other_slot=0)
    never_seen = game.move(0, "throw", owner=0, slot=0)
    game.move(1, "draw")
    chance = game.move(1, "discard")
    drawn = game.move(0, "draw")
    sheep = game.move(0, "replace", slot=3)
    missed = game.move(0, "throw", owner=1, slot=0)
    review = review_seat("fox", game.positions, 0)
    told = [
        [one[key] for key in ("move", "owner", "slot", "card", "seen_at")]
        for one in review["slips"]
    ]
    assert told == [[sheep, 0, 3, 15, 0], [missed, 1, 0, 5, 0]]
    assert review["slips"][1]["seen_in"] == [0, 2]
    assert [(one["move"], one["card"], one["made"]) for one in review["throws"]] == [
        (chance, 5, False)
    ]
    assert never_seen < drawn < sheep


def test_a_race_that_was_lost_is_a_late_slip_and_no_unmade_throw():
    game = FoxRound([1, 2, 5, 7], [4, 4, 5, 6], [5, 0, 0, 0])
    game.move(0, "draw")
    game.move(0, "discard")
    game.move(1, "throw", owner=1, slot=2)
    game.move(0, "throw", owner=0, slot=2)
    review = review_seat("fox", game.positions, 0)
    assert ([one["late"] for one in review["slips"]], review["throws"]) == ([True], [])


def test_a_play_out_of_fuji_flush_ends_as_the_engine_does():
    for number in range(10):
        match = round_of("fuji_flush", "medium", number)[0]
        position, seats = match.position, match.setup.seats
        stock, drawn = position.stock, [0] * seats
        hands = [list(hand) for hand in position.hands]
        left = play_out(
            hands, [0] * seats, stock, position.turn, hands[position.turn][0], [True] * seats
        )
        while not match.finished:
            seat = match.position.turn
            move = match.game.parse_move({"seat": seat, "type": "play", "card": hands[seat].pop(0)})
            # The engine is given the card that each flushed seat gets in the play-out.
            events = match.play(move, None).position.events
            owners = [event.seat for event in events if event.kind == "draw"]
            cards = [stock[(one * len(stock) // seats + drawn[one]) % len(stock)] for one in owners]
            for owner, card in zip(owners, cards, strict=True):
                hands[owner].append(card)
                drawn[owner] += 1
            match = replace(match, position=replace(match.position, stock=(*cards, *stock))).play(
                move, None
            )
        assert left == list(match.position.totals)


@pytest.mark.parametrize(("total", "points"), [(0, 12 - 3), (47, 12 - 3 + 25)])
def test_a_play_out_of_fox_scores_a_call_and_a_halving(total, points):
    hands = [{0: (8, 1)}, {0: (12, 2)}]
    deal = SampledDeal(hands, [], [Style(5, True)] * 2, 0, 0)
    state = {"seat": 0, "view": {"sour": True, "totals": [total, 0]}}
    assert PlayOut(deal, state).points_after({"type": "fox"}) == points
