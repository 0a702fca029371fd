"""A family's season, from the link to the champion."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.players import Player
from tests.browser.test_pad import WIDER, key_in, tap
from tests.live.client import eventually

END_THE_SEASON = """
from clubs.models import Result, Season
Season.objects.filter(club="{club}").update(starts_on="{day}", ends_on="{day}")
Result.objects.filter(club="{club}").update(played_on="{day}")
"""


def assert_points(page, *rows):
    expect(page.locator(".rows tbody .person")).to_have_text([name for name, _ in rows])
    expect(page.locator(".rows tbody .number")).to_have_text([points for _, points in rows])


def test_a_family_plays_online_and_offline_and_gets_a_champion(
    site, new_page, check_axe, expected_errors
):
    expected_errors.append("ERR_INTERNET_DISCONNECTED")
    mum = Player(new_page(has_touch=True), site.url, "Mamma Räv")
    mum.page.goto(f"{site.url}/accounts/signup/")
    mum.page.locator("[name=username]").fill(mum.name)
    mum.page.locator("[name=password1]").fill("en lång och hemlig fras")
    mum.page.locator("[name=accepts]").check()
    mum.page.keyboard.press("Enter")
    expect(mum.page.locator(".account-menu")).to_be_visible()
    mum.page.get_by_role("link", name="Clubs").click()
    mum.page.get_by_label("The name of the family or club").fill("Familjen Räv")
    mum.press("Make the club")
    mum.page.get_by_label("Add someone who has no device").fill("Farmor")
    mum.press("Add")
    expect(mum.page.get_by_text("No device", exact=True)).to_be_visible()
    check_axe(mum.page)

    child = Player(new_page(has_touch=True), site.url, "Lillräv")
    child.page.goto(mum.page.locator("#link").input_value())
    child.page.get_by_label("Your name").fill(child.name)
    child.press("Join the club")
    expect(child.page.get_by_role("heading", name="Play now")).to_be_visible()
    home = child.page.url
    club = home.split("/")[-2]

    eventually(lambda: "These are online" in mum.page.request.get(home).text(), "the child")
    mum.page.goto(home)
    mum.press("FOX!")
    child.press("Accept")
    expect(mum.page.locator(".room")).to_contain_text("Lillräv")
    child.page.wait_for_url("**/t/*/")
    mum.post(f"tables/{mum.page.url.split('/')[-2]}/start")
    mum.choose("Resign")
    mum.confirm("Resign")
    expect(child.results).to_contain_text("You win!")

    pad = child.page
    pad.goto(f"{site.url}/pad/?game=fuji_flush")
    pad.context.set_offline(True)
    for name in ("Farmor", "Mamma Räv", "Lillräv", "Start the match", "Enter round 1"):
        tap(pad, name)
    key_in(pad, 0, 2, 4)
    tap(pad, "Save to Familjen Räv")
    expect(pad.locator("#saving")).to_contain_text("on its way")
    # The site gets the match, but the pad no answer.
    pad.route("**/results/", lambda route: (route.fetch(), route.abort("internetdisconnected")))
    pad.context.set_offline(False)
    eventually(lambda: "Farmor" in mum.page.request.get(f"{home}results/").text(), "the match")
    mum.page.goto(home)
    assert_points(mum.page, ("Farmor", "1.00"), ("Lillräv", "1.00"), ("Mamma Räv", "0.50"))

    mum.page.goto(f"{home}results/")
    mum.page.get_by_role("link", name="Correct").click()
    tap(mum.page, "Correct round 1")
    mum.page.locator("[name=seat-1]").click()
    key_in(mum.page, 5)
    mum.page.get_by_text("Who played in Familjen Räv").click()
    mum.page.get_by_label("Farmor", exact=True).select_option(label="Mamma Räv")
    check_axe(mum.page)
    tap(mum.page, "Save the correction to Familjen Räv")
    mum.page.get_by_role("link", name="Saved to Familjen Räv").click()
    expect(mum.page.get_by_text("Last changed by Mamma Räv")).to_be_visible()

    # Its next attempt leaves the correction alone.
    pad.unroute("**/results/")
    pad.reload()
    pad.get_by_role("link", name="Saved to Familjen Räv").click()

    ending = END_THE_SEASON.format(club=club, day=datetime.now(UTC).date() - timedelta(days=2))
    site.manage("shell", "-c", ending)
    pad.reload()
    pad.get_by_role("link", name="The season before").click()
    expect(pad.locator(".champion")).to_have_text("Champion: Lillräv")
    assert_points(pad, ("Lillräv", "1.50"), ("Mamma Räv", "1.00"), ("Farmor", "0.00"))
    check_axe(pad)
    assert pad.evaluate(WIDER) == 0
