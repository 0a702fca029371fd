"""A person at a table's page: the seal, the moves and the chat."""

import asyncio
import random
import secrets
import time

import msgspec

from benchmarks.evening.tab import Tab
from benchmarks.evening.tally import Tally
from benchmarks.load.tables import Message, casually
from benchmarks.load.wire import Wire
from games.engine.game import Json

_THINKS = (0.7, 2.0)  # seconds over a move
_CALLS = 1 / 4  # how often a turn of FOX! is a call, which makes a deal last about two laps
_CHATS = 1 / 10  # how often a move comes with a line in the chat


class State(Message):
    by: str | None = None


_read = msgspec.json.Decoder(State).decode


class Seat:
    def __init__(self, tab: Tab, tally: Tally, table_id: str, chance: random.Random) -> None:
        self.is_over = asyncio.Event()
        self._tab, self._tally, self._table_id, self._chance = tab, tally, table_id, chance
        self._wire = Wire(self._hear)
        self._state: State | None = None
        self._is_thinking = self._has_sealed = False
        self._awaits: int | None = None  # the own seat, while its move is on its way

    async def sit_down(self) -> None:
        await self._tab.connect(self._wire, f"/ws/tables/{self._table_id}/?page=1&log=1")

    def _hear(self, text: bytes) -> None:
        message = _read(text)
        if message.type == "state":
            self._on_state(message)
        elif message.type == "table":
            self._on_table(msgspec.json.decode(text))
        elif message.type == "ping":
            self._send({"type": "pong", "n": message.n})
        elif message.type == "ended":
            self.is_over.set()
        elif message.type in ("accepted", "said"):
            self._tally.counts["moves" if message.type == "accepted" else "chat lines"] += 1
        elif message.type in ("refused", "chat_refused"):
            self._tally.failures[f"{message.type}: {message.code}"] += 1
            self._awaits = None
            self._think()

    def _on_table(self, table: Json) -> None:
        self._tally.stand_ins |= {
            (self._table_id, seat["seat"]) for seat in table["seats"] if seat["stand_in"]
        }
        if not self._has_sealed:
            self._has_sealed = True
            self._tab.start(self._seal(table["seal"]["hash"]))

    async def _seal(self, seen_hash: str) -> None:
        value = {"hash": seen_hash, "value": secrets.token_hex(16)}
        await self._tab.browser.post(f"tables/{self._table_id}/seal/", value)

    def _on_state(self, state: State) -> None:
        if self._state is None:
            self._tally.seated_at.append(time.monotonic())
        if state.seq and not (self._state and self._state.seq):
            self._tally.dealt_at.append(time.monotonic())
        self._state = state
        if state.move and state.move.get("seat") == self._awaits:
            self._awaits = None
        if state.by == "clock":
            self._tally.timeouts.add((self._table_id, state.seq))
        if state.view.finished:
            self.is_over.set()
        self._think()

    def _think(self) -> None:
        if self._state and self._state.legal and not self._is_thinking and self._awaits is None:
            self._is_thinking = True
            self._tab.start(self._move())

    async def _move(self) -> None:
        await asyncio.sleep(self._chance.uniform(*_THINKS))
        self._is_thinking = False
        if (state := self._state) and state.legal:
            move, own_id = casually(state, self._chance, _CALLS), secrets.token_hex(4)
            self._awaits = move["seat"]
            self._send({"type": "move", "id": own_id, "seq": state.seq, "move": move})
            if self._chance.random() < _CHATS:
                self._send({"type": "say", "id": own_id, "phrase": "good_luck"})

    def _send(self, message: Json) -> None:
        self._wire.send(msgspec.json.encode(message))
