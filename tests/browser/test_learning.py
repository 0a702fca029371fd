"""Lessons and hints, played by following the marks."""

import pytest
from playwright.sync_api import expect

from games.engine import GAMES
from games.lessons import LESSONS

MARK = "[data-suggested]"
# What a learner taps next: the answer to a question, Next, or the mark.
WAY_ON = f"dialog .primary, .dock [name=next], {MARK}"
# A lesson is mostly pauses, and the tests have no need of them.
HURRY = """{
    const wait = setTimeout;
    window.setTimeout = (action, ms) => wait(action, ms / 25);
}"""
NOTE_MOVES = """() => {
    const send = WebSocket.prototype.send;
    window.moves = [];
    WebSocket.prototype.send = function (text) {
        const {move} = JSON.parse(text);
        if (move) moves.push(move);
        send.call(this, text);
    };
}"""
FITS = "() => document.documentElement.scrollHeight <= innerHeight"


def open_lesson(new_page, site, key, **options):
    page = new_page(has_touch=True, reduced_motion="reduce", **options)
    page.add_init_script(HURRY)
    page.goto(f"{site.url}/learn/{key}/")
    return page


def follow_the_marks(page, use):
    """Returns the coach's lines."""
    lines = {}
    way_on = page.locator(WAY_ON).last
    real_match = page.locator(".dock [name=play]")
    for _ in range(60):
        way_on.or_(real_match).wait_for()
        lines[page.locator(".status").text_content()] = None
        assert page.evaluate(FITS), list(lines)[-1]
        if real_match.count():
            return list(lines)
        use(way_on)
    raise AssertionError(f"The lesson stands still at: {list(lines)[-1]}")


@pytest.mark.parametrize("key", GAMES)
def test_a_lesson_is_played_by_tapping_the_marks_and_leads_to_a_match(site, new_page, key):
    page = open_lesson(new_page, site, key, locale="sv-SE")
    lines = follow_the_marks(page, lambda way_on: way_on.tap())
    assert len(lines) == len(LESSONS[key].steps) + 1
    expect(page.locator(".results")).to_contain_text("Du vann!")
    page.get_by_role("button", name="Spela mot bottar").tap()
    page.wait_for_url("**/t/*/")
    expect(page.get_by_role("heading", level=1)).to_have_text(GAMES[key].title)


def test_a_lesson_is_played_with_enter_alone(site, new_page):
    def press_enter(way_on):
        expect(way_on).to_be_enabled()
        if page.get_by_role("dialog").count():
            page.keyboard.press("Tab")
        expect(way_on).to_be_focused()
        page.keyboard.press("Enter")

    page = open_lesson(new_page, site, "fox")
    lesson = LESSONS["fox"]
    lines = follow_the_marks(page, press_enter)
    assert lines == [*(step.line for step in lesson.steps), lesson.last_line]


def test_a_wrong_tap_in_a_lesson_gets_a_nudge_and_plays_nothing(site, new_page, check_axe):
    page = new_page(has_touch=True, reduced_motion="reduce")
    page.goto(f"{site.url}/learn/fox/")
    page.locator(f"[name=step]{MARK}").tap()
    stock, nudge = page.locator(f"[data-spot=stock]{MARK}"), page.locator(".toast")
    stock.wait_for()
    page.locator('[data-spot="slot:1:0"]:not([data-lit])').tap(force=True)
    expect(nudge).to_contain_text("Follow the arrow")
    stock.tap()
    right = page.locator(f'[data-spot="slot:0:3"]{MARK}')
    expect(right).to_have_accessible_description("Suggested")
    expect(nudge).to_be_empty()
    page.locator('[data-spot="slot:0:0"][data-lit]').tap()
    expect(nudge).to_contain_text("Follow the arrow")
    expect(page.locator("game-table")).to_have_attribute("data-seq", "4")
    check_axe(page)
    right.tap()
    expect(page.locator("[data-spot=discard]")).to_have_attribute("data-face", "12")


def test_a_lessons_menu_has_no_seat_to_leave_and_switches_language(site, new_page):
    page = open_lesson(new_page, site, "fox")
    page.get_by_role("button", name="Menu").tap()
    expect(page.get_by_role("dialog").get_by_role("button")).to_have_text(["", "Svenska"])
    page.get_by_role("button", name="Svenska").tap()
    expect(page.locator(".status")).to_contain_text("I FOX! vinner den som har lägst summa")


@pytest.mark.parametrize("key", GAMES)
def test_a_hint_is_explained_and_marked_and_goes_when_it_is_played(seat, key):
    _, asa = seat("Åsa", bots=2, game=key, pace="instant", ready=key == "fox")
    page = asa.page
    asa.sees("Your turn")
    expect(asa.button("Hint")).to_be_enabled()
    page.evaluate(NOTE_MOVES)
    with page.expect_response("**/hint/") as asked:
        page.keyboard.press("h")
    hint = asked.value.json()
    expect(asa.status).to_have_text(hint["why"])
    expect(page.locator(MARK)).to_be_focused()
    page.keyboard.press("Enter")
    if not page.evaluate("moves"):  # the move takes two taps
        page.keyboard.press("Enter")
    expect(page.locator("game-table")).not_to_have_attribute("data-seq", str(hint["seq"]))
    expect(page.locator(MARK)).to_have_count(0)
    expect(asa.status).not_to_have_text(hint["why"])
    assert page.evaluate("moves") == [hint["move"]]


def test_a_table_with_two_people_has_no_hint_button(seat):
    _, asa, _bo = seat("Åsa", "Bo")
    asa.sees("Your turn")
    expect(asa.button("Hint")).to_be_hidden()
