"""The least that a move can cost on daphne: no rules, no store, and messages of the same size."""

from collections import Counter, defaultdict
from typing import Any

import msgspec

from benchmarks.load import SEATS

_VIEW = {"filler": "?" * 600}
_sockets: defaultdict[str, list[Any]] = defaultdict(list)
_seqs: Counter[str] = Counter()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    table = scope["path"]
    await receive()
    await send({"type": "websocket.accept"})
    _sockets[table].append(send)
    await _tell(send, _state(table, len(_sockets[table]) - 1))
    while (message := await receive())["type"] == "websocket.receive":
        _seqs[table] += 1
        offer = msgspec.json.decode(message["text"])
        await _tell(send, {"type": "accepted", "id": offer["id"], "seq": _seqs[table]})
        for seat, send_to_seat in enumerate(_sockets[table]):
            await _tell(send_to_seat, _state(table, seat))


def _state(table: str, seat: int) -> dict[str, Any]:
    seq = _seqs[table]
    legal = [{"seat": seat, "type": "draw"}] if seq % SEATS == seat else []
    return {"type": "state", "seq": seq, "view": _VIEW, "legal": legal}


async def _tell(send: Any, message: dict[str, Any]) -> None:
    await send({"type": "websocket.send", "text": msgspec.json.encode(message).decode()})
