"""Whole matches, and how they end."""

import json
import re

from playwright.sync_api import expect

from tests.browser.players import KeyboardPlayer, Player, play_to_the_end


def test_two_people_and_a_bot_play_to_the_end_by_tapping_and_then_a_rematch(site, seat):
    table, asa, bo = seat("Åsa", "Bo", bots=1, ready=False, options={"limit": 50, "max_rounds": 2})
    play_to_the_end(asa, bo)

    with asa.page.expect_download() as download:
        asa.page.get_by_role("link", name="Save record").tap()
    record = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert {move["seat"] for move in record["moves"]} == {None, 0, 1, 2}
    match = asa.page.request.get(f"{site.url}/api/v1/matches/{table.id}/").json()
    standing = sorted(
        zip(match["places"], range(3), match["players"], match["totals"], strict=True)
    )
    names = [row[2].removesuffix(" (bot)") for row in standing]
    for player in (asa, bo):
        expect(player.results.locator("strong")).to_have_text(names)
        totals = [f"Total{row[3]}".replace("-", "−") for row in standing]
        expect(player.results.locator(".result-total")).to_have_text(totals)

    asa.press("Rematch")
    bo.sees("Ready for a rematch: Åsa")
    bo.press("Rematch")
    for player in (asa, bo):
        player.sees("Remember your two nearest cards")
    assert asa.page.url == bo.page.url != table.url


def test_a_match_can_be_played_by_keyboard_alone(seat):
    _, asa = seat("Åsa", bots=1, ready=False, kind=KeyboardPlayer, options={"max_rounds": 2})
    play_to_the_end(asa)
    expect(asa.log).to_contain_text("You drew a card.")
    expect(asa.results.get_by_role("heading")).to_contain_text("win")
    expect(asa.button("Rematch")).to_be_focused()


def test_friends_on_plain_http_away_from_localhost_get_from_the_home_page_to_a_score(
    site, new_page
):
    url = f"http://ravspel.test:{site.port}"
    asa, bo = (Player(new_page(has_touch=True), url, name) for name in ("Åsa", "Bo"))
    asa.page.goto(url)
    assert asa.page.evaluate("isSecureContext") is False
    asa.button("Make a table for friends").first.tap()
    bo.page.goto(asa.page.get_by_label("Link to the table").input_value())
    assert bo.page.url.startswith(url)
    bo.press("Sit down")
    expect(bo.page.get_by_text("You have a seat.")).to_be_visible()
    asa.press("Start with those who are here")
    play_to_the_end(asa, bo, reached=lambda player: "is over" in player.results.text_content())
    expect(bo.results.get_by_role("heading")).to_have_text("Round 1 is over")


def test_the_round_end_explains_a_failed_call_and_a_halving_and_waits_for_readers(seat):
    table, asa, bo = seat(
        "Åsa", "Bo", deal=lambda deal: sum(deal.hands[0]) == 35 > sum(deal.hands[1])
    )
    asa.call()

    row = bo.results.get_by_role("listitem").filter(has_text="Åsa")
    expect(row).to_contain_text("= 35")
    expect(row).to_contain_text("Called FOX! but someone had less: +15")
    expect(row.locator("[data-tone=triumph]")).to_have_text("Landed on exactly 50: halved to 25")
    expect(bo.log).to_contain_text("The call failed. Åsa landed on 50, which is halved!")
    for slot, face in enumerate(table.deal.hands[0]):
        expect(bo.card(0, slot)).to_have_attribute("data-face", str(face))
    bo.press("Score sheet")
    expect(bo.dialog.get_by_role("cell").first).to_have_text(re.compile("50.*halved"))
    bo.press("Close")

    asa.press("Next round")
    asa.sees("Still reading the scores: Bo")
    bo.press("Next round")
    asa.sees("Remember your two nearest cards")
    expect(asa.results).to_be_hidden()


def test_a_clocked_table_shows_the_seconds_left_by_the_servers_time(make_site, seat):
    site = make_site(RAVSPEL_TIME_SCALE="10")
    _, asa, _bo = seat("Åsa", "Bo", on=site, deal=None, ready=False, pace="normal")
    asa.sees("Remember your two nearest cards")
    asa.page.clock.set_system_time("2020-01-01")
    asa.page.reload()
    clock = asa.page.get_by_role("timer")
    expect(clock).to_have_text(re.compile(r"^(1\d\d|200)$"))
    expect(clock).not_to_have_text(clock.text_content())
