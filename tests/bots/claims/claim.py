"""The two kinds of claim that a hint makes."""

from collections.abc import Callable
from dataclasses import dataclass


def always(_):
    return True


@dataclass(frozen=True)
class Claim:
    """`holds` must be true of every such hint, and `mostly` of more than half of them.

    `mostly` is for words such as "probably", and looks at the hidden cards too.
    """

    holds: Callable
    mostly: Callable = always
