"""A peeked face is never lost to a cut or a reload, and never shown again once it is read."""

import re

import pytest
from playwright.sync_api import expect

ANY = re.compile(".*")


def peeks_at_a_twelve(deal):
    return deal.stock[0] == 10 and deal.stock[1] < 7 and deal.hands[1][0] == 12


@pytest.fixture
def peeking(seat):
    """Åsa has discarded a 10, and may look at Bo's first card, a 12."""
    _, asa, bo = seat("Åsa", "Bo", deal=peeks_at_a_twelve, wired=True)
    asa.draw_and_discard()
    asa.sees("Tap another player’s card")
    return asa, bo


def test_a_peek_whose_answer_is_lost_in_a_cut_is_shown_afterwards(peeking):
    asa, bo = peeking
    asa.wire.cut_after_next_move()
    asa.tap_lit("slot:1:0", "peek")
    bo.draw_and_discard()
    bo.sees("Åsa")
    asa.sees("Connection lost")
    asa.wire.mend()
    asa.sees("Your turn")
    expect(asa.card(1, 0)).to_have_attribute("data-face", "12")


def test_an_open_peek_outlasts_a_reload_and_closes_at_your_next_move(peeking):
    asa, bo = peeking
    asa.tap_lit("slot:1:0", "peek")
    bo.draw_and_discard()
    asa.sees("Your turn")
    asa.page.reload()
    asa.sees("Your turn")
    expect(asa.card(1, 0)).to_have_attribute("data-face", "12")
    expect(asa.log.get_by_text("You looked at Bo’s card 1.")).to_have_count(1)
    expect(asa.log).not_to_contain_text("While you were away")
    asa.tap_lit("stock", "draw")
    expect(asa.card(1, 0)).not_to_have_attribute("data-face", ANY)


def test_a_peek_that_was_turned_down_stays_down_after_a_reload(peeking):
    asa, _ = peeking
    asa.tap_lit("slot:1:0", "peek")
    asa.sees("Tap the open card")
    asa.page.reload()
    asa.sees("Tap the open card")
    asa.tap_lit("slot:1:0", "hide")
    expect(asa.card(1, 0)).not_to_have_attribute("data-face", ANY)
    asa.page.reload()
    asa.sees("Bo is playing.")
    expect(asa.card(1, 0)).not_to_have_attribute("data-face", ANY)
