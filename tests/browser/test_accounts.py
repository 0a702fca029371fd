"""From guest to account and out again, as a phone sees it."""

from playwright.sync_api import expect

from tests.accounts.visiting import EMAIL, PASSWORD, code_of
from tests.browser.players import Player

LIGHT, DARK = "rgb(244, 237, 220)", "rgb(14, 26, 21)"


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_guest_signs_up_in_mid_match_and_the_open_table_plays_on(
    make_site, mail_server, seat, check_axe
):
    site = make_site(**mail_server.site_settings)
    table, asa, bo = seat("Åsa", "Bo", on=site)
    page = asa.page.context.new_page()
    page.goto(site.url)
    page.get_by_role("link", name="Log in").click()
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill("Åsa Öberg")
    page.get_by_label("E-mail address").fill(EMAIL)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Create the account")
    expect(page.get_by_label("I am at least")).to_have_accessible_description(
        "Tick the box to go on."
    )
    assert fits(page)
    check_axe(page)
    page.get_by_label("I am at least").check()
    # The table's tab connects again by itself, with the account's cookie.
    with asa.page.expect_websocket(lambda socket: table.id in socket.url) as again:
        press(page, "Create the account")
    again.value.wait_for_event("framereceived")
    expect(bo.page.locator("main")).to_contain_text("Åsa Öberg")
    asa.sees("Your turn: draw a card or call FOX!")
    asa.spot("stock").tap()
    expect(asa.page.get_by_text("Your turn: draw a card or call FOX!").first).to_be_hidden()
    with asa.page.expect_response("**/pause/") as paused:
        asa.choose("Pause")
    assert paused.value.ok

    page.goto(mail_server.link_for(EMAIL))
    press(page, "Confirm")
    expect(page.get_by_text("Your e-mail address is confirmed.")).to_be_visible()

    page.locator(".account-menu summary").click()
    expect(page.locator(".account-menu .panel")).to_be_in_viewport(ratio=1)
    press(page, "Log out")
    expect(asa.page.locator("main")).to_contain_text("You have logged out.")
    expect(asa.page.locator(".dock").get_by_role("link", name="Log in")).to_be_visible()
    expect(bo.log).to_contain_text("Åsa Öberg logged out.")


def sign_up_elsewhere(player, elsewhere, name):
    """Sign the player up from a copy of their browser, and return the cookies that it gets."""
    elsewhere.context.add_cookies(cookies := player.page.context.cookies())
    token = next(one["value"] for one in cookies if one["name"] == "ravspel_csrf")
    form = {"username": name, "password1": PASSWORD, "accepts": "on", "csrfmiddlewaretoken": token}
    assert elsewhere.request.post(f"{player.url}/accounts/signup/", form=form).ok
    return elsewhere.context.cookies()


def test_a_table_gets_its_seat_back_when_the_new_cookie_comes_late(seat, new_page):
    _, asa = seat("Åsa", bots=1, ready=False)
    ready = asa.page.locator("[name=step]")
    expect(ready).to_be_visible()
    cookies = sign_up_elsewhere(asa, new_page(), "Sen Kaka")
    expect(ready).to_be_hidden()
    asa.page.context.add_cookies(cookies)
    expect(ready).to_be_visible()


def test_a_waiting_rooms_forms_work_with_the_token_of_a_later_log_in(site, page):
    host = Player(page, site.url, "Åsa")
    host.become_guest()
    table = host.post("tables", {"game": "fox", "seats": 3, "private": True})

    def drop_refreshes(route):
        """One that is under way as the cookie changes would set the old cookie again."""
        is_refresh = route.request.method == "GET" and "hx-request" in route.request.headers
        return route.fulfill(status=204) if is_refresh else route.continue_()

    page.route(f"**/t/{table['id']}/**", drop_refreshes)
    with page.expect_response("**/seal/"):
        page.goto(f"{site.url}/t/{table['id']}/")
    page.context.add_cookies([{"name": "ravspel_csrf", "value": "a" * 32, "url": site.url}])
    with page.expect_response("**/seats/") as added:
        page.get_by_role("button", name="Add a bot").first.click()
    assert added.value.ok
    page.context.add_cookies([{"name": "ravspel_csrf", "value": "b" * 32, "url": site.url}])
    press(page, "Svenska")
    expect(page.locator("html")).to_have_attribute("lang", "sv")


def test_theme_language_and_sound_hold_at_the_table_whatever_the_device_says(site, seat, check_axe):
    table, player = seat("Åsa", bots=1, context={"color_scheme": "dark"})
    page = player.page
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.goto(f"{site.url}/settings/")
    expect(page.locator("body")).to_have_css("background-color", DARK)
    page.get_by_label("Light").check()
    page.get_by_label("Svenska").check()
    page.get_by_label("Sound at the table").uncheck()
    press(page, "Save")
    expect(page.locator("body")).to_have_css("background-color", LIGHT)
    assert fits(page)
    check_axe(page)

    page.goto(table.url)
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    expect(player.button("Ljud")).to_have_attribute("aria-pressed", "false")
    with page.expect_response("**/settings/sound/"):
        player.press("Ljud")
    page.goto(f"{site.url}/settings/")
    expect(page.get_by_label("Ljud vid bordet")).to_be_checked()


def test_two_factor_is_turned_on_from_the_settings_and_asked_for_at_log_in(site, page, check_axe):
    page.goto(f"{site.url}/accounts/signup/?next=/settings/")
    page.get_by_label("Name").fill("Två Steg")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("I am at least").check()
    press(page, "Create the account")
    page.get_by_role("link", name="Two-factor log-in").click()
    page.get_by_role("link", name="Turn it on").click()
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Go on")
    assert fits(page)
    check_axe(page)
    page.locator("[name=code]").fill(code_of(page.locator(".secret").inner_text()))
    press(page, "Turn it on")
    code = page.locator(".recovery-codes code").first.inner_text()

    page.locator(".account-menu summary").click()
    press(page, "Log out")
    page.get_by_role("link", name="Log in").click()
    page.get_by_label("Name").fill("två steg")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    page.get_by_label("Code").fill(code)
    press(page, "Log in")
    expect(page.locator(".account-menu summary")).to_have_text("Två Steg")
