"""A turn on the board of FOX!: what is offered, what is shown, and for how long."""

import re

from playwright.sync_api import expect

from tests.browser.deals import drawing

ANY = re.compile(".")
RECORD_FLIGHTS = """() => {
    window.flights = [];
    new MutationObserver((changes) => flights.push(...changes
        .flatMap((change) => [...change.addedNodes])
        .filter((node) => node.matches(".loose"))
        .map((card) => card.querySelector("use").getAttribute("href").split("#")[1]),
    )).observe(document.body, {childList: true});
}"""


def test_only_your_two_nearest_cards_show_and_only_until_you_are_ready(seat):
    table, asa, _ = seat("Åsa", "Bo", ready=False)
    for slot in (2, 3):
        expect(asa.card(0, slot)).to_have_attribute("data-face", str(table.deal.hands[0][slot]))
    expect(asa.page.locator("[data-face]")).to_have_count(2)
    tops = [asa.card(*place).bounding_box()["y"] for place in ((1, 0), (0, 0), (0, 2))]
    assert tops == sorted(set(tops))
    asa.press("Ready")
    asa.sees("Waiting for Bo")
    expect(asa.page.locator("[data-face]")).to_have_count(0)


def test_your_turn_is_in_the_title_and_only_you_have_anything_lit(seat):
    _, asa, bo = seat("Åsa", "Bo")
    expect(asa.page).to_have_title(re.compile("^Your turn"))
    expect(asa.page.locator("[data-lit]")).to_have_count(1)
    bo.sees("Åsa is playing.")
    expect(bo.page).not_to_have_title(re.compile("Your turn"))
    expect(bo.page.locator("[data-lit]")).to_have_count(0)


def test_each_card_is_seen_to_travel_and_a_drawn_face_stays_private(seat):
    table, asa, bo = seat("Åsa", "Bo")
    bo.sees("Åsa is playing.")
    bo.page.evaluate(RECORD_FLIGHTS)
    asa.tap_lit("stock", "draw")
    asa.tap_lit("slot:0:1", "replace")
    bo.sees("Your turn")
    discarded = f"fox-card-{table.deal.hands[0][1]}"
    assert bo.page.evaluate("flights") == ["card-back", discarded, "card-back"]


def test_reduced_motion_marks_the_slots_of_a_swap_and_moves_nothing(seat):
    _, asa, bo = seat("Åsa", "Bo", deal=drawing(11), context={"reduced_motion": "reduce"})
    bo.page.evaluate(RECORD_FLIGHTS)
    asa.draw_and_discard()
    asa.tap_lit("slot:1:2", "swap")
    expect(asa.card(1, 0)).to_be_disabled()
    asa.tap_lit("slot:0:1", "swap")
    for place in ((1, 2), (0, 1)):
        expect(bo.card(*place)).to_have_attribute("data-mark", "swap")
    expect(bo.log).to_contain_text("Åsa swapped their card 2 and your card 3.")
    assert bo.page.evaluate("flights") == []


def test_a_peeked_card_stays_until_tapped_but_not_in_the_log_or_after_a_reload(seat):
    def peeks_at_a_twelve(deal):
        return deal.stock[0] == 9 and deal.stock[1] < 7 and deal.hands[1][0] == 12

    _, asa, bo = seat("Åsa", "Bo", deal=peeks_at_a_twelve)
    asa.draw_and_discard()
    asa.tap_lit("slot:1:0", "peek")
    expect(asa.page.locator(".voice")).to_contain_text("The card is 12.")
    expect(bo.card(1, 0)).to_have_attribute("data-mark", "eye")
    expect(bo.card(1, 0)).not_to_have_attribute("data-face", ANY)
    bo.draw_and_discard()
    asa.sees("Your turn")
    expect(asa.card(1, 0)).to_have_attribute("data-face", "12")
    expect(asa.log).not_to_contain_text("12")

    asa.tap_lit("slot:1:0", "hide")
    expect(asa.card(1, 0)).not_to_have_attribute("data-face", ANY)
    asa.page.reload()
    asa.sees("Your turn")
    expect(asa.card(1, 0)).not_to_have_attribute("data-face", ANY)


def test_the_black_sheep_is_shown_to_all_and_costs_a_penalty_card(seat):
    _, asa, bo = seat("Åsa", "Bo", deal=lambda deal: deal.hands[0][0] == 15)
    asa.tap_lit("stock", "draw")
    asa.tap_lit("slot:0:0", "replace")
    expect(bo.card(0, 0)).to_have_attribute("data-face", "15")
    expect(bo.card(0, 4)).to_have_accessible_name("Åsa’s card 5: penalty card")
    bo.tap_lit("stock", "draw")
    expect(bo.card(0, 0)).not_to_have_attribute("data-face", ANY)


def test_fox_is_called_only_when_confirmed(seat):
    _, asa, _bo = seat("Åsa", "Bo", wired=True)
    asa.press("FOX!")
    asa.confirm("Cancel")
    asa.draw_and_discard()
    asa.sees("Bo is playing.")
    assert asa.wire.types() == ["ready", "draw", "discard"]


def test_shortcuts_and_arrows_play_a_turn_and_a_throw(seat):
    _, asa, bo = seat("Åsa", "Bo")
    asa.sees("Your turn")
    asa.page.keyboard.press("d")
    expect(asa.spot("discard")).to_be_focused()
    asa.page.keyboard.press("ArrowRight")
    expect(asa.card(0, 0)).to_be_focused()
    asa.page.keyboard.press("Enter")
    expect(bo.throw_button).to_be_enabled()
    bo.page.keyboard.press("t")
    bo.page.keyboard.press("2")
    expect(asa.log).to_contain_text("Bo threw in their card 2")
