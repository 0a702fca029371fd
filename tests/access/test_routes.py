"""Every HTTP route, as every role: who is let in, and that nobody is shown a hidden card."""

import copy
import re
import shutil
import warnings

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import transaction
from django.urls import get_resolver

from common.rate_limits import _limiter
from games.challenges.models import Challenge
from games.tables.models import Table
from tests.access.rules import HTTP, ROLES
from tests.access.world import make_world
from tests.moderation.cast import browser_of

_ARGUMENT = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
# A form's token, and the seal's hash, which is public.
_RANDOM = re.compile(r"\w{64}")


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def address(route, rule, values):
    def fill(argument):
        name = argument[1] or argument[2]
        return str(values[rule.at.get(name, name)])

    path = rule.at.get("path") or re.sub(r"[\^$]", "", _ARGUMENT.sub(fill, route))
    return f"/{path}?{rule.query.format(**values)}"


def ask_by_rule(user, method, route, values):
    """Send a route the body of its rule, so that a refusal is not for a fault in the request."""
    rule, send = HTTP[route], getattr(browser_of(user), method)
    path = address(route, rule, values)
    if method == "get":
        return send(path)
    body = {
        key: value.format(**values) if isinstance(value, str) else value
        for key, value in rule.body.items()
    }
    return send(path, body, **{"content_type": "application/json"} if "api/" in route else {})


class Walker:
    """Each request finds the world as it was made."""

    def __init__(self, clock):
        users, self.values = make_world(clock)
        self._browsers = {role: browser_of(users[role]) for role in ROLES}
        self.running = Table.objects.filter(status="playing")
        self.secrets = [one.secret for one in (*self.running, *Challenge.objects.all())]

    def ask(self, role, method, path, body=None):
        browser = self._browsers[role]
        cookies = copy.deepcopy(browser.cookies)
        body = {
            key: value.format(**self.values) if isinstance(value, str) else value
            for key, value in (body or {}).items()
        }
        options = {"content_type": "application/json"} if path.startswith("/api/") else {}
        with transaction.atomic(), warnings.catch_warnings():
            # Reading a stream that is meant for ASGI.
            warnings.filterwarnings("ignore", "StreamingHttpResponse")
            send = getattr(browser, method)
            response = send(path) if method == "get" else send(path, body, **options)
            text = b"".join(response).decode()
            transaction.set_rollback(True)
        browser.cookies = cookies
        _limiter.cache_clear()
        cache.clear()
        assert response.status_code < 500, path
        sent = text + str(response.headers)
        assert not any(secret in sent for secret in self.secrets), f"{role} got a secret at {path}"
        return response, text


def is_let_in(response):
    to_log_in = response.get("Location", "").startswith("/accounts/login/")
    return response.status_code not in (401, 403, 404, 405) and not to_log_in


@pytest.fixture
def walker(db, time_machine, settings, monkeypatch):
    # The free space is on a page, and other tests write to the disk meanwhile.
    usage = shutil.disk_usage(settings.DATA_FOLDER)
    monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage)
    time_machine.move_to(1_800_000_000, tick=False)
    # The pages for addresses exist only on a site with mail. No letter leaves a test's transaction.
    settings.MAIL_URL = "smtp://127.0.0.1:1"
    return Walker(time_machine)


def test_every_route_has_a_stated_rule():
    assert set(routes()) == set(HTTP)


def test_there_is_no_django_admin(db, client):
    assert not apps.is_installed("django.contrib.admin")
    assert client.get("/admin/").status_code == 404


def test_each_route_lets_in_the_roles_of_its_rule_and_no_other(walker):
    wrong = []
    for route in routes():
        assert route in HTTP, f"{route} has no rule in tests/access/rules.py"
        rule = HTTP[route]
        path = address(route, rule, walker.values)
        for method, who in rule.methods.items():
            answers = {role: walker.ask(role, method, path, rule.body)[0] for role in ROLES}
            wrong += [
                f"{method} {route} as {role}: {answer.status_code} {answer.get('Location', '')}"
                for role, answer in answers.items()
                if is_let_in(answer) != (role in who)
            ]
    assert not wrong, "\n".join(wrong)


def test_no_role_gets_the_record_or_replay_of_a_running_match(walker):
    values = walker.values | {"match_id": walker.values["table_id"]}
    paths = [address(route, HTTP[route], values) for route in HTTP if "match_id" in route]
    assert paths
    assert {walker.ask(role, "get", path)[0].status_code for role in ROLES for path in paths} == {
        404
    }


@pytest.mark.parametrize(
    ("deal", "who"), [("played_deal", {"player"}), ("open_deal", {"player", "host"})]
)
def test_an_open_deal_shows_only_to_its_player_and_those_who_have_finished_it(walker, deal, who):
    values = walker.values | dict.fromkeys(["table_id", "match_id"], walker.values[deal])
    # These are for reports and moderation, and the next test shows that they hold no card.
    cardless = ("report/", "moderation/", "t/<table_id>/news/")
    walker.secrets.remove(Table.objects.get(id=values["table_id"]).secret)
    let_in = {
        role
        for route, rule in HTTP.items()
        if "get" in rule.methods and not (rule.at or route.startswith(cardless))
        if "table_id" in route or "match_id" in route
        for role in ROLES
        if is_let_in(walker.ask(role, "get", address(route, rule, values))[0])
    }
    assert let_in == who
    listings = ["/api/v1/matches/", "/api/v1/records/", "/api/v1/results.csv", "/lobby/"]
    for path in (*listings, "/players/player/", f"/c/{values['challenge_id']}/"):
        assert values["table_id"] not in walker.ask("administrator", "get", path)[1]


def test_what_staff_are_shown_does_not_depend_on_the_hidden_cards(walker):
    """Another secret deals other cards, so a page that showed one would change."""
    paths = [
        address(route, rule, walker.values) for route, rule in HTTP.items() if "get" in rule.methods
    ]

    paths += [f"/moderation/tables/{walker.values[deal]}/" for deal in ("played_deal", "open_deal")]

    def pages():
        return {
            path: _RANDOM.sub("", walker.ask("administrator", "get", path)[1]) for path in paths
        }

    before = pages()
    for sealed in (walker.running, Challenge.objects):
        sealed.update(secret="5a" * 32)
    assert [path for path, text in pages().items() if text != before[path]] == []
