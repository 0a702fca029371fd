"""The version at the head of every static file's address."""

import hashlib
from importlib.metadata import version
from pathlib import Path


def version_of(folder: Path, *libraries: str) -> str:
    """A hash of the folder's files and the libraries' versions, the same on every server."""
    digest = hashlib.sha256(" ".join(map(version, libraries)).encode())
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(f"{path.relative_to(folder)}\0".encode() + path.read_bytes())
    return f"v{digest.hexdigest()[:10]}"
