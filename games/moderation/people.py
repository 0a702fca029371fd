"""What a moderator can do about a person. Each action is logged, and the person is told.

A warning or a sanction for a guest who has since logged in goes to that account.
"""

import secrets
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone, translation
from django.utils.translation import gettext, gettext_noop

from accounts.guests import rename_lookalike_guests
from accounts.models import Bar, Sanction, User
from accounts.names import clean_account_name, name_is_taken
from accounts.reset_links import reset_path
from accounts.signals import name_replaced
from accounts.sockets import recheck_sockets
from common.refusals import Forbidden, Refusal
from common.spelling import lookalike_key, spelling_key
from games.lobby.quick_match import stop_seeking
from games.moderation import roles
from games.moderation.cases import claim_case_about
from games.moderation.evidence import record_name
from games.moderation.log import write_entry
from games.moderation.models import Action, Entry, Note
from games.tables import managing
from games.tables.chat.saying import show_chat_again
from games.tables.models import Status
from games.tables.store.queries import open_tables_of

BARS = {
    Action.MUTE: Bar.CHAT,
    Action.UNRATE: Bar.RATED,
    Action.SUSPEND: Bar.SITE,
    Action.BAN: Bar.SITE,
}


@transaction.atomic
def warn(actor: User, subject: User, reason: str) -> Entry:
    _prepare_action(actor, subject := subject.logged_in_as or subject)
    return write_entry(actor, Action.WARN, reason, subject=subject, notify=[subject])


@transaction.atomic
def sanction(
    actor: User, subject: User, action: Action, reason: str, length: timedelta | None = None
) -> Entry:
    """Impose one of BARS. With no length it stands until it is undone, as a ban always does."""
    _prepare_action(actor, subject := subject.logged_in_as or subject)
    if action == Action.SUSPEND and not length:
        raise Refusal("no_length", gettext_noop("A suspension needs a length."))
    until = timezone.now() + length if length and action != Action.BAN else None
    imposed = Sanction.objects.create(user=subject, bar=BARS[action], until=until)
    details, tables = {}, open_tables_of(subject).order_by("id")
    if imposed.bar != Bar.CHAT:
        stop_seeking(subject)
    if imposed.bar == Bar.RATED:
        # A rated match that has begun is played out, for the others' sake.
        for table in tables.filter(rated=True, status=Status.OPEN):
            managing.leave_waiting_room(table.id, subject)
    if imposed.bar == Bar.SITE:
        details["seats"] = [one.id for one in tables if managing.unseat(one.id, subject)]
        recheck_sockets(subject.pk)
    about = {"subject": subject, "until": until, "sanction_id": imposed.pk, "details": details}
    return write_entry(actor, action, reason, notify=[subject], **about)


@transaction.atomic
def rename(actor: User, subject: User, reason: str, name: str = "") -> Entry:
    """Rename a person, to a neutral name if none is given. Raises ValidationError for a bad one."""
    _prepare_action(actor, subject)
    old_name = record_name(subject)
    set_name(subject, clean_account_name(name) if name else _neutral_name(subject))
    # Lock a guest's name, so that the old one cannot be typed in again.
    lock = Sanction.objects.create(user=subject, bar=Bar.NAME) if subject.is_guest else None
    about = {"subject": subject, "old_name": old_name, "sanction_id": lock and lock.pk}
    return write_entry(actor, Action.RENAME, reason, notify=[subject], **about)


def set_name(user: User, name: str) -> None:
    if user.is_guest:
        user.guest_name, user.guest_shape = name, lookalike_key(name)
        user.save(update_fields=["guest_name", "guest_shape"])
    else:
        user.username, user.name_key, user.name_shape = (
            name,
            spelling_key(name),
            lookalike_key(name),
        )
        try:
            user.save(update_fields=["username", "name_key", "name_shape"])
        except IntegrityError:
            raise name_is_taken() from None
        rename_lookalike_guests(user)
    name_replaced.send(User, user=user)
    if user.logged_in_as:  # which has the results that were played under the guest's name
        name_replaced.send(User, user=user.logged_in_as)
    show_chat_again(set(user.lines.values_list("table_id", flat=True)))


@transaction.atomic
def give_role(actor: User, subject: User, role: roles.Role, reason: str) -> Entry:
    """Change another's role. Not one's own, so that the last administrator cannot slip away."""
    roles.require_moderator(actor)
    if not actor.is_superuser or subject == actor:
        message = gettext_noop("Only an administrator can change a role, and not their own.")
        raise Forbidden("not_administrator", message)
    if subject.is_guest or subject.is_deleted:
        raise Refusal("no_account", gettext_noop("Only an account can have a role."))
    details = {"from": roles.role_of(subject).value, "to": role.value}
    subject.is_superuser = role == roles.Role.ADMINISTRATOR
    subject.is_staff = role in (roles.Role.MODERATOR, roles.Role.ADMINISTRATOR)
    subject.is_organiser = role == roles.Role.ORGANISER
    subject.save(update_fields=["is_superuser", "is_staff", "is_organiser"])
    return write_entry(
        actor, Action.ROLE, reason, subject=subject, details=details, notify=[subject]
    )


@transaction.atomic
def make_reset_link(actor: User, subject: User, reason: str) -> str:
    """Return the path of a link that sets an account's password. The log does not hold it."""
    roles.require_power_over(actor, subject)
    if not actor.is_superuser:
        raise Forbidden("not_administrator", gettext_noop("Only an administrator can do that."))
    _require_present(subject)
    if subject.is_guest:
        raise Refusal("no_account", gettext_noop("A guest has no password."))
    if settings.MAIL_URL:
        message = gettext_noop("This site has mail, so the player can ask for a link at log-in.")
        raise Refusal("has_mail", message)
    write_entry(actor, Action.RESET, reason, subject=subject, notify=[subject])
    return reset_path(subject)


def add_note(actor: User, subject: User, text: str) -> Note:
    roles.require_moderator(actor)
    if not roles.may_look_into(actor, subject):
        raise roles.staff_refusal()
    _require_present(subject)
    return Note.objects.create(subject=subject, author=actor, text=text)


def _prepare_action(actor: User, subject: User) -> None:
    roles.require_power_over(actor, subject)
    _require_present(subject)
    claim_case_about(actor, subject=subject)


def _require_present(subject: User) -> None:
    if subject.is_deleted:
        raise Refusal("deleted", gettext_noop("That account has been deleted."))


def _neutral_name(user: User) -> str:
    while True:
        with translation.override(user.language or translation.get_language()):
            name = gettext("Player %(number)d") % {"number": 100_000 + secrets.randbelow(900_000)}
        try:
            return clean_account_name(name)
        except ValidationError:
            continue
