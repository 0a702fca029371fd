"""How a big club's pages grow with its results: `python -m benchmarks.club_table`."""

import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from tests.servers.environment import forget_site_settings

MEMBERS, RESULTS, SEATS = 500, 50_000, 4
_TURNS = 30


@click.command()
def main() -> None:
    """Compare two clubs of 500 members, with 5,000 and 50,000 results in this season."""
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
    from django.test import Client

    from accounts.models import User
    from clubs.leading import create_club
    from clubs.models import POINT, Member, Result, Score
    from clubs.seasons import present_season, recount, today

    leader, chance = User.objects.create_user(f"Leader of {count}"), random.Random(1)
    club = create_club(leader, "Klubben").club
    members = Member.objects.bulk_create(
        Member(club=club, given_name=f"Member {number}") for number in range(MEMBERS - 1)
    )
    results = (Result(club=club, game="fox", played_on=today()) for _ in range(count))
    Score.objects.bulk_create(
        Score(
            result=result,
            member=member,
            seat=seat,
            total=seat,
            place=seat + 1,
            points=POINT - POINT * seat // (SEATS - 1),
            won=seat == 0,
        )
        for result in Result.objects.bulk_create(results)
        for seat, member in enumerate(chance.sample(members, SEATS))
    )
    (season := present_season(club)).save()
    recount(season)
    client = Client(headers={"Host": "localhost"})
    client.force_login(leader)
    return {
        "the club's page": partial(client.get, f"/clubs/{club.id}/"),
        "standings/": partial(client.get, f"/api/v1/clubs/{club.id}/standings/"),
    }


def _time(request: Callable[[], Any]) -> float:
    began = time.process_time()
    assert request().status_code == 200
    return 1000 * (time.process_time() - began)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.club_table")
