"""A hint is a move that the table accepts, and a sentence in the player's language."""

import pytest
from django.utils import translation

from games.bots import advise, make_bot
from games.engine import GAMES
from games.engine.game import DEAL
from tests.engine.playouts import playout


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_hint_is_hards_legal_move_with_a_sentence_in_both_languages(game, seed):
    played, reasons = playout(game.key, seed), set()
    hard = make_bot(game.key, "hard", 0)
    for match in played.positions[1:120]:
        if match.move == DEAL:
            states = []
        states.append(match.state(0))
        hard.observe(states[-1])
        if (move := hard.choose()) is None:
            assert not match.legal(0)
            continue
        advice = advise(game.key, states)
        assert advice.move == move
        assert match.play(game.parse_move(move), played.dealer).move.seat == 0
        with translation.override("sv"):
            swedish = translation.gettext(advice.why)
        assert swedish != advice.why
        for sentence in (advice.why % advice.values, swedish % advice.values):
            assert sentence[-1] in ".!"
            assert "%" not in sentence
        reasons.add(advice.why)
    assert len(reasons) > 1


@pytest.mark.parametrize("key", GAMES)
def test_there_is_no_hint_before_the_deal_or_after_the_match(key):
    positions = playout(key, 0).positions
    assert advise(key, []) is None
    assert advise(key, [positions[-1].state(0)]) is None
