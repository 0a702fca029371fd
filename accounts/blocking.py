"""Players who keep away from each other. Guests can block, and be blocked."""

from typing import Any

from django.db.models import OuterRef, Q, QuerySet

from accounts.models import Block, User
from common.database import fetch


def block(user: User, other: User) -> None:
    """Have `user` block `other`. It does nothing for oneself, or a second time."""
    if user.pk != other.pk:
        Block.objects.get_or_create(user=user, other=other)


def unblock(user: User, other: User) -> None:
    Block.objects.filter(user=user, other=other).delete()


def blocked_by(user_id: int) -> set[int]:
    """The ids of those whom this user has blocked."""
    return set(Block.objects.filter(user_id=user_id).values_list("other_id", flat=True))


def has_blocks(user_id: int) -> bool:
    """Whether the user has blocked anyone, or is blocked. Few are, and it is cheap to ask."""
    return any(fetch(Block, side, [user_id]) for side in ("user_id", "other_id"))


def blocks_between(these: Any, those: Any) -> QuerySet[Block]:
    """The blocks in either direction between two sides.

    Each side is a list or a subquery of user ids, or an `OuterRef` to one user.
    """

    def among(field: str, side: Any) -> Q:
        return Q((field if isinstance(side, OuterRef) else f"{field}__in", side))

    return Block.objects.filter(
        among("user", these) & among("other", those) | among("user", those) & among("other", these)
    )
