"""The browsers that take a user's pushes, each for as long as its log-in lasts."""

from django.contrib.auth import HASH_SESSION_KEY
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext_noop

from accounts.authentication import carries_token
from accounts.models import Subscription, Token, User
from accounts.notifications.push_services import service_of
from accounts.tokens import digest_of_header
from common.rate_limits import check_rate_limit
from common.refusals import InvalidInput

MAX_SUBSCRIPTIONS = 20  # of one user


def subscribe(request: HttpRequest, user: User, endpoint: str, p256dh: str, auth: str) -> None:
    """Send the user's pushes to this endpoint, for as long as the request's log-in lasts.

    A browser has one endpoint, so this takes it from whoever was logged in there before.
    """
    if service_of(endpoint) is None:
        message = gettext_noop("The site does not send to that push service.")
        raise InvalidInput("unknown_push_service", message, "endpoint")
    check_rate_limit("subscriptions", user.pk)
    login = {"session_id": None, "token_id": None} | _login_of(request)
    with transaction.atomic():
        Subscription.objects.filter(endpoint=endpoint).exclude(user=user).delete()
        fields = {"user": user, "p256dh": p256dh, "auth": auth, "created_at": timezone.now()}
        Subscription.objects.update_or_create(endpoint=endpoint, defaults=fields | login)
        surplus = user.subscriptions.order_by("-created_at", "-pk")[MAX_SUBSCRIPTIONS:]
        Subscription.objects.filter(pk__in=[one.pk for one in surplus]).delete()
    if user.is_guest or not user.seen_language:  # an account's pages keep it up to date
        User.objects.filter(pk=user.pk).update(seen_language=translation.get_language())


def of_login(request: HttpRequest, user: User) -> QuerySet[Subscription]:
    """Those that the request's session or token has made."""
    return user.subscriptions.filter(**_login_of(request))


def of_session(key: str | None) -> QuerySet[Subscription]:
    return Subscription.objects.filter(session_id=key or "")


def follow_log_in(former_session: str | None, request: HttpRequest, user: User) -> None:
    """Keep the pushes of a guest's browser, which has just signed up or logged in as `user`."""
    if (subscribed := of_session(former_session)).exists():
        request.session.save()  # which gives it its new key
        subscribed.update(session_id=request.session.session_key, user=user)


def is_logged_in(subscription: Subscription) -> bool:
    """Whether its log-in still counts. Select its user, session and token with it."""
    user, session = subscription.user, subscription.session
    if session is None:
        return user.is_active and subscription.token is not None
    # A new password ends the other sessions, but leaves their rows.
    is_current = session.get_decoded().get(HASH_SESSION_KEY) == user.get_session_auth_hash()
    return user.is_active and is_current and session.expire_date > timezone.now()


def _login_of(request: HttpRequest) -> dict[str, object]:
    if carries_token(header := request.headers.get("Authorization", "")):
        token = Token.objects.filter(digest=digest_of_header(header)).first()
        return {"token_id": token.pk if token else 0}
    return {"session_id": request.session.session_key}
