"""What becomes of the moderators' records of a guest who logs in to an account."""

from accounts.models import Bar, User
from accounts.sanctions import is_barred
from games.lobby.quick_match import stop_seeking
from games.lobby.signals import notices_topic
from games.moderation.models import Case, KeptName, Message, Note, Reactions, Report, Signal
from games.moderation.roles import is_staff
from games.tables import managing
from games.tables.models import Status
from games.tables.store.queries import open_tables_of


def hand_over_records(guest: User, account: User) -> None:
    """Move a guest's reports, and what is known of the guest. The log cannot change, and stays."""
    # A moderator has no power over staff, so nothing that is held against a guest goes to them.
    if not is_staff(account):
        _hand_over_open_case(guest, account)
        _hand_over_file(guest, account)
        _apply_sanctions(account)
    Report.objects.filter(reporter=guest).update(reporter=account)
    Message.objects.filter(user=guest, entry=None).update(user=account)
    notices_topic.publish([account.pk])


def _hand_over_open_case(guest: User, account: User) -> None:
    waiting = Case.objects.filter(subject__in=[guest, account], closed_at=None).order_by("pk")
    if cases := list(waiting.select_for_update()):
        first, *later = cases
        Report.objects.filter(case__in=later).update(case=first)
        waiting.exclude(pk=first.pk).delete()
        waiting.update(subject=account)


def _hand_over_file(guest: User, account: User) -> None:
    KeptName.objects.filter(user=guest).update(user=account)
    Note.objects.filter(subject=guest).update(subject=account)
    told = Message.objects.filter(user=account, entry__isnull=False).values("entry")
    Message.objects.filter(user=guest, entry__in=told).delete()
    Message.objects.filter(user=guest).update(user=account)
    raised = Signal.objects.filter(user=account).values("kind")
    Signal.objects.filter(user=guest).exclude(kind__in=raised).update(user=account)
    if not Reactions.objects.filter(user=account).exists():
        Reactions.objects.filter(user=guest).update(user=account)


def _apply_sanctions(account: User) -> None:
    """Take the account from the tables that the guest's sanctions now keep it from."""
    is_shut_out = is_barred(account.pk, Bar.SITE)
    if is_shut_out or is_barred(account.pk, Bar.RATED):
        stop_seeking(account)
        for table in open_tables_of(account).order_by("id"):
            if is_shut_out:
                managing.unseat(table.id, account)
            elif table.rated and table.status == Status.OPEN:
                managing.leave_waiting_room(table.id, account)
