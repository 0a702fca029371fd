"""Voiding a club tournament's match keeps the order of locks, on PostgreSQL."""

_RACE = r"""
import time
from datetime import timedelta
from concurrent.futures import ThreadPoolExecutor
from django.db import connection
from django.utils import timezone
from clubs.joining import join_club
from clubs.leading import create_club
from clubs.models import Result
from games.matches.finalizing import finalize_match
from games.matches.voiding import void_match
from games.tables.leaving import resign
from tournaments.creating import create_tournament
from tournaments.entering import join_tournament
from tournaments.organising import correct_result, start_now
from tournaments.running.changes import edit_tournament
from tournaments.running.rounds import take_in_results

users = [User.objects.create_user(name, is_verified=True) for name in ("Lås", "Nyckel")]
club = create_club(users[0], "Låsarna").club
join_club(club.id, users[1], club.invite)
starts_at = timezone.now() + timedelta(hours=1)
terms = {"name": "Cup", "game": "fox", "club": club.id, "rounds": 1}
cup = create_tournament(users[0], starts_at=starts_at, **terms)
for user in users:
    join_tournament(cup.id, user)
start_now(cup.id, users[0])
table = cup.heats.get().table_id
resign(table, users[1])
finalize_match(table)
with edit_tournament(cup.id) as locked:
    take_in_results(locked)

with ThreadPoolExecutor() as pool:
    with edit_tournament(cup.id), connection.cursor() as cursor:
        voiding = pool.submit(void_match, table)
        waiting = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        while not (cursor.execute(waiting), cursor.fetchone())[1] and not voiding.done():
            time.sleep(0.01)
        correct_result(cup.id, users[0], table, [1, 1], "Lika")
    voiding.result()
print(Result.objects.get(club=club).is_struck)
"""


def test_a_voiding_waits_for_a_correction_and_the_correction_stands(cluster):
    assert cluster.manage("shell", "-c", _RACE).split()[-1] == "False"
