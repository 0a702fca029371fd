"""The table fits a phone, can be used by all, and keeps its settings."""

import pytest
from playwright.sync_api import expect

from games.engine import GAMES
from tests.browser.players import Player

OVERFLOW = """() => {
    const {scrollWidth, scrollHeight} = document.documentElement;
    const boxes = [...document.querySelectorAll(".spot:not(.drawn), seat-plate, .dock button")]
        .filter((node) => node.checkVisibility())
        .map((node) => node.getBoundingClientRect());
    const outside = boxes.filter((box) => box.left < 0 || box.right > innerWidth);
    const covered = boxes.filter((a) => boxes.some((b) => a !== b
        && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
    return [scrollWidth - innerWidth, scrollHeight - innerHeight, outside.length, covered.length];
}"""


def test_six_seats_fit_a_phone_and_a_laptop_with_no_scrolling(seat):
    def finds_the_sheep(deal):
        return deal.hands[0][0] == 15

    _, asa, _bo = seat("Åsa-Britt Långnamnsson", "Bo", bots=4, deal=finds_the_sheep)
    asa.tap_lit("stock", "draw")
    asa.tap_lit("slot:0:0", "replace")
    asa.sees("Bo is playing.")
    expect(asa.card(0, 4)).to_be_visible()
    asa.page.emulate_media(reduced_motion="reduce")
    for width, height, narrowest in (
        (360, 640, 36),
        (740, 360, 36),
        (844, 390, 48),
        (1280, 800, 72),
    ):
        asa.page.set_viewport_size({"width": width, "height": height})
        assert asa.page.evaluate(OVERFLOW) == [0, 0, 0, 0], (width, height)
        assert asa.card(2, 0).bounding_box()["width"] >= narrowest, (width, height)


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_no_part_of_a_match_has_a_serious_axe_finding(seat, check_axe, scheme, width):
    viewport = {"width": width, "height": 720}
    context = {"color_scheme": scheme, "viewport": viewport, "reduced_motion": "reduce"}
    _, asa, bo = seat("Åsa", "Bo", ready=False, context=context, options={"max_rounds": 1})
    expect(asa.button("Ready")).to_be_enabled()
    check_axe(asa.page)
    asa.press("Ready")
    bo.press("Ready")
    asa.draw_and_discard()
    asa.throw(0, 0)
    expect(asa.card(0, 4)).to_have_attribute("data-penalty", "")
    bo.sees("Your turn")
    bo.throw_button.tap()
    check_axe(bo.page)
    asa.press("Menu")
    check_axe(asa.page)
    asa.press("Close")
    bo.call()
    expect(asa.button("Rematch")).to_be_enabled()
    expect(asa.page.get_by_role("link", name="Save record")).to_be_enabled()
    check_axe(asa.page)
    for panel in ("Log", "Score sheet"):
        asa.press(panel)
        check_axe(asa.page)
        asa.press("Close")


def test_a_table_that_does_not_load_says_so_readably(seat, check_axe):
    _, asa, _bo = seat("Åsa", "Bo")
    asa.page.route("**/table/main.js*", lambda route: route.fulfill(content_type="text/javascript"))
    asa.page.reload()
    expect(asa.page.get_by_role("link", name="Load it again")).to_be_visible()
    check_axe(asa.page)


def test_the_table_speaks_the_browsers_language_and_can_switch(seat):
    _, asa, _bo = seat("Åsa", "Bo", context={"locale": "sv-SE"})
    asa.sees("Din tur: dra ett kort eller ropa FOX!")
    asa.press("Meny")
    asa.press("English")
    asa.sees("Your turn: draw a card or call FOX!")


def test_sound_can_be_turned_off_and_stays_off(seat):
    count_tones = """() => {
        window.tones = 0;
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { tones += 1 };
    }"""
    _, asa, bo = seat("Åsa", "Bo")
    bo.press("Sound")
    bo.page.reload()
    expect(bo.button("Sound")).to_have_attribute("aria-pressed", "false")
    bo.spot("stock").tap(force=True)
    for player in (asa, bo):
        player.page.evaluate(count_tones)
    asa.draw_and_discard()
    bo.sees("Your turn")
    assert asa.page.evaluate("tones") > 0
    assert bo.page.evaluate("tones") == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_first_visit_to_a_table_transfers_under_150_kb(site, new_page, game):
    player = Player(new_page(locale="sv-SE"), site.url, "Åsa")
    player.become_guest()
    terms = {"game": game, "seats": 4, "bots": ["easy"] * 3, "pace": "relaxed", "private": True}
    table, requests = player.post("tables", terms), []
    player.page.on("requestfinished", lambda request: requests.append(request))
    player.page.goto(f"{site.url}/t/{table['id']}/")
    expect(player.page.locator("[data-yours]")).to_be_visible()
    sizes = [request.sizes() for request in requests]
    transferred = sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)
    print(f"{game}: {transferred} bytes in {len(sizes)} requests")
    assert 20_000 < transferred < 150_000


@pytest.mark.parametrize(
    ("name", "module", "text"),
    [("Menu", "menu.js", "Leave the table"), ("Chat", "table-chat.js", "Good luck")],
)
def test_a_part_that_is_fetched_when_first_opened_opens_after_a_failed_try(
    seat, expected_errors, name, module, text
):
    _, asa = seat("Åsa", bots=1)
    expected_errors.append(module)
    asa.page.route(f"**/{module}", lambda route: route.abort())
    asa.press(name)
    expect(asa.page.get_by_text("The server did not answer")).to_be_visible()
    if name == "Chat":
        asa.press("Close")
    asa.press(name)
    expect(asa.page.get_by_role("button", name=text)).to_be_visible()
    assert asa.page.get_by_text("The server did not answer").count() == 0


def test_a_newer_sites_menu_that_does_not_fit_the_page_comes_with_a_fresh_page(seat):
    _, asa = seat("Åsa", bots=1)
    newer = {"content_type": "text/javascript", "body": 'import { added } from "./actions.js";'}
    asa.page.route("**/menu-dialogs.js", lambda route: route.fulfill(**newer))
    asa.press("Menu")
    expect(asa.page.get_by_text("The server did not answer")).to_be_visible()
    asa.page.unroute("**/menu-dialogs.js")
    with asa.page.expect_event("load"):
        asa.press("Menu")
    expect(asa.page.locator("game-table[data-seq]")).to_be_visible()
    asa.press("Menu")
    expect(asa.page.get_by_role("button", name="Leave the table")).to_be_visible()
