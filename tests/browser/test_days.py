"""Two people who are never at the table together."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.deals import stack_the_deck
from tests.browser.players import Player
from tests.live.client import eventually

# Notes every position and prompt that the table shows.
WATCH = """window.shown = new Set();
new MutationObserver(() => {
    shown.add(document.querySelector("game-table")?.dataset.seq);
    shown.add(document.querySelector(".status")?.textContent);
}).observe(document, {subtree: true, childList: true, attributes: true});"""


def your_turn(player):
    return player.page.request.get(f"{player.url}/api/v1/account/").json()["your_turn"]


def move_while_it_is_your_turn(player):
    """Play until the table waits for the other, and return the position of the last own move."""
    page, seq = player.page, None
    offer, next_table = page.locator("[data-lit=play]").first, page.locator("[name=next]")
    while True:
        expect(offer.or_(next_table)).to_be_visible()
        if next_table.is_visible():
            return seq
        seq = int(page.locator("game-table").get_attribute("data-seq")) + 1
        offer.tap()
        page.wait_for_function("(seq) => shown.has(String(seq))", arg=seq)


def test_a_match_goes_on_from_the_home_page_with_a_recap_a_nudge_and_a_holiday(
    site, new_page, check_axe
):
    asa, bo = (Player(new_page(has_touch=True), site.url, name) for name in ("Åsa", "Bo"))
    for player in (asa, bo):
        player.become_guest()
        player.page.add_init_script(WATCH)
    table = asa.post("tables", {"game": "svalta_rav", "seats": 2, "private": True})["id"]
    stack_the_deck(site, table, SimpleNamespace(secret=bytes([2] * 32)))
    asa.page.goto(f"{site.url}/t/{table}/")
    asa.page.locator("#settings-fold summary").tap()
    hours = asa.page.get_by_role("group", name="Hours for each turn")
    expect(hours).to_be_hidden()
    asa.page.get_by_text("Over days").tap()
    expect(asa.page.locator("[name=max_rounds]")).to_have_value("2")
    expect(hours).to_be_visible()
    expect(asa.page.get_by_text("You can leave the page, and the table waits")).to_be_visible()
    check_axe(asa.page)
    asa.page.goto(site.url)
    bo.post(f"tables/{table}/join")
    bo.page.goto(site.url)

    first = eventually(lambda: next((one for one in (asa, bo) if your_turn(one)), None), "a turn")
    second = bo if first is asa else asa
    first.page.goto(site.url)
    expect(first.page).to_have_title("(1) Rävspel · Card games with friends and bots")
    expect(first.page.locator(".your-turn")).to_contain_text("2 hours left")
    check_axe(first.page)
    first.page.get_by_role("link", name="Make your move").tap()
    moved_at = move_while_it_is_your_turn(first)
    first.sees(f"Waiting for {second.name}")
    first.press("Nudge")
    expect(first.page.locator(".toast")).to_have_text(f"You have nudged {second.name}.")
    expect(first.button("Nudge")).to_have_count(0)
    check_axe(first.page)
    first.page.get_by_role("link", name="Next table").tap()
    expect(first.page.get_by_text("No other table is waiting for you.")).to_be_visible()

    first.page.get_by_role("link", name="Take a holiday").tap()
    first.press("Start the holiday")
    expect(first.page.get_by_text("You have 7 of this year's 14 days left.")).to_be_visible()
    second.page.goto(f"{site.url}/next/")
    move_while_it_is_your_turn(second)
    second.sees(f"{first.name} is on holiday until")
    now = int(second.page.locator("game-table").get_attribute("data-seq"))

    # As on another device, which has seen none of it.
    first.page.evaluate("localStorage.clear()")
    first.page.goto(f"{site.url}/t/{table}/")
    expect(first.page.locator("[data-lit=play]").first).to_be_visible()
    shown = first.page.evaluate("[...shown]")
    assert [one for one in shown if one and one.isdigit()] == list(
        map(str, range(moved_at, now + 1))
    )
    assert "Showing what you missed…" in shown
    expect(first.page.get_by_role("timer")).to_have_text("2 h")
    first.press("Menu")
    expect(first.button("Resign")).to_be_visible()
    expect(first.page.get_by_label("Play for me when I have only one move")).to_have_count(0)


def test_a_rematch_says_so_and_its_envelope_fits_a_guests_header(site, new_page):
    asa, bo = (Player(new_page(), site.url, name) for name in ("Åsa", "Bo"))
    for player in (asa, bo):
        player.become_guest()
    table = asa.post("tables", {"game": "svalta_rav", "seats": 2, "pace": "days", "private": True})
    for player, action in ((bo, "join"), (asa, "end"), (asa, "rematch")):
        player.post(f"tables/{table['id']}/{action}")
    bo.page.goto(site.url)
    detail = bo.page.locator(".site-notice .detail")
    expect(detail).to_contain_text("Rematch · Svälta räv · Over days", use_inner_text=True)
    envelope = bo.page.locator(".envelope").bounding_box()
    log_in = bo.page.get_by_role("link", name="Log in").first.bounding_box()
    assert log_in["y"] < envelope["y"] + envelope["height"] / 2
