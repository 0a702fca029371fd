"""The table says what has happened and what to do, and gives a win its moment."""

import re

from playwright.sync_api import expect

from tests.browser.scripts import HURRY

WATCH_STATUS = """() => {
    window.statuses = [];
    const textOf = (selector) => document.querySelector(selector).textContent;
    new MutationObserver(() => statuses.push([".status", ".last-move"].map(textOf)))
        .observe(document.querySelector(".dock"), {childList: true, subtree: true});
}"""
COUNT_WAKE_LOCKS = """
    window.locks = 0;
    navigator.wakeLock.request = async () => (locks += 1, {release: () => { locks -= 1 }});
"""
HEAR = """() => {
    window.heard = "";
    const hear = (changes) => changes.forEach(({addedNodes}) =>
        addedNodes.forEach((node) => { heard += node.textContent }));
    new MutationObserver(hear).observe(document.querySelector(".voice"), {childList: true});
}"""


def lies_within(inner, outer):
    a, b = inner.bounding_box(), outer.bounding_box()
    return all(
        b[start] <= a[start] and a[start] + a[size] <= b[start] + b[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_a_turn_has_its_buttons_and_is_told_on_a_phone_and_after_a_reload(seat):
    table, asa, bo = seat("Åsa", "Bo", ready=False)
    expect(asa.button("Ready")).to_be_focused()
    for player in (asa, bo):
        player.press("Ready")
    asa.sees("Your turn: draw")
    asa.page.evaluate(WATCH_STATUS)
    asa.tap_lit("stock", "draw")
    asa.press("Discard")
    asa.sees("Bo is playing.")
    first = f"discarded {table.deal.stock[0]}."
    obeyed = [text for text, last in asa.page.evaluate("statuses") if first in last]
    assert obeyed
    assert not any("discard" in text or "draw" in text for text in obeyed)

    bo.tap_lit("stock", "draw")
    expect(asa.log).to_contain_text("Bo drew a card.")
    expect(asa.page.locator(".last-move")).to_have_text(f"You {first}")
    bo.tap_lit("slot:1:2", "replace")
    asa.sees("Your turn")
    assert lies_within(asa.card(1, 2).locator(".spot-mark"), asa.card(1, 2))
    story = asa.log.get_by_role("listitem", include_hidden=True).all_text_contents()
    assert len(story) == 5

    asa.page.reload()
    expect(asa.log.locator("li")).to_have_text(story)
    expect(asa.page.locator(".last-move")).to_have_text(story[0])
    expect(asa.page.locator(".last-move")).to_be_in_viewport(ratio=1)


def test_a_win_is_celebrated_spoken_put_aside_and_shared(seat):
    def asa_is_lowest(deal):
        return 0 < sum(deal.hands[0]) < sum(deal.hands[1])

    table, asa, _bo = seat("Åsa", "Bo", deal=asa_is_lowest, options={"max_rounds": 1})
    own, other = (sum(hand) for hand in table.deal.hands)
    asa.page.add_init_script(COUNT_WAKE_LOCKS)
    asa.page.reload()
    asa.sees("Your turn")
    assert asa.page.evaluate("locks") == 1
    asa.page.evaluate(HEAR)
    asa.call()

    expect(asa.page.locator(".confetti")).to_be_attached()
    expect(asa.results.get_by_role("heading")).to_have_text("You win!")
    expect(asa.results.locator(".crowned .face")).to_be_visible()
    totals = f"Åsa {own - 5} and Bo {other}.".replace("-", "−")
    assert re.search(f"The call held.*Totals: {totals}You win!", asa.page.evaluate("heard"))
    assert asa.page.evaluate("locks") == 0

    asa.press("See the cards")
    expect(asa.results.get_by_role("heading")).to_be_hidden()
    felt, button = asa.page.locator(".felt").bounding_box(), asa.results.bounding_box()
    assert button["y"] >= felt["y"] + felt["height"]
    asa.press("Show the result")
    asa.press("Share")
    expect(asa.dialog).to_contain_text(f"Åsa wins! Total: {totals}")
    expect(asa.dialog.get_by_role("textbox")).to_have_value(f"{asa.url}/matches/{table.id}/")


def test_a_hint_replaces_the_card_that_was_chosen(seat):
    table, asa = seat("Åsa", bots=2, game="fuji_flush", deal=None, ready=False)
    asa.page.evaluate(HURRY, arg=True)
    asa.sees("Your turn")
    hinted = asa.post(f"tables/{table.id}/hint")["move"]["card"]
    cards = asa.page.locator("[data-lit=play]")
    faces = cards.evaluate_all("cards => cards.map((card) => Number(card.dataset.face))")
    cards.nth(next((n for n, face in enumerate(faces) if face != hinted), 0)).tap()
    asa.press("Hint")
    expect(asa.page.locator("[data-suggested]")).to_have_attribute("aria-pressed", "true")
    expect(asa.button(f"Play {hinted}")).to_be_enabled()
