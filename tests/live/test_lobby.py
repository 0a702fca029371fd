"""The lobby's socket and quick match, on real servers."""

from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.live.client import Socket, eventually

_PAIR_AT_ONCE = """
import time
from concurrent.futures import ThreadPoolExecutor
from accounts.models import User
from games.lobby import quick_match
from games.tables.models import Seat
users = [User.objects.create_user(f"racer{number}") for number in range(40)]
def race(own):
    for user in users[own::8]:
        quick_match.start_seeking(user, "svalta_rav")
        quick_match.pair_seekers()
with ThreadPoolExecutor(8) as threads:
    list(threads.map(race, range(8)))
seats = Seat.objects.filter(user__in=users)
for _ in range(100):
    if quick_match.Seek.objects.filter(user__in=users, table=None).count() < 2:
        break
    quick_match.keep_awake([user.pk for user in users])
    time.sleep(0.1)
for user in users:
    quick_match.stop_seeking(user)
print(seats.count(), seats.values("user").distinct().count())
"""


def enter(account, query=""):
    headers = {"Authorization": f"Bearer {account.token}"}
    return Socket(account.server, None, query, headers=headers, lag=0)


def seek(account, game="fox"):
    assert account.post("quick-match/", game=game).status_code == 200


def test_an_invitation_and_the_lists_cross_servers(players):
    host, friend = players
    socket = enter(friend, "?lists=1")
    assert socket.first("notices")["invitations"] == []
    eventually(lambda: f">{friend.name}<" in lobby_page(host), "the friend to be online")
    changes = len(socket.all("lists"))
    table = host.make_table(seats=3)
    socket.until(lambda: len(socket.all("lists")) > changes)
    assert host.post("invitations/", table=table, name=friend.name).status_code == 201
    [invitation] = socket.latest("notices", lambda told: told["invitations"])["invitations"]
    assert friend.post(f"invitations/{invitation['id']}/decline/").status_code == 204
    socket.latest("notices", lambda told: not told["invitations"])
    socket.close()
    eventually(lambda: f">{friend.name}<" not in lobby_page(host), "the friend to be gone")


def test_two_seekers_are_called_to_one_rated_table(players):
    sockets = [enter(player) for player in players]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(seek, [*players, *players]))
    calls = [one.latest("notices", lambda told: told["calls"])["calls"] for one in sockets]
    [call] = calls[0]
    assert calls[1] == [call]
    table = players[0].connect(call["table"]).first("table")
    assert (table["rated"], table["size"]) == (True, 2)
    sockets[0].latest("notices", lambda told: not told["calls"])


def test_a_seeker_whose_page_has_closed_is_not_paired(pair):
    gone, staying = pair
    socket = enter(gone)
    seek(gone)
    socket.first("ponged")
    socket.close()
    eventually(lambda: f">{gone.name}<" not in lobby_page(staying), "the seeker to be gone")
    socket = enter(staying)
    seek(staying)
    socket.latest("notices", lambda told: told["seek"] and told["seek"]["offers_bots"])
    seats = staying.post("quick-match/bots/").json()["seats"]
    assert [seat["name"] for seat in seats if not seat["bot"]] == [staying.name]
    assert gone.request("DELETE", "quick-match/").status_code == 204


def test_many_who_pair_at_once_seat_everyone_exactly_once(cluster):
    printed = cluster.manage("shell", "-c", _PAIR_AT_ONCE)
    seats, seated = map(int, printed.splitlines()[-1].split())
    assert seats == seated >= 39
    assert "quick match" not in cluster.worker.log_text()


def test_nonsense_is_answered_and_a_bad_token_is_turned_away(pair):
    socket = enter(pair[0])
    socket.send("{")
    socket.send({"type": "probe"})
    assert socket.first("refused")["code"] == "bad_message"
    socket.first("alive")
    refused = Socket(pair[0].server, None, headers={"Authorization": "Bearer wrong"})
    refused.first("closed")
    assert refused.close_code == 4401


def lobby_page(account):
    page = httpx.get(f"{account.server.url}/lobby/", trust_env=False).text
    return page[page.index('id="online"') :]
