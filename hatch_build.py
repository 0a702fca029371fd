"""Compiles the translations: as a hook when a wheel is built, and as a script in a checkout."""

from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CATALOGS = "frontend/locale/*/LC_MESSAGES/*.po"


def compile_catalogs(root: Path) -> list[Path]:
    """Write a .mo file beside each .po file, and return their paths."""
    compiled = []
    for source in sorted(root.glob(CATALOGS)):
        content = BytesIO()
        with source.open("rb") as text:
            write_mo(content, read_po(text, abort_invalid=True))
        target = source.with_suffix(".mo")
        target.write_bytes(content.getvalue())
        compiled.append(target)
    return compiled


class CatalogHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # Git ignores .mo files, and so would the wheel unless they are named here.
        build_data["artifacts"] += [
            path.relative_to(root).as_posix() for path in compile_catalogs(root)
        ]


if __name__ == "__main__":
    compile_catalogs(Path(__file__).parent)
