from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.tables.chat.models import Line
from games.tables.models import Table

KEPT = timedelta(days=365)
TEXT_LENGTH = 1000


def end_of_keeping() -> datetime:
    return timezone.now() + KEPT


class KeptName(models.Model):
    """A name as it was. Evidence and the log point here, so deleting an account edits neither."""

    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.TextField()  # emptied when the account is deleted
    used_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name or self.user.name


class Action(models.TextChoices):
    WARN = "warn", _("Warning")
    MUTE = "mute", _("Muted in the chat")
    RENAME = "rename", _("Name changed")
    UNRATE = "unrate", _("Barred from rated play")
    SUSPEND = "suspend", _("Suspended")
    BAN = "ban", _("Banned")
    HIDE = "hide", _("Chat line hidden")
    END = "end", _("Table ended")
    VOID = "void", _("Match voided")
    UNDO = "undo", _("Decision undone")
    ROLE = "role", _("Role changed")
    SWITCH = "switch", _("Switches changed")
    CLOSE = "close", _("Case closed")
    DESK = "desk", _("At a tournament's desk")
    RESET = "reset", _("Link for a new password made")


class Entry(models.Model):
    """A row of the log. Triggers in the database refuse any change, and any early deletion."""

    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    action = models.CharField(max_length=8, choices=Action)
    reason = models.TextField()
    subject = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    until = models.DateTimeField(null=True)
    # No foreign key: the sanction goes when it is lifted, and the entry cannot follow.
    sanction_id = models.BigIntegerField(null=True)
    old_name = models.ForeignKey(KeptName, models.PROTECT, null=True, related_name="+")
    details = models.JSONField(default=dict)
    undoes = models.OneToOneField("self", models.DO_NOTHING, null=True, related_name="undoing")
    made_at = models.DateTimeField(default=timezone.now)
    kept_until = models.DateTimeField(default=end_of_keeping, db_index=True)

    def __str__(self) -> str:
        return f"entry {self.pk}"

    @property
    def title(self) -> str:
        if self.is_shortening:
            return gettext("%(sanction)s (shortened)") % {"sanction": self.get_action_display()}
        if self.hides_club:
            return gettext("Club taken down")
        if self.is_at_desk:
            return str(Action.DESK.label)
        return (
            gettext("Tournament taken down") if self.hides_tournament else self.get_action_display()
        )

    @property
    def is_shortening(self) -> bool:
        """Whether this is a sanction that takes the place of the longer one in `undoes`."""
        return self.undoes_id is not None and self.action != Action.UNDO

    @property
    def hides_tournament(self) -> bool:
        return self.action == Action.HIDE and "series" in self.details

    @property
    def hides_club(self) -> bool:
        return self.action == Action.HIDE and "club" in self.details

    @property
    def is_at_desk(self) -> bool:
        # The log cannot be changed, and its older entries from a desk have the kind SWITCH.
        return self.action in (Action.DESK, Action.SWITCH) and "desk" in self.details

    @property
    def is_undone(self) -> bool:
        return hasattr(self, "undoing")


class Case(models.Model):
    """The reports about one person, or else about one table, until a moderator closes them."""

    subject = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    opened_at = models.DateTimeField(default=timezone.now)
    claimed_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True, db_index=True)
    acted = models.BooleanField(default=False)  # on the reports in it
    answer = models.TextField(blank=True)  # to the appeals in it

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=[about], condition=Q(closed_at=None), name=f"one_open_case_a_{about}"
            )
            for about in ("subject", "table")
        ]

    def __str__(self) -> str:
        return f"case {self.pk}"


class Kind(models.TextChoices):
    PERSON = "person", _("Player")
    LINE = "line", _("Chat line")
    MATCH = "match", _("Match")
    CLUB = "club", _("Club")
    APPEAL = "appeal", _("Appeal")


class Ground(models.TextChoices):
    ABUSE = "abuse", _("Insults or harassment")
    NAME = "name", _("An offensive name")
    SPAM = "spam", _("Spam")
    CHEATING = "cheating", _("Cheating")
    SPOILING = "spoiling", _("Leaving or stalling")
    OTHER = "other", pgettext_lazy("ground for a report", "Something else")


class Report(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(User, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    ground = models.CharField(max_length=8, choices=Ground, default=Ground.OTHER)
    comment = models.TextField(blank=True)
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    # The line may be erased. The evidence has its copy.
    line = models.ForeignKey(
        Line, models.DO_NOTHING, null=True, db_constraint=False, related_name="+"
    )
    appeals = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="appeals")
    evidence = models.JSONField(default=dict)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"report {self.pk}"

    @property
    def has_ground(self) -> bool:
        return self.ground != Ground.OTHER


class Message(models.Model):
    """A message to a person: a decision about them, or that their report has been handled."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="messages")
    report = models.ForeignKey(Report, models.CASCADE, null=True, related_name="+")
    is_read = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"a message to {self.user_id}"


class Note(models.Model):
    """A moderator's note on a person, for the other moderators."""

    subject = models.ForeignKey(User, models.CASCADE, related_name="+")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"a note on {self.subject_id}"


class DigestReader(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    told_up_to = models.BigIntegerField()  # a report's id

    def __str__(self) -> str:
        return f"the digest of {self.user_id}"


class SignalKind(models.TextChoices):
    TRADING = "trading", _("Trading rated wins")
    LEAVING = "leaving", _("Repeated leaving")
    REFLEXES = "reflexes", _("Throws faster than a person")


class Signal(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=8, choices=SignalKind)
    figures = models.JSONField()
    seen_at = models.DateTimeField()
    dismissed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_signal_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} by {self.user_id}"


class Reactions(models.Model):
    """How long a person took over their latest throws, in seconds, the oldest first."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    seconds = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"the reactions of {self.user_id}"


class Examined(models.Model):
    """The last result that was examined for signals. There is at most one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    up_to = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"up to result {self.up_to}"


class Sample(models.Model):
    """The site at one moment, for the overview's charts."""

    at = models.DateTimeField(default=timezone.now, db_index=True)
    online = models.PositiveIntegerField()
    live = models.PositiveIntegerField()
    stuck = models.PositiveIntegerField()
    waited = models.PositiveIntegerField()  # minutes, by the oldest open case

    def __str__(self) -> str:
        return f"the site at {self.at}"


class Heartbeat(models.Model):
    """When a worker last ran a task from this queue."""

    queue = models.CharField(primary_key=True, max_length=16)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.queue


class BackupKind(models.TextChoices):
    DAILY = "daily", pgettext_lazy("backup", "Daily")
    UPGRADE = "upgrade", pgettext_lazy("backup", "Before an upgrade")
    MANUAL = "manual", pgettext_lazy("backup", "By command")


class Backup(models.Model):
    """When the latest backup of a kind was made, and the failure since then, if any."""

    kind = models.CharField(primary_key=True, max_length=8, choices=BackupKind)
    made_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"the latest {self.kind} backup"


class LoggedError(models.Model):
    """An error from a process's log, with its repeats. It holds nothing that the log hides."""

    fingerprint = models.CharField(primary_key=True, max_length=64)
    process = models.CharField(max_length=16)
    logger = models.TextField()
    message = models.TextField()  # of the latest repeat
    kind = models.TextField(blank=True)  # the exception's class
    traceback = models.TextField(blank=True)
    count = models.PositiveBigIntegerField(default=1)
    first_at = models.DateTimeField()
    last_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.message
