"""What one viewer's update costs in a small and in a large tournament, in this process."""

import random
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

import click
from django.test import Client
from django.utils import timezone

from accounts.models import User
from tournaments.creating import create_tournament
from tournaments.models import Entry, Heat, State, Tournament
from tournaments.running import rounds, schedule
from tournaments.running.changes import edit_tournament
from tournaments.views.live.cache import current_overview
from tournaments.views.live.hub import Watcher, write_updates
from tournaments.views.live.screens import Kind, Screen

FIELDS = (60, 2000)
_CHANGES = 9


@dataclass
class _Socket:
    """A viewer whose updates are written, and not sent."""

    user_id: int | None
    language: str = "sv"
    query: dict[str, str] = field(default_factory=dict)

    async def send_text(self, text: str) -> None:
        raise NotImplementedError


def compare_fields() -> None:
    """Print the medians over some results in the third round, with every player watching."""
    click.echo("players  open a round  shared, a version  a viewer's push  its size  a page load")
    for size in FIELDS:
        tournament, users = _tournament_of(size)
        opening = _play_to_third_round(tournament.id)
        watchers = [Watcher(_Socket(user.pk), Screen(Kind.EVENT, {}), "") for user in users]
        browser, path = Client(headers={"host": "localhost"}), tournament.get_absolute_url()
        browser.force_login(users[size // 2])
        shared, pushed, loaded = [], [], []
        for heat in tournament.heats.filter(scored=False)[:_CHANGES]:
            with edit_tournament(tournament.id):
                _score([heat])
            shared.append(_milliseconds(partial(current_overview, tournament.id)))
            pushed.append(_milliseconds(partial(write_updates, tournament.id, watchers)) / size)
            loaded.append(_milliseconds(partial(browser.get, path)))
        messages = write_updates(tournament.id, watchers)[1].values()
        click.echo(
            f"{size:7} {opening:10.0f} ms {statistics.median(shared):15.1f} ms "
            f"{statistics.median(pushed):13.2f} ms {statistics.mean(map(len, messages)):7.0f} B "
            f"{statistics.median(loaded):9.1f} ms"
        )


def _tournament_of(size: int) -> tuple[Tournament, list[User]]:
    organiser = User.objects.create_user(f"organiser{size}", is_organiser=True)
    starts_at = timezone.now() + timedelta(hours=2)
    tournament = create_tournament(organiser, name="Cup", game="fox", starts_at=starts_at)
    names = [f"player{size}x{number}" for number in range(size)]
    users = User.objects.bulk_create(
        User(username=name, name_key=name, name_shape=name) for name in names
    )
    ready = partial(Entry, tournament=tournament, state=State.READY, confirmed_at=timezone.now())
    Entry.objects.bulk_create(ready(user=user, name=user.name) for user in users)
    return tournament, users


def _play_to_third_round(tournament_id: str) -> float:
    """Give two rounds random results, and return the milliseconds that opening the third took."""
    for step in (schedule.start, rounds.open_round, rounds.open_round):
        with edit_tournament(tournament_id) as tournament:
            _score(list(tournament.heats.filter(scored=False)))
            spent = _milliseconds(partial(step, tournament))
    return spent


def _score(heats: list[Heat]) -> None:
    for heat in heats:
        places = range(1, len(heat.lineup) + 1)
        heat.places, heat.scored = random.Random(heat.pk).sample(places, len(places)), True
    Heat.objects.bulk_update(heats, ["places", "scored"])


def _milliseconds(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return 1000 * (time.thread_time() - began)
