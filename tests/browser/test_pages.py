"""From the home page to a started table, and the look of every page on the way."""

import pytest
from playwright.sync_api import expect

from games.engine import GAMES
from tests.browser.players import Player

MARKUP = '"><img src=x>'


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def seat_of(page, name):
    return page.locator(".seat", has_text=name)


def unfold(page, title):
    page.get_by_role("heading", name=title, exact=True).click()


def make_table(page, url):
    page.goto(url)
    page.locator("[name=play][value=friends]").first.click()
    page.locator("input[name=name]").fill("Åsa")
    with page.expect_navigation():
        page.locator("input[name=name]").press("Enter")
    return page.locator("#link").input_value()


def sit_down(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    with page.expect_navigation():
        button(page, "Sit down").click()
    return page


def api_of(link):
    return link.replace("/t/", "/api/v1/tables/")


def expect_live_table(page):
    expect(page.locator('[data-spot="stock"]')).to_be_visible()


def test_a_friend_and_two_bots_fill_the_table_and_it_starts(site, page, new_page):
    link = make_table(page, site.url)
    expect(page.get_by_text("--lan")).to_be_visible()
    friend = sit_down(new_page(), link, "Bo")
    expect(seat_of(page, "Bo")).to_contain_text("Here")
    expect(seat_of(friend, "Åsa")).to_contain_text("Host")
    button(page, "Add a bot Easy").click()
    expect(seat_of(friend, "Mickel")).to_contain_text("Easy")
    latecomer = new_page()
    latecomer.goto(link)
    button(page, "Add a bot Medium").click()
    for screen in (page, friend, latecomer):
        expect_live_table(screen)
    expect(latecomer.locator("main")).to_contain_text("You are watching")


def test_one_tap_plays_against_bots_and_home_leads_back(site, page):
    page.goto(site.url)
    button(page, "Play against bots").first.click()
    expect_live_table(page)
    table = page.url
    page.goto(site.url)
    page.get_by_role("link", name="Make your move").click()
    expect_live_table(page)
    assert page.url == table


def test_the_first_deal_waits_for_a_page_whose_scripts_come_late(make_site, page):
    site, held = make_site(RAVSPEL_TIME_SCALE="1"), []
    page.route("**/js/table/main*.js", lambda request: held.append(request))
    page.goto(site.url)
    button(page, "Play against bots").first.click(no_wait_after=True)
    page.wait_for_url("**/t/*/", wait_until="commit")
    page.wait_for_timeout(3500)  # past the wait for a seat that has no page
    [script] = held
    script.continue_()
    expect(page.locator("[name=step]")).to_be_visible()
    assert page.request.get(api_of(page.url)).json()["seal"]["values"][0]


@pytest.mark.parametrize("locale", ["sv-SE", "en-GB"])
def test_the_link_eight_seats_and_start_are_on_a_phones_first_screen(site, new_page, locale):
    host = Player(new_page(locale=locale), site.url, "W" * 24)
    host.become_guest()
    host.page.add_init_script("navigator.share = () => {}")
    table = host.post("tables", {"game": "fuji_flush", "seats": 8, "bots": ["medium"] * 6})
    host.page.goto(f"{site.url}/t/{table['id']}/")
    expect(host.page.locator("[data-share]")).to_be_visible()
    wanted = host.page.locator("#link, #invitation button, .seat, #host-controls button").all()
    assert len(wanted) == 3 + 8 + 4
    for width, height in ((360, 640), (844, 390)):
        host.page.set_viewport_size({"width": width, "height": height})
        for part in wanted:
            expect(part).to_be_in_viewport(ratio=1)


def test_double_tap_sends_a_form_once(site, page):
    page.goto(site.url)
    sent = button(page, "Play against bots").first.evaluate("""button => {
        const sent = [];
        window.addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
        button.click();
        button.click();
        return sent;
    }""")
    assert sent == [True, False]
    expect_live_table(page)


def test_setting_typed_just_before_start_is_played(site, page):
    link = make_table(page, site.url)
    button(page, "Add a bot Easy").click()
    expect(seat_of(page, "Mickel")).to_be_visible()
    unfold(page, "Settings")
    page.get_by_label("Round limit").fill("3")
    button(page, "Start with those who are here").click()
    expect_live_table(page)
    assert page.request.get(api_of(link)).json()["options"]["max_rounds"] == 3


def test_news_leaves_what_is_being_typed_alone(site, page, new_page):
    friend = new_page()
    friend.goto(make_table(page, site.url))
    friend.get_by_label("Your name").press_sequentially("Bos")
    unfold(page, "Settings")
    page.get_by_label("Blitz").check()
    expect(friend.locator("#terms")).to_contain_text("12 seconds")
    page.get_by_label("Round limit").fill("1")
    friend.keyboard.type("se\n")
    expect(seat_of(page, "Bosse")).to_be_visible()
    page.keyboard.type("2\n")
    expect(friend.locator("#terms div", has_text="Round limit")).to_contain_text("12")


def test_bad_setting_is_answered_at_its_field_until_it_is_mended(site, page):
    make_table(page, site.url)
    unfold(page, "Settings")
    rounds = page.get_by_label("Round limit")
    field = page.locator(".field", has=rounds)
    rounds.fill("500")
    rounds.press("Tab")
    expect(field).to_contain_text("from 1 to 100")
    expect(rounds).to_have_value("500")
    rounds.fill("5")
    rounds.press("Tab")
    expect(page.get_by_text("The settings are saved.")).to_be_visible()
    expect(field).not_to_contain_text("from 1 to 100")


def test_name_full_of_markup_is_refused_and_stays_text(site, page, new_page):
    friend = sit_down(new_page(), make_table(page, site.url), MARKUP)
    expect(friend.get_by_label("Your name")).to_have_value(MARKUP)
    expect(friend.get_by_label("Your name")).to_have_accessible_description(
        "A name can have letters, digits, emoji, spaces and the signs - _ . ' !"
    )
    expect(friend.locator("img")).to_have_count(0)
    button(page, "Add a bot Easy").click()
    button(page, "Start with those who are here").click()
    expect_live_table(friend)


def test_host_removes_a_player_only_after_confirming(site, page, new_page):
    friend = sit_down(new_page(), make_table(page, site.url), "Bo")
    page.once("dialog", lambda question: question.dismiss())
    button(page, "Remove Bo").click()
    button(page, "Add a bot Easy").click()
    expect(seat_of(page, "Mickel")).to_be_visible()
    page.once("dialog", lambda question: question.accept())
    button(page, "Remove Bo").click()
    expect(friend.get_by_text("The host has removed you")).to_be_visible()


def test_next_player_gets_the_controls_when_the_host_leaves(site, page, new_page):
    friend = sit_down(new_page(), make_table(page, site.url), "Bo")
    for screen in (page, friend):
        unfold(screen, "Your name and seat")
    unfold(friend, "Settings")
    friend.get_by_label("Your name").fill("Boss")
    button(page, "Leave the table").click()
    button(friend, "Start with those who are here").click()
    expect(friend.get_by_text("The game needs more players")).to_be_visible()
    friend.get_by_label("Blitz").check()
    expect(friend.get_by_text("The settings are saved.")).to_be_visible()
    expect(friend.get_by_label("Your name")).to_have_value("Boss")


def test_player_who_closes_the_page_is_shown_as_away(site, page, new_page):
    friend = sit_down(new_page(), make_table(page, site.url), "Bo")
    expect(seat_of(page, "Bo")).to_contain_text("Here")
    friend.close()
    expect(seat_of(page, "Bo")).to_contain_text("Away")


@pytest.mark.parametrize(("host", "secure"), [("127.0.0.1", True), ("ravspel.test", False)])
def test_link_is_copied_with_or_without_the_clipboard_api(site, page, host, secure):
    link = make_table(page, f"http://{host}:{site.port}/")
    assert page.evaluate("'clipboard' in navigator") == secure
    button(page, "Copy the link").click()
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    unfold(page, "Your name and seat")
    field = page.get_by_label("Your name")
    field.evaluate("field => field.removeAttribute('maxlength')")
    field.clear()
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(link)


def test_language_switch_stays_on_the_page(site, new_page):
    page = new_page(locale="sv-SE")
    link = make_table(page, site.url)
    expect(page.get_by_role("heading", level=1)).to_have_text("Ett bord för FOX!")
    button(page, "English").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("A table for FOX!")
    assert page.url == link


@pytest.mark.parametrize("locale", ["sv-SE", "en-GB"])
def test_every_page_fits_a_phone_and_passes_axe_in_light_and_dark(
    site, new_page, check_axe, expected_errors, locale
):
    def check(page):
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            check_axe(page)

    expected_errors += ["status of 404", "status of 409"]
    host, guest = new_page(locale=locale), new_page(locale=locale)
    link = make_table(host, site.url)
    host.locator("#own-seat summary").click()
    host.locator("input[name=name]").fill("W" * 24)
    with host.expect_navigation():
        host.keyboard.press("Enter")
    host.locator("[name=bot]").first.click()
    expect(seat_of(host, "Mickel")).to_be_visible()
    host.locator(".fold").evaluate_all("folds => folds.forEach((fold) => { fold.open = true; })")
    check(host)

    guest.goto(link)
    guest.locator("input[name=name]").fill(MARKUP)
    with guest.expect_navigation():
        guest.keyboard.press("Enter")
    check(guest)

    # With no socket, this page does not learn that the table starts, as on a phone that slept.
    guest.route_web_socket("**/ws/**", lambda socket: None)
    guest.goto(link)
    host.locator("[name=start]").click()
    expect_live_table(host)
    with guest.expect_navigation() as arrival:
        guest.locator("input[name=name]").press("Enter")
    assert arrival.value.status == 409
    check(guest)

    token = next(c["value"] for c in host.context.cookies() if c["name"] == "ravspel_csrf")
    route = f"{api_of(link)}seats/0/link/"
    seat_link = host.request.post(route, headers={"X-CSRFToken": token}).json()["url"]
    home = site.url.rstrip("/")
    rules = [f"{home}/rules/{key}/" for key in GAMES]
    for address in (home, *rules, f"{home}/t/unknown/", seat_link):
        host.goto(address)
        check(host)


def test_start_plays_what_the_form_shows_also_when_the_seats_were_refused(site, page):
    make_table(page, site.url)
    button(page, "Add a bot Easy").click()
    expect(seat_of(page, "Mickel")).to_be_visible()
    unfold(page, "Settings")
    page.get_by_label("Round limit").fill("0")
    page.keyboard.press("Tab")
    expect(page.get_by_text("The settings are not saved.")).to_be_visible()
    page.locator("#settings-fold summary").click()
    button(page, "Start with those who are here").click()
    expect(page.locator("#seating-error")).to_contain_text("The match did not start")
    page.get_by_label("Round limit").fill("9")
    page.locator("[name=size][value='2']").check()
    page.locator("[name=limit][value='50']").check()
    page.locator("#settings-fold summary").click()
    button(page, "Start with those who are here").click()
    expect_live_table(page)
    table = page.request.get(page.url.replace("/t/", "/api/v1/tables/")).json()
    assert (table["size"], table["options"]["limit"]) == (2, 50)


def test_the_line_under_play_against_bots_follows_the_choices_and_is_kept(site, page, check_axe):
    page.goto(site.url)
    fox = page.locator("#fox")
    fox.get_by_text("Easy · 3 bots · Brisk · to 100").click()
    fox.get_by_label("Hard").check()
    fox.get_by_label("1", exact=True).check()
    expect(fox.locator("summary")).to_contain_text("Hard · 1 bot · Brisk · to 100")
    check_axe(page)
    button(page, "Play against bots").first.click()
    expect_live_table(page)
    page.goto(site.url)
    expect(fox.locator("summary")).to_contain_text("Hard · 1 bot · Brisk · to 100")
