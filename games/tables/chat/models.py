from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_noop

from games.tables.models import Table

LINE_LENGTH = 300


class Conversation(models.Model):
    """A table's chat. Writers lock this row, and leave the table's own to the moves."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True)
    # Raised by every change to the lines, so that a server can tell that it has missed one.
    version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"the chat at {self.table_id}"


class Line(models.Model):
    """Typed text, or the key of a ready-made phrase."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="lines", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="lines")
    client_id = models.TextField()
    text = models.CharField(max_length=LINE_LENGTH, blank=True)
    phrase = models.CharField(max_length=24, blank=True)
    # Said during the match by someone with no seat.
    spectator = models.BooleanField()
    # By a moderator. Only the dashboard and its author's own data still show it.
    hidden = models.BooleanField(default=False)
    said_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["table", "spectator", "id"], name="latest_lines")]
        constraints = [
            models.UniqueConstraint(fields=["table", "user", "client_id"], name="said_once"),
            models.CheckConstraint(condition=Q(text="") ^ Q(phrase=""), name="text_or_phrase"),
        ]

    def __str__(self) -> str:
        return f"line {self.pk} at {self.table_id}"


# The ready-made phrases. Their keys are stored, so a key must never change or go.
PHRASES = {
    "hello": gettext_noop("Hello!"),
    "good_luck": gettext_noop("Good luck!"),
    "well_played": gettext_noop("Well played!"),
    "oops": gettext_noop("Oops!"),
    "close": gettext_noop("That was close!"),
    "one_moment": gettext_noop("One moment, please."),
    "thanks": gettext_noop("Thanks for the game!"),
    "again": gettext_noop("One more?"),
}
