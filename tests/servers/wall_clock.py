"""A wall clock that a test can step, for the site's processes alone."""

import mmap
import time
from pathlib import Path

_NANOSECONDS = 10**9


class WallClock:
    """Processes that start with its `settings` all step at once. Their monotonic clocks do not."""

    def __init__(self, folder):
        path = folder / "clock"
        path.write_bytes(bytes(8))
        with path.open("r+b") as file:
            self._offset = memoryview(mmap.mmap(file.fileno(), 0)).cast("q")
        self.settings = {
            "TEST_CLOCK_FILE": path,
            "PYTHONPATH": Path(__file__).with_name("stepped_clock"),
        }

    def step(self, seconds):
        self._offset[0] += seconds * _NANOSECONDS

    def now(self):
        return time.time() + self._offset[0] / _NANOSECONDS
