"""Gives a Python process the wall clock of `tests/servers/wall_clock.py`, as it starts.

libfaketime would make `time.sleep` fail, when it is told to leave the monotonic clock alone.
"""

import mmap
import os
from pathlib import Path

# Taken out, so that the children in which bots think start as fast as ever.
if path := os.environ.pop("TEST_CLOCK_FILE", None):
    import time_machine

    with Path(path).open("rb") as file:
        _offset = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)).cast("q")
    _traveller = time_machine.travel(0).start()
    # `shift` would reach each process at its own moment, and a frozen one only after it woke.
    _traveller.time_ns = lambda: time_machine.escape_hatch.time.time_ns() + _offset[0]
