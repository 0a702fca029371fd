"""A hint is a move that the table accepts, and a sentence in the player's language."""

import pytest
from django.utils import translation

from games.bots import Advice, advise, make_bot
from games.engine import GAMES
from games.engine.game import DEAL
from games.tables.card_nouns import sentence_of
from tests.bots.claims.fox import table_with_known
from tests.engine.playouts import playout


def sentences(advice):
    """Return the hint's reason in English and in Swedish."""
    return [translation.override(language)(sentence_of)(advice) for language in ("en", "sv")]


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
        english, swedish = sentences(advice)
        assert swedish != english
        for sentence in (advice.why % advice.values, english, swedish):
            assert sentence[-1] in ".!"
            assert "%" not in sentence
        reasons.add(advice.why)
    assert len(reasons) > 1


@pytest.mark.parametrize("key", GAMES)
def test_there_is_no_hint_before_the_deal_or_after_the_match(key):
    positions = playout(key, 0).positions
    assert advise(key, []) is None
    assert advise(key, [positions[-1].state(0)]) is None


def hint_after_drawing(hand, total, drawn):
    """Return the move and both sentences for a seat that knows its whole hand."""
    known = [(0, slot) for slot in range(len(hand))]
    table = table_with_known(
        hand, [3, 7, 9, 1], known=known, stock=(drawn, 1, 1), scores=((total, 30),)
    )
    advice = advise("fox", [table.play(0, "draw").match.state(0)])
    return advice.move, *sentences(advice)


def test_hint_to_keep_a_high_sum_names_the_total_that_it_lands_on():
    assert hint_after_drawing([10, 2, 5, 8], total=25, drawn=6) == (
        {"seat": 0, "type": "discard"},
        "Discard the 6: your sum of 25 lands you on 50, which is halved.",
        "Lägg bort sexan: med summan 25 hamnar du på 50, och då halveras poängen.",
    )


def test_same_hand_far_from_a_halving_is_told_to_lower_its_sum():
    assert hint_after_drawing([10, 2, 5, 8], total=0, drawn=6) == (
        {"seat": 0, "type": "replace", "slot": 0},
        "The 6 takes the place of your 10, and your sum goes down.",
        "Byt ut din tia mot sexan, så sjunker din summa.",
    )


def test_hint_to_trade_a_card_for_its_twin_names_the_throw_and_not_a_halving():
    assert hint_after_drawing([2, 5, 0, 4], total=57, drawn=4) == (
        {"seat": 0, "type": "replace", "slot": 3},
        "This puts your 4 on the pile, and you know another to throw in.",
        "Då hamnar din fyra på högen, och du vet var det finns en till att slänga in.",
    )


def test_every_card_has_its_swedish_nouns_and_a_sentence_starts_with_a_capital():
    with translation.override("sv"):
        nouns = {
            card: sentence_of(Advice({}, "%(card)s, %(yours)s", {"card": card, "yours": card}))
            for card in range(-1, 21)
        }
    assert (nouns[-1], nouns[8]) == ("Minusettan, minusetta", "Åttan, åtta")
    assert len(set(nouns.values())) == len(nouns)
    for both in nouns.values():
        definite, bare = both.lower().split(", ")
        assert bare.isalpha()
        assert definite == f"{bare}n"
