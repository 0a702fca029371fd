"""Telling people what was decided: on the site, by push, and by mail where there is an address."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from accounts.models import Kind, User
from accounts.notifications.mail import confirmed_address, queue_mail
from accounts.notifications.notifying import ids_in_keys, notify
from common.database import ids_subquery
from games.lobby.signals import notices_topic
from games.moderation.models import Case, Entry, Message
from games.moderation.outcomes import outcome_of_appeal


def notify_of_decision(entry: Entry, people: Iterable[User]) -> None:
    for user in dict.fromkeys(one.logged_in_as or one for one in people):
        if not user.is_deleted:
            _push(Message.objects.create(user=user, entry=entry))
            notices_topic.publish([user.pk])
            mail_to(user, gettext_noop("A message from the moderators"), "decision", entry=entry)


def notify_reporters(case: Case) -> None:
    reports = list(case.reports.filter(reporter__is_deleted=False).select_related("reporter"))
    answers = Message.objects.bulk_create(Message(user=one.reporter, report=one) for one in reports)
    _push(*answers)
    notices_topic.publish({one.reporter_id for one in reports})
    # Someone who is shut out has little reason to visit the site and look.
    for appellant in {one.reporter for one in reports if one.appeals_id}:
        appeals = [(one.appeals, outcome_of_appeal(one.appeals)) for one in reports if one.appeals]
        subject = gettext_noop("Your appeal has been answered")
        mail_to(appellant, subject, "answer", case=case, appeals=appeals)


def _push(*messages: Message) -> None:
    """Say only that there is a message, since anyone may see a phone's screen."""
    if messages:
        notify(
            [message.user_id for message in messages],
            Kind.MODERATION,
            key=f"message:{messages[0].pk}",
            url=reverse("standing"),
            write=lambda: (gettext("A message from the moderators"), gettext("Read it")),
        )


def outdated_messages(readers: Mapping[str, set[int]], **_: Any) -> list[tuple[str, int]]:
    """The notifications of those who have read their messages."""
    told = [(key, one) for key in ids_in_keys(readers, "message").values() for one in readers[key]]
    unread = with_unread_messages([user for _, user in told]) if told else set()
    return [(key, user) for key, user in told if user not in unread]


def mail_to(user: User, subject: str, letter: str, **context: Any) -> None:
    if to := confirmed_address(user):
        with translation.override(user.mail_language):
            context |= {"name": user.name, "site": settings.PUBLIC_URL}
            body = render_to_string(f"moderation/letters/{letter}.txt", context)
            queue_mail(to, f"Rävspel: {gettext(subject)}", body)


def with_unread_messages(user_ids: Collection[int], **_: Any) -> set[int]:
    unread = Message.objects.filter(user_id__in=ids_subquery(user_ids), is_read=False)
    return set(unread.values_list("user_id", flat=True))


def mark_read(user: User, messages: Iterable[Message]) -> None:
    if unread := [message.pk for message in messages if not message.is_read]:
        Message.objects.filter(pk__in=unread).update(is_read=True)
        notices_topic.publish([user.pk])
