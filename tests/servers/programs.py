"""Finds the programs that the tests need. Run as a module, it prints those that are missing."""

import os
import shutil
from pathlib import Path

# Debian, Red Hat and Homebrew keep PostgreSQL's server off the PATH.
_POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)
_CHROMIUMS = (
    # The same engine with no window round it, so a new page costs less.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def postgres_folder():
    folders = [folder for pattern in _POSTGRES_FOLDERS for folder in Path("/").glob(pattern)]
    for folder in sorted(folders, reverse=True) + [Path(name) for name in os.get_exec_path()]:
        if all(shutil.which(folder / name) for name in ("initdb", "postgres")):
            return folder
    return None


def redis_program():
    return _first_of("redis-server", "valkey-server")


def chromium_program():
    chosen = os.environ.get("RAVSPEL_CHROMIUM")
    return _first_of(chosen) if chosen else _first_of(*_CHROMIUMS)


def missing():
    found = {
        "postgresql": postgres_folder(),
        "redis": redis_program(),
        "chromium": chromium_program(),
        "caddy": shutil.which("caddy"),
        "node": shutil.which("npm"),
        "git": shutil.which("git"),
        "curl": shutil.which("curl"),
    }
    return [name for name, where in found.items() if where is None]


def _first_of(*names):
    return next(filter(None, map(shutil.which, names)), None)


if __name__ == "__main__":
    print(*missing())
