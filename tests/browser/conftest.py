"""Chromium for the browser tests. Any console error on any page fails the test."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("RAVSPEL_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.fail("Chromium was not found: put it on PATH, or name it in RAVSPEL_CHROMIUM.")
    # No name resolves but ours, so a test cannot send anything off this machine.
    rules = "MAP ravspel.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return {
        **browser_type_launch_args,
        "executable_path": path,
        "args": [f"--host-resolver-rules={rules}", "--no-proxy-server"],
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
        context = browser.new_context(**{"viewport": PHONE, "locale": "en-GB", **options})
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
    axe = Axe()

    def check(page):
        findings = [
            f"{violation['id']}: {node['target']} {node['failureSummary']}"
            for violation in axe.run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert not findings, "\n".join(findings)

    return check
