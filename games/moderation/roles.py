"""Who may moderate, and whom."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.models import Bar, User
from accounts.sanctions import is_barred
from common.refusals import Forbidden
from games.tables.models import Table


class Role(models.TextChoices):
    PLAYER = "player", _("Player")
    ORGANISER = "organiser", _("Organiser")
    MODERATOR = "moderator", _("Moderator")
    ADMINISTRATOR = "administrator", _("Administrator")


def role_of(user: User) -> Role:
    if user.is_superuser:
        return Role.ADMINISTRATOR
    if user.is_staff:
        return Role.MODERATOR
    return Role.ORGANISER if user.is_organiser else Role.PLAYER


def is_staff(user: User) -> bool:
    return user.is_staff or user.is_superuser


def may_moderate(user: User) -> bool:
    return is_staff(user) and not is_barred(user.pk, Bar.SITE)


def require_moderator(actor: User) -> None:
    if not may_moderate(actor):
        raise Forbidden("not_moderator", gettext_noop("Only a moderator can do that."))


def may_look_into(actor: User, subject: User) -> bool:
    """Whether a moderator may read about a person. Staff are for administrators."""
    return actor.is_superuser or not is_staff(subject)


def may_act_on(actor: User, subject: User) -> bool:
    return may_look_into(actor, subject) and not subject.is_superuser


def may_act_at(actor: User, table: Table) -> bool:
    staff = models.Q(user__is_staff=True) | models.Q(user__is_superuser=True)
    return actor.is_superuser or not table.seats.filter(staff).exists()


def require_power_over(actor: User, subject: User) -> None:
    require_moderator(actor)
    if not may_act_on(actor, subject):
        raise staff_refusal()


def require_power_at(actor: User, table: Table) -> None:
    require_moderator(actor)
    if not may_act_at(actor, table):
        raise staff_refusal()


def staff_refusal() -> Forbidden:
    return Forbidden(
        "on_staff",
        gettext_noop(
            "Only an administrator can act on a moderator, and nobody on an administrator."
        ),
    )
