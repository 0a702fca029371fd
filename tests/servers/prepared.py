"""Folders that are made once in a test run and then copied, such as a migrated database."""

import atexit
import fcntl
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path


def prepared(name, prepare):
    """The folder that `prepare(folder)` has filled. Copy from it, and never change it."""
    folder, draft = _store() / name, _store() / f"{name}-draft"
    with (_store() / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            prepare(draft)
            draft.rename(folder)
    return folder


@cache
def _store():
    # `bin/test` names one folder for both of its processes.
    if shared := os.environ.get("TEST_RUN_FOLDER"):
        return Path(shared)
    own = tempfile.mkdtemp(prefix="ravspel-prepared-")
    atexit.register(shutil.rmtree, own, ignore_errors=True)
    return Path(own)
