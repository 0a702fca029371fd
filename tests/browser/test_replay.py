"""A demo site, and looking back at its matches."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from games.engine import GAMES
from tests.browser.scripts import HURRY
from tests.servers.sites import RAVSPEL


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_move(page, seq):
    expect(page.locator("game-table")).to_have_attribute("data-seq", str(seq))


def look_over(page, check_axe):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    check_axe(page)


def test_the_demo_refuses_a_folder_that_has_data(demo):
    command = [RAVSPEL, "demo", "--data", demo.data]
    refused = subprocess.run(command, env=demo.env, capture_output=True, text=True)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "already has data" in refused.stderr


def test_a_replay_pauses_when_its_tab_is_hidden(demo, page):
    page.goto(f"{demo.url}/leaderboards/fox/")
    page.locator(".rows a").first.click()
    page.locator(".match-list a").first.click()
    press(page, "Play through")
    expect_move(page, 2)
    page.evaluate(HURRY, arg=True)
    expect(page.get_by_role("button", name="Play through")).to_be_visible()
    expect(page.locator(".results")).to_be_hidden()


@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_found_from_the_leaderboard_and_stepped_through(demo, page, check_axe, game):
    # On plain HTTP, where the browser offers no SHA-256 of its own.
    page.goto(f"http://ravspel.test:{demo.port}/leaderboards/{game}/")
    look_over(page, check_axe)
    page.locator(".rows a").first.click()
    expect(page.get_by_text("Demo account")).to_be_visible()
    look_over(page, check_axe)
    page.locator(".match-list a").first.click()
    expect_move(page, 1)
    press(page, "Next move")
    expect_move(page, 2)
    page.get_by_label("Speed").select_option("4")
    press(page, "Play through")
    expect(page.locator("game-table")).to_have_attribute("data-seq", re.compile(r"^([4-9]|\d\d+)$"))
    page.keyboard.press("End")
    expect(page.locator(".results")).to_contain_text("The record agrees with its seal")
    expect(page.locator(".result-rating").first).to_contain_text("Rating 15")
    look_over(page, check_axe)

    page.get_by_role("slider").fill("9")
    expect_move(page, 9)
    expect(page.locator(".status")).to_have_text(page.locator(".log li").first.text_content())
    expect(page.locator(".felt [data-mark]").first).to_be_attached()
    press(page, "Previous move")
    expect_move(page, 8)
    expect(page).to_have_url(re.compile("move=8"))
    press(page, "Link and details")
    press(page, "Copy the link")
    expect(page.get_by_role("dialog").get_by_role("status")).to_have_text("The link is copied.")
    press(page, "Close")
    backs = page.locator('.felt use[href$="#card-back"]')
    with_all_open = backs.count()
    with page.expect_navigation():
        page.get_by_label("Viewpoint").select_option("1")
    expect_move(page, 8)
    assert backs.count() > with_all_open


def test_the_statistics_and_the_api_page_work_with_nothing_from_elsewhere(demo, page, check_axe):
    page.goto(f"{demo.url}/stats/fuji_flush/")
    expect(page.get_by_role("heading", name="Cards flushed, by number")).to_be_visible()
    look_over(page, check_axe)
    page.get_by_role("link", name="Try the API").click()
    route = page.locator("#operations-stats-stats_retrieve")
    expect(route).to_be_visible()
    look_over(page, check_axe)
    route.get_by_role("button").first.click()
    route.get_by_role("combobox").first.select_option("fox")
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text("calls_held")
