"""Interruptions: leaving, watching, and what the host can do."""

from playwright.sync_api import expect

from tests.browser.deals import plain
from tests.browser.players import Player
from tests.browser.scripts import HURRY


def test_a_player_can_leave_and_take_the_seat_back(seat):
    _, asa, bo = seat("Åsa", "Bo")
    bo.choose("Leave the table")
    bo.confirm("Leave")
    bo.sees("A bot is playing for you.")
    expect(asa.page.get_by_role("group", name="Bo")).to_contain_text("Bot playing")
    tag = asa.page.locator(".plate-tag").bounding_box()
    assert tag["y"] + tag["height"] <= asa.card(1, 0).bounding_box()["y"]
    bo.press("Take my seat back")
    expect(asa.log).to_contain_text("Bo is back.")
    asa.draw_and_discard()
    bo.sees("Your turn")


def test_only_the_host_can_pause_resume_and_end(seat):
    _, asa, bo = seat("Åsa", "Bo")
    bo.press("Menu")
    expect(bo.button("Leave the table")).to_be_visible()
    expect(bo.button("Pause")).to_have_count(0)
    bo.press("Close")

    asa.choose("Pause")
    bo.sees("The match is paused.")
    expect(asa.page.locator("[data-lit]")).to_have_count(0)
    asa.press("Resume")
    asa.sees("Your turn")

    asa.choose("End the match")
    expect(asa.dialog).to_contain_text("nobody wins")
    asa.confirm("End the match")
    expect(bo.results).to_contain_text("The match was called off")
    expect(bo.results).to_contain_text("The host ended the match.")


def test_a_removed_player_is_told_and_can_only_watch(seat):
    _, asa, bo = seat("Åsa", "Bo")
    asa.choose("Remove")
    asa.confirm("Remove")
    expect(asa.page.get_by_role("alert")).to_have_text("Åsa removed Bo. A bot plays the seat on.")
    expect(asa.page.get_by_role("group", name="Bo")).to_contain_text("Bot playing")
    expect(bo.page.get_by_text("Åsa removed you.")).to_be_visible()
    bo.page.reload()
    expect(bo.page.get_by_text("Åsa removed you.")).to_be_visible()
    expect(bo.log).to_contain_text("Åsa removed Bo.")
    expect(asa.page.get_by_role("img", name="1 spectator")).to_be_visible()
    asa.draw_and_discard()
    expect(bo.log).to_contain_text("Åsa discarded")
    expect(bo.throw_button).to_be_hidden()


def test_a_removal_is_told_to_whoever_was_away_and_the_removed_player_does_not_win(seat):
    def cilla_is_lowest(deal):
        return sum(deal.hands[2]) < min(sum(deal.hands[0]), sum(deal.hands[1])) and plain(deal)

    options = {"max_rounds": 1}
    table, asa, bo, cilla = seat("Åsa", "Bo", "Cilla", deal=cilla_is_lowest, options=options)
    bo.sees("Åsa is playing.")
    cilla.page.close()
    bo.page.goto("about:blank")
    asa.post(f"tables/{table.id}/seats/2/remove")
    asa.page.evaluate(HURRY, arg=True)
    asa.tap_lit("stock", "draw")
    asa.sees("You drew")
    bo.page.goto(table.url)
    expect(bo.page.get_by_role("alert")).to_contain_text("Åsa removed Cilla.")
    expect(bo.log.locator("li")).to_contain_text(["Åsa drew", "Åsa removed Cilla.", "was dealt"])

    asa.tap_lit("discard", "discard")
    bo.call()
    expect(asa.results.get_by_role("heading")).to_have_text("The bot that replaced Cilla wins!")


def test_the_host_can_move_a_seat_to_another_device(seat, new_page):
    _, asa, bo = seat("Åsa", "Bo")
    asa.choose("Seat link")
    expect(asa.dialog.get_by_role("img")).to_have_js_property("complete", True)
    link = asa.dialog.get_by_role("textbox").input_value()
    asa.press("Copy the link")
    expect(asa.dialog.get_by_role("status")).to_have_text("The link is copied.")
    asa.press("Close")

    tablet = new_page()
    tablet.goto(link)
    tablet.get_by_role("button", name="Take the seat").click()
    expect(bo.page.get_by_text("Your seat has moved to another device.")).to_be_visible()
    expect(asa.log).to_contain_text("Bo moved to another device.")
    asa.draw_and_discard()
    expect(tablet.locator(".status")).to_contain_text("Your turn")


def test_a_spectator_who_is_given_the_seat_in_turn_can_play_at_once(seat, new_page):
    table, asa, bo = seat("Åsa", "Bo")
    asa.sees("Your turn")
    tablet = Player(new_page(has_touch=True), asa.url, "Tablet")
    tablet.become_guest()
    tablet.page.goto(table.url)
    tablet.sees("Åsa is playing.")
    link = asa.post(f"tables/{table.id}/seats/0/link")["url"]
    other_tab = tablet.page.context.new_page()
    other_tab.goto(link)
    other_tab.get_by_role("button", name="Take the seat").click()

    asa.sees("Åsa is playing.")
    tablet.draw_and_discard()
    bo.sees("Your turn")


def test_whoever_resigns_is_told_the_winner_and_can_have_a_rematch(seat):
    _, asa, bo = seat("Åsa", "Bo")
    bo.choose("Resign")
    bo.confirm("Resign")
    expect(asa.log).to_contain_text("You win!")
    expect(bo.log).to_contain_text("Åsa wins!")
    bo.press("Rematch")
    asa.sees("Ready for a rematch: Bo")
    expect(bo.page.get_by_role("heading", level=1)).to_have_text("A rematch of FOX!")
    expect(bo.page.locator("#seats")).to_contain_text("Waiting for Åsa.")


def test_whoever_forfeits_is_never_logged_as_the_winner(seat):
    def bo_is_lowest(deal):
        return sum(deal.hands[0]) > sum(deal.hands[1])

    table, asa, bo = seat("Åsa", "Bo", deal=bo_is_lowest, options={"max_rounds": 1})
    asa.sees("Your turn")
    bo.post(f"tables/{table.id}/leave")
    asa.page.evaluate(HURRY, arg=True)
    asa.call()
    expect(asa.log).to_contain_text("You win!")
    expect(asa.log).not_to_contain_text("Bo wins!")


def test_a_new_button_does_not_take_the_focus_from_the_chat(seat):
    table, asa, bo = seat("Åsa", "Bo")
    bo.press("Chat")
    field = bo.page.get_by_role("textbox")
    field.fill("Good")
    asa.post(f"tables/{table.id}/end")
    expect(bo.button("Rematch")).to_be_enabled()
    expect(field).to_be_focused()


def test_a_player_can_take_over_when_the_host_has_left(seat):
    _, asa, bo = seat("Åsa", "Bo", ready=False)
    asa.choose("Leave the table")
    asa.confirm("Leave")
    bo.choose("Take over as host")
    expect(asa.page.get_by_role("alert")).to_have_text("Bo took over as host from Åsa.")
    bo.choose("Pause")
    asa.sees("The match is paused. Bo can resume it.")


def test_a_pause_that_the_host_has_left_offers_the_way_out(seat):
    table, asa, bo = seat("Åsa", "Bo")
    asa.post(f"tables/{table.id}/pause")
    asa.post(f"tables/{table.id}/leave")
    bo.press("Take over as host")
    bo.press("Resume")
    expect(asa.log).to_contain_text("The match goes on.")
