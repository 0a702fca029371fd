"""Players who keep away from each other. Guests can block, and be blocked."""

from django.db.models import Q

from accounts.models import Block, User


def block(user: User, other: User) -> None:
    """Have `user` block `other`. It does nothing for oneself, or a second time."""
    if user.pk != other.pk:
        Block.objects.get_or_create(user=user, other=other)


def unblock(user: User, other: User) -> None:
    Block.objects.filter(user=user, other=other).delete()


def blocked_by(user_id: int) -> set[int]:
    """The ids of those whom this user has blocked."""
    return set(Block.objects.filter(user_id=user_id).values_list("other_id", flat=True))


def are_apart(a_id: int, b_id: int) -> bool:
    """Whether either has blocked the other."""
    either = Q(user_id=a_id, other_id=b_id) | Q(user_id=b_id, other_id=a_id)
    return Block.objects.filter(either).exists()
