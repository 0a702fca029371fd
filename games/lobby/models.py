from django.conf import settings
from django.db import models

from games.tables.models import Server, Table


class Visit(models.Model):
    """A user who has a page of the site open. It goes with its server."""

    server = models.ForeignKey(Server, models.CASCADE, db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["server", "user"], name="one_visit")]

    def __str__(self) -> str:
        return f"a visit by {self.user_id}"


class Invitation(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="invitations", db_index=False)
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    recipient = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "recipient"], name="one_invitation")
        ]

    def __str__(self) -> str:
        return f"an invitation to {self.table_id}"


class Seek(models.Model):
    """A wish for a quick match. It is granted by setting `table`, under the row's lock."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.CharField(max_length=32)
    rated = models.BooleanField()
    since = models.DateTimeField()
    # Put forward by each sign of life. Past it, the seeker has gone away and is not paired.
    awake_until = models.DateTimeField()
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")

    # Not stored: `quick_match.note_paused` works it out.
    paused = False

    def __str__(self) -> str:
        return f"{self.user_id} seeks {self.game}"
