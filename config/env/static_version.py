"""The version at the head of every static file's address."""

import hashlib
from pathlib import Path


def version_of(folder: Path) -> str:
    """It changes with any file, and is the same on every server."""
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(f"{path.relative_to(folder)}\0".encode() + path.read_bytes())
    return f"v{digest.hexdigest()[:10]}"
