"""A club's evening, from the form to the podium."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.accounts.visiting import PASSWORD
from tests.browser.players import Player

WALL = {"width": 1280, "height": 720}
OPEN_CHECK_IN = """
from tournaments.models import Tournament
Tournament.objects.filter(status="scheduled").update(check_in_open=True)
"""


def log_in_as_organiser(page, site):
    page.goto(f"{site.url}/accounts/signup/")
    page.get_by_label("Name").fill("Klubben")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("I am at least").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Create the account").click()
    site.manage("make_organiser", "Klubben")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_small_tournament_from_creation_to_podium(
    make_site, new_page, check_axe, expected_errors
):
    # At full time, so that no clock hurries a slow machine.
    site = make_site(RAVSPEL_TIME_SCALE="1")
    desk = new_page(timezone_id="Europe/Stockholm")
    log_in_as_organiser(desk, site)
    desk.goto(f"{site.url}/tournaments/")
    desk.get_by_role("link", name="New tournament").click()
    tomorrow = datetime.now(ZoneInfo("Europe/Stockholm")) + timedelta(days=1)
    desk.get_by_label("Name").fill("Rävcupen")
    desk.get_by_label("Starts").fill(f"{tomorrow:%Y-%m-%d}T19:00")
    desk.get_by_label("Check-in").fill("0")
    for game in ("Fuji Flush", "FOX!"):
        with desk.expect_navigation():
            desk.get_by_role("link", name=game, exact=True).click()
    desk.get_by_label("Rounds", exact=True).fill("2")
    desk.get_by_label("Break").fill("60")
    desk.get_by_label("Relaxed").check()
    expect(desk.get_by_text("Takes about")).to_be_visible()
    check_axe(desk)
    assert fits(desk)
    desk.get_by_role("button", name="Create the tournament").click()
    expect(desk.locator(".stage")).to_contain_text("19:00")
    address = desk.url

    asa, bo = (
        Player(new_page(has_touch=True, timezone_id="Europe/Helsinki"), site.url, name)
        for name in ("Åsa", "Bo")
    )
    for player in (asa, bo):
        player.page.goto(address)
        expect(player.page.locator(".stage")).to_contain_text("20:00")
        player.page.get_by_label("Your name").fill(player.name)
        player.press("Join in")
        expect(player.page.get_by_text("You are in.")).to_be_visible()
    bo.page.goto(f"{site.url}/rules/fox/")
    wall = new_page(viewport=WALL)
    wall.goto(f"{address}projector/")
    expect(wall.locator(".entrants li")).to_have_text(["Åsa", "Bo"])

    desk.get_by_role("link", name="Organiser's desk").click()
    desk.once("dialog", lambda question: question.accept())
    for number in (1, 2):
        # The second round fetches them from the table of the first.
        desk.get_by_role("button", name="Start now").click()
        expect(wall.locator(".stage")).to_contain_text(f"Round {number} of 2")
        for player in (asa, bo):
            player.press("Ready")
        expect(asa.page.get_by_role("heading", level=1)).to_have_text("Table 1")
        bo.choose("Resign")
        bo.confirm("Resign")
        expect(asa.results).to_contain_text("You win!")

    expect(wall.locator(".podium b")).to_have_text(["Åsa", "Bo"])
    asa.page.get_by_role("link", name="Standings").tap()
    expect(asa.page.locator(".standings .own")).to_contain_text(re.compile(r"Åsa\s+2.00"))
    for page in (asa.page, wall):
        check_axe(page)
        assert fits(page)

    organiser = Player(desk, site.url, "Klubben")
    terms = {"name": "Tröstcupen", "game": "fox", "starts_at": tomorrow.isoformat()}
    other = organiser.post("tournaments", terms | {"check_in_minutes": 10})["id"]
    asa.post(f"tournaments/{other}/join")
    site.manage("shell", "-c", OPEN_CHECK_IN)
    notice = asa.page.locator(".site-notice")
    asa.press("Check in")
    expect(notice).to_have_count(0)
    organiser.post(f"tournaments/{other}/cancel")
    expect(notice).to_contain_text("Tröstcupen")
    asa.press("Close")
    expect(notice).to_have_count(0)

    expected_errors.append("ERR_CONNECTION_REFUSED")
    site.kill()
    expect(wall.locator(".link-state")).to_have_text("The connection is lost. Trying again…")
