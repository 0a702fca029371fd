"""How long the API's read routes take on a big site: `python -m benchmarks.api`."""

import http.client
import json
import os
import random
import statistics
import subprocess
import sys
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import quote, urlencode, urlsplit

import click

from games.engine import GAMES

Route = Callable[[], str]


@click.command()
@click.option("--players", default=100_000, show_default=True)
@click.option("--matches", default=1_000_000, show_default=True)
@click.option("--requests", default=100, show_default=True, help="For each route.")
def main(players: int, matches: int, requests: int) -> None:
    """Fill the empty database of DATABASE_URL, start a web server on it, and time each route.

    The database's user must be a superuser. A second run uses the data of the first.
    """
    if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        raise click.ClickException("Set DATABASE_URL to an empty database, and REDIS_URL.")
    token = _prepare(players, matches)
    with _server() as port, closing(http.client.HTTPConnection("127.0.0.1", port)) as client:
        for name, route in _routes(players, matches).items():
            own = name.startswith(("account", "invitations"))
            headers = {"Authorization": f"Bearer {token}"} if own else {}
            # The first answers load code and open connections.
            times = [_time(client, route(), headers) for _ in range(requests + 3)][3:]
            p95 = statistics.quantiles(times, n=20)[-1]
            click.echo(f"{name:52} median {statistics.median(times):5.1f} ms, p95 {p95:5.1f} ms")


def _prepare(players: int, matches: int) -> str:
    from config.env import startup

    startup.set_up_django()
    startup.migrate()

    from accounts.models import User
    from accounts.tokens import issue_token
    from benchmarks.big_site import fill
    from games.matches.demo import has_data
    from games.tables.models import LIVE, Status, Table

    if not has_data():
        click.echo("Filling the database takes some minutes.", err=True)
        fill(players, matches)
    if (user := User.objects.filter(username="player0").first()) is None:
        raise click.ClickException("The database has other data. Name an empty one.")
    # The demo's bots would play, and take the server's time.
    Table.objects.filter(status__in=LIVE, due_at__isnull=False).update(
        status=Status.CLOSED, due_at=None
    )
    return issue_token(user)


def _routes(players: int, matches: int) -> dict[str, Route]:
    chance = random.Random(2027)

    def game() -> str:
        return chance.choice(list(GAMES))

    def player() -> str:
        """A player's name. One in four is among the busiest."""
        return f"player{chance.randrange(4 if chance.random() < 0.25 else players)}"

    def match() -> str:
        return f"m{chance.randrange(matches // 1000) * 1000 + 1}"

    def moment() -> datetime:
        return datetime.now(UTC) - timedelta(days=chance.uniform(0, 700))

    def cursor(position: object) -> str:
        """A cursor to anywhere in the list, as if `next` had been followed that far."""
        return f"cursor={quote(b64encode(urlencode({'p': position}).encode()))}"

    return {
        "matches/": lambda: "matches/",
        "matches/, deep": lambda: f"matches/?{cursor(moment())}",
        "matches/?game, deep": lambda: f"matches/?game={game()}&{cursor(moment())}",
        "matches/?since&until": lambda: f"matches/?since=2000-01-01&until={moment().date()}",
        "matches/?player&game, deep": lambda: (
            f"matches/?player={player()}&game={game()}&{cursor(moment())}"
        ),
        "matches/?tournament": lambda: f"matches/?tournament=t{chance.randint(1, matches // 100)}",
        "matches/{id}/": lambda: f"matches/{match()}/",
        "matches/{id}/record/": lambda: f"matches/{match()}/record/",
        "matches/{id}/states/": lambda: (
            f"matches/{match()}/states/?from={chance.randrange(3) * 200}"
        ),
        "players/{name}/": lambda: f"players/{player()}/",
        "players/{name}/matches/": lambda: f"players/{player()}/matches/",
        "players/{name}/rating-history/, deep": lambda: (
            f"players/{player()}/rating-history/?{cursor(chance.randrange(2 * matches))}"
        ),
        "players/{name}/head-to-head/": lambda: f"players/{player()}/head-to-head/",
        "players/{name}/head-to-head/?opponent": lambda: (
            f"players/{player()}/head-to-head/?opponent={player()}"
        ),
        "leaderboards/{game}/": lambda: f"leaderboards/{game()}/",
        "leaderboards/{game}/, deep": lambda: (
            f"leaderboards/{game()}/?{cursor(chance.uniform(1110, 1500))}"
        ),
        "stats/{game}/": lambda: f"stats/{game()}/",
        "tournaments/, deep": lambda: f"tournaments/?{cursor(moment())}",
        "tournaments/{id}/, 64 players": lambda: "tournaments/t0/",
        "tables/{id}/": lambda: f"tables/{match()}/",
        "lobby/": lambda: "lobby/",
        "account/": lambda: "account/",
        "invitations/": lambda: "invitations/",
        "schema/": lambda: "schema/",
    }


@contextmanager
def _server() -> Iterator[int]:
    command = [sys.executable, "-u", "-m", "config", "web", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield urlsplit(server.stdout.readline().split()[-1]).port or 0
        finally:
            server.terminate()


def _time(client: http.client.HTTPConnection, route: str, headers: dict[str, str]) -> float:
    began = time.perf_counter()
    client.request("GET", f"/api/v1/{route}", headers=headers)
    answer = client.getresponse()
    body = answer.read()
    took = time.perf_counter() - began
    if answer.status != 200 or not json.loads(body):
        raise click.ClickException(f"{route} answered {answer.status}: {body[:200]!r}")
    return took * 1000


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.api")
