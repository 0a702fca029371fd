import re
import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q

from accounts.models import User

# No 0, 1, i, l or o: a link may be read aloud. Twelve of these are 59 bits, past guessing.
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
ID_PATTERN = "[0-9a-z]{1,32}"


def is_id(text: str) -> bool:
    """Whether a text can be an id. PostgreSQL would fail on some others, such as a NUL."""
    return re.fullmatch(ID_PATTERN, text) is not None


def new_table_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))


def new_secret() -> str:
    return secrets.token_hex(32)


class Status(models.TextChoices):
    OPEN = "open"
    PLAYING = "playing"
    OVER = "over"  # and not yet finalized
    CLOSED = "closed"


LIVE = (Status.OPEN, Status.PLAYING)


def in_session(prefix: str = "") -> Q:
    """Filter for the unfinished tables, less the many matches over days. It has an index."""
    is_live = Q(**{f"{prefix}turn_hours__isnull": True}) | Q(
        **{f"{prefix}started_at__isnull": True}
    )
    return Q(is_live, **{f"{prefix}due_at__isnull": False})


class Table(models.Model):
    """A table's terms, its status, and what its next move is checked against."""

    id = models.CharField(primary_key=True, max_length=32, default=new_table_id)
    game = models.CharField(max_length=32)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField()
    size = models.PositiveSmallIntegerField()
    pace = models.CharField(max_length=16)
    turn_hours = models.PositiveSmallIntegerField(null=True)  # at the pace `days`
    private = models.BooleanField()
    rated = models.BooleanField(default=False)
    min_rating = models.PositiveSmallIntegerField(null=True)
    max_rating = models.PositiveSmallIntegerField(null=True)
    allow_bot_accounts = models.BooleanField(default=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    removed = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    # Set by the app that opened the table, which by this knows to give it special terms.
    tournament = models.CharField(max_length=32, blank=True)
    # One person plays cards that other tables have too: see `_preset_steps` in `state/steps.py`.
    preset = models.BooleanField(default=False, db_default=False)
    # The time cap. At a preset table, the stand-in then finishes the match.
    cap_at = models.DateTimeField(null=True)
    last_deal = models.BooleanField(default=False)  # the time cap has been reached
    # Every hidden card derives from this. Nothing may show it while the match runs.
    secret = models.CharField(max_length=64, default=new_secret, editable=False)

    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    paused = models.BooleanField(default=False)
    # Set when the match ends early or with forfeits.
    result = models.JSONField(null=True)
    # What has happened to the seats in the match, oldest first: see `state/seat_changes.py`.
    seat_changes = models.JSONField(default=list, db_default=[])
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch_of")
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    # These are stored with each move.
    seq = models.PositiveIntegerField(default=0)
    checkpoint = models.JSONField(default=dict)
    timing = models.JSONField(default=dict)
    due_at = models.DateTimeField(null=True)
    hurried = models.BooleanField(default=False, db_default=False)  # the step has a task or timer
    # Raised by a change that a move must be validated against, such as a pause.
    epoch = models.PositiveIntegerField(default=0)
    # Raised by a change that is only shown, such as who is present.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="due"),
            models.Index(fields=["status"], condition=in_session(), name="in_session"),
            models.Index(fields=["status", "due_at"], condition=Q(status="over"), name="over"),
            models.Index(
                fields=["tournament"], condition=Q(tournament__gt=""), name="in_tournament"
            ),
        ]

    def __str__(self) -> str:
        return self.id


class Seat(models.Model):
    """A seat that is taken, by a person or by a bot."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="seats"
    )
    bot = models.CharField(max_length=16, blank=True)
    bot_name = models.CharField(max_length=24, blank=True)
    # The name that the seat keeps, with its number. While it is blank, the seat has its owner's.
    kept_name = models.CharField(max_length=160, blank=True, default="", db_default="")
    # Whose name that is, if a seat link has moved the seat to someone else.
    named_after = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    # Whom the host has removed in mid-match. A bot has the seat, which keeps their name and face.
    removed_user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    # The seat's part in every shuffle. It must not change after the first deal.
    seal_value = models.CharField(max_length=64, blank=True)
    # Whether its owner has connected since the start. Kept with a clock or time limits.
    arrived = models.BooleanField(default=False)
    # Whether a person has connected to it with a token. Kept at rated tables.
    by_token = models.BooleanField(default=False)
    seen_at = models.DateTimeField(auto_now_add=True)
    # When its owner last had their own turn on screen. Kept where turns are alerted.
    looked_at = models.DateTimeField(null=True)
    # Set while a match over days is unfinished, so that finding them reads no past seats.
    over_days = models.BooleanField(default=False, db_default=False)
    link_digest = models.CharField(max_length=64, blank=True)
    link_expires_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(
                fields=["removed_user"],
                condition=Q(removed_user__isnull=False),
                name="seat_removed_user",
            ),
            models.Index(
                fields=["named_after"],
                condition=Q(named_after__isnull=False),
                name="seat_named_after",
            ),
            models.Index(fields=["user"], condition=Q(over_days=True), name="seat_over_days"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_to_a_seat"),
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_each"),
            models.CheckConstraint(
                condition=Q(user__isnull=True) ^ Q(bot=""), name="person_or_bot"
            ),
        ]

    def __str__(self) -> str:
        return f"seat {self.number} at {self.table_id}"

    @property
    def owner(self) -> User | None:
        """The person whose name and face the seat has."""
        return self.user or self.removed_user

    @property
    def name(self) -> str:
        """What the seat is called, before `names_of` tells equal names apart."""
        return (self.kept_name or self.owner.name) if self.owner else self.bot_name


class Holiday(models.Model):
    """A time in which a player's clocks over days stand still."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="holidays")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"a holiday of {self.user_id}"

    @property
    def span(self) -> tuple[float, float]:
        return self.starts_at.timestamp(), self.ends_at.timestamp()


class Maker(models.TextChoices):
    PERSON = "person"
    BOT = "bot"
    CLOCK = "clock"
    TABLE = "table"


class LoggedMove(models.Model):
    """One move. These rows are the match: everything else about its cards is a cache."""

    pk = models.CompositePrimaryKey("table_id", "seq")
    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True)
    move = models.JSONField()
    maker = models.CharField(max_length=8, choices=Maker)
    # Null for a move that no client sent; an empty id is an id.
    client_id = models.TextField(null=True)  # noqa: DJ001
    made_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "seat", "client_id"],
                condition=Q(client_id__isnull=False),
                name="each_id_plays_once",
            )
        ]

    def __str__(self) -> str:
        return f"move {self.seq} at {self.table_id}"


class Server(models.Model):
    """A web process. Its heartbeat moves `seen_at` every second."""

    id = models.UUIDField(primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.id)


class Presence(models.Model):
    """Who has a socket to a table on one server."""

    server = models.ForeignKey(Server, models.CASCADE, db_index=False)
    table = models.ForeignKey(Table, models.CASCADE)
    users = models.JSONField()
    on_pages = models.JSONField()  # those of the users who are looking at a page
    strangers = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["server", "table"], name="one_presence")]

    def __str__(self) -> str:
        return f"presence at {self.table_id}"
