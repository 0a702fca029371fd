"""Makes the system refuse a running process's writes, with no privilege and no disk filled."""

import contextlib
import shutil
import subprocess

import psutil

# It comes with every Linux. macOS cannot change the limits of another process.
CAN_FILL_DISK = shutil.which("prlimit") is not None


@contextlib.contextmanager
def full_disk(process):
    """For the block, it and its children can read their files, and write to none."""
    _limit_file_size(process, 0)
    try:
        yield
    finally:
        _limit_file_size(process, "unlimited")


def _limit_file_size(process, size):
    if not process.running:
        return
    parent = psutil.Process(process.pid)
    # As the process's own user, since root in a container may not change another's limits.
    owner = {"user": parent.uids().real, "group": parent.gids().real}

    def limit(one):
        # A child may have ended by now. Each user of this sees to it that a write did fail.
        command = ["prlimit", f"--pid={one.pid}", f"--fsize={size}:"]
        subprocess.run(command, capture_output=True, check=False, **owner)

    limit(parent)  # first, so that a new child inherits it
    with contextlib.suppress(psutil.NoSuchProcess):
        for child in parent.children():
            limit(child)
