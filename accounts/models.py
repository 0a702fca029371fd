import re
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import get_language, pgettext_lazy

from common.spelling import lookalike_key, spelling_key

NAME_LENGTH = 24


class Theme(models.TextChoices):
    AUTO = "auto", pgettext_lazy("theme", "As the device")
    LIGHT = "light", pgettext_lazy("theme", "Light")
    DARK = "dark", pgettext_lazy("theme", "Dark")


# A user who has not picked gets these by id, so a change to either list changes their looks.
class Face(models.TextChoices):
    FOX = "fox", pgettext_lazy("animal", "Fox")
    HARE = "hare", pgettext_lazy("animal", "Hare")
    OWL = "owl", pgettext_lazy("animal", "Owl")
    BEAR = "bear", pgettext_lazy("animal", "Bear")
    MOOSE = "moose", pgettext_lazy("animal", "Moose")
    BADGER = "badger", pgettext_lazy("animal", "Badger")
    LYNX = "lynx", pgettext_lazy("animal", "Lynx")
    HEDGEHOG = "hedgehog", pgettext_lazy("animal", "Hedgehog")
    WOLF = "wolf", pgettext_lazy("animal", "Wolf")
    SQUIRREL = "squirrel", pgettext_lazy("animal", "Squirrel")
    SEAL = "seal", pgettext_lazy("animal", "Seal")
    FROG = "frog", pgettext_lazy("animal", "Frog")


class Colour(models.TextChoices):
    RED = "red", pgettext_lazy("colour", "Red")
    ORANGE = "orange", pgettext_lazy("colour", "Orange")
    YELLOW = "yellow", pgettext_lazy("colour", "Yellow")
    GREEN = "green", pgettext_lazy("colour", "Green")
    TEAL = "teal", pgettext_lazy("colour", "Teal")
    BLUE = "blue", pgettext_lazy("colour", "Blue")
    PURPLE = "purple", pgettext_lazy("colour", "Purple")
    PINK = "pink", pgettext_lazy("colour", "Pink")


class User(AbstractUser):
    """An account, or a guest: a user with a made-up username and no way in but its cookie."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    is_guest = models.BooleanField(default=False)
    guest_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    guest_shape = models.TextField(blank=True, db_index=True, editable=False)
    # The account that this guest logged in to. Its download and deletion cover what could not move.
    logged_in_as = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="+", editable=False
    )
    # Both are null for a guest. The shape is null too if the operator has made a look-alike.
    name_key = models.TextField(null=True, unique=True, editable=False)  # noqa: DJ001
    name_shape = models.TextField(null=True, unique=True, editable=False)  # noqa: DJ001

    is_verified = models.BooleanField(default=False)
    # The last letter to an address that it has not confirmed was given up.
    mail_failed = models.BooleanField(default=False, db_default=False)
    is_demo = models.BooleanField(default=False)
    is_organiser = models.BooleanField(default=False)
    # A program plays for it. This is never taken back.
    is_bot = models.BooleanField(default=False)
    # The row stays, under an anonymous name, so that other people's history stays whole.
    is_deleted = models.BooleanField(default=False)
    # Moved at most once a day.
    seen_at = models.DateTimeField(default=timezone.now)

    # Both are blank until the user picks. `accounts.faces.look_of` gives what is shown.
    face = models.CharField(max_length=16, choices=Face, blank=True, default="", db_default="")
    colour = models.CharField(max_length=16, choices=Colour, blank=True, default="", db_default="")

    language = models.CharField(max_length=8, blank=True)
    # That of an account's latest page, for its mail while it has chosen none.
    seen_language = models.CharField(max_length=8, blank=True, db_default="", editable=False)
    theme = models.CharField(max_length=8, choices=Theme, default=Theme.AUTO)
    sound = models.BooleanField(default=True)
    # By game, what was last chosen for "Play against bots".
    bot_matches = models.JSONField(default=dict, db_default={})

    class Meta:
        indexes = [
            models.Index(
                fields=["seen_at"], condition=Q(is_guest=True, is_deleted=False), name="guests"
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and not self.is_guest and self.name_key is None:
            self.name_key, shape = spelling_key(self.username), lookalike_key(self.username)
            self.name_shape = None if User.objects.filter(name_shape=shape).exists() else shape
            self.is_verified |= not settings.MAIL_URL
        super().save(*args, **kwargs)

    @property
    def is_account(self) -> bool:
        return not self.is_guest

    @property
    def name(self) -> str:
        """What other players see."""
        return self.guest_name if self.is_guest else self.username

    @property
    def is_nameless(self) -> bool:
        """Whether it is a guest who still has the name that the site made up."""
        return self.is_guest and re.fullmatch("(Guest|Gäst) [0-9]{4}", self.guest_name) is not None

    @property
    def mail_language(self) -> str:
        return self.language or self.seen_language or settings.LANGUAGE_CODE

    def former_guests(self) -> "models.QuerySet[User]":
        """The guests who have logged in to this account."""
        return User.objects.filter(logged_in_as=self, is_guest=True, is_deleted=False).order_by(
            "pk"
        )

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"a token of {self.user}"


class Session(AbstractBaseSession):
    # No foreign key: a request that is under way may save its session after the user has gone.
    user_id = models.BigIntegerField(null=True, db_index=True)

    @classmethod
    def get_session_store_class(cls) -> Any:
        return import_string("accounts.sessions.SessionStore")


class Letter(models.Model):
    """A mail that has not yet been sent."""

    to = models.EmailField()
    sealed = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"letter {self.pk}"


class Kind(models.TextChoices):
    """What a notification is about. A person chooses among these."""

    TURN = "turn", pgettext_lazy("notification", "Your turn")  # also a reminder, and a nudge
    INVITATION = "invitation", pgettext_lazy("notification", "Invitations")
    START = "start", pgettext_lazy("notification", "A match or tournament starts")
    CLUB = "club", pgettext_lazy("notification", "“Play now” in your clubs")
    CHALLENGE = "challenge", pgettext_lazy("notification", "Challenges")  # sent, or finished
    MODERATION = "moderation", pgettext_lazy("notification", "Messages from the moderators")


class Notification(models.Model):
    """Something to tell one user. It stays for a while after it is sent, to be sent only once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notifications", db_index=False)
    # Who caused it. It may name them, and so is deleted with them.
    actor = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    key = models.TextField()
    title = models.TextField()
    body = models.TextField()
    url = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    expires_at = models.DateTimeField()
    # When it is next looked at for each way. Null once that is done, or if that way is not wanted.
    push_at = models.DateTimeField(null=True)
    mail_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_notification")]
        indexes = [
            models.Index(fields=["push_at"], condition=Q(push_at__isnull=False), name="to_push"),
            models.Index(fields=["mail_at"], condition=Q(mail_at__isnull=False), name="to_mail"),
        ]

    def __str__(self) -> str:
        return f"notification {self.pk}"


