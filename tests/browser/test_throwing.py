"""Throwing in is quick, and never happens by a slip."""

from playwright.sync_api import expect

from tests.browser.deals import matching

# Timers pace the animations, so stopping them keeps the board behind the table.
STALL = "() => { window.setTimeout = () => 0 }"


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(player, card, share):
    """Drags a card this share of the way to the discard pile."""
    (x, y), (goal_x, goal_y) = centre(card), centre(player.spot("discard"))
    player.page.mouse.move(x, y)
    player.page.mouse.down()
    player.page.mouse.move(x + (goal_x - x) * share, y + (goal_y - y) * share, steps=4)
    player.page.mouse.up()


def test_the_first_throw_of_a_race_hits_and_the_second_costs_a_penalty_card(seat):
    _, asa, bo = seat("Åsa", "Bo", deal=matching, wired=True)
    asa.draw_and_discard()
    expect(asa.throw_button).to_be_enabled()
    for number, player in enumerate((asa, bo)):
        player.wire.delaying = True
        player.throw(number, 0)
        expect(player.card(number, 0)).to_have_attribute("data-pending", "")
    bo.wire.deliver()
    expect(asa.log).to_contain_text("Bo threw in their card 1. A hit!")
    asa.wire.deliver()

    expect(asa.log).to_contain_text("You threw in your card 1 and missed. You took a penalty card.")
    expect(asa.page.get_by_role("alert")).to_contain_text("You get a penalty card.")
    for player in (asa, bo):
        expect(player.card(1, 0)).to_have_attribute("data-empty", "")
        expect(player.card(0, 4)).to_have_attribute("data-penalty", "")
        expect(player.spot("discard")).to_contain_text(
            "Sour", use_inner_text=True, ignore_case=True
        )
        expect(player.page.get_by_role("group", name="Åsa")).to_contain_text("1 miss")
    bo.sees("Your turn: draw a card or call FOX!")


def test_a_throw_of_a_card_that_has_just_gone_is_refused_kindly_and_for_free(seat):
    _, asa, bo = seat("Åsa", "Bo", deal=matching, wired=True)
    asa.draw_and_discard()
    expect(asa.throw_button).to_be_enabled()
    asa.wire.delaying = True
    asa.throw(1, 0)
    bo.throw(1, 0)
    expect(asa.log).to_contain_text("A hit!")
    asa.wire.deliver()
    expect(asa.page.get_by_role("alert")).to_contain_text("It cost you nothing.")
    expect(asa.card(0, 4)).to_have_count(0)


def test_a_hit_with_anothers_card_lets_you_give_one_away(seat):
    _, asa, bo = seat("Åsa", "Bo", deal=matching)
    asa.draw_and_discard()
    bo.throw(0, 0)
    expect(asa.page.get_by_role("alert")).to_have_text("Bo threw in your card 1.")
    asa.sees("Bo may give a card away.")
    bo.tap_lit("slot:1:3", "give")
    expect(asa.log).to_contain_text("Bo gave away their card 4, which is now your card 1.")
    expect(asa.card(1, 3)).to_have_attribute("data-empty", "")
    expect(asa.card(0, 0)).to_have_accessible_name("your card 1: face down")


def test_the_status_asks_for_no_throw_while_your_own_is_being_shown(seat):
    _, asa, bo = seat("Åsa", "Bo", deal=matching)
    asa.draw_and_discard()
    bo.sees("Your turn")
    bo.page.evaluate(STALL)
    bo.throw(1, 1)
    expect(bo.throw_button).to_contain_text("Already thrown")
    bo.sees("Your turn")


def test_you_can_throw_while_earlier_moves_are_still_being_shown(seat):
    table, asa, bo = seat("Åsa", "Bo", deal=matching)
    bo.sees("Åsa is playing.")
    bo.page.evaluate(STALL)
    asa.draw_and_discard()
    expect(bo.throw_button).to_be_enabled()
    target = bo.throw_button.locator("use").get_attribute("href")
    assert target.endswith(f"#fox-card-{table.deal.stock[0]}")
    expect(bo.spot("discard")).to_have_attribute("data-empty", "")
    bo.throw(1, 0)
    expect(asa.log).to_contain_text("Bo threw in their card 1. A hit!")


def test_a_drag_to_the_pile_throws_and_a_short_one_does_not(seat):
    _, asa, bo = seat("Åsa", "Bo", deal=matching, wired=True)
    asa.draw_and_discard()
    bo.sees("Your turn")
    drag(bo, bo.card(1, 1), 0.3)
    drag(bo, bo.card(1, 0), 0.9)
    expect(asa.log).to_contain_text("Bo threw in their card 1. A hit!")
    assert bo.wire.types() == ["ready", "throw"]


def test_a_tap_or_drag_meant_for_a_turn_is_never_a_throw(seat):
    _, asa, bo = seat("Åsa", "Bo", wired=True)
    asa.draw_and_discard()
    bo.sees("Your turn")
    bo.page.touchscreen.tap(*centre(bo.card(1, 0)))
    bo.throw_button.tap()
    bo.tap_lit("stock", "draw")
    bo.sees("You drew")
    drag(bo, bo.card(1, 0), 1)
    bo.tap_lit("slot:1:1", "replace")
    bo.page.touchscreen.tap(*centre(bo.card(1, 1)))
    bo.sees("Åsa is playing.")
    assert bo.wire.types() == ["ready", "draw", "replace"]


def test_a_new_target_calls_off_a_throw_that_was_aimed_at_the_old_one(seat):
    _, asa, bo = seat("Åsa", "Bo")
    asa.draw_and_discard()
    asa.throw_button.tap()
    expect(asa.throw_button).to_have_attribute("aria-pressed", "true")
    bo.draw_and_discard()
    asa.sees("Your turn")
    expect(asa.page.locator('[data-lit="throw"]')).to_have_count(0)
