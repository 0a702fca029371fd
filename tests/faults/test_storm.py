"""Matches and a tournament on a cluster whose parts keep failing. docs/development.md tells how."""

import contextlib
import json
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

import pytest

from games.engine.records import read_record
from tests.faults import audit
from tests.faults.evidence import gather
from tests.faults.players import Club
from tests.faults.storm import Storm
from tests.servers.sites import CeleryProcess, running_cluster
from tests.servers.wall_clock import WallClock

_MAKE_ACCOUNTS = f"""
import json
from accounts.models import User
from accounts.tokens import issue_token
users = [User.objects.create_user(f"member{{n}}", is_organiser=n == 0) for n in range({Club.SIZE})]
print(json.dumps({{user.name: issue_token(user) for user in users}}))
"""


@contextlib.contextmanager
def stormy_cluster(folder, answer_early):
    """With clocks that only a blackout outlasts, and two workers, so that tasks can race."""
    clock = WallClock(folder)
    with running_cluster(folder, RAVSPEL_TIME_SCALE="0.5", **clock.settings) as cluster:
        cluster.clock = clock
        for server in cluster.servers if answer_early else ():
            server.kill()
            server.command[:1] = [sys.executable, str(Path(__file__).with_name("hasty_server.py"))]
            server.start()
        rival = CeleryProcess(cluster.worker.command, env=cluster.env, log=folder / "rival.log")
        with rival:
            cluster.workers = [cluster.worker, rival]
            yield cluster


@pytest.fixture(scope="module")
def evidence(tmp_path_factory, pytestconfig):
    option = pytestconfig.getoption
    with stormy_cluster(tmp_path_factory.mktemp("storm"), option("answer_early")) as cluster:
        tokens = json.loads(cluster.manage("shell", "-c", _MAKE_ACCOUNTS).splitlines()[-1])
        with Club(tokens, cluster.servers) as club:
            storm = Storm(cluster, club, option("fault_seed"))
            storm.blow(option("faults"))
            club.close(patience=180)
            found = gather(cluster, club)
    for kind, seconds in sorted(storm.seconds.items()):
        print(f"{kind}: {len(seconds)}, of {mean(seconds):.1f} s on average")
    print(f"{len(storm.pairs)} began during another, in {len(set(storm.pairs))} different pairs")
    matches, moves = len(found.records), len(found.accepted)
    print(f"{matches} matches, {moves} accepted moves, {len(found.tournaments)} tournaments")
    return found


@pytest.mark.parametrize("check", audit.CHECKS, ids=lambda check: check.__name__)
def test_nothing_is_lost_doubled_leaked_or_timed_out(evidence, check):
    check(evidence)


def test_the_audit_finds_each_broken_promise(evidence):
    name, table = next(place for place in evidence.heard if place[1] in evidence.rated)
    record, seq = evidence.records[table], next(s for t, s, _ in evidence.accepted if t == table)
    move, short = record["moves"][seq - 1], record | {"moves": record["moves"][: seq - 1]}

    def finds(check, fault, **changes):
        with pytest.raises(AssertionError, match=fault):
            check(replace(evidence, **changes))

    finds(audit.check_moves, "is lost", records=evidence.records | {table: short})
    finds(audit.check_moves, "once", log=evidence.log | {(table, 9999): (move, "person")})
    finds(audit.check_clocks, "out of time", log={(table, seq): (move, "clock")})
    for fault, stand_in, last_deal in [("a bot sat in", True, False), ("time cap", False, True)]:
        told = {"type": "table", "seats": [{"stand_in": stand_in}], "last_deal": last_deal}
        finds(audit.check_clocks, fault, log={}, heard={(name, table): [[told]]})
    finds(audit.check_endings, "before its end", records={table: short})
    finds(audit.check_endings, "by its rules", records={table: record | {"result": {}}})
    finds(audit.check_endings, "counted once", records={table: record}, counted=2)
    finds(audit.check_endings, "tournament", records={}, counted=0, tournaments=[])
    finds(audit.check_ratings, "rated once", ledger=evidence.ledger + evidence.ledger)
    finds(audit.check_ratings, "do not follow", rebuilt="Changed: 10.")
    finds(audit.check_secrets, "a socket", heard={(name, table): [evidence.secrets[:1]]})
    leaked = {(name, table): [evidence.secrets[:1]]}
    finds(audit.check_secrets, "a socket", heard={}, watched=leaked)
    finds(audit.check_secrets, "a log", heard={}, watched={}, printed=evidence.secrets[-1])
    finds(audit.check_errors, "put off", printed=f"Table {table} is put off after an error")

    seat = record["players"].index(name)
    positions = list(read_record(record).positions())
    own, other = ([one.state(who) for one in positions] for who in (seat, (seat + 1) % 2))
    for fault, told in [
        ("a gap", [own[:2] + own[3:]]),
        ("went back", [own[:3], own[1:]]),
        ("own view", [[*own[:-1], own[-1] | {"deck": []}]]),
        ("own view", [[own[0], own[1] | {"view": other[1]["view"]}, *own[2:]]]),
        ("own view", [own[:2], own[3:]]),  # with no word of the move that it missed
        ("the end", [own[:-1]]),
    ]:
        finds(audit.check_views, fault, heard={(name, table): told})

    public = [one.state(None) for one in positions]
    public[0] |= {"missed": [], "missed_events": []}
    audit.check_spectators(replace(evidence, watched={("Bo", table): [public]}))
    for fault, told in [
        ("own view", [public[0], public[1] | {"view": own[1]["view"]}, *public[2:]]),
        ("own view", public[1:]),  # with no word of the first move
        ("a gap", public[:2] + public[3:]),
        ("the end", public[:-1]),
    ]:
        finds(audit.check_spectators, fault, watched={("Bo", table): [told]})
    finds(audit.check_spectators, "nobody", watched={})
