"""All that a web server does in the background. Beat's tasks are in `config/celery.py`."""

import asyncio
from functools import cache, partial

from accounts.notifications.digest import next_digest_at
from accounts.notifications.mail import next_letter_at
from accounts.notifications.pushing import next_push_at
from accounts.sockets import login_hub
from common.live.due_work import send_when_due
from common.live.loops import Loop, start_loops, use_event_loop
from common.queues import MAIL, PACED, SLOW
from config.server.garbage import collect_garbage
from games.lobby.live.hub import lobby_hub
from games.lobby.quick_match import next_pairing_at
from games.tables.chat.hub import chat_hub
from games.tables.live.hub import table_hub
from games.tables.models import Status
from games.tables.runner.sweep import sweep_tables
from games.tables.store.due import next_overdue_at
from tournaments.running.schedule import next_advance_at
from tournaments.views.live.hub import tournament_hub

LOOPS = [
    Loop(table_hub.send_heartbeat, 1),
    Loop(sweep_tables, 0.25),
    send_when_due("tournaments.advance", PACED, next_advance_at, pause=0.5),
    send_when_due("lobby.pair", PACED, next_pairing_at, pause=1),
    send_when_due("matches.finalize_due", SLOW, partial(next_overdue_at, Status.OVER), pause=2),
    send_when_due("accounts.send_mail", MAIL, next_letter_at, pause=2),
    send_when_due("accounts.send_digests", MAIL, next_digest_at, pause=2),
    send_when_due("accounts.send_pushes", SLOW, next_push_at, pause=1),
    *table_hub.loops,
    Loop(table_hub.store_presence, 0.1),
    *chat_hub.loops,
    *lobby_hub.loops,
    Loop(lobby_hub.poll_lists, 1),
    Loop(lobby_hub.ping_seekers, 2),
    Loop(lobby_hub.store_signs_of_life, 0.1),
    *tournament_hub.loops,
    *login_hub.loops,
    Loop(login_hub.poll_bans, 1),
    Loop(collect_garbage, 0.5),
]


@cache
def start_server_loops() -> None:
    """Start them, once. Call it on the server's event loop."""
    use_event_loop(asyncio.get_running_loop())
    start_loops(LOOPS)
