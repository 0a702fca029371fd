"""Going on without a throw, the host's change of pace, and moves that need no choice."""

from playwright.sync_api import expect

from tests.browser.players import Player


def test_the_only_person_can_go_on_once_for_each_target(make_site, seat):
    site = make_site(RAVSPEL_TIME_SCALE="2")
    _, asa = seat("Åsa", bots=3, on=site, wired=True)
    asa.draw_and_discard()
    asa.press("Go on")
    expect(asa.button("Go on")).to_have_count(0)
    asa.press("Go on")
    expect(asa.button("Go on")).to_have_count(0)
    assert asa.wire.no_throws[:1] == [1]
    assert sorted(set(asa.wire.no_throws)) == asa.wire.no_throws


def test_with_two_people_nobody_is_offered_to_go_on_and_both_hear_of_a_new_pace(seat):
    _, asa, bo = seat("Åsa", "Bo")
    asa.draw_and_discard()
    bo.sees("Your turn")
    expect(asa.button("Go on")).to_have_count(0)
    bo.press("Menu")
    expect(bo.button("Brisk")).to_have_count(0)
    asa.choose("Brisk")
    expect(bo.page.locator(".toast")).to_have_text("The pace is now: Brisk.")
    asa.press("Menu")
    expect(asa.button("Brisk")).to_have_attribute("aria-pressed", "true")


def test_the_last_quiet_turns_are_counted_down(seat):
    def draws_no_power(deal):
        return max(deal.stock[:10]) < 7

    _, *players = seat("Åsa", "Bo", deal=draws_no_power)
    countdown = players[0].page.locator(".quiet-countdown")
    for turn in range(10):
        expect(countdown).to_be_empty()
        players[turn % 2].draw_and_discard()
    expect(countdown).to_have_text("6 turns left")
    expect(players[0].page.locator(".toast")).to_contain_text("The round ends in 6 turns")
    label, stock = countdown.bounding_box(), players[0].spot("stock").bounding_box()
    assert stock["y"] < label["y"] < label["y"] + label["height"] < stock["y"] + stock["height"]
    players[0].tap_lit("stock", "draw")
    players[0].tap_lit("slot:0:0", "replace")
    expect(countdown).to_be_empty()


def test_against_bots_an_only_move_is_made_for_you_until_you_turn_that_off(site, page):
    asa = Player(page, site.url, "Åsa")
    asa.become_guest()
    table = asa.post(
        "tables", {"game": "svalta_rav", "seats": 2, "bots": ["easy"], "pace": "brisk"}
    )
    page.goto(f"{site.url}/t/{table['id']}/")
    lit = page.locator("[data-lit]")
    while not asa.log.get_by_text("You drew").count():
        if lit.count() > 1:
            lit.first.click()
        page.wait_for_timeout(50)
    page.get_by_role("button", name="Menu").click()
    switch = page.get_by_label("Play for me when I have only one move")
    switch.uncheck()
    page.reload()
    page.get_by_role("button", name="Menu").click()
    expect(switch).not_to_be_checked()
