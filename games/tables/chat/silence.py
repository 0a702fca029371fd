"""Who may not speak just now, and why."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext_noop
from msgspec import Struct

from accounts.models import Bar
from accounts.sanctions import bars_of, in_force, refusal_of
from accounts.switches import guests_closed, read_switches
from common.refusals import Forbidden, Refusal


class Silence(Struct, frozen=True):
    for_all: bool = False
    for_guests: bool = False
    barred: frozenset[tuple[int, str]] = frozenset()

    def refusal_for(self, user_id: int, is_guest: bool) -> Refusal | None:
        for bar in (Bar.SITE, Bar.CHAT):
            if (user_id, bar) in self.barred:
                return refusal_of(bar)
        if self.for_all:
            return Forbidden("chat_closed", gettext_noop("The chat is closed for now."))
        return guests_closed() if is_guest and self.for_guests else None

    def differs_for(self, other: "Silence", user_id: int | None) -> bool:
        if (self.for_all, self.for_guests) != (other.for_all, other.for_guests):
            return True
        return any(user == user_id for user, _ in self.barred ^ other.barred)


def read_silence(user_ids: Collection[int]) -> Silence:
    return _silence(bars_of(user_ids))


def read_all_mutes() -> Silence:
    """Read every mute. They are few, and a ban closes its user's sockets anyway."""
    return _silence(in_force(Bar.CHAT).values_list("user_id", "bar"))


def _silence(barred: Iterable[tuple[int, str]]) -> Silence:
    switches = read_switches()
    return Silence(switches.chat_closed, switches.guests_closed, frozenset(barred))
