"""What holds in every position of every game."""

import json
from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import astuple

from games.engine import GAMES, Match, Refusal
from games.engine.game import DEAL, write_move
from games.engine.records import read_record
from games.engine.telling import tell
from tests.engine.playouts import playout


@pytest.fixture(
    params=[(key, seed) for key in GAMES for seed in range(15)], ids="{0[0]}-{0[1]}".format
)
def played(request):
    return playout(*request.param)


@pytest.fixture
def lot():
    return Random(1)


def some_steps(played, lot, count):
    """Pairs of a position in a round and the one before it."""
    steps = [step for step in pairwise(played.positions) if step[1].position.in_round]
    return lot.sample(steps, min(count, len(steps)))


def answer(match, move, dealer):
    try:
        return match.play(move, dealer)
    except Refusal as refusal:
        return refusal


def test_every_match_ends(played):
    last = played.positions[-1]
    assert last.finished
    assert min(last.reveal()["places"]) == 1
    assert answer(last, DEAL, played.dealer).code == "match_over"


def test_cards_are_conserved(played):
    deck = Counter(played.kit.deck(played.positions[0].setup))
    for match in played.positions[1:]:
        assert Counter(played.kit.cards(match.position)) == deck


def test_legal_is_exactly_what_is_accepted(played, lot):
    for _, match in some_steps(played, lot, 40):
        for seat in range(match.setup.seats):
            legal = match.legal(seat)
            assert len(set(legal)) == len(legal)
            assert bool(legal) == (seat in match.wait().seats)
            for move in [*legal, *played.kit.attempts(match, seat, lot)]:
                accepted = isinstance(answer(match, move, played.dealer), Match)
                if match.game.races(move):
                    assert move not in legal
                else:
                    assert accepted == (played.kit.as_listed(move) in legal), move


def test_refused_move_changes_nothing(played, lot):
    class CountingDealer:
        asked = 0

        def shuffle(self, number, cards):
            self.asked += 1
            return played.dealer.shuffle(number, cards)

    refusals = 0
    for _, match in some_steps(played, lot, 40):
        was = repr(astuple(match.position))
        for move in [DEAL, *played.kit.attempts(match, lot.choice(match.wait().seats), lot)]:
            dealer = CountingDealer()
            if isinstance(answer(match, move, dealer), Refusal):
                refusals += 1
                assert dealer.asked == 0
        assert repr(astuple(match.position)) == was
    assert refusals


def test_record_replays_to_the_same_positions(played):
    record = read_record(json.loads(json.dumps(played.record)))
    assert list(record.positions()) == played.positions


def test_match_resumed_from_the_scores_at_a_deal_is_the_same(played):
    first = played.positions[0]
    for before, after in pairwise(played.positions):
        if after.move == DEAL:
            resumed = Match.start(first.game, first.setup, before.checkpoint())
        resumed = resumed.play(after.move, played.dealer)
        assert resumed == after


def test_harmless_move_is_legal(played):
    for match in played.positions:
        for seat in match.wait().seats:
            assert match.harmless(seat) in match.legal(seat)


def test_state_is_plain_json(played, lot):
    for _, match in some_steps(played, lot, 40):
        for seat in (None, *range(match.setup.seats)):
            state = match.state(seat)
            assert json.loads(json.dumps(state)) == state
            assert state["view"].keys() >= match.reveal().keys()
            assert match.game.parse_move(write_move(match.move)) == match.move


def test_a_seats_state_is_the_same_whichever_seats_are_told_with_it(played, lot):
    for _, match in some_steps(played, lot, 5):
        seats = [None, *range(match.setup.seats)]
        states = match.states(lot.sample(seats, len(seats)))
        assert states == {seat: match.state(seat) for seat in seats}
        assert all(states[seat]["view"] == match.view(seat) for seat in seats)


def test_hidden_cards_change_no_view(played, lot):
    differed = 0
    for before, match in some_steps(played, lot, 150):
        for seat in (None, *range(match.setup.seats)):
            other = played.kit.disguise(before, match, seat, lot)
            differed += other != match
            assert other.state(seat) == match.state(seat)
    assert differed


def test_hidden_cards_change_no_answer_until_one_is_turned_up(played, lot):
    for before, match in some_steps(played, lot, 40):
        for seat in {*match.wait().seats, lot.randrange(match.setup.seats)}:
            other = played.kit.disguise(before, match, seat, lot)
            for move in [*match.legal(seat), *played.kit.attempts(match, seat, lot)]:
                one, two = (answer(each, move, played.dealer) for each in (match, other))
                assert type(one) is type(two), move
                if isinstance(one, Refusal):
                    assert one.args == two.args
                elif one.position.in_round and not played.kit.turns_up_a_card(match, move):
                    assert one.state(seat) == two.state(seat)


def test_every_move_is_told(played):
    story = tell(played.record)
    numbers = [int(line[:5]) for line in story.lines if line[:5].strip().isdigit()]
    assert numbers == list(range(len(played.record["moves"])))
    assert story.sheet[-1][1:] == [str(total) for total in played.positions[-1].position.totals]
