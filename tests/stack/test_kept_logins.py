"""People come back to a site that an earlier version left, and go on where they were."""

import json

import pytest

from games.engine.records import read_record
from tests.accounts.visiting import code_of
from tests.live.client import Account, play_on
from tests.live.test_logging_out import Browser
from tests.servers.sites import embedded_site
from tests.stack.places import KEPT, unpack

WITH_LOGINS = [kept for kept in KEPT if (kept / "logins.json").exists()]


@pytest.fixture(scope="module", params=WITH_LOGINS, ids=lambda kept: kept.name)
def reopened(request, tmp_path_factory):
    site = embedded_site(tmp_path_factory.mktemp("kept"), RAVSPEL_TIME_SCALE="1")
    with unpack(request.param, site):
        yield site, json.loads((request.param / "logins.json").read_text())
    assert "Traceback" not in site.log_text()


def account_at(site, logins):
    return Account(site, logins["account"]["name"], logins["account"]["token"])


def test_a_guests_cookie_and_a_token_still_have_their_seats_and_play_on(reopened):
    site, logins = reopened
    guest, host, table = Browser(site), account_at(site, logins), logins["table"]
    guest.http.cookies.set("ravspel_session", logins["guest"]["cookie"])
    sockets = [host.connect(table), guest.connect(site, table)]
    shown = sockets[1].first("table")
    assert shown["seats"][shown["you"]]["name"] == logins["guest"]["name"]
    kept_seq = sockets[0].first("state")["seq"]
    accepted = play_on(sockets, lambda state: state["seq"] >= kept_seq + 4)
    host.act(table, "end")
    record = host.record(table)
    assert accepted
    assert all(record["moves"][seq - 1] == move for seq, move in accepted.items())
    assert read_record(record).seal_fault() is None


def test_the_password_and_the_second_factor_still_log_in(reopened):
    site, logins = reopened
    browser, account = Browser(site), logins["account"]
    asked = browser.post("/accounts/login/", login=account["name"], password=account["password"])
    assert asked.url.path == "/accounts/2fa/authenticate/"
    assert browser.http.get("/api/v1/account/").status_code == 401
    browser.post(asked.url.path, code=code_of(account["second_factor"]))
    assert browser.http.get("/api/v1/account/").json()["username"] == account["name"]


def test_a_tournament_in_mid_round_keeps_its_table(reopened):
    site, logins = reopened
    organiser = account_at(site, logins)
    tournament = organiser.get(f"tournaments/{logins['tournament']}/").json()
    [heat] = tournament["rounds"][0]["tables"]
    table = organiser.get(f"tables/{heat['id']}/").json()
    assert (tournament["status"], table["status"]) == ("running", "playing")
    assert table["tournament"] == logins["tournament"]
