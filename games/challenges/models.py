from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.challenges.deals import DealTerms, secret_of_deal
from games.engine import GAMES
from games.engine.seal import hash_of
from games.tables.models import Table, new_secret, new_table_id


class Challenge(models.Model):
    """A few deals that everyone plays alone. A daily deal has a `day`, and any other a `maker`."""

    id = models.CharField(primary_key=True, max_length=32, default=new_table_id)
    game = models.CharField(max_length=32)
    rules_version = models.PositiveSmallIntegerField()
    deals = models.PositiveSmallIntegerField()
    # Every deal's secret derives from this, which is never shown.
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    day = models.DateField(null=True)
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="challenges"
    )
    # Who starts after the first only practises. After the second, anyone can see the deals.
    ends_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    # By level, what a bot scores in each deal. Null until a worker has played them.
    bot_scores = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "game"], name="one_daily_deal")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.id])

    @property
    def title(self) -> str:
        return GAMES[self.game].title

    @property
    def has_ended(self) -> bool:
        return timezone.now() >= self.ends_at

    @property
    def is_closed(self) -> bool:
        return timezone.now() >= self.closes_at

    @property
    def hashes(self) -> list[str]:
        return [hash_of(self.terms_of(number).secret) for number in range(self.deals)]

    def terms_of(self, number: int) -> DealTerms:
        return DealTerms(self.game, self.rules_version, secret_of_deal(self.secret, number))


# The attempts that are in their challenge's results.
COUNTED = Q(score__isnull=False, is_practice=False, is_voided=False)


class Attempt(models.Model):
    """One person's only try at a challenge. Scores are in the parts of `deals.POINT`."""

    challenge = models.ForeignKey(
        Challenge, models.PROTECT, related_name="attempts", db_index=False
    )
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="attempts")
    # The name that a guest has played it under. While it is blank, the attempt has its user's.
    kept_name = models.CharField(max_length=160, blank=True)
    scores = models.JSONField(default=list)  # of the deals that are finished
    score = models.IntegerField(null=True)  # their sum, once all are
    finished_at = models.DateTimeField(null=True)
    is_practice = models.BooleanField(default=False)
    is_voided = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "user"], name="one_try")]
        indexes = [
            models.Index(fields=["challenge", "-score", "finished_at"], name="best_attempts")
        ]

    def __str__(self) -> str:
        return f"attempt {self.pk}"

    @property
    def name(self) -> str:
        return self.kept_name or self.user.name

    @property
    def is_counted(self) -> bool:
        return self.score is not None and not (self.is_practice or self.is_voided)


class Deal(models.Model):
    """The table at which one deal of an attempt is played."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="+")
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="deals", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 0

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["attempt", "number"], name="one_table_a_deal")
        ]

    def __str__(self) -> str:
        return f"the deal at {self.table_id}"


class ScoreCount(models.Model):
    """How many counted attempts have a score, so that a field of any size is read as quickly."""

    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="field", db_index=False)
    score = models.IntegerField()
    players = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "score"], name="one_count")]

    def __str__(self) -> str:
        return f"{self.players} with {self.score}"


class SentChallenge(models.Model):
    """A challenge that has been sent to someone. It goes when they start, or the challenge ends."""

    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="sendings", db_index=False
    )
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="received_challenges"
    )
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["challenge", "recipient"], name="sent_once")]

    def __str__(self) -> str:
        return f"{self.challenge_id} to {self.recipient_id}"
