"""This process's latest overview of each tournament that is being watched."""

import threading
import time
from dataclasses import dataclass, field

from tournaments.running.changes import find_tournament
from tournaments.views.live.overview import Overview
from tournaments.views.live.version import version_of

# What no version counts, such as a player's new face, shows in pages loaded after this long.
_KEPT_SECONDS = 30


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    overview: Overview | None = None
    made_at: float = 0
    checked_at: float = 0


_slots: dict[str, _Slot] = {}


def current_overview(tournament_id: str) -> Overview:
    """The tournament as it is stored now. Callers that wait together share one reading."""
    asked_at = time.monotonic()
    _drop_unwatched(asked_at)
    slot = _slots.setdefault(tournament_id, _Slot(checked_at=asked_at))
    with slot.lock:
        if slot.overview is None or slot.checked_at <= asked_at:
            now, tournament = time.monotonic(), find_tournament(tournament_id)
            version, is_old = version_of(tournament), now > slot.made_at + _KEPT_SECONDS
            if slot.overview is None or slot.overview.version != version or is_old:
                slot.overview, slot.made_at = Overview(tournament, version), now
            slot.checked_at = now
        return slot.overview


def _drop_unwatched(now: float) -> None:
    for tournament_id, slot in _slots.copy().items():
        if slot.checked_at < now - _KEPT_SECONDS:
            _slots.pop(tournament_id, None)
