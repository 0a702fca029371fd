from django.conf import settings
from django.db import models

from games.tables.models import Table


class FinishedMatch(models.Model):
    """That it has its table's key is what makes finalizing happen once."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="match")
    game = models.CharField(max_length=32)
    private = models.BooleanField()
    rated = models.BooleanField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    result = models.JSONField(null=True)
    # Without names, which belong to the users and can change.
    record = models.JSONField()

    def __str__(self) -> str:
        return f"the match at {self.table_id}"


class Player(models.Model):
    """How one seat did."""

    match = models.ForeignKey(FinishedMatch, models.CASCADE, related_name="players", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="results"
    )
    bot = models.CharField(max_length=16, blank=True)
    bot_name = models.CharField(max_length=24, blank=True)
    total = models.IntegerField()
    place = models.PositiveSmallIntegerField(null=True)  # null if the match was called off

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_result_a_seat")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.name if self.user else f"{self.bot_name} (bot)"
