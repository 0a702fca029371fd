"""A person at the table, who does only what the page lets a person do."""

import itertools
import random
import time

from playwright.sync_api import expect

OFFERS = """() => [...document.querySelectorAll("[data-lit], .dock-row button")]
    .filter((node) => node.checkVisibility() && node.getAttribute("aria-disabled") !== "true")
    .map((node) => {
        const {x, y, width, height} = node.getBoundingClientRect();
        const kind = node.dataset.lit ?? (node.name === "throw" ? "arm" : node.textContent);
        const focused = node === document.activeElement;
        return {kind, focused, x: x + width / 2, y: y + height / 2};
    })"""

TURNS_BEFORE_CALLING = 2
PATIENCE_SECONDS = 60


class Player:
    def __init__(self, page, url, name):
        self.page, self.url, self.name = page, url, name
        self.status = page.locator(".status")
        self.log = page.locator(".log")
        self.results = page.locator(".results")
        self.throw_button = page.locator("[name=throw]")
        self.dialog = page.get_by_role("dialog")
        self.turns = 0
        self.chance = random.Random(name)

    def become_guest(self):
        """As the home page's form does, without the time that it takes to draw."""
        self.page.request.get(self.url)
        form = {"game": "fox", "name": self.name, "level": "easy"}
        assert self.page.request.post(self.url, form=form, headers=self._csrf()).ok

    def post(self, route, body=None):
        address = f"{self.url}/api/v1/{route}/"
        answer = self.page.request.post(address, data=body or {}, headers=self._csrf())
        assert answer.ok, answer.text()
        return answer.json()

    def _csrf(self):
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        return {"X-CSRFToken": cookies["ravspel_csrf"]}

    def spot(self, key):
        return self.page.locator(f'[data-spot="{key}"]')

    def card(self, seat, slot):
        return self.spot(f"slot:{seat}:{slot}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).tap()

    def choose(self, item):
        self.press("Menu")
        self.press(item)

    def confirm(self, answer):
        self.dialog.get_by_role("button", name=answer, exact=True).tap()

    def tap_lit(self, key, kind):
        self.page.locator(f'[data-spot="{key}"][data-lit="{kind}"]').tap()

    def draw_and_discard(self):
        self.tap_lit("stock", "draw")
        self.tap_lit("discard", "discard")

    def throw(self, seat, slot):
        self.throw_button.tap()
        self.tap_lit(f"slot:{seat}:{slot}", "throw")

    def call(self):
        self.press("FOX!")
        self.confirm("Call FOX!")

    def sees(self, text):
        expect(self.status).to_contain_text(text)

    def has_finished(self):
        return self.page.locator(".dock [name=record]").count() > 0

    def act(self):
        """Does one of the things that are offered, if any is, and calls after a few turns."""
        offers = self.page.evaluate(OFFERS)
        if self.turns >= TURNS_BEFORE_CALLING and any(offer["kind"] == "FOX!" for offer in offers):
            self.turns = 0
            return self.call()
        ignored = ("arm", "FOX!", "Cancel", "cancel", "Rematch")
        if useful := [offer for offer in offers if offer["kind"] not in ignored]:
            offer = self.chance.choice(useful)
            self.turns += offer["kind"] in ("draw", "take")
            self.use(offer)
        return None

    def use(self, offer):
        self.page.touchscreen.tap(offer["x"], offer["y"])


class KeyboardPlayer(Player):
    """Never touches the screen."""

    def call(self):
        self.page.keyboard.press("f")
        expect(self.dialog.get_by_role("button", name="Cancel")).to_be_focused()
        expect(self.dialog.get_by_role("button", name="Call FOX!")).to_be_enabled()
        self.page.keyboard.press("Tab")
        self.page.keyboard.press("Enter")

    def use(self, offer):
        """Tabs to something of the same kind, for as long as there is one."""
        for _ in range(60):
            alike = [now for now in self.page.evaluate(OFFERS) if now["kind"] == offer["kind"]]
            if not alike:
                return
            if any(now["focused"] for now in alike):
                self.page.keyboard.press("Enter")
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {offer['kind']}")


def play_to_the_end(*players, reached=Player.has_finished):
    """Fails only if the table stands still, so a slow machine does not matter."""
    seq, give_up = None, time.monotonic() + PATIENCE_SECONDS
    for player in itertools.cycle(players):
        if all(map(reached, players)):
            return
        if (shown := players[0].page.locator("game-table").get_attribute("data-seq")) != seq:
            seq, give_up = shown, time.monotonic() + PATIENCE_SECONDS
        assert time.monotonic() < give_up, [each.status.text_content() for each in players]
        player.act()
        player.page.wait_for_timeout(40)
