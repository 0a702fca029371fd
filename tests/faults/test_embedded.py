"""A match on the embedded site, while its wall clock steps or its disk is full."""

from datetime import datetime

import httpx
import pytest

from tests.live.conftest import _close_sockets, accounts_of  # noqa: F401
from tests.servers.full_disk import CAN_FILL_DISK, full_disk
from tests.servers.sites import embedded_site
from tests.servers.wall_clock import WallClock


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return WallClock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def site(site_folder, clock):
    with embedded_site(site_folder(), RAVSPEL_TIME_SCALE="0.2", **clock.settings) as running:
        yield running


@pytest.mark.parametrize("pace", ["normal", "brisk"], ids=["with a clock", "with none"])
def test_a_match_with_bots_goes_on_when_the_clock_steps_back_and_forward(site, clock, pace):
    [player] = accounts_of(site, 1)
    table = player.make_table(game="fuji_flush", bots=["easy", "easy"], pace=pace)
    socket = player.connect(table)

    def play_until_the_bots_are_next():
        state = socket.latest("state", lambda state: state["legal"])
        move = state["legal"][0]
        assert socket.move(move["type"], **move)["type"] == "accepted"

    for seconds in (-3600, 3600):
        play_until_the_bots_are_next()
        clock.step(seconds)
        told = datetime.fromisoformat(player.get(f"tables/{table}/").json()["now"])
        assert told.timestamp() == pytest.approx(clock.now(), abs=60)
        socket.latest("state", lambda state: state["legal"])
    assert "clock" not in {state["by"] for state in socket.all("state")}
    assert socket.close_code is None


@pytest.mark.skipif(not CAN_FILL_DISK, reason="needs prlimit")
def test_a_move_that_finds_the_disk_full_is_told_so_and_is_stored_once_there_is_room(site):
    [player] = accounts_of(site, 1)
    table = player.make_table(game="fuji_flush", bots=["easy", "easy"])
    socket = player.connect(table)
    state = socket.latest("state", lambda state: state["legal"])
    offer = {"type": "move", "id": "mine", "seq": state["seq"], "move": state["legal"][0]}
    with full_disk(site):
        socket.send(offer)
        socket.first("closed")
        assert (socket.first("unavailable")["code"], socket.close_code) == ("try_again", 4503)
        assert not socket.answers("mine")
        health = httpx.get(f"{site.url}/healthz", trust_env=False)
        assert (health.status_code, health.json()["unwell"]) == (503, ["disk"])
    socket = player.connect(table)
    socket.send(offer)
    assert socket.answer("mine") == {"type": "accepted", "id": "mine", "seq": state["seq"] + 1}
    socket.first("state", lambda later: later["by"] == "bot" and later["seq"] > state["seq"])


@pytest.mark.skipif(not CAN_FILL_DISK, reason="needs prlimit")
def test_a_page_that_only_waits_is_told_of_a_full_disk_and_connects_again_afterwards(site):
    player, other = accounts_of(site, 2)
    table = player.make_table(other, game="svalta_rav")
    page, program = player.connect(table, "?page=1"), other.connect(table)
    page.first("state"), program.first("state")
    with full_disk(site):
        assert (page.first("unavailable")["code"], page.close_code) == ("try_again", None)
    page.first("closed")
    assert (page.close_code, program.close_code, program.all("unavailable")) == (4503, None, [])
