"""Checks the card counters and play-outs of Fuji Flush and Svälta räv against the engine."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from games.bots.fuji_flush import counting as fuji_counting
from games.bots.svalta_rav import counting as svalta_counting
from games.bots.svalta_rav.packing import hand_size, pack_card, pack_hand
from games.bots.svalta_rav.playout import card_effects, play_out
from games.bots.svalta_rav.sampling import sample_hidden_cards
from games.bots.svalta_rav.search import ALWAYS_HIGH
from games.engine.game import DEAL
from games.engine.svalta_rav.cards import RANK
from games.engine.svalta_rav.rules import Play
from tests.engine.playouts import playout

some_matches = pytest.mark.parametrize("seed", range(10))


def hidden_cards(position):
    return [*position.stock, *(card for hand in position.hands[1:] for card in hand)]


def packed(cards):
    return pack_hand(RANK[card] for card in cards)


@some_matches
def test_fuji_flush_counts_exactly_the_cards_that_it_cannot_see(seed):
    counter = fuji_counting.CardCounter()
    for match in playout("fuji_flush", seed).positions[1:-1]:
        counter.observe(state := match.state(0))
        assert Counter(counter.unseen(state)) == Counter(hidden_cards(match.position))


@some_matches
def test_svalta_rav_samples_exactly_the_cards_that_it_cannot_see(seed):
    counter = svalta_counting.CardCounter()
    for match in playout("svalta_rav", seed).positions[1:150]:
        counter.observe(state := match.state(0))
        position = match.position
        if not match.legal(0):
            continue
        for hands, stock in islice(sample_hidden_cards(state, counter, Random(seed)), 2):
            assert list(map(hand_size, hands)) == list(map(len, position.hands))
            assert hands[0] == packed(position.hands[0])
            assert sum(hands[1:] + stock) == packed(hidden_cards(position))


@some_matches
def test_svalta_rav_play_out_ends_as_the_engine_does(seed):
    played = playout("svalta_rav", seed)
    for dealt in [match for match in played.positions if match.move == DEAL][:5]:
        match, options, predicted = dealt, dealt.setup.options, None
        effects = card_effects(ace_wraps=options["ace_wraps"], eight_skips=options["eight_skips"])
        while (position := match.position).in_round:
            move = match.legal(position.turn)[-1]
            if predicted is None and isinstance(move, Play):
                hands = [packed(hand) for hand in position.hands]
                stock = [packed([card]) for card in reversed(position.stock)]
                card, biases = pack_card(RANK[move.card]), [ALWAYS_HIGH] * len(hands)
                predicted = play_out(effects, hands, stock, move.seat, card, biases)
            match = match.play(move, played.dealer)
        assert predicted == tuple(map(len, position.hands))
