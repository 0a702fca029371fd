"""Finding each other: the lists, invitations, quick match and chat."""

import itertools
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import Player

MARKUP = "<img src=x> dfst"

_LOG_IN = """
import json
from django.test import Client
from accounts.models import User
def cookie(name):
    client = Client()
    client.force_login(User.objects.create_user(name, is_verified=True))
    return client.cookies["ravspel_session"].value
names = ["Åsa-L", "Bosse-L", "Cilla-L", "Doris-L", "Egon-L", "Frida-L"]
print(json.dumps({name: cookie(name) for name in names}))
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
# The table's buttons and cards that are off the screen, or that a tap in the middle would miss.
_COVERED = """nodes => nodes.filter((node) => {
    const {x, y, width, height} = node.getBoundingClientRect();
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    const owner = node.closest(".felt") ?? node;
    return node.checkVisibility() && (x + width > innerWidth || !owner.contains(top));
}).map((node) => node.outerHTML)"""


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
    token = reading.locator("[name=csrfmiddlewaretoken]").first.get_attribute("value")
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

    host.get_by_role("heading", name="Invite a player").click()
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


@pytest.fixture
def invite(site, new_page):
    """Has a guest invite an account to a new table, and returns the table's address."""
    gus = Player(new_page(), site.url, "Gus")
    gus.become_guest()

    def send(name):
        table = gus.post("tables", {"game": "fox", "seats": 3})["id"]
        gus.post("invitations", {"table": table, "name": name})
        return f"{site.url}/t/{table}/"

    return send


def test_an_invitation_in_mid_match_covers_nothing_and_asks_before_leaving_a_clock(
    site, member, invite, check_axe, expected_errors
):
    expected_errors.append("status of 409")
    page, name = member("/lobby/")
    player = Player(page, site.url, name)
    terms = {"game": "fox", "seats": 2, "bots": ["easy"], "pace": "relaxed", "private": True}
    table = player.post("tables", terms)["id"]
    page.goto(f"{site.url}/t/{table}/")
    expect(page.locator("[name=step]")).to_be_visible()
    room = invite(name)
    expect(button(page, "Notices 1")).to_be_visible()
    expect(page.locator("site-notices")).to_contain_text("Gus invites you")
    controls = page.locator(".top-bar :is(a, button), .dock button, [data-spot]")
    for width, height in [(1280, 800), (844, 390), (360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        assert controls.evaluate_all(_COVERED) == []
        expect(page.locator(".site-notice")).to_have_count(0)

    player.post("quick-match", {"game": "svalta_rav"})
    # Paused, so that the clock cannot run out under the test.
    player.post(f"tables/{table}/pause")
    player.post(f"tables/{table}/pace", {"pace": "normal"})
    button(page, "Notices 2").click()
    expect(player.dialog).to_contain_text("Quick match is paused, because you are playing")
    button(page, "Stop looking").click()
    expect(button(page, "Stop looking")).to_be_hidden()
    button(page, "Accept").click()
    expect(player.dialog).to_contain_text("You are in a match with a clock.")
    expect(button(page, "Cancel")).to_be_focused()
    look_over(page, check_axe)
    button(page, "Cancel").click()
    button(page, "Later").click()
    expect(player.dialog).to_be_hidden()

    page.goto(f"{site.url}/lobby/")
    button(page, "FOX!").click()
    expect(page.get_by_role("alert")).to_contain_text("Finish or leave it first.")
    button(page, "Notices 1").click()
    button(page, "Accept").click()
    button(page, "Accept anyway").click()
    expect(page).to_have_url(room)


def test_an_invitation_is_put_off_in_every_tab_and_its_sender_blocked_and_unblocked(
    site, member, invite, check_axe
):
    page, name = member("/rules/fox/")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    invite(name)
    expect(button(other_tab, "Later")).to_be_visible()
    button(page, "Later").click()
    expect(button(other_tab, "Later")).to_be_hidden()
    page.reload()
    expect(button(page, "Notices 1")).to_be_visible()
    expect(button(page, "Later")).to_be_hidden()
    button(page, "Notices 1").click()
    button(page, "Block").click()
    expect(page.get_by_role("dialog")).to_contain_text("You have blocked Gus.")
    expect(button(other_tab, "Notices 1")).to_be_hidden()
    look_over(page, check_axe)
    page.get_by_role("link", name="Undo it in the settings").click()
    button(page, "Unblock").click()
    expect(button(other_tab, "Notices 1")).to_be_visible()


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
