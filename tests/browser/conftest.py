"""Chromium for the browser tests. Any console error on any page fails the test."""

import contextlib
from types import SimpleNamespace

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.deals import find_deal, plain, stack_the_deck
from tests.browser.players import Player
from tests.browser.scripts import ScriptedTable
from tests.browser.wire import Wire
from tests.servers.programs import chromium_program

PHONE = {"width": 360, "height": 640}

# Sifted in the page, since axe's whole report is dear to carry out of it.
_AXE_FINDINGS = """async (options) => (await axe.run(options)).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .flatMap(({id, nodes}) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))
"""

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    if not (path := chromium_program()):
        pytest.fail("Chromium was not found: put it on PATH, or name it in RAVSPEL_CHROMIUM.")
    # No name resolves but ours, so a test cannot send anything off this machine.
    rules = "MAP ravspel.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return {
        **browser_type_launch_args,
        "executable_path": path,
        "args": [
            f"--host-resolver-rules={rules}",
            "--no-proxy-server",
            # Drawing in plain software is cheaper than emulating a graphics card.
            "--disable-gpu",
            "--disable-audio-output",
        ],
    }


@pytest.fixture
def expected_errors():
    """Parts of the console errors that a test causes on purpose, such as "404"."""
    return []


@pytest.fixture
def new_page(browser, expected_errors):
    """Opens a page for a new visitor, on a phone and in English unless told otherwise."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error":
            errors.append(f"{message.text} ({message.location['url']})")

    def open_page(**options):
        # A service worker starts when it likes, and what it answers escapes a test's routes.
        usual = {"viewport": PHONE, "locale": "en-GB", "service_workers": "block"}
        context = browser.new_context(**usual | options)
        context.set_default_timeout(20_000)
        context.on("console", note)
        context.on("weberror", lambda error: errors.append(error.error.stack or str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield open_page
    unexpected = [error for error in errors if not any(part in error for part in expected_errors)]
    for context in contexts:
        context.close()
    assert not unexpected, "\n".join(unexpected)


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def check_axe():
    """Fails on any serious or critical finding on the page as it is now."""
    # No rule that runs reads style sheets, and axe would look for an @import in the wrong place.
    options = {"resultTypes": ["violations"], "preload": {"assets": ["media"]}}

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"{AXE_SCRIPT}\n;null")
        findings = page.evaluate(_AXE_FINDINGS, options)
        assert not findings, "\n".join(findings)

    return check


@pytest.fixture
def seat(site, new_page):
    """Seats people, in order, and then bots, at a private table, and opens it for each person."""

    def seat_them(*names, bots=0, deal=plain, ready=True, on=site, **choices):
        kind, wired = choices.pop("kind", Player), choices.pop("wired", False)
        context = {"has_touch": True, **choices.pop("context", {})}
        players = [kind(new_page(**context), on.url, name) for name in names]
        for player in players:
            player.become_guest()
        seats = len(names) + bots
        terms = {"game": "fox", "seats": seats, "pace": "relaxed", "private": True, **choices}
        table_id = players[0].post("tables", terms)["id"]
        if cards := deal and find_deal(seats, deal):
            stack_the_deck(on, table_id, cards)
        for player in players[1:]:
            player.post(f"tables/{table_id}/join")
        for _ in range(bots):
            players[0].post(f"tables/{table_id}/bots", {"level": "easy"})
        address = f"{on.url}/t/{table_id}/"
        for player in players:
            player.wire = Wire(player.page) if wired else None
            player.page.goto(address)
        for player in players if ready else ():
            player.page.locator("[name=step]").tap()
        return SimpleNamespace(id=table_id, url=address, deal=cards), *players

    return seat_them


@pytest.fixture
def scripted(site, new_page):
    """Opens a table that is dealt as a script says, for a player of the given kind."""
    with contextlib.ExitStack() as stack:

        def open_table(script, kind, **context):
            return ScriptedTable(stack, site, new_page(has_touch=True, **context), script, kind)

        yield open_table
