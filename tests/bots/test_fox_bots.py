"""How the FOX! bots remember and play."""

import copy
from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace

from games.bots import LEVELS, advise, make_bot
from games.bots.fox.hard.cards import FACES
from games.bots.fox.hard.counting import CardCounter
from games.bots.fox.tracking import Tracker
from games.engine import Match
from games.engine.game import DEAL
from tests.bots.claims.fox import table_with_known
from tests.bots.matches import play, play_to_end
from tests.engine.fox_table import FOX
from tests.engine.playouts import playout


def count_events(level, seeds):
    """Count seat 0's events by kind, its calls that held, and its tries at a known black sheep."""
    seen = Counter()
    for seed in seeds:
        tracker = Tracker()
        for match, _ in play(FOX, [level, "medium", "medium"], seed):
            for event in match.position.events:
                seen[event.kind] += event.seat == 0
                if (event.kind, event.seat) == ("sheep", 0):
                    seen["known sheep"] += bool(tracker.cards[0, event.source.slot].seen)
            if (reckoning := match.position.reckoning) and reckoning.caller == 0:
                seen["call held"] += reckoning.bonus < 0
            tracker.observe(match.state(0))
    return seen


@pytest.mark.parametrize(("worse", "better"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(worse, better):
    places = [
        play_to_end(FOX, [better, worse], seed, limit=50).reveal()["places"] for seed in range(90)
    ]
    assert places.count([1, 2]) >= 60


def test_hard_never_misses_a_throw_and_most_of_its_calls_hold():
    seen = count_events("hard", range(10))
    assert min(seen["hit"], seen["give"], seen["call"]) > 5
    assert seen["miss"] == seen["known sheep"] == 0
    assert seen["call held"] > 0.6 * seen["call"]


def test_medium_throws_and_calls_well_and_keeps_clear_of_the_sheep():
    seen = count_events("medium", range(10))
    assert min(seen["hit"], seen["give"], seen["call"]) > 5
    assert seen["miss"] == seen["known sheep"] == 0
    assert seen["call held"] > 0.6 * seen["call"]


def test_easy_sometimes_misremembers_a_card_and_misses():
    seen = count_events("easy", range(8))
    assert seen["hit"] > seen["miss"] > 0


@pytest.mark.parametrize("seed", range(10))
def test_tracker_knows_exactly_what_the_memory_aid_shows(seed):
    played = playout("fox", seed)
    setup = played.positions[0].setup
    plain, aided = (
        Match.start(FOX, replace(setup, options=setup.options | {"memory_aid": aid}))
        for aid in (False, True)
    )
    tracker = Tracker()
    for move in (match.move for match in played.positions[1:]):
        plain, aided = plain.play(move, played.dealer), aided.play(move, played.dealer)
        tracker.observe(plain.state(0))
        tracked = {at: card.seen.face if card.seen else "?" for at, card in tracker.cards.items()}
        assert tracked == {
            (seat, slot): face
            for seat, hand in enumerate(aided.view(0)["hands"])
            for slot, face in enumerate(hand)
            if face is not None
        }


def test_tracker_trusts_nothing_after_a_missed_state():
    played = playout("fox", 0)
    dealt = played.positions[1]
    assert dealt.move == DEAL
    tracker = Tracker()
    tracker.observe(dealt.state(0))
    assert tracker.cards[0, 2].seen
    later = dealt.state(None) | {"seq": 5}
    later["view"]["events"] = []
    tracker.observe(later)
    assert not tracker.cards[0, 2].seen


@pytest.mark.parametrize("seed", range(5))
def test_hard_follows_every_card_that_it_has_seen_and_counts_the_rest(seed):
    tracker = Tracker()
    for match in playout("fox", seed).positions[1:400]:
        state, position = match.state(0), match.position
        tracker.observe(state)
        if not position.in_round:
            continue
        if match.move == DEAL:
            counter = CardCounter(state)
        else:
            counter.follow(state["view"])
        cards = {
            (seat, slot): card
            for seat, hand in enumerate(counter.hands)
            for slot, card in hand.items()
        }
        assert {at: card.face for at, card in cards.items()} == {
            at: card.seen and card.seen.face for at, card in tracker.cards.items()
        }
        unseen = Counter(position.stock)
        for (seat, slot), card in cards.items():
            if card.face is None and card.pool is counter.pool:
                unseen[position.hands[seat][slot]] += 1
        if position.drawn is None:
            assert counter.pool.counts == [unseen[face] for face in FACES]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_bot_calls_more_readily_when_quiet_turns_may_end_the_round_first(level):
    def calls(bot, state, left):
        bot = copy.deepcopy(bot)
        bot.observe(state | {"view": state["view"] | {"quiet_turns_left": left}})
        return bot.choose()["type"] == "fox"

    answers = Counter()
    for seed in range(8):
        bot = make_bot("fox", level, seed)
        for match, _ in play(FOX, ["medium"] * 2, seed):
            state = match.state(0)
            if state["legal"] and state["view"]["phase"] == "turn":
                answers[calls(bot, state, 3), calls(bot, state, 2)] += 1
            bot.observe(state)
    assert answers[False, True] > 0
    assert answers[True, False] == 0


@pytest.mark.parametrize("totals", [(52, 72, 81, 25), (52, 57, 39, 84), (65, 97, 41, 71)])
def test_hard_does_not_call_with_a_high_hand_in_the_hope_of_a_lucky_halving(totals):
    rounds = [[total // 5 for total in totals]] * 4
    scores = (*rounds, [total - 4 * (total // 5) for total in totals])
    hands = [7, 7, 8, 11], *[[3, 4, 5, 6]] * 3
    table = table_with_known(*hands, known=[(0, 2), (0, 3)], scores=tuple(map(tuple, scores)))
    assert advise("fox", [table.match.state(0)]).move["type"] == "draw"
