"""Reloads, lost connections and a killed server lose no move and play none twice."""

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player, play_to_the_end
from tests.servers.full_disk import CAN_FILL_DISK, full_disk


def test_a_reload_in_mid_round_keeps_the_drawn_card(seat):
    table, asa, bo = seat("Åsa", "Bo")
    asa.tap_lit("stock", "draw")
    asa.sees("You drew")
    asa.page.reload()
    expect(asa.spot("drawn:0")).to_have_attribute("data-face", str(table.deal.stock[0]))
    expect(asa.page.locator('[data-spot^="slot"][data-face]')).to_have_count(0)
    asa.tap_lit("discard", "discard")
    bo.sees("Your turn")


def test_a_page_that_was_away_shows_the_moves_that_it_missed(seat):
    table, asa, bo = seat("Åsa", "Bo")
    bo.sees("Åsa is playing.")
    bo.page.goto(bo.url)
    expect(asa.page.get_by_role("group", name="Bo")).to_contain_text("Away")
    asa.tap_lit("stock", "draw")
    asa.tap_lit("slot:0:1", "replace")
    asa.sees("Waiting for Bo, who is away.")

    bo.page.goto(table.url)
    bo.sees("Your turn")
    expect(bo.log.locator("li")).to_contain_text(["replaced their card 2", "Åsa drew a card."])
    expect(bo.log.locator("small")).to_have_text(["While you were away"] * 2)
    expect(bo.card(0, 1)).to_have_attribute("data-mark", "arrive")
    expect(asa.page.get_by_role("group", name="Bo")).not_to_contain_text("Away")


def test_a_move_whose_answer_was_lost_is_sent_again_and_played_once(seat):
    _, asa, bo = seat("Åsa", "Bo", wired=True)
    asa.sees("Your turn")
    asa.wire.losing_answers = True
    asa.tap_lit("stock", "draw")
    expect(bo.log).to_contain_text("Åsa drew a card.")
    expect(asa.spot("stock")).to_have_attribute("data-pending", "")

    # Nothing closes the socket: the page must find out for itself that it is dead.
    asa.tap_lit("discard", "discard")
    bo.sees("Your turn")
    _, draw, again, _discard = asa.wire.moves
    assert again == draw
    expect(bo.log.get_by_text("Åsa drew a card.")).to_have_count(1)


def test_a_match_goes_on_after_the_server_is_killed(make_site, seat, expected_errors):
    expected_errors.append("WebSocket connection to")
    site = make_site()
    table, asa = seat("Åsa", bots=1, on=site, options={"max_rounds": 1})
    asa.tap_lit("stock", "draw")
    asa.sees("You drew")
    site.kill()
    asa.sees("Connection lost. Reconnecting…")
    expect(asa.page.locator("[data-lit]")).to_have_count(0)

    site.start()
    asa.sees("You drew")
    expect(asa.spot("drawn:0")).to_have_attribute("data-face", str(table.deal.stock[0]))
    play_to_the_end(asa)
    expect(asa.results.get_by_role("heading")).to_contain_text("win")


@pytest.mark.skipif(not CAN_FILL_DISK, reason="needs prlimit")
def test_a_table_says_when_a_full_disk_has_stopped_it_and_when_it_goes_on(make_site, new_page):
    site = make_site()
    player = Player(new_page(), site.url, "Åsa")
    player.become_guest()
    table = player.post("tables", {"game": "fox", "seats": 2, "bots": ["easy"], "pace": "relaxed"})
    player.page.goto(f"{site.url}/t/{table['id']}/")
    expect(player.page.locator("[data-yours]")).to_be_visible()
    with full_disk(site):
        player.sees("The site cannot save moves just now")
    expect(player.page.locator("[data-yours]")).to_be_visible()
