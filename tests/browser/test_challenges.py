"""The daily deal, from the front page to a shared result, across midnight."""

import re
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.players import Player, play_to_the_end
from tests.servers.sites import DATABASE
from tests.servers.wall_clock import WallClock


def test_a_stranger_plays_the_daily_deal_over_midnight_and_shares_it(
    make_site, new_page, check_axe, tmp_path, expected_errors
):
    clock = WallClock(tmp_path)
    evening = datetime.now(ZoneInfo("Europe/Stockholm")) + timedelta(days=1)
    clock.step(round(evening.replace(hour=23, minute=30).timestamp() - clock.now()))
    site = make_site(**clock.settings)
    asa = Player(page := new_page(has_touch=True), site.url, "Åsa")
    page.goto(site.url)
    expect(page.get_by_role("heading", level=1)).to_be_in_viewport()
    expect(page.locator(".primary")).to_have_count(1)
    expect(page.get_by_label("Your name")).to_have_count(0)
    last = page.get_by_role("button", name="Play against bots").last.bounding_box()
    assert last["y"] + last["height"] < 2 * page.viewport_size["height"]
    page.get_by_role("link", name="Fuji Flush Play").tap()
    expect(page.get_by_text("Challenges run on honour")).to_be_visible()
    address = page.url
    with closing(sqlite3.connect(site.data / DATABASE, timeout=20)) as database, database:
        database.execute("UPDATE challenges_challenge SET deals = 1")
    page.get_by_label("Your name").fill("Åsa")
    page.get_by_role("button", name="Play deal 1 of").tap()
    expect(page.locator("[data-yours]")).to_be_visible()
    expect(asa.button("Hint")).to_have_count(0)

    clock.step(3600)
    page.goto(site.url)
    expect(page.get_by_role("link", name="Fuji Flush Play")).to_be_visible()
    page.get_by_role("link", name="Go on").tap()
    asa.press("Go on with deal 1 of 1")
    play_to_the_end(asa)
    expect(scored := page.locator(".deal-score strong")).to_be_in_viewport()
    score = scored.text_content().removeprefix("This deal scores ")
    page.locator(".dock a[href][name=main]").tap()
    expect(page.locator(".own-try .score")).to_have_text(f"Your score {score}")
    expect(page.get_by_text("You are the first to finish. 1 day in a row")).to_be_visible()
    expect(page.locator(".comparison li")).to_have_count(4)
    check_axe(page)
    line = page.get_by_label("Link to the challenge").input_value()
    assert re.fullmatch(rf"The daily deal in Fuji Flush, [\w ]+: [+−]?[\d.]+ {address}", line)
    watched = page.locator(".own .deals a").first.get_attribute("href")
    page.goto(site.url + watched)
    page.get_by_role("link", name="Back to the scores").tap()
    expect(page).to_have_url(f"{address}#scores")

    friend = new_page()
    friend.goto(line.split()[-1])
    expect(friend.locator(".comparison")).to_contain_text("Åsa")
    expect(friend.get_by_text("you play for practice")).to_be_visible()
    expected_errors.append("403")
    assert friend.goto(site.url + watched).status == 403
    clock.step(2 * 3600)
    assert friend.goto(site.url + watched).status == 200
