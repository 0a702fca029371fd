"""All that a web server does in the background. Beat's tasks are in `config/celery.py`."""

import asyncio
from functools import cache

from accounts.sockets import login_hub
from common.live.loops import Loop, start_loops, use_event_loop
from config.server.garbage import collect_garbage
from games.lobby.live.hub import lobby_hub
from games.tables.chat.hub import chat_hub
from games.tables.live.hub import table_hub
from games.tables.runner.sweep import sweep_tables
from tournaments.views.live.hub import tournament_hub

LOOPS = [
    Loop(table_hub.send_heartbeat, 1),
    Loop(sweep_tables, 0.25),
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
    Loop(collect_garbage, 1),
]


@cache
def start_server_loops() -> None:
    """Start them, once. Call it on the server's event loop."""
    use_event_loop(asyncio.get_running_loop())
    start_loops(LOOPS)
