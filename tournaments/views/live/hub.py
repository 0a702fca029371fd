"""This server's open tournament pages, which are sent their live part when it changes."""

import asyncio
import logging
import re
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from django.utils import translation
from django.utils.text import compress_string

from common.database import DATABASE_ERRORS, DatabaseThreads
from common.live.consumer import encode
from common.live.hub import Hub
from common.live.rush import give_way
from common.refusals import NotFound
from games.tables.models import ID_PATTERN
from tournaments.signals import tournaments_topic
from tournaments.views.live.cache import current_overview
from tournaments.views.live.overview import Overview
from tournaments.views.live.rendering import render_live_part
from tournaments.views.live.screens import Kind, Screen
from tournaments.views.live.version import has_other_terms
from tournaments.views.live.viewers import Viewer, outsiders_among, read_viewers

logger = logging.getLogger(__name__)

_RELOAD = encode({"type": "tournament", "reload": True})
# Changes gather between two pushes: for this long, or so that pushing takes a fifth of the time.
_LEAST_PAUSE, _PAUSE_PER_WORK = 0.5, 4
# Against BREACH, as on the pages: anyone can put a name beside the organiser's messages.
_PADDING = 100


class PageSocket(Protocol):
    user_id: int | None
    language: str
    query: dict[str, str]

    async def send_text(self, text: str) -> None: ...


@dataclass(eq=False)
class Watcher:
    """An open page. `seen` is the version that it shows."""

    socket: PageSocket
    screen: Screen
    seen: str


class TournamentHub(Hub[str, Watcher]):
    """Open pages by tournament id."""

    def __init__(self) -> None:
        super().__init__(tournaments_topic)
        self._thread = DatabaseThreads("tournaments", 1)

    async def refresh(self, keys: list[str]) -> None:
        await give_way()
        seconds = 0.0
        for tournament_id in keys:
            watchers = list(self.sockets.get(tournament_id, ()))
            began = time.monotonic()
            try:
                version, messages = await self._thread.run(write_updates, tournament_id, watchers)
            except DATABASE_ERRORS:
                raise
            except Exception:
                # It is tried again at the next poll, and must not hold up the others.
                logger.exception("Tournament %s could not be shown", tournament_id)
                continue
            for watcher, message in messages.items():
                watcher.seen = version
                await watcher.socket.send_text(message)
            seconds += time.monotonic() - began
        await asyncio.sleep(max(_LEAST_PAUSE, _PAUSE_PER_WORK * seconds))

    async def poll(self) -> None:
        """Check every watched version, since arrivals at the tables and sanctions have no hint."""
        self.mark_stale(list(self.sockets))


tournament_hub = TournamentHub()


def watch_tournament(socket: PageSocket, **_: Any) -> AbstractContextManager[None] | None:
    """The subscription of a lobby socket whose query names a tournament."""
    query = socket.query
    tournament_id, kind = query.get("tournament", ""), query.get("screen", Kind.EVENT)
    if not (re.fullmatch(ID_PATTERN, tournament_id) and kind in list(Kind)):
        return None
    watcher = Watcher(socket, Screen.read(Kind(kind), query), query.get("seen", ""))
    return _watching(tournament_id, watcher)


@contextmanager
def _watching(tournament_id: str, watcher: Watcher) -> Iterator[None]:
    with tournament_hub.registered(tournament_id, watcher):
        tournament_hub.mark_stale([tournament_id])
        yield


def write_updates(tournament_id: str, watchers: list[Watcher]) -> tuple[str, dict[Watcher, str]]:
    """Return a tournament's version, and a message for each page that shows another."""
    try:
        overview = current_overview(tournament_id)
    except NotFound:
        return "", {}
    behind = [
        one for one in watchers if one.seen != overview.version and not _is_leaving(overview, one)
    ]
    outsiders = (
        outsiders_among(overview.tournament, {one.socket.user_id for one in behind})
        if behind
        else ()
    )
    behind = [one for one in behind if one.socket.user_id not in outsiders]
    viewers = read_viewers(overview, {one.socket.user_id for one in behind}) if behind else {}
    messages = {one: _update(overview, viewers[one.socket.user_id], one) for one in behind}
    return overview.version, messages


def _is_leaving(overview: Overview, watcher: Watcher) -> bool:
    """Whether the page is being taken to its player's table, which the wall never is."""
    entry = overview.entry_of.get(watcher.socket.user_id or 0)
    is_called = entry is not None and entry.pk in overview.awaited
    return is_called and watcher.screen.kind != Kind.PROJECTOR


def _update(overview: Overview, viewer: Viewer, watcher: Watcher) -> str:
    is_shut_out = watcher.screen.kind == Kind.DESK and not viewer.in_charge
    if is_shut_out or has_other_terms(overview.tournament, watcher.seen):
        return _RELOAD
    with translation.override(watcher.socket.language):
        html = render_live_part(overview, viewer, watcher.screen)
    # daphne does not compress a socket's messages.
    packed = b64encode(compress_string(html.encode(), max_random_bytes=_PADDING)).decode()
    return encode({"type": "tournament", "version": overview.version, "html_gzip": packed})
