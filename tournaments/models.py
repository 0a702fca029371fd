import secrets
from datetime import datetime
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy

from accounts.models import Bar
from games.engine import GAMES, Game
from games.matches.real_cards import VERSION_LENGTH
from games.tables.models import Table, new_table_id
from tournaments.formats.standings import Outcome

NAME_LENGTH = 80
DESCRIPTION_LENGTH = 1000
MESSAGE_LENGTH = 500
REASON_LENGTH = 300
MOST_PLAYERS = 2000


def new_seed() -> str:
    return secrets.token_hex(16)


class Stage(models.TextChoices):
    SCHEDULED = "scheduled"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


AHEAD = (Stage.SCHEDULED, Stage.RUNNING)


class Format(models.TextChoices):
    SWISS = "swiss", gettext_lazy("Swiss")
    KNOCKOUT = "knockout", gettext_lazy("Knockout")


class Repeat(models.TextChoices):
    ONCE = "once", gettext_lazy("Once")
    DAILY = "daily", gettext_lazy("Every day")
    WEEKLY = "weekly", gettext_lazy("Every week")
    FORTNIGHTLY = "fortnightly", gettext_lazy("Every other week")
    MONTHLY = "monthly", gettext_lazy("Every month")


class Scope(models.TextChoices):
    """What a change or a cancellation applies to."""

    DATE = "date", gettext_lazy("This date only")
    SERIES = "series", gettext_lazy("This and all later dates")


class Cause(models.TextChoices):
    """Why a tournament was cancelled."""

    TOO_FEW = "too_few", gettext_lazy("Too few players came.")
    MISSED = "missed", gettext_lazy("The site was down when it should have started.")
    GAME_OFF = "game_off", gettext_lazy("This site does not offer that game any more.")
    ORGANISER = "organiser", gettext_lazy("The organiser called it off.")


class Terms(models.Model):
    """What the organiser chose. Each date of a series hands it on to the next."""

    name = models.CharField(max_length=NAME_LENGTH)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    co_organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    # The id of the club that it belongs to, and whose members alone see it.
    club = models.CharField(max_length=32, blank=True, default="", db_default="")
    real_cards = models.BooleanField(default=False, db_default=False)
    description = models.TextField(blank=True, default="", db_default="")
    game = models.CharField(max_length=32)
    options = models.JSONField(default=dict)
    pace = models.CharField(max_length=16, default="normal")
    format = models.CharField(max_length=16, choices=Format, default=Format.SWISS)
    table_size = models.PositiveSmallIntegerField(default=4)
    rounds = models.PositiveSmallIntegerField(default=3)  # Swiss, less its final
    final_table = models.BooleanField(default=False)
    advance = models.PositiveSmallIntegerField(default=2)  # from each table of a knockout
    house_bots = models.BooleanField(default=False)
    check_in_minutes = models.PositiveSmallIntegerField(default=0)
    break_seconds = models.PositiveIntegerField(default=60)
    cap_minutes = models.PositiveSmallIntegerField(null=True)
    private = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    min_rating = models.PositiveSmallIntegerField(null=True)
    max_rating = models.PositiveSmallIntegerField(null=True)
    max_players = models.PositiveSmallIntegerField(null=True)

    repeat = models.CharField(max_length=16, choices=Repeat, default=Repeat.ONCE)
    time_zone = models.CharField(max_length=64, default="UTC")
    last_date = models.DateField(null=True)  # in the time zone
    # The id of the series' first date, and the time whose wall clock the later ones follow.
    series = models.CharField(max_length=32, db_index=True)
    series_starts_at = models.DateTimeField()
    # Once the series has been rescheduled: its first rule, which goes on naming its dates in feeds.
    first_rule = models.JSONField(default=dict, db_default={})
    series_sequence = models.PositiveIntegerField(default=0, db_default=0)  # of the later dates
    # For links in letters, on a site that has not been told its own address.
    site_url = models.TextField(blank=True)

    class Meta:
        abstract = True


