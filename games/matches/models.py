from django.conf import settings
from django.db import models
from django.db.models import Q

from accounts.models import User
from games.tables.models import Table


class FinishedMatch(models.Model):
    """A match's result and record. Its key is its table's, so it is stored only once."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="match")
    game = models.CharField(max_length=32)
    private = models.BooleanField()
    rated = models.BooleanField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    result = models.JSONField(null=True)
    # Without names, which are the players' and can be replaced.
    record = models.JSONField()
    # Whether a house bot, a bot account or a demo account had a seat.
    with_bots = models.BooleanField(default=False)
    # What it adds to the game's statistics. Empty if it was called off.
    counts = models.JSONField(default=dict)
    voided = models.BooleanField(default=False)

    class Meta:
        # With the key, a list of ids need not read the rows, which their records make large.
        indexes = [
            models.Index(fields=["-ended_at", "table"], condition=Q(private=False), name="latest"),
            models.Index(
                fields=["game", "-ended_at", "table"], condition=Q(private=False), name="by_game"
            ),
        ]

    def __str__(self) -> str:
        return f"the match at {self.table_id}"


class Player(models.Model):
    """How one seat did."""

    match = models.ForeignKey(FinishedMatch, models.CASCADE, related_name="players", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="results", db_index=False
    )
    bot = models.CharField(max_length=16, blank=True)
    bot_name = models.CharField(max_length=24, blank=True)
    # A copy of the seat's. While it is blank, the result has its user's name.
    kept_name = models.CharField(max_length=160, blank=True, default="", db_default="")
    total = models.IntegerField()
    place = models.PositiveSmallIntegerField(null=True)  # null if the match was called off
    forfeited = models.BooleanField(default=False)
    figures = models.JSONField(default=dict)
    by_token = models.BooleanField(default=False)
    # The match's own, so that a person's history is read from one index.
    ended_at = models.DateTimeField()

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_result_a_seat")]
        indexes = [models.Index(fields=["user", "-ended_at", "match", "place"], name="history")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return (self.kept_name or self.user.name) if self.user else f"{self.bot_name} (bot)"

    @property
    def owner(self) -> User | None:
        return self.user

    @property
    def kind(self) -> str:
        if self.user is None:
            return "house_bot"
        return "bot_account" if self.user.is_bot else "guest" if self.user.is_guest else "account"

    @property
    def won(self) -> bool:
        return self.place == 1 and not self.forfeited


class Career(models.Model):
    """The sum of a person's results in one game, rated or not, less those called off."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="careers", db_index=False
    )
    game = models.CharField(max_length=32)
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    figures = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_career_a_game")]

    def __str__(self) -> str:
        return f"{self.user} in {self.game}"


class GameCounts(models.Model):
    """The sum of `counts` over a game's public matches that have not been voided."""

    game = models.CharField(max_length=32)
    with_bots = models.BooleanField()
    counts = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "with_bots"], name="one_sum")]

    def __str__(self) -> str:
        return f"the counts of {self.game}"


class DayCount(models.Model):
    """How many of those matches ended on a day, in UTC."""

    game = models.CharField(max_length=32)
    with_bots = models.BooleanField()
    day = models.DateField()
    matches = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "with_bots", "day"], name="one_day")]

    def __str__(self) -> str:
        return f"{self.game} on {self.day}"
