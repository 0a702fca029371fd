"""Plays one seat with a program over the table's WebSocket, and reconnects when that drops."""

import json
import threading
from collections.abc import Callable
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection

from games.bots.remote.site_client import SiteClient
from games.bots.simulation.programs import PlayerFault, Program

Message = dict[str, Any]

_MAX_RETRY_SECONDS = 5
_POLL_SECONDS = 0.5
# Refusals that are caused by the state of the table, and not by a wrong move.
_HARMLESS_REFUSALS = ("late", "paused", "match_over", "not_seated")


class TableClient:
    def __init__(
        self, site: SiteClient, table: str, program: Program, log: Callable[[str], None]
    ) -> None:
        self._site, self._table, self._program, self._log = site, table, program, log
        self._state: Message | None = None
        # The answer to the newest state, until the table has taken it or moved on.
        self._pending_move: Message | None = None
        self._paused = False
        self._retry_after = 0.0

    def play(self, stop: threading.Event) -> str | None:
        """Play the match and return its result in words, or None if stopped or not seated in one.

        Raises PlayerFault if the program breaks the protocol.
        """
        while not stop.wait(self._retry_after):
            try:
                since = self._state["seq"] if self._state else None
                with self._site.socket(self._table, since) as socket:
                    return self._handle_messages(socket, stop)
            except (OSError, WebSocketException):
                if not self._retry_after:
                    self._log("the connection is lost")
                self._retry_after = min(self._retry_after * 2 or 0.25, _MAX_RETRY_SECONDS)
        return None

    def _handle_messages(self, socket: ClientConnection, stop: threading.Event) -> str | None:
        while not stop.is_set():
            try:
                message = json.loads(socket.recv(_POLL_SECONDS))
            except TimeoutError:
                continue
            # Even a refused socket opens, so only a `table` message shows that this one works.
            if self._retry_after and message["type"] == "table":
                self._log("connected again")
                self._retry_after = 0
            match message:
                case {"type": "ping", "n": number}:
                    socket.send(json.dumps({"type": "pong", "n": number}))
                case {"type": "table", "you": None} | {"status": "closed", "started": False}:
                    return None
                case {"type": "table", "paused": paused}:
                    if self._paused and not paused:
                        self._send_move(socket)
                    self._paused = paused
                case {"type": "state"}:
                    self._handle_state(socket, message)
                    if message["view"]["finished"]:
                        return self._describe_result(message["view"]["places"])
                case {"type": "ended", "result": result}:
                    return self._describe_result(result["places"])
                case {"type": "refused"}:
                    self._handle_refusal(message)
        return None

    def _handle_state(self, socket: ClientConnection, state: Message) -> None:
        # A new connection repeats the newest state, which the program has answered.
        if self._state is None or state["seq"] > self._state["seq"]:
            self._state, move = state, self._program.ask(state)
            if move is None and state["legal"] and len(state["waiting"]) == 1:
                raise PlayerFault("answered null on its turn")
            # The id comes from `seq`, so that no move is played twice, even after a restart.
            pending = {
                "type": "move",
                "id": f"at {state['seq']}",
                "seq": state["seq"],
                "move": move,
            }
            self._pending_move = None if move is None else pending
        self._send_move(socket)

    def _send_move(self, socket: ClientConnection) -> None:
        if self._pending_move:
            socket.send(json.dumps(self._pending_move))

    def _handle_refusal(self, refusal: Message) -> None:
        """Raise PlayerFault if the newest move was refused as illegal. Older ones may be stale."""
        pending = self._pending_move
        if pending and refusal["id"] == pending["id"] and refusal["code"] not in _HARMLESS_REFUSALS:
            written = json.dumps(pending["move"])[:200]
            raise PlayerFault(f"made the illegal move {written}: {refusal['message']}")

    def _describe_result(self, places: list[int] | None) -> str:
        if places is None or self._state is None:
            return "called off"
        return f"place {places[self._state['seat']]} of {len(places)}"
