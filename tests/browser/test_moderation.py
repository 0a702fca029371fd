"""From a rude line at a table to a ban and its appeal, on phones."""

from playwright.sync_api import expect

_LOG_IN = """
from django.test import Client
from games.moderation.overview import note_heartbeat
note_heartbeat("instant")
client = Client()
client.force_login(User.objects.create_user("Vera-M", is_staff=True))
print(client.cookies["ravspel_session"].value)
"""


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def test_a_line_is_reported_in_two_taps_and_its_author_is_banned_and_appeals(
    make_site, seat, new_page, check_axe
):
    site = make_site(RAVSPEL_TIME_SCALE="1")
    table, kind, rude = seat("Greta", "Lurifax", on=site, ready=False)
    kind, rude, desk = kind.page, rude.page, new_page()
    session = site.manage("shell", "-c", _LOG_IN).split()[-1]
    desk.context.add_cookies([{"name": "ravspel_session", "value": session, "url": site.url}])

    def check(page):
        check_axe(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    for page in (kind, rude):
        page.locator("[name=chat]").click()
    rude.get_by_label("Write a message").fill("you stink")
    tap(rude, "Send")
    kind.locator(".chat-author").click()
    tap(kind, "Report the line")
    expect(kind.get_by_text("A moderator will look at it")).to_be_visible()
    tap(kind, "Menu")
    tap(kind, "Report Lurifax")
    expect(kind.locator("dialog").get_by_text("A moderator will look at it")).to_be_in_viewport()
    kind.keyboard.press("Escape")

    desk.goto(f"{site.url}/moderation/")
    check(desk)
    tap(desk, "1 open case", "link")
    expect(desk.locator(".items")).to_contain_text("2 reports")
    tap(desk, "Claim")
    expect(desk.locator(".reported")).to_contain_text("you stink")
    check(desk)
    tap(desk, "Hide", "link")
    desk.get_by_label("Reason").fill("An insult")
    tap(desk, "Hide the line")
    expect(kind.locator(".chat-line")).to_have_count(0)
    desk.get_by_label("Ban", exact=True).check()
    desk.get_by_label("Reason").fill("Insults, again")
    tap(desk, "Carry it out")
    expect(kind.get_by_text("Bot playing").or_(kind.get_by_text("Resigned")).first).to_be_attached()
    tap(desk, "Close the case")
    expect(kind.get_by_text("You have a message from the moderators.")).to_be_visible()

    expect(rude.locator(".status")).to_contain_text("while you are suspended or banned")
    at_table, rude = rude, rude.context.new_page()
    rude.goto(site.url + at_table.get_by_role("link", name="See why").get_attribute("href"))
    expect(rude.get_by_text("Insults, again")).to_be_visible()
    rude.locator("summary", has_text="Appeal").first.click()
    rude.get_by_label("Why should the decision be changed?").first.fill("It was my cat")
    check(rude)
    tap(rude, "Send the appeal")
    expect(rude.get_by_text("Your appeal is waiting")).to_be_visible()

    desk.reload()
    tap(desk, "Claim")
    tap(desk, "Close the case")
    expect(desk.get_by_text("Write an answer to the appeal.")).to_be_in_viewport()
    tap(desk, "Undo", "link")
    desk.get_by_label("Reason").fill("It was the cat")
    tap(desk, "Undo the decision")
    # Coming back to the tab asks at once. The page would otherwise take up to half a minute.
    at_table.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tap(at_table, "Take my seat back")
    expect(at_table.get_by_text("A bot is playing for you.")).to_have_count(0)

    desk.goto(f"{site.url}/moderation/tables/{table.id}/")
    desk.get_by_label("Reason").fill("Spoilt")
    tap(desk, "End the table")
    kind.reload()
    expect(kind.get_by_text("A moderator ended the match.")).to_be_visible()
    tap(desk, "Undo", "link")
    desk.get_by_label("Reason").fill("Greta wants to play on")
    tap(desk, "Undo the decision")
    expect(kind.get_by_role("button", name="Ready")).to_be_enabled()
    kind.locator("[name=later]").click()

    tap(desk, "Switches", "link")
    desk.get_by_label("Notice to everyone (English)").fill("Restart at eight")
    desk.get_by_label("Reason").fill("An upgrade")
    tap(desk, "Save")
    expect(kind.get_by_text("Restart at eight")).to_be_visible()
    tap(kind.locator(".site-notice", has_text="Restart at eight"), "Close")
    expect(kind.get_by_text("Restart at eight")).to_have_count(0)
