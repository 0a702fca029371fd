"""The coach, from the result of a match to a move that is tried again."""

from playwright.sync_api import expect


def test_a_hasty_call_is_shown_tried_again_and_marked_in_the_replay(seat, check_axe):
    _, asa, bo = seat("Åsa", "Bo", options={"max_rounds": 1})
    expect(asa.page.locator("[data-yours], .status:has-text('Bo')")).to_be_visible()
    caller = asa if asa.button("FOX!").is_enabled() else bo
    page = caller.page
    caller.call()
    page.locator("[name=review][href]").tap()
    expect(page.get_by_text("Calling FOX! too soon")).to_be_visible()
    expect(page.get_by_text("it would hold about")).to_be_visible()
    check_axe(page)

    page.get_by_role("link", name="Try again").tap()
    caller.sees("There was a better move here")
    caller.call()
    caller.sees("That is the move that you made. It cost")
    check_axe(page)
    caller.press("Show me")
    page.locator("[data-suggested]").tap()
    caller.sees("Well done! A call would hold about")
    expect(page.locator("game-table")).to_have_attribute("data-seq", "4")
    expect(caller.log).to_contain_text("You drew a card.")
    expect(page.locator("[data-lit]")).to_have_count(0)
    moment = page.url

    page.get_by_role("link", name="The review").tap()
    page.get_by_role("link", name="Replay").tap()
    caller.press("Next miss")
    caller.sees("miss,")
    expect(page.locator("game-table")).to_have_attribute("data-seq", "4")
    check_axe(page)
    page.get_by_role("link", name="Try again").tap()
    expect(page).to_have_url(moment)
