"""Sockets close when what opened them stops counting, whichever server is told."""

import itertools
import re

import httpx
import pytest

from tests.accounts.visiting import PASSWORD
from tests.live.client import PATIENCE, Account, Socket, eventually

_numbers = itertools.count(1)


class Browser:
    def __init__(self, server):
        self.http = httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE)
        self.http.get("/accounts/login/")

    def post(self, path, **typed):
        typed["csrfmiddlewaretoken"] = self.http.cookies["ravspel_csrf"]
        return self.http.post(path, data=typed, follow_redirects=True)

    def connect(self, server, table):
        headers = {"Cookie": f"ravspel_session={self.http.cookies['ravspel_session']}"}
        return opened(Socket(server, table, headers=headers, origin=server.url))


def opened(socket):
    eventually(lambda: socket.messages, "the first message")
    return socket


def close_code(socket):
    return eventually(lambda: socket.close_code, "the socket to close")


def is_open(socket):
    answers = len(socket.all("alive"))
    socket.send({"type": "probe"})
    eventually(lambda: len(socket.all("alive")) > answers or socket.close_code)
    return socket.close_code is None


@pytest.fixture(params=["embedded", "cluster"])
def servers(request):
    """The server of the pages, and that of the sockets."""
    if request.param == "embedded":
        return [request.getfixturevalue("site")] * 2
    return request.getfixturevalue("cluster").servers


def test_each_way_out_closes_the_sockets_that_it_opened_and_no_other(servers):
    pages, sockets = servers
    name = f"Utloggad {next(_numbers)}"
    phone, laptop, tablet = (Browser(pages) for _ in range(3))
    phone.post("/accounts/signup/", username=name, password1=PASSWORD, accepts="on")
    for browser in (laptop, tablet):
        browser.post("/accounts/login/", login=name, password=PASSWORD)
    phone.post("/accounts/reauthenticate/", password=PASSWORD)
    programs = []
    for label in ("kept", "revoked"):
        page = phone.post("/settings/tokens/", label=label).text
        programs.append(Account(sockets, name, re.search(r"rav_[-\w]+", page)[0]))
    table = programs[0].make_table(seats=3)
    kept, revoked = (opened(program.connect(table)) for program in programs)
    on_laptop, on_tablet = (browser.connect(sockets, table) for browser in (laptop, tablet))
    in_lobby = laptop.connect(sockets, None)

    phone.post(re.search(r"/settings/tokens/\d+/revoke/", page)[0])
    assert close_code(revoked) == 4401
    laptop.post("/accounts/logout/")
    assert close_code(on_laptop) == close_code(in_lobby) == 4440
    assert is_open(on_tablet)

    new = "en helt annan fras"
    phone.post("/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new)
    assert close_code(on_tablet) == 4440
    assert is_open(kept)

    on_phone = phone.connect(sockets, table)
    phone.post("/settings/delete/", password=new, sure="on")
    assert (close_code(on_phone), close_code(kept)) == (4440, 4401)


def test_a_socket_closes_also_if_no_server_was_told(site, accounts):
    [program] = accounts(site, 1)
    socket = opened(program.connect(program.make_table(seats=3)))
    site.manage("shell", "-c", f"Token.objects.filter(user__username='{program.name}').delete()")
    assert close_code(socket) == 4401


def test_failed_log_ins_are_counted_across_servers(cluster):
    browsers = [Browser(server) for server in cluster.servers]
    answers = [
        browsers[number % 2].post("/accounts/login/", login="Okänd", password="fel").text
        for number in range(11)
    ]
    assert ["Too many tries" in answer for answer in answers] == [False] * 10 + [True]
