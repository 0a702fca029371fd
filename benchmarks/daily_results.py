"""What a day's result page costs as the field grows: `python -m benchmarks.daily_results`."""

import os
import random
import statistics
import tempfile
import time
import uuid
from collections import Counter
from typing import Any

import click

from tests.servers.environment import forget_site_settings

# Both are today's, since a past day's page has less on it.
SIZES = {"fox": 10_000, "svalta_rav": 100_000}
_DEALS, _MEMBERS, _BANNED, _TURNS = 3, 25, 100, 40


@click.command()
def main() -> None:
    """Measure two daily deals, of 10,000 and 100,000 players, in turns."""
    forget_site_settings()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RAVSPEL_DATA"] = folder
        from config.env import startup

        startup.set_up_django()
        startup.migrate()
        users = _add_users()
        challenges = [_add_day(game, users[:size]) for game, size in SIZES.items()]
        for name, path in [("the page", "/c/{}/"), ("the API", "/api/v1/challenges/{}/")]:
            few, many = _time(users[0], [path.format(one) for one in challenges])
            click.echo(f"{name}: {few:.1f} and {many:.1f} ms, {many / few:.2f} ×")


def _add_users() -> list[Any]:
    """Add the players, of whom the first are a club and the next are banned."""
    from accounts.models import Bar, Sanction, User
    from clubs.models import Club, Member

    users = User.objects.bulk_create(
        User(username=uuid.uuid4().hex, is_guest=True, guest_name="Åsa")
        for _ in range(max(SIZES.values()))
    )
    club = Club.objects.create(name="Rävarna")
    Member.objects.bulk_create(Member(club=club, user=user) for user in users[:_MEMBERS])
    banned = users[_MEMBERS : _MEMBERS + _BANNED]
    Sanction.objects.bulk_create(Sanction(user=user, bar=Bar.SITE) for user in banned)
    return users


def _add_day(game: str, users: list[Any]) -> str:
    from django.utils import timezone

    from games.challenges.deals import COMPARED_LEVELS
    from games.challenges.making import daily_challenge
    from games.challenges.models import Attempt, ScoreCount

    challenge = daily_challenge(game)
    challenge.deals = _DEALS
    challenge.bot_scores = {level: [0] * challenge.deals for level in COMPARED_LEVELS}
    challenge.save()
    chance, now = random.Random(game), timezone.now()
    played = [[round(chance.gauss(0, 25)) for _ in range(challenge.deals)] for _ in users]
    Attempt.objects.bulk_create(
        Attempt(challenge=challenge, user=user, scores=scores, score=sum(scores), finished_at=now)
        for user, scores in zip(users, played, strict=True)
    )
    ScoreCount.objects.bulk_create(
        ScoreCount(challenge=challenge, score=score, players=players)
        for score, players in Counter(map(sum, played)).items()
    )
    return challenge.id


def _time(user: Any, paths: list[str]) -> list[float]:
    """The median CPU time of each path, in milliseconds."""
    from django.test import Client

    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    times: list[list[float]] = [[] for _ in paths]
    for _ in range(_TURNS):
        for path, taken in zip(paths, times, strict=True):
            began = time.process_time()
            assert client.get(path).status_code == 200
            taken.append(1000 * (time.process_time() - began))
    return [statistics.median(taken) for taken in times]


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.daily_results")