class NotificationSettings(models.Model):
    """What a user wants to be told, and when. With no row, it is everything, at any hour."""

    user = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="notification_settings"
    )
    # The kinds that are turned off, so that a new kind is on.
    not_pushed = models.JSONField(default=list)
    not_mailed = models.JSONField(default=list)
    quiet_from = models.TimeField(null=True)
    quiet_until = models.TimeField(null=True)
    time_zone = models.CharField(max_length=64, blank=True)
    # The site's address as the user last gave it, for a digest's links if there is no RAVSPEL_URL.
    site_url = models.TextField(blank=True)
    # When the latest digest was written.
    mailed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"the notification settings of {self.user_id}"


class Subscription(models.Model):
    """A browser that takes pushes. It ends with the session or the token that made it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="subscriptions")
    # No constraints: a session gets a new key at a log-in, and the subscription follows afterwards.
    session = models.ForeignKey(
        Session, models.DO_NOTHING, null=True, related_name="+", db_constraint=False
    )
    token = models.ForeignKey(
        Token, models.CASCADE, null=True, related_name="+", db_constraint=False
    )
    endpoint = models.TextField(unique=True)
    p256dh = models.TextField()
    auth = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class Push(models.Model):
    """A notification that one browser's push service has not yet taken."""

    notification = models.ForeignKey(Notification, models.CASCADE, related_name="+")
    subscription = models.ForeignKey(Subscription, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"push {self.pk}"


class Block(models.Model):
    """`user` has blocked `other`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    other = models.ForeignKey(User, models.CASCADE, related_name="blocked_in")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "other"], name="one_block"),
            models.CheckConstraint(condition=~Q(user=F("other")), name="blocks_another"),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} blocks {self.other_id}"


class Notice(models.Model):
    """The operator's own text for the privacy, terms or contact page, in one language."""

    page = models.CharField(max_length=16)
    language = models.CharField(max_length=8)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "language"], name="one_notice")]

    def __str__(self) -> str:
        return f"{self.page} in {self.language}"


class Bar(models.TextChoices):
    """What a sanction keeps a person from."""

    CHAT = "chat"
    RATED = "rated"
    NAME = "name"  # a guest, from choosing one
    SITE = "site"  # everything but reading, appealing and one's own data


class Sanction(models.Model):
    """A bar on a user. It is in force until its time is up, or it is deleted."""

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    bar = models.CharField(max_length=8, choices=Bar)
    since = models.DateTimeField(default=timezone.now, db_index=True)
    until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.user_id} is barred from {self.bar}"


class Switches(models.Model):
    """The parts of the site that are closed. There is at most one row; with none, all is open."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    signup_closed = models.BooleanField(default=False)
    guests_closed = models.BooleanField(default=False)
    chat_closed = models.BooleanField(default=False)
    # A notice to everyone, by language.
    announcements = models.JSONField(default=dict)

    def __str__(self) -> str:
        return "the switches"

    @property
    def announcement(self) -> str:
        """The notice to everyone, in the reader's language if it has that, else in any."""
        texts: dict[str, str] = self.announcements
        return texts.get(get_language() or "") or next(iter(texts.values()), "")
