from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy

from accounts.models import NAME_LENGTH
from games.matches.models import FinishedMatch
from games.matches.real_cards import VERSION_LENGTH
from games.tables.models import Table, new_table_id
from tournaments.models import Heat

CLUB_NAME_LENGTH = 60
KEY_LENGTH = 64
# Points are stored in these parts, which every table of two to eight shares out exactly.
POINT = 840
ALL_GAMES = ""


def new_link_key() -> str:
    return new_table_id() + new_table_id()


class Club(models.Model):
    """A family or a club. Its row is the lock for all that belongs to it."""

    id = models.CharField(primary_key=True, max_length=32, default=new_table_id)
    name = models.CharField(max_length=CLUB_NAME_LENGTH)
    invite = models.CharField(max_length=32, unique=True, default=new_link_key)
    is_public = models.BooleanField(default=False)  # its name and its seasons' tables
    is_taken_down = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])


class Member(models.Model):
    """A person in a club. The row stays when they leave, so that the results are whole."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    # Null for one who has no device.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="memberships"
    )
    # Of one who has no device, or who left as a guest and may have typed other names since.
    given_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    is_leader = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)
    joined_at = models.DateTimeField(auto_now_add=True)
    # Of the link that hands the member to a device.
    link_digest = models.CharField(max_length=64, blank=True, db_index=True)
    link_expires_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.given_name or (self.user.name if self.user else "")

    @property
    def can_be_handed_over(self) -> bool:
        """An account is its owner's alone, and a leader's powers must not travel by a link."""
        return not (self.is_leader or self.has_left or (self.user and self.user.is_account))


class Period(models.TextChoices):
    QUARTER = "quarter", gettext_lazy("A quarter")
    YEAR = "year", gettext_lazy("A year")
    OWN = "own", gettext_lazy("Our own dates")


class Season(models.Model):
    """The days whose results make one table. The next season takes its terms from the last."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    period = models.CharField(max_length=8, choices=Period)
    starts_on = models.DateField()
    ends_on = models.DateField()
    best_of = models.PositiveSmallIntegerField(null=True)  # how many of one's results count
    # A change of dates has left it behind, and another change can take it back.
    is_split_off = models.BooleanField(default=False)

    class Meta:
        ordering = ["-starts_on"]

    def __str__(self) -> str:
        return f"{self.starts_on} to {self.ends_on}"


class Result(models.Model):
    """A match that counts in a club: one that was played on the site, or with real cards."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="results", db_index=False)
    game = models.CharField(max_length=32)
    played_on = models.DateField()
    # It was voided or removed. It stays, so that its key stores nothing again.
    is_struck = models.BooleanField(default=False)
    # Whether it was played to the game's usual limit, so that its totals can be records.
    is_whole = models.BooleanField(default=False)
    match = models.OneToOneField(FinishedMatch, models.CASCADE, null=True, related_name="+")
    heat = models.OneToOneField(Heat, models.SET_NULL, null=True, related_name="+")
    # The rest is for a match that a member has saved from the score pad.
    key = models.CharField(max_length=KEY_LENGTH, blank=True)
    seats = models.PositiveSmallIntegerField(default=0)
    options = models.JSONField(default=dict)
    rounds = models.JSONField(default=list)
    version = models.CharField(max_length=VERSION_LENGTH, blank=True)
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    corrector = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["club", "-played_on", "-id"], name="club_results")]
        constraints = [
            models.UniqueConstraint(fields=["club", "key"], condition=~Q(key=""), name="one_key")
        ]

    def __str__(self) -> str:
        return f"result {self.pk}"

    def may_be_corrected_by(self, member: Member) -> bool:
        return bool(self.key) and (member.is_leader or self.author_id == member.pk)


class Score(models.Model):
    """How one member did in a result. The place and the points are among the members there."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="scores", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="scores")
    seat = models.PositiveSmallIntegerField()
    total = models.IntegerField(null=True)  # null if an organiser gave only the places
    place = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()
    won = models.BooleanField()
    halvings = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["place", "seat"]
        constraints = [models.UniqueConstraint(fields=["result", "member"], name="one_score")]

    def __str__(self) -> str:
        return f"{self.member_id} in {self.result_id}"


class Standing(models.Model):
    """A member's sums in a season, in one game or in `ALL_GAMES`. They follow from the scores."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    game = models.CharField(max_length=32, blank=True)
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    points = models.PositiveIntegerField()  # of the results that count
    all_points = models.PositiveIntegerField()
    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    form = models.JSONField()  # the latest places, oldest first
    race = models.JSONField()  # for each day of play, its ordinal and the points by then
    lowest_total = models.IntegerField(null=True)  # in a whole match
    halvings = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "game", "member"], name="one_standing")
        ]

    def __str__(self) -> str:
        return f"{self.member_id} in season {self.season_id}"


class ClubTable(models.Model):
    """A table whose match counts in a club."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    # Null once the club is deleted. The table is then for its players alone.
    club = models.ForeignKey(Club, models.SET_NULL, null=True, related_name="tables")

    def __str__(self) -> str:
        return self.table_id
