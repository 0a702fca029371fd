from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine.game import Json
from games.matches.models import FinishedMatch


class Review(models.Model):
    """The coach's review of one seat. While it has no `result`, it is in the queue."""

    match = models.ForeignKey(FinishedMatch, models.CASCADE, related_name="reviews", db_index=False)
    seat = models.PositiveSmallIntegerField()
    version = models.PositiveSmallIntegerField()  # the coach's
    result = models.JSONField(null=True)
    # The indexes of the moves that the clock or a stand-in made for the seat's person.
    not_own = models.JSONField(default=list)
    progress = models.FloatField(default=0)  # from 0 to 1
    # No worker takes it before this. One that works on it keeps moving it ahead.
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_review")]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(result__isnull=True), name="review_queue")
        ]

    def __str__(self) -> str:
        return f"the review of seat {self.seat} at {self.match_id}"

    def own(self, key: str) -> list[Json]:
        """The result's `decisions`, `slips` or `throws`, less those that were not the person's."""
        own = [one for one in self.result[key] if one["move"] not in self.not_own]
        if key == "throws":
            return [one for one in own if one["made"] or self._was_there_at(one["move"])]
        return own

    def _was_there_at(self, move: int) -> bool:
        """Whether the seat's latest choice up to this move was the person's."""
        earlier = [one["move"] for one in self.result["decisions"] if one["move"] <= move]
        return not earlier or earlier[-1] not in self.not_own

    @property
    def mistakes(self) -> list[Json]:
        return [one for one in self.own("decisions") if one["verdict"] != "good"]
