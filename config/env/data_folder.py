"""The folder that holds the embedded database and the generated secret key."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class StartupError(Exception):
    """The site cannot start. The message is one line that says why, and what to do."""


def open_data_folder() -> Path:
    """The data folder, made if need be, and known to be writable."""
    try:
        folder = Path(os.environ.get("RAVSPEL_DATA") or _default_folder()).expanduser().absolute()
    except RuntimeError as error:
        raise StartupError("There is no home folder for the data. Name one with --data.") from error
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StartupError(
            f"Cannot write to the data folder {folder} ({reason}). Choose another with --data."
        ) from error
    return folder


def _default_folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "ravspel"


def secret_key(folder: Path) -> str:
    """The folder's secret key, made on first use. Servers that share the folder share it."""
    with _private_file(folder / "secret_key") as file:
        key = os.read(file, 1024).decode().strip()
        if not key:
            key = secrets.token_urlsafe(48)
            os.write(file, key.encode())
            os.fsync(file)
    return key


def keep_secret_key(folder: Path, key: str) -> None:
    with _private_file(folder / "secret_key") as file:
        os.ftruncate(file, os.write(file, key.encode()))
        os.fsync(file)


def database_file(folder: Path) -> Path:
    """The SQLite file. It holds the tables' secrets, so only its owner may read it."""
    path = folder / "ravspel.sqlite3"
    if not path.exists():
        path.touch(mode=0o600)
    elif not os.access(path, os.R_OK | os.W_OK):
        raise StartupError(f"Cannot write to {path}. Choose another data folder with --data.")
    return path


@contextmanager
def migration_lock(folder: Path) -> Iterator[None]:
    with _private_file(folder / "migration.lock"):
        yield


def open_private(path: Path) -> int:
    """A file that only its owner can read, made if need be."""
    try:
        return os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise StartupError(f"Cannot open {path} ({error.strerror}).") from error


@contextmanager
def _private_file(path: Path) -> Iterator[int]:
    """Open a file that only its owner can read, and lock it against other processes."""
    file = open_private(path)
    try:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield file
    finally:
        os.close(file)
