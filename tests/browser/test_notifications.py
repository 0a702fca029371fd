"""Turning pushes on, and showing them. The browser's own push service is never reached."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.deals import find_deal, stack_the_deck
from tests.browser.players import Player
from tests.servers.push_service import PushService

# A browser that has not been asked yet, and whose subscription is at the test's push service.
_UNASKED = """(subscription) => {
    const get = () => localStorage.answer ?? "default";
    Object.defineProperty(Notification, "permission", {get});
    Notification.requestPermission = async () => (localStorage.answer = "granted");
    const own = {...subscription, unsubscribe: async () => {}};
    PushManager.prototype.subscribe = async ({applicationServerKey}) => {
        localStorage.siteKey = applicationServerKey;
        return own;
    };
    PushManager.prototype.getSubscription = async () => (localStorage.siteKey ? own : null);
}"""
_ANDROID_IN_THE_BACKGROUND = """() => {
    window.Notification = new Proxy(Notification, {construct() { throw new TypeError(); }});
    Object.defineProperty(document, "hidden", {value: true});
}"""
# Chromium's headless shell cannot show one. This runs in a page, or in the service worker.
_CATCH_THE_NEXT = """() => {
    self.shown = new Promise((resolve, reject) => {
        ServiceWorkerRegistration.prototype.showNotification = async (title, {body, tag}) =>
            resolve({title, body, url: tag});
        setTimeout(reject, 20_000, new Error("No notification was shown."));
    });
}"""


def guest(page, url, name):
    player = Player(page, url, name)
    player.become_guest()
    return player


def test_a_phone_is_told_of_its_match_after_one_tap(make_site, new_page, check_axe):
    with PushService() as service:
        site, phone = make_site(RAVSPEL_PUSH_ORIGINS=service.origin), service.device()
        page = new_page(service_workers="allow")
        page.add_init_script(f"({_UNASKED})({json.dumps(phone.subscription)})")
        table = guest(page, site.url, "Åsa").post("tables", {"game": "fox", "seats": 2})["id"]
        page.goto(f"{site.url}/t/{table}/")
        button = page.get_by_role("button", name="Notify me when the match starts")
        expect(button).to_be_visible()
        assert page.evaluate("Notification.permission") == "default"
        button.click()
        expect(button).to_be_hidden()
        key = page.request.get(f"{site.url}/api/v1/push/").json()["public_key"]
        assert page.evaluate("localStorage.siteKey") == key

        page.evaluate(_ANDROID_IN_THE_BACKGROUND)
        page.evaluate(_CATCH_THE_NEXT)
        guest(new_page(), site.url, "Bosse").post(f"tables/{table}/join")
        started = {"title": "Rävspel", "body": "Your match has started!", "url": f"/t/{table}/"}
        assert page.evaluate("shown") == started
        [message] = phone.wait_for(messages=1)
        assert message["url"] == started["url"]

    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", workers.append)
    devtools.send("ServiceWorker.enable")
    while not workers:
        page.wait_for_timeout(20)
    number = workers[0]["registrations"][0]["registrationId"]
    push = {"origin": site.url, "registrationId": number, "data": json.dumps(message)}
    [worker] = page.context.service_workers
    worker.evaluate(_CATCH_THE_NEXT)
    devtools.send("ServiceWorker.deliverPushMessage", push)
    assert worker.evaluate("shown") == message

    page.goto(f"{site.url}/settings/notifications/")
    page.get_by_role("button", name="Turn off on this device").click()
    expect(page.get_by_text("Your browser will ask for permission")).to_be_visible()
    check_axe(page)
    page.get_by_role("button", name="Turn on notifications").click()
    expect(page.get_by_text("Notifications are on for this device.")).to_be_visible()


def test_plain_http_offers_no_notifications_and_says_why(site, new_page):
    page, url = new_page(timezone_id="Asia/Tokyo"), f"http://ravspel.test:{site.port}"
    page.goto(f"{url}/settings/")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Choose notifications").click()
    expect(page.get_by_text("the site is not reached over HTTPS")).to_be_visible()
    expect(page.locator("push-offer").get_by_role("button")).to_have_count(0)
    expect(page.get_by_label("Time zone")).to_have_value("Asia/Tokyo")
    start, end = (page.get_by_label(label, exact=True) for label in ("From", "Until"))
    start.press_sequentially("22.00")
    end.press_sequentially("7")
    page.get_by_role("button", name="Save").click()
    expect(start).to_have_value("22:00")
    expect(end).to_have_value("07:00")

    table = page.evaluate("""async () => (await (await fetch("/api/v1/tables/", {
        method: "POST",
        headers: {
            "Content-Type": "application/json",
            "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value,
        },
        body: JSON.stringify({game: "fox", seats: 2}),
    })).json()).id""")
    page.goto(f"{url}/t/{table}/")
    expect(page.locator("table-chat")).to_be_visible()
    expect(page.locator(".room [data-ask-to-notify]")).to_have_attribute("hidden", "")


@pytest.mark.parametrize("locale", ["sv-SE", "en-GB"])
def test_the_offer_covers_nothing_of_a_table_on_a_small_phone(site, new_page, locale):
    screen = {"viewport": {"width": 360, "height": 640}, "locale": locale}
    page = new_page(service_workers="allow", **screen)
    page.add_init_script(f"({_UNASKED})({{}})")
    asa, bo = guest(page, site.url, "Åsa"), guest(new_page(), site.url, "Bo")
    table = bo.post("tables", {"game": "fuji_flush", "seats": 3, "pace": "days"})["id"]
    stack_the_deck(site, table, find_deal(3, lambda _: True))
    bo.post(f"tables/{table}/bots", {"level": "easy"})
    asa.post(f"tables/{table}/join")
    page.goto(f"{site.url}/t/{table}/")
    expect(page.locator("push-offer [name=on]")).to_be_visible()
    offer, felt = (page.locator(one).bounding_box() for one in ("push-offer", "game-table"))
    assert offer["y"] + offer["height"] <= felt["y"]
    expect(page.locator("[name=next]")).to_be_in_viewport(ratio=1)
