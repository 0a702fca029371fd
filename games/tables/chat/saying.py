"""Adding a line to a table's chat."""

import unicodedata
from collections.abc import Iterable

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext_noop

from accounts.models import User
from common.live.pubsub import Topic
from common.rate_limits import check_rate_limit
from common.refusals import Forbidden, RateLimited, Refusal
from games.tables.chat.models import LINE_LENGTH, PHRASES, Conversation, Line
from games.tables.chat.silence import read_silence
from games.tables.models import Status
from games.tables.store.move_log import storable_id
from games.tables.store.queries import find_table

chat_topic = Topic[str]("chat")

# These would turn the text round them backwards.
_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def say(table_id: str, user_id: int, client_id: str, *, text: str = "", phrase: str = "") -> None:
    """Store the phrase, or else the text. An id that the user has had stored here adds nothing."""
    try:
        check_rate_limit("chat", user_id)
    except RateLimited:
        raise Refusal(
            "too_fast", gettext_noop("You are writing very fast. Wait a moment.")
        ) from None
    if phrase and phrase not in PHRASES:
        raise Refusal("no_such_phrase", gettext_noop("There is no such phrase."))
    text = "" if phrase else clean_line(text)
    with transaction.atomic():
        user = User.objects.select_for_update(no_key=True).filter(pk=user_id).first()
        table = find_table(table_id)
        if user is None or user.is_deleted or not user.is_active:
            raise unknown_speaker()
        if refusal := read_silence([user_id]).refusal_for(user_id, user.is_guest):
            raise refusal
        if table.removed.filter(pk=user_id).exists():
            raise Forbidden("removed", gettext_noop("The host has removed you from this table."))
        if text and not may_type(user.is_guest, table.private):
            raise Forbidden(
                "phrases_only",
                gettext_noop("At a public table, guests can use the ready-made phrases only."),
            )
        Conversation.objects.get_or_create(table=table)
        # Before the line is stored: under this lock, the lines' ids come in the order of commits.
        show_chat_again([table.id])
        watching = table.status == Status.PLAYING and not table.seats.filter(user=user).exists()
        Line.objects.get_or_create(
            table=table,
            user=user,
            client_id=storable_id(client_id),
            defaults={"text": text, "phrase": phrase, "spectator": watching},
        )


def show_chat_again(table_ids: Iterable[str]) -> None:
    """Have these tables' chat sent again. Call it in the transaction that changes lines."""
    for table_id in sorted(table_ids):
        Conversation.objects.filter(table_id=table_id).update(version=F("version") + 1)
        chat_topic.publish([table_id])


def may_type(is_guest: bool, private: bool) -> bool:
    return private or not is_guest


def clean_line(typed: str) -> str:
    """One line, with plain spacing and no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    text = "".join(
        letter
        for letter in spaced
        if letter not in _DIRECTION_MARKS and unicodedata.category(letter) not in ("Cc", "Cs")
    ).strip()
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in text):
        raise Refusal("empty_line", gettext_noop("Write something first."))
    if len(text) > LINE_LENGTH:
        raise Refusal("line_too_long", gettext_noop("A line can have at most 300 characters."))
    return text


def unknown_speaker() -> Refusal:
    return Forbidden("no_user", gettext_noop("Sit down or log in to chat."))
