from django.conf import settings
from django.db import models
from django.db.models import Q

from games.ratings.elo import START, Standing


class Board(models.TextChoices):
    PEOPLE = "people"
    BOTS = "bots"
    NONE = "none"  # a deleted account


class Reason(models.TextChoices):
    PLAYED = "played"
    VOIDED = "voided"
    RESTORED = "restored"

    @property
    def sign(self) -> int:
        return -1 if self == Reason.VOIDED else 1


class Rating(models.Model):
    """A player's rating in one game: the sum of their entries in the ledger."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="ratings", db_index=False
    )
    game = models.CharField(max_length=32)
    # It follows from the user, and is here so that a rank is counted in one index.
    board = models.CharField(max_length=8, choices=Board, default=Board.PEOPLE)
    rating = models.FloatField(default=START)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_rating_a_game")]
        indexes = [
            models.Index(
                fields=["game", "board", "-rating", "id"],
                condition=Q(matches__gt=0),
                name="leaderboard",
            )
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.game}"

    @property
    def standing(self) -> Standing:
        return Standing(self.rating, self.matches)


class RatingChange(models.Model):
    """An entry in the ledger. A player's entries took effect in the order of their ids."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="rating_changes", db_index=False
    )
    game = models.CharField(max_length=32)
    match_id = models.CharField(max_length=32)
    reason = models.CharField(max_length=8, choices=Reason, default=Reason.PLAYED)
    before = models.FloatField()
    change = models.FloatField()
    made_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match_id", "user"], condition=Q(reason="played"), name="rated_once"
            )
        ]
        indexes = [models.Index(fields=["user", "id", "game"], name="rating_history")]

    def __str__(self) -> str:
        return f"{self.change:+.1f} for {self.user}"

    @property
    def after(self) -> float:
        return self.before + self.change

    @property
    def shown_change(self) -> int:
        """The difference of the rounded ratings, so that what is shown adds up."""
        return round(self.after) - round(self.before)
