"""Rated matches and the seal, on real servers."""

import json

import pytest

from tests.live.client import eventually, get_ready

_FINALIZE_TOGETHER = """
import threading
from django.db import connection
from accounts.models import User
from games.matches.finalizing import finalize_match
from games.tables import leaving, seating
from games.tables.store import notify

notify.enqueue_finalizing = notify.enqueue_run_due = lambda *_: None
users = [User.objects.create_user(f"together{number}") for number in range(3)]
tables = []
for number in range(12):
    players = [users[number % 3], users[(number + 1 + number % 2) % 3]]
    tables.append(seating.seat_together(players, "fox", pace="normal", rated=True).id)
    leaving.resign(tables[-1], players[1])
start, failures = threading.Barrier(len(tables)), []

def finalize(index):
    start.wait()
    try:
        finalize_match(tables[index])
        finalize_match(tables[index - 1])
    except Exception as error:
        failures.append(repr(error))
    connection.close()

threads = [threading.Thread(target=finalize, args=[index]) for index in range(len(tables))]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
ledgers = [
    [[entry.before, entry.after] for entry in user.rating_changes.order_by("id")] for user in users
]
ratings = [list(user.ratings.get().standing) for user in users]
import json
print(json.dumps([failures, ledgers, ratings]))
"""


def test_matches_of_one_player_that_end_together_are_each_rated_once(cluster):
    printed = cluster.manage("shell", "-c", _FINALIZE_TOGETHER).splitlines()[-1]
    failures, ledgers, ratings = json.loads(printed)
    assert (failures, sum(map(len, ledgers))) == ([], 24)
    for ledger, rating in zip(ledgers, ratings, strict=True):
        befores, afters = zip(*ledger, strict=True)
        assert befores == (1500, *afters[:-1])
        assert rating == [afters[-1], len(ledger)]
    assert cluster.manage("rebuild_ratings").strip().endswith("Changed: 0.")


def test_resigning_ends_a_rated_match_for_everyone(players):
    winner, loser = players
    table = winner.make_table(pace="normal", rated=True, seats=2)
    watching = winner.connect(table)
    loser.act(table, "join")
    loser.act(table, "resign")
    result = {"reason": "resigned", "places": [1, 2], "forfeited": [1]}
    assert watching.first("ended")["result"] == winner.record(table)["result"] == result
    ratings = [one.get(f"players/{one.name}/").json()["ratings"]["fox"] for one in players]
    assert [(one["rating"], one["matches"]) for one in ratings] == [(1520, 1), (1480, 1)]


def test_a_match_that_a_bot_finishes_for_a_leaver_ends_with_the_forfeit(players):
    stayer, leaver = players
    table = stayer.make_table(leaver, options={"max_rounds": 1})
    socket = stayer.connect(table)
    leaver.act(table, "leave")
    get_ready(socket)
    state = socket.latest("state", lambda state: state["legal"] or state["view"]["finished"])
    if state["legal"]:
        socket.move("fox")
    ended = socket.first("ended")
    assert ended["result"] == {"reason": "forfeit", "places": [1, 2], "forfeited": [1]}
    assert socket.latest("state")["view"]["finished"]
    assert stayer.record(table)["result"] == ended["result"]
    assert len(socket.all("ended")) == 1


@pytest.mark.parametrize("looked", [False, True])
def test_whoever_has_seen_a_card_is_no_no_show(pair, looked):
    here, away = pair
    table = here.make_table(pace="blitz", seats=2, rated=True)
    socket = here.connect(table)
    glance = away.connect(table) if looked else None
    away.act(table, "join")
    if glance:
        glance.first("state")
        glance.close()
    shown = eventually(
        lambda: (
            (now := socket.latest("table"))["result"]
            or (now["seats"][1:] and now["seats"][1]["stand_in"])
        )
    )
    assert shown == (looked or {"reason": "no_show", "places": None, "forfeited": []})


def test_the_record_reveals_what_was_shown_and_sent_and_nothing_did_before(players):
    one, other = players
    table = one.make_table(pace="relaxed", seats=2, private=True)
    socket = one.connect(table)
    shown = socket.first("table")["seal"]["hash"]
    one.act(table, "seal", hash=shown, value="c0ffee")
    other.act(table, "join")
    socket.state(1)
    one.act(table, "end")
    seal = one.record(table)["seal"]
    assert (seal["hash"], seal["values"]) == (shown, ["c0ffee", None])
    assert seal["secret"] not in json.dumps(socket.messages)
    replayed = one.get(f"matches/{table}/states/?seat=0").json()["results"]
    assert replayed[1]["view"] == socket.state(1)["view"]
