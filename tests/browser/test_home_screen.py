"""The site as an installed app: offline, after an upgrade, on an iPhone and on plain HTTP."""

from playwright.sync_api import expect

from tests.browser.players import Player
from tests.browser.test_pad import WIDER, add, key_in, tap
from tests.live.client import eventually

IPHONE = {
    "user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1",
    "has_touch": True,
}
MAKE_A_CLUB = """
from accounts.models import User
from clubs import leading
guest = User.objects.get(guest_name="Lillräv")
mum = User.objects.create_user("Mamma", is_verified=True)
club = leading.create_club(mum, "Familjen Räv").club
club.members.create(user=guest)
leading.add_member(club.id, mum, "Farmor")
"""
WHOLE_CACHES = """async () => {
    const names = await caches.keys();
    const marks = names.map((cacheName) => caches.match("/offline/language", {cacheName}));
    return (await Promise.all(marks)).every(Boolean) ? names : [];
}"""
ALL_THAT_IS_CACHED = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await Promise.all((await cache.matchAll()).map((one) => one.text()))).join();
}"""


def test_the_pad_and_the_rules_work_with_the_server_gone_and_follow_an_upgrade(
    make_site, new_page, check_axe, expected_errors
):
    expected_errors.extend(["/pad/clubs/", "/results/"])
    site, page = make_site(), new_page(service_workers="allow")
    Player(page, site.url, "Lillräv").become_guest()
    page.goto(f"{site.url}/rules/fox/")
    [first] = eventually(lambda: page.evaluate(WHOLE_CACHES), "the copies")
    site.manage("shell", "-c", MAKE_A_CLUB)
    page.goto(f"{site.url}/pad/")
    expect(page.locator("#known")).to_contain_text("Farmor")
    page.goto(f"{site.url}/clubs/")
    tap(page, "Svenska")
    language = "caches.match('/offline/language').then((kept) => kept.text())"
    eventually(lambda: page.evaluate(language) == "sv", "the worker to follow the language")
    cached = page.evaluate(ALL_THAT_IS_CACHED)
    assert "Score pad" in cached
    assert not [word for word in ("Lillräv", "Familjen Räv", 'name="csrfmid') if word in cached]

    site.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{site.url}/clubs/")
    expect(page.get_by_role("heading", name="Ingen anslutning")).to_be_visible()
    check_axe(page)
    page.locator('main [href="/rules/fuji_flush/"]').click()
    card = page.locator(".card use").first
    eventually(lambda: card.evaluate("(use) => use.getBBox().width"), "the cards' art")
    page.locator('main [href="/pad/?game=fuji_flush"]').click()
    add(page, "Farmor", "Mamma", "Lillräv")
    tap(page, "Starta matchen")
    page.locator("[name=enter]").click()
    key_in(page, 0, 2, 4)
    tap(page, "Spara i Familjen Räv")
    page.evaluate("localStorage.removeItem('ravspel.pad-clubs')")
    page.reload()
    expect(page.locator("#saving")).to_contain_text("på väg")

    site.env["RAVSPEL_GAMES_OFF"] = "svalta_rav"
    site.start()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_role("link", name="Sparad i Familjen Räv")).to_be_visible()
    eventually(
        lambda: "Farmor" in page.evaluate("localStorage['ravspel.pad-clubs'] ?? ''"), "clubs"
    )
    page.goto(f"{site.url}/clubs/")
    eventually(lambda: (now := page.evaluate(WHOLE_CACHES)) and first not in now, "new copies")

    page.context.clear_cookies(name="ravspel_session")
    page.goto(site.url)
    assert page.evaluate("localStorage['ravspel.pad-clubs']") == "null"
    site.kill()
    page.goto(f"{site.url}/pad/")
    expect(page.get_by_role("heading", name="Farmor vann!")).to_be_visible()
    expect(page.locator("[name=game]")).to_have_count(2)


def test_an_iphone_is_shown_how_to_install_and_its_guest_keeps_the_seat(site, new_page, check_axe):
    safari = Player(new_page(**IPHONE), site.url, "Åsa")
    safari.become_guest()
    table = safari.post("tables", {"game": "fox", "seats": 2, "private": True})
    safari.page.goto(site.url)
    safari.page.get_by_role("link", name="Show me how").click()
    expect(safari.page.get_by_text("your seats and clubs come along")).to_be_visible()
    check_axe(safari.page)
    assert safari.page.evaluate(WIDER) == 0
    manifest = safari.page.context.new_cdp_session(safari.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    start = manifest["manifest"]["startUrl"]

    tab = new_page(**IPHONE)
    tab.goto(start)
    tab.wait_for_url(f"{site.url}/")
    expect(tab.locator(f'[href="/t/{table["id"]}/"]')).to_have_count(0)

    app = new_page(**IPHONE)
    app.add_init_script("navigator.standalone = true")
    app.goto(start)
    expect(app.get_by_role("heading", name="Play on as Åsa?")).to_be_visible()
    tap(app, "Yes, that is me")
    expect(app.locator(f'[href="/t/{table["id"]}/"]')).to_be_visible()
    expect(app.locator(".install-offer")).to_be_hidden()
    app.goto(start)
    app.wait_for_url(f"{site.url}/#")


def test_plain_http_is_offered_no_installing(site, new_page):
    address = f"http://ravspel.test:{site.port}"
    page = new_page(service_workers="allow", **IPHONE)
    page.goto(f"{address}/pad/")
    add(page, "Åsa", "Bo")
    tap(page, "Start the match")
    expect(page.get_by_role("heading", name="Åsa starts round 1")).to_be_visible()
    expect(page.locator(".install-offer")).to_be_hidden()
    page.goto(f"{address}/home-screen/")
    expect(page.locator("[data-install]:visible")).to_contain_text(["cannot be installed"])
    expect(page.locator("[data-install]:visible")).to_have_count(1)
