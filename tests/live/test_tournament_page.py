"""A tournament's open page, which is sent its live part over the lobby's socket."""

import gzip
from base64 import b64decode
from datetime import UTC, datetime, timedelta

from tests.live.client import Account, Socket


def html_of(message):
    return gzip.decompress(b64decode(message.get("html_gzip", ""))).decode()


def test_changes_are_pushed_to_strangers_and_entrants(players):
    asa, bo = players
    name = f"Host{asa.name}"
    token = asa.server.manage("create_token", name, "--create", "--staff").splitlines()[-1]
    organiser, later = Account(asa.server, name, token), datetime.now(UTC) + timedelta(hours=2)
    terms = {"name": "Cup", "game": "fox", "private": True, "starts_at": later.isoformat()}
    cup = organiser.post("tournaments/", **terms).json()["id"]
    wall = Socket(bo.server, None, f"?tournament={cup}&screen=projector")
    phone = bo.connect(None, f"?tournament={cup}")
    assert "Nobody has entered" in html_of(wall.first("tournament"))
    assert bo.connect(None, f"?tournament={cup}&screen=desk").first("tournament")["reload"]

    bo.on(asa.server).post(f"tournaments/{cup}/join/")
    assert "Withdraw" not in html_of(wall.first("tournament", lambda one: bo.name in html_of(one)))
    phone.first("tournament", lambda one: "Withdraw" in html_of(one))

    organiser.request("PATCH", f"tournaments/{cup}/", json={"name": "Mug"})
    wall.first("tournament", lambda one: one.get("reload"))
    organiser.post(f"tournaments/{cup}/cancel/")


def test_a_query_that_names_no_tournament_leaves_an_ordinary_socket(pair):
    for query in ("tournament=%00", "tournament=aaaaaaaaaa", "tournament=aaaaaaaaaa&screen=x"):
        socket = pair[0].connect(None, f"?{query}")
        socket.first("notices")
        assert (socket.close_code, socket.all("tournament")) == (None, [])
