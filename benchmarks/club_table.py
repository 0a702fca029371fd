"""How a big club's pages grow with its results: `python -m benchmarks.club_table`."""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from typing import Any

import click

from tests.servers.environment import forget_site_settings

MEMBERS, RESULTS, SEATS, DAYS = 500, 50_000, 4, 365
_TURNS = 20
_thread = ThreadPoolExecutor(1)
_INSERT_SCORE = """
    INSERT INTO clubs_score (result_id, member_id, seat, total, place, points, won, halvings)
    VALUES (%s, %s, %s, %s, %s, %s, %s, 0)
"""


@click.command()
def main() -> None:
    """Compare two clubs of 500 members, with 5,000 and 50,000 results in a year's season."""
    forget_site_settings()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RAVSPEL_DATA"] = folder
        from config.env import startup

        startup.set_up_django()
        startup.migrate()
        small, big = (_make_club(count) for count in (RESULTS // 10, RESULTS))
        for name in small:
            turns = [(_time(small[name]), _time(big[name])) for _ in range(_TURNS)]
            few, many = map(statistics.median, zip(*turns, strict=True))
            click.echo(f"{name}: {few:.1f} and {many:.1f} ms, {many / few:.2f} ×")


def _make_club(count: int) -> dict[str, Callable[[], Any]]:
    """Fill a club, and return the requests to measure, by name."""
    from django.db import connection, transaction
    from django.test import Client

    from accounts.models import User
    from clubs.leading import create_club
    from clubs.models import POINT, Member, Period, Result
    from clubs.seasons import change_season
    from common.times import site_day

    leader, chance = User.objects.create_user(f"Leader of {count}"), random.Random(1)
    club = create_club(leader, "Klubben").club
    members = Member.objects.bulk_create(
        Member(club=club, given_name=f"Member {number}") for number in range(MEMBERS - 1)
    )
    days = [site_day() - timedelta(days=ago) for ago in reversed(range(DAYS))]
    results = Result.objects.bulk_create(
        Result(club=club, game="fox", played_on=days[number * DAYS // count], is_whole=True)
        for number in range(count)
    )
    scores = [
        (result.pk, member.pk, seat, seat, seat + 1, POINT - POINT * seat // (SEATS - 1), seat == 0)
        for result in results
        for seat, member in enumerate(chance.sample(members, SEATS))
    ]
    # Making a model of each score would take most of the run.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(_INSERT_SCORE, scores)
    change_season(club.id, leader, Period.OWN, days[0], days[-1] + timedelta(days=1))
    client = Client(headers={"Host": "localhost"})
    client.force_login(leader)
    return {
        "the club's page": partial(client.get, f"/clubs/{club.id}/"),
        "standings/": partial(client.get, f"/api/v1/clubs/{club.id}/standings/"),
    }


def _time(request: Callable[[], Any]) -> float:
    began = time.process_time()
    # In a thread, as in the server. From the depth of this stack, Python 3.11 maps and unmaps
    # memory for frames in each row of the page, a fixed cost that would flatter the ratio.
    assert _thread.submit(request).result().status_code == 200
    return 1000 * (time.process_time() - began)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.club_table")
