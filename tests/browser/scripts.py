"""Matches of the games with open hands, worked out by the engine and then played at a table."""

import contextlib
import json
from types import SimpleNamespace

from playwright.sync_api import expect
from websockets.sync.client import connect

from games.engine.catalogue import GAMES
from games.engine.game import Deal, Setup, write_move
from games.engine.match import Match
from tests.browser.deals import dealer, stack_the_deck
from tests.browser.players import Player

NAMES = ("Åsa", "Bo", "Cilla", "Dag", "Eva-Britt Långnamnsson", "Finn", "Gun", "Hans")

# A hidden tab shows every move at once, which spares a test the wait for those it is not about.
HURRY = "hidden => Object.defineProperty(document, 'hidden', {value: hidden, configurable: true})"

WATCH_FLIGHTS = """() => {
    window.flights = [];
    const note = ({addedNodes}) => [...addedNodes].filter((node) => node.matches(".card.loose"))
        .forEach((card) => flights.push(card.querySelector("use").href.baseVal.split("-").at(-1)));
    new MutationObserver((changes) => changes.forEach(note))
        .observe(document.body, {childList: true});
}"""

MISFITS = """async () => {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    await Promise.allSettled(document.getAnimations().map(({finished}) => finished));
    const {scrollWidth, scrollHeight} = document.documentElement;
    const felt = document.querySelector(".felt").getBoundingClientRect();
    const boxes = [...document.querySelectorAll(".felt :is(.spot, .fan-backs, seat-plate, p)")]
        .filter((node) => node.checkVisibility())
        .map((node) => ({node, a: node.getBoundingClientRect()}));
    const outside = ({a}) => a.left < felt.left || a.right > felt.right
        || a.top < felt.top || a.bottom > felt.bottom;
    const covered = ({a}) => boxes.some(({a: b}) => a !== b
        && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
    return [
        ...(scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page scrolls"] : []),
        ...boxes.filter((box) => outside(box) || covered(box))
            .map(({node}) => node.ariaLabel ?? node.textContent),
    ];
}"""


class Script:
    """`steps` are the matches after each move that follows the first deal."""

    def __init__(self, secret, terms, matches):
        self.secret, self.terms, self._matches = secret, terms, matches
        self.steps, self.last = matches[1:], matches[-1]

    def before(self, match):
        return self._matches[match.seq - 2]

    def is_forced(self, match):
        """Whether the table makes the move by itself."""
        position = self.before(match).position
        return position.in_round and match.game.forced(position) is not None


def find_script(game, seats, until, *, longest, options=None):
    """The first match that seat 0 starts and that `until` accepts within `longest` moves.

    Every seat makes its last legal move, which plays its highest card.
    """
    rules, options = GAMES[game], options or {}
    defaults = {name: option.default for name, option in rules.options.items()}
    for number in range(100_000):
        secret = number.to_bytes(32, "big")
        cards = dealer(secret, seats)
        if cards.first_seat(seats) != 0:
            continue
        steps = [Match.start(rules, Setup(seats, defaults | options)).play(Deal(None), cards)]
        while len(steps) <= longest and not (match := steps[-1]).finished:
            legal = match.legal(match.position.turn) or [Deal(None)]
            steps.append(match.play(legal[-1], cards))
            if until(steps[-1]):
                terms = {"game": game, "seats": seats, "options": options}
                return Script(secret, terms, steps)
    raise AssertionError("No deal suits the test.")


def kinds(match):
    return [event.kind for event in match.position.events]


class HandPlayer(Player):
    def held(self, face=None):
        which = "" if face is None else f'[data-face="{face}"]'
        return self.page.locator(f'[data-spot="card"]{which}')

    def holds(self, faces):
        expect(self.held()).to_have_count(len(faces))
        for index, face in enumerate(faces):
            expect(self.held().nth(index)).to_have_attribute("data-face", str(face))

    def hurry(self, *, hurrying=True):
        self.page.evaluate(HURRY, hurrying)

    def watch_flights(self):
        self.hurry(hurrying=False)
        self.page.evaluate(WATCH_FLIGHTS)

    def flights(self):
        """The face of each card that has been seen to travel, or "back"."""
        return self.page.evaluate("flights")

    def has_shown(self, match):
        expect(self.page.locator("game-table")).to_have_attribute("data-seq", str(match.seq))

    def has_reached(self, match):
        """The table may already have gone further, by a move of its own."""
        reached = "(seq) => document.querySelector('game-table').dataset.seq >= seq"
        self.page.wait_for_function(reached, arg=match.seq)

    def take_up_the_keyboard(self):
        self.sees("Your turn")
        self.page.keyboard.press("ArrowRight")

    def arrow_to(self, face):
        """The focus comes to a lit card by itself, and the arrows reach the others."""
        focused = self.page.locator("[data-lit=play]:focus")
        for _ in range(9):
            if focused.get_attribute("data-face") == str(face):
                return
            self.page.keyboard.press("ArrowRight")
        raise AssertionError(f"The arrows never reach {face}")

    def misfits(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        return self.page.evaluate(MISFITS)


class Rival(Player):
    """A guest who plays over a socket, which costs far less than a page."""

    def __init__(self, context, site, name):
        self.page = SimpleNamespace(request=context.request, context=context)
        self.url, self.name = site.url, name
        self._context, self._site, self._seq = context, site, 0
        self.become_guest()

    @contextlib.contextmanager
    def at(self, table_id):
        cookies = "; ".join(f"{each['name']}={each['value']}" for each in self._context.cookies())
        address = f"{self._site.ws_url}/ws/tables/{table_id}/"
        headers = {"Cookie": cookies, "Origin": self._site.url}
        with connect(address, additional_headers=headers, proxy=None, max_queue=None) as socket:
            self._socket = socket
            yield

    def make(self, match):
        self._hear(match.seq - 1)
        move = {"id": str(match.seq), "seq": match.seq - 1, "move": write_move(match.move)}
        self._socket.send(json.dumps({"type": "move", **move}))
        self._hear(match.seq)

    def _hear(self, seq):
        while self._seq < seq:
            message = json.loads(self._socket.recv(timeout=20))
            assert message["type"] != "refused", message
            if message["type"] == "state":
                self._seq = message["seq"]


class ScriptedTable:
    """Åsa has seat 0 and a page. Her rivals have the other seats."""

    def __init__(self, stack, site, page, script, kind):
        self.script, self._played = script, 0
        self.asa = kind(page, site.url, NAMES[0])
        self.asa.become_guest()
        terms = {**script.terms, "pace": "relaxed", "private": True}
        self.id = self.asa.post("tables", terms)["id"]
        stack_the_deck(site, self.id, script)
        self.rivals = []
        for name in NAMES[1 : terms["seats"]]:
            context = stack.enter_context(page.context.browser.new_context())
            self.rivals.append(rival := Rival(context, site, name))
            rival.post(f"tables/{self.id}/join")
            stack.enter_context(rival.at(self.id))
        self.url = f"{site.url}/t/{self.id}/"
        page.goto(self.url)

    def play(self, *, but=0):
        """Plays on through the script, all but so many of its last moves."""
        end = len(self.script.steps) - but
        for match in self.script.steps[self._played : end]:
            if self.script.is_forced(match):
                continue
            if match.move.seat in (0, None):
                self.asa.make(match)
            else:
                self.rivals[match.move.seat - 1].make(match)
        self._played = end

    def catch_up(self, *, but=0):
        """Plays on without animations, and waits until Åsa's page has shown it all."""
        self.asa.hurry()
        self.play(but=but)
        self.asa.has_shown(self.script.steps[-1 - but])