class Tournament(Terms):
    id = models.CharField(primary_key=True, max_length=32, default=new_table_id)
    seed = models.CharField(max_length=32, default=new_seed, editable=False)
    starts_at = models.DateTimeField()
    # The series' own values, where this date alone was changed.
    series_terms = models.JSONField(default=dict, db_default={})
    planned_at = models.DateTimeField(null=True)
    # For feeds: the time in its UID if that is not `starts_at`, its SEQUENCE and its DTSTAMP.
    listed_as = models.DateTimeField(null=True)
    sequence = models.PositiveIntegerField(default=0, db_default=0)
    changed_at = models.DateTimeField(default=timezone.now, db_default=Now())

    appointed_at = models.DateTimeField(null=True)  # when the co-organiser was named, at this date
    # The texts that a take-down has taken, until it is undone or their writer's account is deleted.
    taken_texts = models.JSONField(default=dict, db_default={})

    status = models.CharField(max_length=16, choices=Stage, default=Stage.SCHEDULED)
    cause = models.CharField(max_length=16, choices=Cause, blank=True)
    reminded = models.BooleanField(default=False)
    check_in_open = models.BooleanField(default=False)
    round = models.PositiveSmallIntegerField(default=0)  # the last that was paired
    next_round_at = models.DateTimeField(null=True)  # null while a round is in play
    started_at = models.DateTimeField(null=True)  # null too if release 0.1.0 started it
    ended_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)
    put_off_until = models.DateTimeField(null=True)  # after an error
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="next_step"),
            models.Index(fields=["status", "starts_at"], name="calendar"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["series", "starts_at"], name="each_date_once")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def rules(self) -> Game[Any]:
        return GAMES[self.game]

    @cached_property
    def held_at(self) -> datetime:
        """When it starts, or did if the organiser started it early."""
        if self.started_at:
            return min(self.starts_at, self.started_at)
        began = self.heats.filter(table__isnull=False).values_list("table__started_at", flat=True)
        return min(self.starts_at, (began.first() if self.round else None) or self.starts_at)

    @property
    def series_time(self) -> datetime:
        """When the series has this date, though it may have been moved."""
        return self.planned_at or self.starts_at

    @property
    def uid_time(self) -> datetime:
        return self.listed_as or self.starts_at

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def written_start(self) -> str:
        """The start, for a text that cannot use its reader's time zone."""
        start = date_format(self.starts_at.astimezone(self.zone), "j M Y, H:i")
        return f"{start} ({self.time_zone})"

    @property
    def is_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT

    @property
    def half_a_table(self) -> int:
        """How many go on from each table of a knockout, unless the organiser says otherwise."""
        return max(1, self.table_size // 2)

    @property
    def repeats(self) -> bool:
        return self.repeat != Repeat.ONCE

    @property
    def is_ahead(self) -> bool:
        return self.status in AHEAD

    @property
    def in_break(self) -> bool:
        return self.status == Stage.RUNNING and self.next_round_at is not None

    @property
    def in_round(self) -> bool:
        return self.status == Stage.RUNNING and self.next_round_at is None

    @property
    def fewest_players(self) -> int:
        return 2 if self.house_bots else self.rules.seats[0]

    @property
    def bars(self) -> list[Bar]:
        """The sanctions that keep a person from playing here."""
        return [Bar.SITE, Bar.RATED] if self.rated else [Bar.SITE]

    @property
    def takes_entries(self) -> bool:
        if self.status == Stage.RUNNING:
            return not self.is_knockout and self.round < self.rounds
        return self.status == Stage.SCHEDULED

    def terms(self) -> dict[str, Any]:
        return {field.attname: getattr(self, field.attname) for field in Terms._meta.fields}

    def new_date(self) -> "Tournament":
        """A date on the series' terms, with no time and not yet stored."""
        return Tournament(**self.terms() | self.series_terms, sequence=self.series_sequence)

    def linked_dates(self) -> models.QuerySet["Tournament"]:
        """The dates of its series, itself too. A public date links none that is by link only."""
        dates = Tournament.objects.filter(series=self.series).order_by("starts_at")
        return dates if self.private else dates.filter(private=False)

    def new_table(self) -> Table:
        """A table on these terms, not yet stored."""
        return Table(
            game=self.game,
            options=self.options,
            size=self.table_size,
            pace=self.pace,
            private=self.private,
            rated=self.rated,
            min_rating=self.min_rating,
            max_rating=self.max_rating,
            tournament=self.id,
        )


class State(models.TextChoices):
    ENTERED = "entered", gettext_lazy("Not checked in")
    READY = "ready", gettext_lazy("Ready to play")
    AWAY = "away", gettext_lazy("Did not come")
    WITHDRAWN = "withdrawn", gettext_lazy("Withdrawn")
    REMOVED = "removed", gettext_lazy("Removed")


GONE = (State.WITHDRAWN, State.REMOVED)


class Entry(models.Model):
    """A player in a tournament. Only those who are ready are paired."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="entries"
    )
    # In place of a user, with real cards: the id of a club's member who has no device.
    member = models.BigIntegerField(null=True)
    # The player's name for the whole event, with its number. Blank if an older release made it.
    name = models.CharField(max_length=160, blank=True, default="", db_default="")
    hidden = models.BooleanField(default=False, db_default=False)  # the name, on the projector
    state = models.CharField(max_length=16, choices=State)
    confirmed_at = models.DateTimeField()  # when the player last said that they would play
    place = models.PositiveSmallIntegerField(null=True)  # once the tournament has finished

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_entry")]
        indexes = [
            models.Index(fields=["member"], condition=Q(member__isnull=False), name="no_device")
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.tournament_id}"

    @property
    def is_off_the_wall(self) -> bool:
        """Whether the projector shows a number instead of the name."""
        return self.hidden or self.state == State.REMOVED


class Heat(models.Model):
    """One table of one round, or a bye. A bye has no `table`, and nor has one with real cards."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="heats", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    is_final = models.BooleanField(default=False)
    table = models.OneToOneField(Table, models.PROTECT, null=True, related_name="+")
    lineup = models.JSONField()  # entries' ids by seat; null for a house bot
    scored = models.BooleanField(default=False)
    places = models.JSONField(null=True)
    rounds = models.JSONField(null=True)  # with real cards, as the score pad sent them
    version = models.CharField(max_length=VERSION_LENGTH, blank=True, default="", db_default="")
    forfeited = models.JSONField(default=list)
    no_shows = models.JSONField(default=list, db_default=[])  # seats
    # In a tournament that release 0.1.0 finished, a forfeit counts as its place does.
    scores_forfeits = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="paired_once")
        ]
        indexes = [models.Index(fields=["table"], condition=Q(scored=False), name="in_play")]

    def __str__(self) -> str:
        return f"table {self.number} of round {self.round} in {self.tournament_id}"

    @property
    def key(self) -> str | None:
        """What names it in an address: its table's id, or such as `2x5`. A bye has none."""
        return self.table_id or (None if self.outcome.is_bye else f"{self.round}x{self.number}")

    @property
    def outcome(self) -> Outcome:
        return Outcome(
            self.round,
            self.lineup,
            self.places,
            self.forfeited,
            self.is_final,
            self.scores_forfeits,
        )


class Correction(models.Model):
    heat = models.ForeignKey(Heat, models.CASCADE, related_name="corrections")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    before = models.JSONField(null=True)
    after = models.JSONField()
    reason = models.CharField(max_length=REASON_LENGTH)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"a correction of {self.heat_id}"


class Reminder(models.Model):
    """A user's wish for a letter before each tournament of a series."""

    series = models.CharField(max_length=32)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "user"], name="one_reminder")]

    def __str__(self) -> str:
        return f"{self.user_id} follows {self.series}"


class Announcement(models.Model):
    """What the entrants have been told: a message, or that the start has moved."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="announcements")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    is_move = models.BooleanField(default=False)
    text = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"an announcement in {self.tournament_id}"


class DroppedDate(models.Model):
    """A later date that feeds have listed, now gone or too far ahead. They show it cancelled."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    listed_as = models.DateTimeField()
    starts_at = models.DateTimeField()
    sequence = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"a dropped date after {self.tournament_id}"
