"""This process's latest overview of each tournament that is being watched."""

import threading
import time
from dataclasses import dataclass, field
from functools import lru_cache

from tournaments.running.changes import find_tournament
from tournaments.views.live.overview import Overview
from tournaments.views.live.version import version_of

_TOURNAMENTS_KEPT = 32
# What no version counts, such as a player's new face, shows after this long.
_KEPT_SECONDS = 30


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    overview: Overview | None = None
    made_at: float = 0
    checked_at: float = 0


def current_overview(tournament_id: str) -> Overview:
    """The tournament as it is stored now. Callers that wait together share one reading."""
    slot, asked_at = _slot_of(tournament_id), time.monotonic()
    with slot.lock:
        if slot.overview is None or slot.checked_at <= asked_at:
            now, tournament = time.monotonic(), find_tournament(tournament_id)
            version, is_old = version_of(tournament), now > slot.made_at + _KEPT_SECONDS
            if slot.overview is None or slot.overview.version != version or is_old:
                slot.overview, slot.made_at = Overview(tournament, version), now
            slot.checked_at = now
        return slot.overview


@lru_cache(_TOURNAMENTS_KEPT)
def _slot_of(tournament_id: str) -> _Slot:
    return _Slot()
