"""Matches and a tournament on a cluster whose parts keep failing. docs/development.md tells how."""

import json
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.faults.audit import audit
from tests.faults.players import Club
from tests.faults.storm import Storm
from tests.servers.sites import running_cluster

_MAKE_ACCOUNTS = f"""
import json
from accounts.models import User
from accounts.tokens import issue_token
users = [User.objects.create_user(f"member{{n}}", is_organiser=n == 0) for n in range({Club.SIZE})]
print(json.dumps({{user.name: issue_token(user) for user in users}}))
"""


@pytest.fixture
def stormy(tmp_path, pytestconfig):
    """A cluster of its own, with clocks that no single fault outlasts."""
    with running_cluster(tmp_path, RAVSPEL_TIME_SCALE="0.5") as cluster:
        for server in cluster.servers if pytestconfig.getoption("answer_early") else ():
            server.kill()
            server.command[:1] = [sys.executable, str(Path(__file__).with_name("hasty_server.py"))]
            server.start()
        yield cluster


def test_nothing_is_lost_doubled_leaked_or_timed_out(stormy, pytestconfig):
    tokens = json.loads(stormy.manage("shell", "-c", _MAKE_ACCOUNTS).splitlines()[-1])
    with Club(tokens, stormy.servers) as club:
        storm = Storm(stormy, club, pytestconfig.getoption("fault_seed"))
        storm.blow(pytestconfig.getoption("faults") or len(storm.kinds))
        club.close(patience=180)
        matches, moves = audit(stormy, club)
    print(dict(Counter(storm.log)))
    print(f"{matches} matches, {moves} accepted moves, {len(club.tournaments)} tournaments")
