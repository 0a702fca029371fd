"""The score pad, used with one thumb and a network that comes and goes."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

WIDER = "document.documentElement.scrollWidth - innerWidth"
KEPT_DAY = "JSON.parse(localStorage['ravspel.pad']).match.playedOn"


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def add(page, *names):
    for name in names:
        page.locator("#name").fill(name)
        page.keyboard.press("Enter")


def key_in(page, *numbers):
    for number in numbers:
        for key in str(number):
            page.locator(f'[name="key-{key}"]').click()
        page.locator(".keypad [name=next]").click()


def enter_fox(page, *sums, caller):
    page.locator("[name=enter]").click()
    key_in(page, *sums)
    tap(page, caller)


def assert_totals(page, *rows):
    expect(page.locator(".pad-standings li")).to_have_text(list(rows))


def test_a_match_of_fox_outlasts_a_reload_and_a_dead_network_and_is_corrected(
    site, page, check_axe
):
    page.goto(f"{site.url}/pad/")
    add(page, " Åsa ", "ÅSA")
    expect(page.get_by_role("alert")).to_have_text("ÅSA is playing already.")
    add(page, "<b>Bo")
    page.locator("#name").fill("Cia")
    page.locator("#fox-limit").select_option("50")
    check_axe(page)
    tap(page, "Start the match")
    expect(page.get_by_role("heading", name="Åsa starts round 1")).to_be_visible()

    enter_fox(page, -1, 30, 12, caller="Åsa")
    expect(page.get_by_text("Called FOX! and was lowest: −1 − 5 = −6")).to_be_visible()
    expect(page.get_by_role("heading", name="<b>Bo starts round 2")).to_be_visible()

    page.locator("[name=enter]").click()
    key_in(page, -3)
    expect(page.get_by_role("alert")).to_have_text("Åsa can have from −2 to 327.")
    key_in(page, 5)
    page.locator("[name=key-5]").click()
    page.reload()
    expect(page.locator(".keypad-seats button")).to_have_text(["Åsa 5", "<b>Bo 5", "Cia"])
    check_axe(page)

    page.context.set_offline(True)
    key_in(page, "", 9)
    tap(page, "<b>Bo")
    expect(page.get_by_text("Landed on 50, which is halved")).to_be_visible()
    assert_totals(page, "1.Åsa−1", "2.Cia21", "3.<b>Bo25")
    enter_fox(page, 4, 3, 30, caller="Nobody")
    expect(page.get_by_role("heading", name="Åsa wins!")).to_be_visible()
    expect(page.locator("[name=enter]")).to_have_count(0)
    check_axe(page)

    # Bo had 31 in the first round, so he was never halved and the match ended a round earlier.
    tap(page, "Correct round 1")
    page.locator("[name=seat-1]").click()
    page.keyboard.type("31\n")
    tap(page, "Åsa")
    assert_totals(page, "1.Åsa−1", "2.Cia21", "3.<b>Bo51")
    expect(page.get_by_text("The match was over before this round")).to_be_visible()
    tap(page, "Correct round 3")
    tap(page, "Remove")
    page.locator(".table-dialog").get_by_role("button", name="Remove").click()
    expect(page.locator(".round")).to_have_count(2)
    assert page.evaluate(WIDER) == 0


def test_eight_fit_a_phone_in_swedish_and_a_second_tab_follows(site, new_page):
    page = new_page(locale="sv-SE")
    page.goto(f"{site.url}/pad/?game=fuji_flush")
    add(page, "Åsa-Britt Långnamnsson", "Bo")
    tap(page, "Starta matchen")
    expect(page.get_by_role("alert")).to_have_text("Fuji Flush är för 3–8 spelare.")
    add(page, *"CDEFGH")
    tap(page, "Starta matchen")
    other = page.context.new_page()
    other.goto(f"{site.url}/pad/")

    page.locator("[name=enter]").click()
    key_in(page, 1, 2, 3, 4, 5, 1, 2, 3)
    expect(page.get_by_role("alert")).to_have_text("Matchen är slut när någon har 0 kort kvar.")
    for part in (".keypad-head", "[name=seat-7]", ".keypad [name=next]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    key_in(page, 0)
    expect(other.get_by_role("heading", name="H vann!")).to_be_visible()
    assert page.evaluate(WIDER) == 0

    tap(page, "Ny match")
    page.locator(".table-dialog").get_by_role("button", name="Ny match").click()
    tap(page, "Ta bort Bo")
    tap(page, "Bo")
    expect(other.locator("#seated li").last).to_have_text("Bo")


@pytest.mark.parametrize(
    ("zone", "moment", "day"),
    [
        ("Europe/London", "2027-12-31T23:30Z", "2028-01-01"),
        ("Asia/Tokyo", "2027-12-31T22:30Z", "2027-12-31"),
    ],
)
def test_a_match_abroad_gets_the_day_that_the_sites_seasons_go_by(
    site, new_page, zone, moment, day
):
    page = new_page(timezone_id=zone)
    page.clock.set_system_time(datetime.fromisoformat(moment))
    page.goto(f"{site.url}/pad/")
    add(page, "Åsa", "Bo")
    tap(page, "Start the match")
    enter_fox(page, 3, 9, caller="Åsa")
    assert page.evaluate(KEPT_DAY) == day
