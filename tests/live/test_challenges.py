"""A challenge on the cluster."""

import httpx

from tests.live.client import eventually
from tests.servers.sites import CeleryProcess


def play_deal(player, challenge, midway=lambda: None):
    """Make the first legal move at once, and call in the fourth turn. Returns the record."""
    table = player.post(f"challenges/{challenge}/play/").json()["table"]
    socket, turns = player.connect(table), 0
    while legal := socket.latest("state", lambda one: one["legal"] or one["view"]["finished"])[
        "legal"
    ]:
        turns += (can_call := legal[-1]["type"] == "fox")
        if can_call and turns == 3:
            midway()
        move = legal[-1] if can_call and turns >= 4 else legal[0]
        # A bot's throw may take away the card that the move names.
        assert socket.move(move["type"], **move).get("code") in (None, "late")
    return player.record(table)


def test_the_same_play_gives_the_same_match_on_two_workers_and_after_a_restart(
    cluster, apart, tmp_path
):
    asa, bo = apart
    challenge = asa.post("challenges/", game="fox").json()["id"]
    rival = CeleryProcess(cluster.worker.command, env=cluster.env, log=tmp_path / "rival.log")
    with rival:
        first = play_deal(asa, challenge)
        assert bo.get(f"matches/{first['id']}/record/").status_code == 403
        assert bo.connect(first["id"]).first("closed")
        second = play_deal(bo, challenge, midway=rival.kill)
    assert (first["shuffles"], first["moves"]) == (second["shuffles"], second["moves"])
    assert bo.get(f"matches/{first['id']}/states/?seat=open").status_code == 200
    page = f"{asa.server.url}/c/{challenge}/"
    eventually(lambda: "tin-fox" in httpx.get(page, trust_env=False).text, "the bots' scores")
