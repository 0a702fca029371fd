"""One program in one seat, from the first state to the end, across lost connections."""

import json
import threading
from collections.abc import Callable
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection

from games.bots.remote.site_client import Site
from games.bots.simulation.programs import Fault, Program

Message = dict[str, Any]

_LONGEST_PAUSE = 5
_LOOK_SECONDS = 0.5
# These refusals tell of the table, and not of a fault in the move.
_NO_FAULT = ("late", "paused", "match_over", "not_seated")


class Seat:
    def __init__(
        self, site: Site, table: str, program: Program, say: Callable[[str], None]
    ) -> None:
        self._site, self._table, self._program, self._say = site, table, program, say
        self._state: Message | None = None
        # The answer to the newest state, until the table has taken it or moved on.
        self._offer: Message | None = None
        self._paused = False
        self._retry_after = 0.0

    def play(self, stop: threading.Event) -> str | None:
        """How the match ended, or None if there was none for this seat. Raises Fault."""
        while not stop.wait(self._retry_after):
            try:
                since = self._state["seq"] if self._state else None
                with self._site.socket(self._table, since) as socket:
                    return self._follow(socket, stop)
            except (OSError, WebSocketException):
                if not self._retry_after:
                    self._say("the connection is lost")
                self._retry_after = min(self._retry_after * 2 or 0.25, _LONGEST_PAUSE)
        return None

    def _follow(self, socket: ClientConnection, stop: threading.Event) -> str | None:
        while not stop.is_set():
            try:
                message = json.loads(socket.recv(_LOOK_SECONDS))
            except TimeoutError:
                continue
            # A socket that is refused opens first, so only a table shows that this one works.
            if self._retry_after and message["type"] == "table":
                self._say("connected again")
                self._retry_after = 0
            match message:
                case {"type": "ping", "n": number}:
                    socket.send(json.dumps({"type": "pong", "n": number}))
                case {"type": "table", "you": None} | {"status": "closed", "started": False}:
                    return None
                case {"type": "table", "paused": paused}:
                    if self._paused and not paused:
                        self._send(socket)
                    self._paused = paused
                case {"type": "state"}:
                    self._answer(socket, message)
                    if message["view"]["finished"]:
                        return self._ending(message["view"]["places"])
                case {"type": "ended", "result": result}:
                    return self._ending(result["places"])
                case {"type": "refused"}:
                    self._refused(message)
        return None

    def _answer(self, socket: ClientConnection, state: Message) -> None:
        # A new connection repeats the newest state, which the program has answered.
        if self._state is None or state["seq"] > self._state["seq"]:
            self._state, move = state, self._program.ask(state)
            if move is None and state["legal"] and len(state["waiting"]) == 1:
                raise Fault("answered null on its turn")
            # The same id after a restart too, so that no move is played twice.
            offer = {"type": "move", "id": f"at {state['seq']}", "seq": state["seq"], "move": move}
            self._offer = None if move is None else offer
        self._send(socket)

    def _send(self, socket: ClientConnection) -> None:
        if self._offer:
            socket.send(json.dumps(self._offer))

    def _refused(self, refusal: Message) -> None:
        """An older answer may just have been overtaken; the newest one was wrong."""
        offer = self._offer
        if offer and refusal["id"] == offer["id"] and refusal["code"] not in _NO_FAULT:
            written = json.dumps(offer["move"])[:200]
            raise Fault(f"made the illegal move {written}: {refusal['message']}")

    def _ending(self, places: list[int] | None) -> str:
        if places is None or self._state is None:
            return "called off"
        return f"place {places[self._state['seat']]} of {len(places)}"
