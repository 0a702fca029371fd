"""One server behind an HTTPS proxy, with few open files and a thousand records."""

import contextlib
import http.client
import json
import resource
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from config.server.open_files import raise_open_files_limit
from tests.live.client import eventually
from tests.servers.copied_matches import copy_matches
from tests.servers.ports import HOST
from tests.servers.sites import demo_site

ORIGIN = "https://xn--rvspel-bua.test:8443"
SOFT_LIMIT, HARD_LIMIT = 100, 300


@pytest.fixture(scope="module")
def server(site_folder):
    site = demo_site(site_folder())
    copy_matches(site, 1000)
    site.env |= {"RAVSPEL_URL": "https://Rävspel.test:8443/", "RAVSPEL_TIME_SCALE": "1000"}
    limit = f'ulimit -Sn {SOFT_LIMIT}; ulimit -Hn {HARD_LIMIT}; exec "$@"'
    site.command = ["sh", "-c", limit, "sh", *site.command]
    with site:
        yield site


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as opened:
        yield opened


def test_the_first_callers_of_the_schema_all_get_it(client):
    with ThreadPoolExecutor(3) as threads:
        answers = list(threads.map(client.get, ["/api/v1/schema/"] * 3))
    assert [answer.status_code for answer in answers] == [200] * 3
    assert len({answer.content for answer in answers}) == 1


@pytest.mark.parametrize(
    ("origin", "passed_on"),
    [
        (ORIGIN, {"Host": "xn--rvspel-bua.test:8443"}),
        (ORIGIN, {"Host": "xn--rvspel-bua.test", "X-Forwarded-Proto": "https"}),
        (ORIGIN, {"Host": HOST}),
        ("https://ravspel.test", {"Host": "ravspel.test", "X-Forwarded-Proto": "https"}),
    ],
)
def test_forms_and_sockets_work_behind_a_proxy_and_only_for_the_sites_own_pages(
    server, client, origin, passed_on
):
    token = client.get("/accounts/login/").cookies["ravspel_csrf"]
    headers = passed_on | {"Cookie": f"ravspel_csrf={token}", "X-CSRFToken": token}

    def post(origin):
        return client.post("/accounts/login/", headers=headers | {"Origin": origin}).status_code

    def open_socket(origin):
        others = {name: value for name, value in passed_on.items() if name != "Host"}
        wire = socket.create_connection((HOST, server.port))
        url = f"ws://{passed_on['Host']}/ws/lobby/"
        with connect(url, sock=wire, origin=origin, additional_headers=others) as opened:
            return opened.response.status_code

    assert post(origin) == 200
    assert open_socket(origin) == 101
    for foreign in ("https://other.test", "https://xn--rvspel-bua.test:9443"):
        assert post(foreign) == 403
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(foreign)


def test_the_link_to_a_next_page_has_the_sites_address(client):
    following = client.get("/api/v1/records/?limit=1").links["next"]["url"]
    assert following.startswith(f"{ORIGIN}/api/v1/records/?")


@contextlib.contextmanager
def unread_records(server):
    with contextlib.closing(http.client.HTTPConnection(HOST, server.port, timeout=60)) as reader:
        reader.request("GET", "/api/v1/records/")
        yield reader.getresponse()


def change(server, statement):
    path = server.data / "ravspel.sqlite3"
    with contextlib.closing(sqlite3.connect(path, timeout=20)) as database, database:
        database.execute(statement)


def test_records_are_loaded_only_as_fast_as_they_are_read(server, client):
    with unread_records(server) as answer:
        # A server that did not wait would be through with the first answer before this one.
        assert len(client.get("/api/v1/records/").content.splitlines()) == 1000
        change(server, "UPDATE matches_finishedmatch SET voided = 1")
        voided = [json.loads(line)["voided"] for line in answer]
    assert len(voided) == 1000
    assert 0 < voided.count(False) < 500


def test_an_answer_that_fails_midway_is_cut_off(server):
    with unread_records(server) as answer:
        change(server, "ALTER TABLE matches_player RENAME TO hidden")
        try:
            with pytest.raises((http.client.IncompleteRead, ConnectionResetError)):
                answer.read()
        finally:
            change(server, "ALTER TABLE hidden RENAME TO matches_player")


def test_the_limit_on_open_files_is_raised_and_named_when_it_is_reached(server, client):
    def hold(count):
        for _ in range(count):
            idle.enter_context(socket.create_connection((HOST, server.port)))

    raise_open_files_limit()
    with contextlib.ExitStack() as idle:
        hold(SOFT_LIMIT + 50)
        assert client.get("/healthz").status_code == 200
        hold(HARD_LIMIT - SOFT_LIMIT)
        eventually(lambda: client.get("/healthz").status_code == 503, "the files to run out")
        assert client.get("/healthz").json()["unwell"] == ["open_files"]
        for path in ("/", "/tournaments/", "/api/v1/matches/"):
            assert client.get(path).status_code in (200, 503)
    eventually(server.is_ready, "the server to be well")


def test_the_limit_is_raised_to_what_macos_allows_below_its_infinite_one(monkeypatch):
    limits = [(256, resource.RLIM_INFINITY)]

    def set_as_macos(_, wanted):
        if not 0 < wanted[0] <= 10240:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(wanted)

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", set_as_macos)
    raise_open_files_limit()
    assert limits[-1] == (10240, resource.RLIM_INFINITY)
