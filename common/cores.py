"""Keeping a process's threads on one core, where the system allows it, as Linux does.

Python runs one thread at a time anyway. When busy threads pass the GIL between cores, each has to
be woken there, and a full room takes twice the CPU time.
"""

import os

import msgspec

_ALLOWED = "RAVSPEL_ALLOWED_CORES"  # for child processes, which inherit the one core


def keep_to_one_core() -> None:
    """Keep this thread, and all that it starts, on one core."""
    if hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        os.environ[_ALLOWED] = msgspec.json.encode(cores).decode()
        # By the process's id, so that several sites on a machine seldom share one.
        os.sched_setaffinity(0, [cores[os.getpid() % len(cores)]])


def use_every_core() -> None:
    """Undo that, in a child process."""
    if cores := os.environ.pop(_ALLOWED, ""):
        os.sched_setaffinity(0, msgspec.json.decode(cores))


def work_in_the_background() -> None:
    """Let a child process use any core, but only the time that others leave over."""
    use_every_core()
    os.nice(10)
