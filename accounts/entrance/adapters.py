"""allauth's adapters: guests who log in, the site's mail and messages, and encrypted secrets."""

import base64
import hashlib
import logging
import secrets
from typing import Any
from urllib.parse import urljoin, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.mfa.adapter import DefaultMFAAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.template.loader import render_to_string
from django.urls import reverse

from accounts.entrance import texts
from accounts.handing_over import hand_over_guest
from accounts.models import User
from accounts.notifications import subscriptions
from accounts.notifications.digest import remember_site
from accounts.notifications.mail import confirmed_address, queue_mail
from accounts.sockets import recheck_sockets
from accounts.switches import read_switches
from accounts.visits import adopt_language
from common import encryption
from common.links import is_own_path
from common.rate_limits import check_rate_limit, reset_rate_limit
from common.refusals import RateLimited

logger = logging.getLogger(__name__)

_SECONDS_FOR_A_NEW_COOKIE = 1
_GUESSING_MINUTES = 5


def _key_of(login: str) -> str:
    """A name or an address as the store of rate limits knows it."""
    return hashlib.sha256(login.lower().encode(errors="replace")).hexdigest()


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | texts.ERRORS

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not read_switches().signup_closed

    def login(self, request: HttpRequest, user: User) -> None:
        former_session = request.session.session_key
        super().login(request, user)
        adopt_language(request, user)
        if guest := vars(request).pop("guest", None):
            subscriptions.follow_log_in(former_session, request, user)
            if guest.pk != user.pk:
                hand_over_guest(guest, user)
            recheck_sockets(guest.pk, after=_SECONDS_FOR_A_NEW_COOKIE)

    def logout(self, request: HttpRequest) -> None:
        user_id = request.user.pk
        subscriptions.of_session(request.session.session_key).delete()
        super().logout(request)
        if user_id:
            recheck_sockets(user_id)

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])
        recheck_sockets(user.pk, after=_SECONDS_FOR_A_NEW_COOKIE)
        if self.request:
            # As after a log-in, this tells the browser's open pages that the new cookie has come.
            rotate_token(self.request)
        addresses = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
        for login in (user.username, *addresses):
            reset_rate_limit("passwords", _key_of(login), minutes=_GUESSING_MINUTES)

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        """Limit the wrong passwords for one name. allauth would count them for each Host apart."""
        key = _key_of(credentials.get("email", credentials.get("username", "")))
        try:
            check_rate_limit("passwords", key, minutes=_GUESSING_MINUTES)
        except RateLimited:
            raise self.validation_error("too_many_login_attempts") from None
        user: User | None = super().authenticate(request, **credentials)
        if user:
            reset_rate_limit("passwords", key, minutes=_GUESSING_MINUTES, last_only=True)
        return user

    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        if confirmed := bool(super().confirm_email(request, email_address)):
            User.objects.filter(pk=email_address.user_id).update(is_verified=True)
            remember_site(request, email_address.user)
        return confirmed

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def is_ajax(self, request: HttpRequest) -> bool:
        return False

    def is_safe_url(self, url: str) -> bool:
        return is_own_path(url)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        message_context: dict[str, Any] | None = None,
        extra_tags: str = "",
        message: str = "",
    ) -> None:
        name = message_template.rpartition("/")[2].removesuffix(".txt")
        if text := message or str(texts.MESSAGES.get(name, "")) % (message_context or {}):
            messages.add_message(request, level, text, extra_tags=name)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        name = template_prefix.rpartition("/")[2].removesuffix("_signup")
        if name not in texts.MAILS:
            return
        link = urlsplit(context.get("activate_url") or context.get("password_reset_url") or "")
        site = settings.PUBLIC_URL or self.request.build_absolute_uri("/")
        subject, text = texts.MAILS[name]
        parts = {
            "text": text,
            "name": context["user"].name,
            "link": urljoin(site, link.path or reverse("account_reset_password")),
            "was_asked_for": bool(link.path),
        }
        queue_mail(email, f"Rävspel: {subject}", render_to_string("accounts/letter.txt", parts))

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        vars(request)["sent_confirmation"] = True
        address = emailconfirmation.email_address
        User.objects.filter(pk=address.user_id).update(mail_failed=False)
        owned = EmailAddress.objects.filter(email=address.email, verified=True)
        if other := owned.exclude(user=address.user).first():
            # A link to confirm it could only fail. Its owner alone learns that it is in use.
            context = {"user": other.user, "password_reset_url": reverse("account_reset_password")}
            self.send_mail("address_in_use", address.email, context)
        else:
            super().send_confirmation_mail(request, emailconfirmation, signup)

    def send_notification_mail(
        self, template_prefix: str, user: User, context: Any = None, email: str | None = None
    ) -> None:
        if to := email or confirmed_address(user):
            self.send_mail(template_prefix, to, {"user": user})


class TwoFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | texts.ERRORS

    def get_totp_label(self, user: User) -> str:
        return user.name

    def encrypt(self, text: str) -> str:
        return encryption.encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        if (text := encryption.decrypt(encrypted_text)) is None:
            logger.error("A second factor was stored under another secret key, and cannot be read.")
            # No code fits a secret that nobody knows.
            return base64.b32encode(secrets.token_bytes(20)).decode()
        return text
