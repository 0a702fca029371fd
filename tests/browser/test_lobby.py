"""Finding each other: the lists, invitations, quick match and chat."""

import itertools
import json
import re

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x> dfst"

_LOG_IN = """
import json
from django.test import Client
from accounts.models import User
def cookie(name):
    client = Client()
    client.force_login(User.objects.create_user(name, is_verified=True))
    return client.cookies["ravspel_session"].value
print(json.dumps({name: cookie(name) for name in ["Åsa-L", "Bosse-L", "Cilla-L", "Doris-L"]}))
"""
# A tab in the background, whose timers never fire. It keeps count of its sounds and notifications.
_BACKGROUND = """
window.signs = {notes: 0, notifications: []};
window.Notification = class extends EventTarget {
    static permission = "granted";
    constructor(title, {body}) { super(); signs.notifications.push(body); }
    close() {}
};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (time) { signs.notes++; start.call(this, time); };
window.setHidden = (hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    if (hidden) window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0;
    document.dispatchEvent(new Event("visibilitychange"));
};
"""


@pytest.fixture(scope="module")
def sessions(site):
    printed = site.manage("shell", "-c", _LOG_IN).splitlines()[-1]
    return itertools.cycle(json.loads(printed).items())


@pytest.fixture
def member(site, new_page, sessions):
    def log_in(path, **options):
        page, (name, key) = new_page(**options), next(sessions)
        page.context.add_cookies([{"name": "ravspel_session", "value": key, "url": site.url}])
        page.add_init_script(_BACKGROUND)
        page.goto(site.url + path)
        return page, name

    return log_in


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_live_table(page):
    expect(page.locator("game-table[data-seq]")).to_be_visible()


def expect_to_be_fetched(page):
    expect(page).to_have_title(re.compile("^Your match has started!"))
    signs = page.evaluate("signs")
    assert signs["notes"] > 0
    assert signs["notifications"] == ["Your match has started!"]
    page.evaluate("setHidden(false)")
    expect_live_table(page)


def look_over(page, check_axe):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    check_axe(page)


def test_a_quick_match_fetches_a_tab_from_the_background_and_from_another_page(site, member):
    (away, _), (reading, _) = member("/lobby/"), member("/lobby/")
    button(away, "FOX!").click()
    expect(away.get_by_text("Looking for players…")).to_be_visible()
    away.evaluate("setHidden(true)")
    expect(button(away, "Fill the table with bots")).to_be_visible()
    reading.goto(f"{site.url}/rules/fox/")
    token = reading.locator("site-notices").get_attribute("data-csrf")
    route = f"{site.url}/api/v1/quick-match/"
    assert reading.request.post(route, data={"game": "fox"}, headers={"X-CSRFToken": token}).ok
    expect_to_be_fetched(away)
    expect_live_table(reading)
    assert away.url == reading.url


def test_a_stranger_taps_once_can_cancel_and_is_offered_bots(site, new_page, check_axe):
    page = new_page(color_scheme="dark")
    page.goto(f"{site.url}/lobby/")
    button(page, "FOX!").click()
    button(page, "Cancel").click()
    expect(page.locator(".site-notice")).to_have_count(0)
    button(page, "FOX!").click()
    expect(button(page, "Fill the table with bots")).to_be_visible()
    look_over(page, check_axe)
    button(page, "Fill the table with bots").click()
    expect_live_table(page)


def test_a_table_is_made_listed_and_filled_by_invitation_and_from_the_list(
    site, member, new_page, check_axe
):
    stranger = new_page()
    stranger.goto(f"{site.url}/lobby/")
    (host, name), (friend, friends_name) = member("/lobby/new/fox/"), member("/rules/fox/")
    host.get_by_label("3", exact=True).check()
    host.get_by_label("Lowest rating").fill("many")
    button(host, "Make a table for FOX!").click()
    expect(host.get_by_label("Lowest rating")).to_have_accessible_description(re.compile("whole"))
    look_over(host, check_axe)
    host.get_by_label("Lowest rating").fill("1200")
    button(host, "Make a table for FOX!").click()
    row = stranger.locator("#open li", has_text=name)
    expect(row).to_contain_text("1 of 3 seated")
    expect(stranger.locator("#online")).to_contain_text(friends_name)
    look_over(stranger, check_axe)

    field = host.get_by_label("The player's name")
    field.fill("Nobody")
    field.press("Enter")
    expect(field).to_have_accessible_description("No player has that name.")
    expect(field).to_be_focused()
    field.fill(friends_name.lower())
    field.press("Enter")
    expect(host.get_by_text(f"{friends_name} is invited.")).to_be_visible()
    expect(friend.locator(".site-notice")).to_contain_text(f"{name} invites you")
    button(friend, "Accept").click()
    expect(row).to_contain_text("2 of 3 seated")
    expect(host.get_by_text("is invited.")).to_be_hidden()

    button(friend, "Good luck!").click()
    expect(host.get_by_role("log")).to_contain_text(f"{friends_name} Good luck!")
    host.evaluate("setHidden(true)")
    button(row, "Sit down").click()
    expect_to_be_fetched(host)
    expect_live_table(stranger)
    button(stranger, "Chat").click()
    expect(stranger.locator(".chat-log")).to_contain_text("Good luck!")
    expect(stranger.get_by_label("Write a message")).to_be_hidden()


def test_chat_at_the_table_is_text_plays_no_move_and_can_block(seat, check_axe):
    _, asa, bo = seat("Åsa", "Bo", wired=True)
    for player in (asa, bo):
        player.press("Chat")
        field = player.page.get_by_label("Write a message")
        field.press_sequentially(MARKUP)
        field.press("Enter")
        expect(player.page.locator(".chat-line.yours")).to_have_text(
            f"{player.name} (guest) {MARKUP}"
        )
        field.press("Escape")
        assert player.wire.types() == ["ready"]
        if player is asa:
            expect(bo.button("Chat, 1 new message")).to_be_visible()
            bo.page.reload()
            expect_live_table(bo.page)
    asa.press("Chat, 1 new message")
    asa.press("Bo")
    look_over(asa.page, check_axe)
    asa.press("Block Bo")
    expect(asa.page.get_by_text("You have blocked Bo.")).to_be_visible()
    expect(asa.page.locator(".chat-line")).to_have_count(1)
