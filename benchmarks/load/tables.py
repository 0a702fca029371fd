"""The players of one table, as the load generator keeps them."""

import asyncio
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import Any

import msgspec
from msgspec import Raw, Struct

from benchmarks.load import SEATS
from benchmarks.load.wire import Wire
from games.engine.game import Json


class Table(ABC):
    """One table's sockets. `on_rest` is called when they have all been told the same move."""

    def __init__(self, table_id: str, sockets: int) -> None:
        self.id = table_id
        self.seq = -1
        self.on_rest: Callable[[Table], None] = lambda table: None
        self.delays: list[float] = []  # from sending a move to another seat's hearing of it
        self.wires: list[Wire] = []
        self._seen = [-1] * sockets
        self._sent: tuple[int, int, float] | None = None

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    def can_move(self) -> bool:
        return self._sent is None and min(self._seen) == self.seq >= 0 and self._mover() is not None

    @property
    def unanswered_for(self) -> float:
        return time.perf_counter() - self._sent[2] if self._sent else 0

    @abstractmethod
    async def connect(self) -> None: ...

    async def close(self) -> None:
        await asyncio.gather(*(wire.close() for wire in self.wires))
        self._seen, self._sent = [-1] * len(self._seen), None

    def move(self) -> None:
        seat = self._mover()
        assert seat is not None
        message = self._offer(seat)
        self._sent = seat, self.seq, time.perf_counter()
        self.wires[seat].send(message)

    @abstractmethod
    def _mover(self) -> int | None: ...

    @abstractmethod
    def _offer(self, seat: int) -> bytes: ...

    def _told(self, seat: int, seq: int) -> None:
        if self._sent and seat != self._sent[0] and seq == self._sent[1] + 1:
            self.delays.append(time.perf_counter() - self._sent[2])
        if self._seen[seat] not in (-1, seq - 1):
            raise RuntimeError(f"Move {seq} was told after move {self._seen[seat]}.")
        self._seen[seat], self.seq = seq, max(self.seq, seq)
        if min(self._seen) == self.seq:
            self._sent = None
            self.on_rest(self)


class View(Struct, frozen=True):
    finished: bool = False
    drawn: int | str | None = None
    target: int = 0
    hands: Raw = Raw(b"[]")  # seldom needed, so read only then
    throwers: tuple[int, ...] = ()

    def slots(self, seat: int) -> list[int]:
        hand = msgspec.json.decode(self.hands)[seat]
        return [slot for slot, card in enumerate(hand) if card is not None]


class Message(Struct):
    type: str
    seq: int = 0
    view: View = View()
    legal: list[Json] = []
    move: Json | None = None
    n: int = 0
    code: str = ""


Policy = Callable[[Message, random.Random], Json]
_read = msgspec.json.Decoder(Message).decode


def casually(
    state: Message, chance: random.Random, calls: float = 1 / 16, keeps_below: int = 4
) -> Json:
    """Choose a move: in FOX! draw, keep a low card and sometimes call; else any legal one."""
    if chance.random() < calls:
        wanted = "fox"
    elif isinstance(drawn := state.view.drawn, int):
        wanted = "replace" if drawn < keeps_below else "discard"
    else:
        wanted = "draw"
    return chance.choice([move for move in state.legal if move["type"] == wanted] or state.legal)


# Long rounds that end with low hands, so that a match of FOX! lasts for thousands of moves.
for_ever = partial(casually, calls=0, keeps_below=3)


class SiteTable(Table):
    """A table at Rävspel or the floor. The people's seats are shared among the servers."""

    def __init__(self, servers: Sequence[str], table_id: str, tokens: Sequence[str]) -> None:
        super().__init__(table_id, len(tokens))
        self.policy: Policy = casually
        self.lags = [0.0] * len(tokens)
        self.on_state: Callable[[int, Message], None] = lambda seat, state: None
        self.has_rivals = False  # then a move may come too late
        self._servers, self._tokens = servers, tokens
        self._states = [Message("state")] * len(tokens)
        self._chance = random.Random(table_id)
        self._offers = 0

    @property
    def is_over(self) -> bool:
        return self._states[0].view.finished

    async def connect(self) -> None:
        since = f"?since={self.seq - 2}" if self.seq > 2 else ""
        self.wires = [Wire(partial(self._hear, seat), lag) for seat, lag in enumerate(self.lags)]
        for wire, token, server in zip(self.wires, self._tokens, cycle(self._servers)):
            url = f"{server}/ws/tables/{self.id}/{since}"
            await wire.open(url, {"Authorization": f"Bearer {token}"})

    def message_of(self, move: Json, seq: int) -> bytes:
        self._offers += 1
        return msgspec.json.encode(
            {"type": "move", "id": f"move-{self._offers}", "seq": seq, "move": move}
        )

    def _mover(self) -> int | None:
        return next((seat for seat, state in enumerate(self._states) if state.legal), None)

    def _offer(self, seat: int) -> bytes:
        return self.message_of(self.policy(self._states[seat], self._chance), self.seq)

    def _hear(self, seat: int, text: bytes) -> None:
        message = _read(text)
        if message.type == "state":
            self._states[seat] = message
            self.on_state(seat, message)
            self._told(seat, message.seq)
        elif message.type == "ping":
            self.wires[seat].send(b'{"type": "pong", "n": %d}' % message.n)
        elif message.type == "refused" and not self.has_rivals:
            raise RuntimeError(f"A move was refused: {message.code}")


class PeerTable(Table):
    """A table at boardgame.io, over Socket.IO. Its game has no end but `length`."""

    _GAME = b"/swap,"

    def __init__(self, server: str, table_id: str, credentials: Sequence[str], length: int) -> None:
        super().__init__(table_id, SEATS)
        self._url = f"{server}/socket.io/?EIO=4&transport=websocket"
        self._credentials, self._length = credentials, length

    @property
    def is_over(self) -> bool:
        return self.seq >= self._length

    async def connect(self) -> None:
        self.wires = [Wire(partial(self._hear, seat)) for seat in range(SEATS)]
        for wire in self.wires:
            await wire.open(self._url)

    def _mover(self) -> int | None:
        return None if self.is_over else self.seq % SEATS

    def _offer(self, seat: int) -> bytes:
        move = {"type": "swap", "args": [self.seq // SEATS % 4], "playerID": str(seat)}
        action = {"type": "MAKE_MOVE", "payload": move | {"credentials": self._credentials[seat]}}
        return self._event("update", action, self.seq, self.id, str(seat))

    def _event(self, *words: object) -> bytes:
        return b"42" + self._GAME + msgspec.json.encode(words)

    def _hear(self, seat: int, text: bytes) -> None:
        if text.startswith(b"0"):
            self.wires[seat].send(b"40" + self._GAME)
        elif text == b"2":
            self.wires[seat].send(b"3")
        elif text.startswith(b"40"):
            sync = self._event("sync", self.id, str(seat), self._credentials[seat], SEATS)
            self.wires[seat].send(sync)
        elif text.startswith(b"42"):
            event: list[Any] = msgspec.json.decode(text.removeprefix(b"42" + self._GAME))
            if event[0] in ("sync", "update"):
                state = event[2]["state"] if event[0] == "sync" else event[2]
                self._told(seat, state["_stateID"])
