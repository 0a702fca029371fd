"""How the apps above this one take part in "download my data" and "delete my account".

Each calls `register` from its `AppConfig.ready`.
"""

from collections.abc import Callable
from typing import Any

from accounts.models import User

Export = Callable[[User], Any]
Erase = Callable[[User], object]
Kept = Callable[[], str]

_exports: dict[str, Export] = {}
_erasers: dict[str, Erase] = {}
_kept: dict[str, Kept] = {}


def register(
    key: str, export: Export | None = None, erase: Erase | None = None, kept: Kept | None = None
) -> None:
    """`export` returns what goes under `key`: anything that DjangoJSONEncoder can write.

    `erase` runs inside the transaction that deletes an account or clears away a guest, while
    the user still has its name. The last app of INSTALLED_APPS goes first, so that a tournament
    is locked before its tables, as it is everywhere else.

    `kept` returns a sentence for the privacy page, on how long this data is kept.
    """
    if export:
        _exports[key] = export
    if erase:
        _erasers[key] = erase
    if kept:
        _kept[key] = kept


def times_kept() -> list[str]:
    return [kept() for kept in _kept.values()]


def export_all(user: User) -> dict[str, Any]:
    return {key: export(user) for key, export in _exports.items()}


def erase_all(user: User) -> None:
    for erase in reversed(_erasers.values()):
        erase(user)
